"""The rules of a round of President.

A card's bit is 4 × rank + suit, with the highest rank always 12, whatever the deck; clearing
cards come above, and wild jokers at rank 14. The action 4 × rank + size - 1 plays that many of a
rank, with wild jokers for any that the hand lacks.
"""

from tapete.core import state as protocol
from tapete.core.bits import count, first, lowest
from tapete.core.jit import implements, inlined, kernel
from tapete.core.selection import highest_few, lowest_few
from tapete.core.state import NOBODY, Cards, State, state_type
from tapete.core.turns import call_next_giver, deliver, holder, set_aside

MOST_PLAYERS = 8
RANK_COUNT = 13
CLEAR = 4 * RANK_COUNT  # The action that plays a clearing card, and the first such card's bit.
PASS = CLEAR + 1
RANKED = (1 << CLEAR) - 1
CLEARING = 0b111111 << CLEAR
SINGLES = RANKED // 0xF  # The actions that play one card.
JOKER_RANK = 14
JOKER = 4 * JOKER_RANK  # The action that plays a wild joker alone. The next plays both.
JOKER_SETS = 0b11 << JOKER
WILD = 0b11 << JOKER + 2

# The round's points, which are also the next round's roles.
PRESIDENT, VICE_PRESIDENT, VICE_SCUM, SCUM = 2, 1, -1, -2

STATE = state_type(
    MOST_PLAYERS,
    (
        # The house rules.
        "equal_allowed",
        "equal_skips",
        "pass_locks",
        "revolution",
        "four_clears",
        "fouls_upright",  # The cards that make a last play a foul,
        "fouls_reversed",  # and those that do in a revolution.
        "exchange_auto",
        "opener",  # NOBODY in the first round.
        # The round. `holding`, `fouled`, `passed` and `queue` are sets of seats.
        "holding",
        "fouled",
        "passed",
        "queue",
        "size",  # Of the play to beat; 0 when the trick is yet to be opened.
        "rank",
        "run",  # How many cards of that rank lie on top of the trick.
        "taker",
        "skipped",  # The seat that the last play skipped, as a set.
        "reversed",
    ),
    # `declined` holds the actions that would have beaten the plays that a seat passed on.
    ("roles", "places", "declined"),
)


@kernel
def rank_cards(rank: int) -> Cards:
    """Also the actions that play this rank."""
    return 0xF << 4 * rank


@kernel
def sets_in(cards: Cards) -> int:
    """The actions that these cards allow on an empty table, clearing cards apart."""
    a, b = cards & SINGLES, cards >> 1 & SINGLES
    c, d = cards >> 2 & SINGLES, cards >> 3 & SINGLES
    pairs = (a & b) | (c & d) | ((a | b) & (c | d))
    trios = (a & b & (c | d)) | (c & d & (a | b))
    return (a | b | c | d) | pairs << 1 | trios << 2 | (a & b & c & d) << 3


@kernel
def answers_to(state: State, rank: int, size: int) -> int:
    """The actions that may follow a play, clearing cards apart."""
    lower = (1 << 4 * rank) - 1
    ranks = (lower if state.reversed else ~lower & ~rank_cards(rank)) | JOKER_SETS
    if rank == JOKER_RANK:
        ranks = 0
    if state.equal_allowed:
        ranks |= rank_cards(rank)
    return ranks & (SINGLES | 1 << JOKER) << size - 1


@kernel
def wild_sets_in(cards: Cards) -> int:
    """`sets_in`, with the sets that wild jokers complete or make alone."""
    sets, jokers = sets_in(cards), count(cards & WILD)
    for _ in range(jokers):
        sets |= (sets & ~(SINGLES << 3)) << 1
    return sets | (1 << jokers) - 1 << JOKER


@kernel
def foul_cards(state: State) -> Cards:
    fouls: Cards = state.fouls_reversed if state.reversed else state.fouls_upright
    return fouls


@kernel
def next_seat(seats: int, after: int) -> int:
    later = seats & -2 << after
    return first(later if later else seats)


@implements(protocol.begin, STATE)
def begin(state: State) -> None:
    for seat in range(state.players):
        if state.roles[seat] < 0 and state.owed[seat]:
            _hand_over(state, seat, highest_few(state.hands[seat], state.owed[seat]))
    if state.giving:
        call_next_giver(state)
        return
    # The worst cards are picked after the best ones have arrived.
    for seat in range(state.players):
        if state.owed[seat]:
            _hand_over(state, seat, lowest_few(state.hands[seat], state.owed[seat]))
    open_play(state, NOBODY)


@kernel
def _hand_over(state: State, seat: int, cards: Cards) -> None:
    set_aside(state, seat, cards)
    deliver(state, seat)


@implements(protocol.open_play, STATE)
def open_play(state: State, opener: int) -> None:
    state.turn = state.opener
    if state.opener == NOBODY:
        lowest_card = lowest(state.deck)
        state.turn = holder(state, lowest_card) if opener == NOBODY else opener
        for seat in range(state.players):
            state.lacks[seat] = 0 if seat == state.turn else lowest_card


@implements(protocol.legal_actions, STATE)
@inlined
def legal_actions(state: State) -> int:
    actions = possible_actions(state, state.hands[state.turn])
    if state.giving:
        return actions & (SINGLES | 1 << CLEAR | 1 << JOKER)
    if state.size:
        return actions & (answers_to(state, state.rank, state.size) | 1 << CLEAR) | 1 << PASS
    return actions


@implements(protocol.possible_actions, STATE)
def possible_actions(state: State, cards: Cards) -> int:
    sets = wild_sets_in(cards) if cards & WILD else sets_in(cards)
    return sets | (1 << CLEAR if cards & CLEARING else 0)


@implements(protocol.counted_with, STATE)
def counted_with(state: State, card: Cards) -> Cards:
    if card & RANKED:
        return rank_cards(first(card) >> 2)
    return WILD if card & WILD else CLEARING


@implements(protocol.action_cards, STATE)
def action_cards(state: State, action: int) -> Cards:
    """Suits never matter, so an action takes the lowest."""
    hand = state.hands[state.turn]
    if action >> 2 == RANK_COUNT:
        return lowest(hand & CLEARING) if action == CLEAR else 0
    return lowest_few(hand & (rank_cards(action >> 2) | WILD), (action & 3) + 1)


@implements(protocol.play, STATE)
@inlined
def play(state: State, cards: Cards) -> None:
    seat = state.turn
    if cards:
        _lay_down(state, seat, cards)
    else:
        state.passed |= 1 << seat
        state.declined[seat] |= answers_to(state, state.rank, state.size)
        state.queue &= ~(1 << seat)
    if count(state.holding) == 1:
        _go_out(state, first(state.holding), False)
        state.turn = NOBODY
    elif state.queue:
        state.turn = next_seat(state.queue, seat)
    else:
        _end_trick(state)


@kernel
@inlined
def _lay_down(state: State, seat: int, cards: Cards) -> None:
    size, rank = count(cards), first(cards) >> 2
    state.hands[seat] &= ~cards
    state.sizes[seat] -= size
    state.played[seat] |= cards
    state.gone |= cards
    if not state.sizes[seat]:
        _go_out(state, seat, cards & foul_cards(state) != 0)
    if not state.pass_locks:
        state.passed = 0
    is_equal = (state.size != 0) & (rank == state.rank)
    state.run = state.run * is_equal + size
    clears = cards & CLEARING | state.four_clears & (state.run >= 4)
    queue = 0 if clears else state.holding & ~state.passed & ~(1 << seat)
    is_plin = state.equal_skips & is_equal
    state.skipped = 1 << next_seat(queue, seat) if is_plin and queue else 0
    state.queue = queue & ~state.skipped
    if size == 4:
        state.reversed ^= state.revolution
    state.size, state.rank, state.taker = size, rank, seat


@kernel
def _go_out(state: State, seat: int, is_foul: bool) -> None:
    """It takes the highest place that is free, or on a foul the lowest."""
    behind = count(state.fouled) + (0 if is_foul else count(state.holding) - 1)
    state.fouled |= is_foul << seat
    ahead = state.players - 1 - behind
    state.holding &= ~(1 << seat)
    state.places[seat] = ahead
    if ahead == 0 or behind == 0:
        state.points[seat] = PRESIDENT if ahead == 0 else SCUM
    else:
        # With three players the middle one is both vices, and so neither.
        state.points[seat] = VICE_PRESIDENT * (ahead == 1) + VICE_SCUM * (behind == 1)


@kernel
def _end_trick(state: State) -> None:
    taker = state.taker
    state.turn = taker if state.holding >> taker & 1 else next_seat(state.holding, taker)
    state.size = 0
    state.passed = 0
