"""President as fields. A group is a size of set, from singles to fours.

Rivals who have cards fill four slots at any table: the next three, and the one before the seat.
"""

from tapete.core import state as protocol
from tapete.core.bits import count, either, first, last
from tapete.core.fields import MOST_COUNT, FieldCounts, Fields, put_count, put_large_count
from tapete.core.jit import implements, kernel
from tapete.core.state import NOBODY, Cards, State
from tapete.core.turns import unseen_by
from tapete.games.president.heuristics import weakest, whole_sets
from tapete.games.president.rules import (
    CLEAR,
    CLEARING,
    JOKER,
    JOKER_RANK,
    PASS,
    RANK_COUNT,
    RANKED,
    SINGLES,
    STATE,
    WILD,
    action_cards,
    answers_to,
    foul_cards,
    next_seat,
    rank_cards,
    sets_in,
    wild_sets_in,
)

FIELD_COUNTS = FieldCounts(context=91, group=25, action=35, secrets=32)

_SLOTS = 4
_FIELDS_A_RIVAL = 7


@kernel
def _in_slot(state: State, slot: int) -> int:
    """The rival there, or NOBODY."""
    rivals = state.holding & ~(1 << state.turn)
    if slot >= count(rivals):
        return NOBODY
    seat: int = state.turn
    for _ in range(count(rivals) if slot == _SLOTS - 1 else slot + 1):
        seat = next_seat(rivals, seat)
    return seat


@kernel
def _strength(state: State, rank: int) -> int:
    """The rank's place in the order in force. It also turns a place back into its rank."""
    return either(state.reversed != 0 and rank < RANK_COUNT, RANK_COUNT - 1 - rank, rank)


@kernel
def _weaker(state: State, rank: int) -> Cards:
    """The cards, or actions, that the rank beats."""
    is_reversed = state.reversed != 0 and rank < RANK_COUNT
    return RANKED & either(is_reversed, -16 << 4 * rank, (1 << 4 * rank) - 1)


@kernel
def _strongest(state: State, actions: int) -> int:
    return first(actions) if state.reversed else last(actions)


@kernel
def _received(state: State) -> Cards:
    role = state.roles[state.turn]
    has_received = role > 0 or (role < 0 and not state.giving)
    return int(state.given[state.gives_to[state.turn]]) if has_received else 0


@kernel
def _size_of(state: State, rival: int) -> int:
    """Less what it owes, so that it makes no difference whether it has picked those cards yet."""
    return int(state.sizes[rival] - state.owed[rival])


@implements(protocol.put_context, STATE)
def put_context(state: State, fields: Fields) -> int:
    seat = state.turn
    hand, unseen = state.hands[seat], unseen_by(state, seat)
    at = 0
    for cards in hand, unseen:
        for strength in range(RANK_COUNT):
            at = put_count(fields, at, count(cards & rank_cards(_strength(state, strength))))
        at = put_count(fields, at, count(cards & CLEARING))
        at = put_count(fields, at, count(cards & WILD))
    at = put_large_count(fields, at, state.sizes[seat])
    at = put_count(fields, at, count(whole_sets(sets_in(hand))))
    at = put_count(fields, at, count(hand & foul_cards(state)))
    at = put_count(fields, at, state.owed[seat])
    at = _put_role(state, seat, fields, at)
    at = put_count(fields, at, count(state.given[seat] & unseen))
    at = put_count(fields, at, count(state.holding) - 2)
    at = put_count(fields, at, state.players - count(state.holding | state.fouled))
    at = put_count(fields, at, count(state.fouled))
    at = _put_trick(state, unseen, fields, at)
    at = _put_rules(state, fields, at)
    for slot in range(_SLOTS):
        at = _put_rival(state, _in_slot(state, slot), fields, at)
    return at


@kernel
def _put_role(state: State, seat: int, fields: Fields, at: int) -> int:
    role = state.roles[seat] if state.exchange_auto or state.choosers else 0
    return put_count(fields, put_count(fields, at, role), -role)


@kernel
def _put_trick(state: State, unseen: Cards, fields: Fields, at: int) -> int:
    is_open = state.size != 0
    queue = state.queue & ~(1 << state.turn) if is_open else 0
    at = put_count(fields, at, state.size)
    at = put_large_count(fields, at, _strength(state, state.rank) if is_open else 0)
    at = put_count(fields, at, count(unseen & rank_cards(state.rank)) if is_open else 0)
    at = put_count(fields, at, state.run if is_open and state.four_clears else 0)
    at = put_count(fields, at, count(queue))
    at = put_count(fields, at, is_open and not state.sizes[state.taker])
    at = put_count(fields, at, state.sizes[state.taker] if is_open else 0)
    is_heir = is_open and next_seat(state.holding, state.taker) == state.turn
    at = put_count(fields, at, is_heir)
    shortest, with_one = MOST_COUNT, 0
    for rival in range(state.players):
        if rival != state.turn and state.holding >> rival & 1:
            shortest = min(shortest, _size_of(state, rival))
            with_one += _size_of(state, rival) == 1
    return put_count(fields, put_count(fields, at, MOST_COUNT - shortest), with_one)


@kernel
def _put_rules(state: State, fields: Fields, at: int) -> int:
    """All are 0 under the default preset."""
    at = put_count(fields, at, state.players == 3)
    at = put_count(fields, at, state.players - 4)
    at = put_count(fields, at, not state.equal_allowed)
    at = put_count(fields, at, not state.equal_skips)
    at = put_count(fields, at, not state.pass_locks)
    at = put_count(fields, at, state.revolution)
    at = put_count(fields, at, state.reversed)
    at = put_count(fields, at, state.four_clears)
    at = put_count(fields, at, state.fouls_upright != 0)
    at = put_count(fields, at, state.choosers != 0)
    return put_count(fields, at, count(state.deck) // 8 - 5 + (count(state.deck) >= 52))


@kernel
def _put_rival(state: State, rival: int, fields: Fields, at: int) -> int:
    if rival == NOBODY:
        for _ in range(_FIELDS_A_RIVAL):
            at = put_count(fields, at, 0)
        return at
    is_open = state.size != 0
    at = put_large_count(fields, at, _size_of(state, rival))
    at = put_count(fields, at, is_open and not state.queue >> rival & 1)
    at = put_count(fields, at, is_open and state.taker == rival)
    at = put_count(fields, at, count(state.played[rival] & ~RANKED))
    return _put_role(state, rival, fields, at)


@implements(protocol.put_group, STATE)
def put_group(state: State, group: int, fields: Fields) -> int:
    hand, unseen, sized = state.hands[state.turn], unseen_by(state, state.turn), SINGLES << group
    mine, theirs = sets_in(hand), wild_sets_in(unseen) & sized
    whole = whole_sets(mine) & sized
    at = put_count(fields, 0, group)
    at = put_count(fields, at, state.size == group + 1)
    at = put_count(fields, at, count(whole))
    at = put_count(fields, at, count(mine & sized & ~whole))
    at = put_large_count(fields, at, count(theirs))
    sets = whole
    for _ in range(3):
        action = weakest(state, sets) if sets else 0
        at = put_count(fields, at, 1 + count(theirs & _weaker(state, action >> 2)) if sets else 0)
        sets &= ~(1 << action)
    for kind in whole, mine & sized & ~whole:
        sets = kind
        for _ in range(2):
            action = _strongest(state, sets) if sets else 0
            answers = count(theirs & answers_to(state, action >> 2, group + 1))
            at = put_count(fields, at, 1 + answers if sets else 0)
            sets &= ~(1 << action)
    for slot in range(_SLOTS):
        rival = _in_slot(state, slot)
        can_play = rival != NOBODY and _size_of(state, rival) > group
        declined = state.declined[rival] & theirs if can_play else 0
        played = whole_sets(sets_in(state.played[rival])) & sized if can_play else 0
        at = put_count(fields, at, count(declined))
        at = put_count(fields, at, count(played))
        lower = theirs & _weaker(state, weakest(state, played) >> 2) if played else 0
        at = put_count(fields, at, count(lower))
    return at


@implements(protocol.action_group, STATE)
def action_group(state: State, action: int) -> int:
    return max(int(state.size) - 1, 0) if action >> 2 == RANK_COUNT else action & 3


@implements(protocol.put_action, STATE)
def put_action(state: State, action: int, fields: Fields) -> int:
    hand, unseen = state.hands[state.turn], unseen_by(state, state.turn)
    rank, size = action >> 2, action_group(state, action) + 1
    is_set, cards = rank != RANK_COUNT, action_cards(state, action)
    alike = (WILD if rank == JOKER_RANK else rank_cards(rank)) if is_set else 0
    alike = CLEARING if action == CLEAR else alike
    weaker = _weaker(state, rank) if is_set else 0
    stronger = RANKED & ~weaker & ~alike if is_set else 0
    answers = wild_sets_in(unseen) & answers_to(state, rank, size) if is_set else 0
    left = whole_sets(sets_in(hand & ~cards))
    at = put_count(fields, 0, action == PASS)
    at = put_count(fields, at, action == CLEAR)
    at = put_count(fields, at, count(cards & WILD) + (action >= JOKER))
    at = put_large_count(fields, at, _strength(state, rank) if is_set else 0)
    at = put_count(fields, at, count(hand & alike & ~cards))
    at = put_count(fields, at, count(unseen & alike))
    at = put_count(fields, at, is_set and state.size != 0 and rank == state.rank)
    at = put_count(fields, at, count(answers))
    at = put_large_count(fields, at, count(unseen & stronger))
    at = put_count(fields, at, (count(unseen & weaker) + 2) // 3)
    at = put_count(fields, at, count(hand & ~cards))
    at = put_count(fields, at, count(left))
    for others in weaker, stronger:
        at = put_count(fields, at, count(left & others))
        at = put_count(fields, at, count(left & others & SINGLES << size - 1))
    at = put_count(fields, at, count(hand & ~cards & foul_cards(state)))
    at = put_count(fields, at, count(state.given[state.turn] & unseen & alike))
    received = _received(state)
    at = put_count(fields, at, count(received & alike))
    at = put_count(fields, at, count(received & weaker))
    at = put_count(fields, at, count(state.given[state.turn] & weaker))
    for slot in range(_SLOTS):
        rival = _in_slot(state, slot)
        declined = 0 if rival == NOBODY else state.declined[rival]
        at = put_count(fields, at, count(answers & declined))
        at = put_count(fields, at, declined >> action & 1)
        at = put_count(fields, at, 0 if rival == NOBODY else count(state.played[rival] & alike))
    return at


@implements(protocol.put_secrets, STATE)
def put_secrets(state: State, group: int, fields: Fields) -> int:
    at = put_count(fields, 0, group)
    at = put_count(fields, at, state.size == group + 1)
    for slot in range(-1, _SLOTS):
        seat = state.turn if slot < 0 else _in_slot(state, slot)
        hand = 0 if seat == NOBODY else state.hands[seat]
        sets = sets_in(hand) & SINGLES << group
        whole = whole_sets(sets_in(hand)) & sets
        top = _strength(state, _strongest(state, sets) >> 2) if sets else -1
        bottom = _strength(state, weakest(state, whole) >> 2) if whole else -1
        is_led = state.size == group + 1
        answers = sets & answers_to(state, state.rank, state.size) if is_led else 0
        at = put_count(fields, at, count(whole))
        at = put_count(fields, at, top - 5)
        at = put_count(fields, at, bottom // 2 + 1)
        at = put_count(fields, at, count(answers))
        at = put_count(fields, at, count(hand & ~RANKED))
        at = put_count(fields, at, count(sets & ~whole))
    return at
