"""Hearts as fields. A group is a suit.

Rivals fill three slots at any table: the next seat, all those between, and the previous seat.
"""

from tapete.core import state as protocol
from tapete.core.bits import above, below, count, either, first, highest, lowest
from tapete.core.fields import FieldCounts, Fields, put_count, put_large_count
from tapete.core.jit import implements, kernel
from tapete.core.state import BySeat, Cards, State
from tapete.core.turns import seat_after, unseen_by
from tapete.games.hearts.heuristics import CATCHERS, GUARDS, may_shoot
from tapete.games.hearts.rules import (
    ANY_CARD,
    CLUBS,
    HEARTS,
    QUEEN,
    SPADES,
    STATE,
    SUIT_SIZE,
    is_first_trick,
    moon_counts,
    penalty,
    suit_of,
)

FIELD_COUNTS = FieldCounts(context=54, group=38, action=27, secrets=27)

_SLOTS = 3
_EACH_SUIT = ANY_CARD // CLUBS
_LOW_CARDS = 0b11111 * _EACH_SUIT  # Up to the six.
_HIGH_CARDS = (0b1111 << 9) * _EACH_SUIT  # From the jack.


@kernel
def _seat_at(state: State, step: int) -> int:
    seat = state.turn + step
    return either(seat < state.players, seat, seat - state.players)


@kernel
def _slot_of(state: State, seat: int) -> int:
    """From 1, or 0 for the seat on turn."""
    step = seat - state.turn + either(seat < state.turn, state.players, 0)
    return either(step == state.players - 1, _SLOTS, min(step, 2))


@kernel
def _in_slot(state: State, cards: BySeat, slot: int) -> Cards:
    """The cards of all the slot's seats."""
    found: Cards = 0
    if slot != 2:
        found = cards[_seat_at(state, either(slot == _SLOTS, state.players - 1, slot))]
    else:
        for step in range(2, state.players - 1):
            found |= cards[_seat_at(state, step)]
    return found


@kernel
def _received(state: State) -> Cards:
    giver = state.turn - state.gives_to[0]
    return 0 if state.giving else int(state.given[giver + either(giver < 0, state.players, 0)])


@kernel
def _later_seats(state: State) -> int:
    """How many are yet to play to the trick."""
    return either(state.giving != 0, 0, state.players - 1 - state.place)


@kernel
def _may_hold(state: State, rival: int, unseen: Cards) -> Cards:
    elsewhere = either(rival == state.gives_to[state.turn], 0, state.given[state.turn])
    cards: Cards = unseen & ~state.lacks[rival] & ~elsewhere
    return cards


@kernel
def _put_under(fields: Fields, at: int, card: Cards, others: Cards) -> int:
    """One more than how many of the others are under the card, or 0 for no card."""
    return put_count(fields, at, either(card != 0, 1 + count(others & below(card)), 0))


@kernel
def _put_over(fields: Fields, at: int, card: Cards, others: Cards) -> int:
    return put_count(fields, at, either(card != 0, 1 + count(others & above(card)), 0))


@implements(protocol.put_context, STATE)
def put_context(state: State, fields: Fields) -> int:
    seat = state.turn
    hand, unseen, received = state.hands[seat], unseen_by(state, seat), _received(state)
    at = put_count(fields, 0, state.owed[seat])
    at = put_count(fields, at, _slot_of(state, state.gives_to[seat]))
    at = put_count(fields, at, count(received & _LOW_CARDS))
    at = put_count(fields, at, count(received & _HIGH_CARDS))
    at = put_count(fields, at, count(state.given[seat] & _HIGH_CARDS))
    at = put_large_count(fields, at, state.sizes[seat])
    at = put_count(fields, at, state.giving == 0 and is_first_trick(state))
    at = put_count(fields, at, state.place)
    at = put_count(fields, at, _later_seats(state))
    at = put_count(fields, at, either(state.trick != 0, _slot_of(state, state.taker), 0))
    at = put_count(fields, at, penalty(state, state.trick & HEARTS))
    at = put_count(fields, at, penalty(state, state.trick & SPADES) // 4)
    at = put_count(fields, at, state.breakers != 0)
    at = put_count(fields, at, count(state.gone & HEARTS) // 2)
    at = _put_place_of(state, QUEEN, unseen, fields, at)
    at = _put_place_of(state, state.jack, unseen, fields, at)
    at = put_count(fields, at, state.trick & state.jack != 0)
    costly = either(state.penalties & SPADES & ~state.gone != 0, SPADES, 0)
    for cards in hand & costly, unseen & costly:
        at = put_count(fields, at, count(cards & GUARDS))
        at = put_count(fields, at, count(cards & CATCHERS))
    return _put_rules(state, fields, _put_moon(state, fields, at))


@kernel
def _put_place_of(state: State, card: Cards, unseen: Cards, fields: Fields, at: int) -> int:
    may_come, must_come = False, unseen & card != 0
    for step in range(1, state.players):
        if _may_hold(state, _seat_at(state, step), unseen) & card:
            may_come |= step <= _later_seats(state)
            must_come &= step <= _later_seats(state)
    at = put_count(fields, at, (state.hands[state.turn] & card != 0) * 2 + (unseen & card != 0))
    at = put_count(fields, at, state.given[state.turn] & ~state.gone & card != 0)
    return put_count(fields, at, may_come + must_come)


@kernel
def _put_moon(state: State, fields: Fields, at: int) -> int:
    """Who may still shoot, and what the rival who looks most like it has shown."""
    shooters, suspect, most = 0, state.turn, -1
    for step in range(1, state.players):
        rival = _seat_at(state, step)
        if may_shoot(state, rival):
            shooters += 1
            if count(state.taken[rival]) > most:
                suspect, most = rival, count(state.taken[rival])
    may_shoot_too = may_shoot(state, state.turn)
    at = put_count(fields, at, may_shoot_too)
    at = put_count(fields, at, shooters)
    at = put_count(fields, at, _slot_of(state, suspect))
    has_played = state.played[suspect] & state.trick != 0
    at = put_count(fields, at, (shooters != 0 and has_played) * (1 + (state.taker == suspect)))
    own = either(may_shoot_too, state.taken[state.turn], 0)
    theirs = either(shooters != 0, state.taken[suspect], 0)
    for taken in own, theirs:
        at = put_count(fields, at, (count(taken & HEARTS) + 1) // 2)
        at = put_count(fields, at, taken & QUEEN != 0)
    played = either(shooters != 0, state.played[suspect], 0)
    at = put_count(fields, at, count(theirs & state.led))
    at = put_count(fields, at, count(played & state.led & _HIGH_CARDS))
    at = put_count(fields, at, count(played & state.led & _LOW_CARDS))
    at = put_count(fields, at, count(played & ~state.led & _LOW_CARDS))
    at = put_count(fields, at, count(played & HEARTS))
    return put_count(fields, at, played & state.led & QUEEN != 0)


@kernel
def _put_rules(state: State, fields: Fields, at: int) -> int:
    """All are 0 under the default preset."""
    at = put_count(fields, at, state.players == 3)
    at = put_count(fields, at, state.players - 4)
    at = put_count(fields, at, state.first_discards == ANY_CARD)
    at = put_count(fields, at, state.first_fallback == ANY_CARD)
    at = put_count(fields, at, state.breaks_on_lead & HEARTS != 0)
    at = put_count(fields, at, state.breaks_on_lead & QUEEN != 0)
    at = put_count(fields, at, state.unbroken_leads == ANY_CARD)
    at = put_count(fields, at, state.moon_for_shooter < 0)
    at = put_count(fields, at, not moon_counts(state))
    at = put_count(fields, at, state.penalties & SPADES != QUEEN)
    at = put_count(fields, at, state.costs_2 & HEARTS != 0)
    at = put_count(fields, at, count(state.costs_2 & HEARTS & ~state.gone))
    at = put_count(fields, at, state.opener >= 0 and not state.plays)
    return put_count(fields, at, state.opener == state.turn and not state.plays)


@kernel
def _put_suit(state: State, suit: Cards, fields: Fields) -> int:
    at = put_count(fields, 0, suit == SPADES and state.penalties & SPADES & ~state.gone != 0)
    at = put_count(fields, at, suit == HEARTS)
    return put_count(fields, at, state.trick != 0 and state.required == suit)


@implements(protocol.put_group, STATE)
def put_group(state: State, group: int, fields: Fields) -> int:
    seat, suit = state.turn, CLUBS << SUIT_SIZE * group
    mine, unseen = state.hands[seat] & suit, unseen_by(state, seat) & suit
    at = _put_suit(state, suit, fields)
    at = put_count(fields, at, state.jack & suit & ~state.gone != 0)
    at = put_count(fields, at, suit == CLUBS and state.opener < 0 and not state.plays)
    at = put_count(fields, at, count(mine))
    at = put_large_count(fields, at, count(unseen))
    at = put_count(fields, at, count(state.led & suit))
    at = _put_over(fields, at, lowest(mine), unseen)
    at = _put_under(fields, at, highest(mine), unseen)
    cards = mine
    for _ in range(4):
        at = _put_under(fields, at, lowest(cards), unseen)
        cards &= cards - 1
    cards = mine
    for _ in range(3):
        at = _put_over(fields, at, highest(cards), unseen)
        cards ^= highest(cards)
    given, received = state.given[seat] & suit, _received(state) & suit
    at = put_count(fields, at, count(given))
    at = put_count(fields, at, count(given & ~state.gone))
    at = _put_over(fields, at, highest(given & ~state.gone), unseen | mine)
    at = put_count(fields, at, count(received))
    at = _put_under(fields, at, lowest(received), unseen)
    for slot in range(1, _SLOTS + 1):
        played = _in_slot(state, state.played, slot) & suit
        at = put_count(fields, at, not unseen & ~_in_slot(state, state.lacks, slot))
        at = put_count(fields, at, count(played))
        at = put_count(fields, at, count(played & state.led))
        at = _put_under(fields, at, lowest(played), unseen)
        at = _put_over(fields, at, highest(played), unseen)
    return at


@implements(protocol.action_group, STATE)
def action_group(state: State, action: int) -> int:
    return action // SUIT_SIZE


@implements(protocol.put_action, STATE)
def put_action(state: State, action: int, fields: Fields) -> int:
    card = 1 << action
    suit = suit_of(card)
    mine, unseen = state.hands[state.turn] & suit, unseen_by(state, state.turn) & suit
    lower, higher = mine & below(card), mine & above(card)
    at = put_large_count(fields, 0, count(unseen & below(card)))
    at = put_large_count(fields, at, count(unseen & above(card)))
    at = put_count(fields, at, count(lower))
    at = put_count(fields, at, count(higher))
    at = _put_over(fields, at, highest(lower), unseen & below(card))
    at = _put_under(fields, at, lowest(higher), unseen & above(card))
    at = put_count(fields, at, (action - first(suit)) // 2)
    at = put_count(fields, at, card == QUEEN)
    at = put_count(fields, at, card & CATCHERS != 0 and not state.gone & ~state.trick & QUEEN)
    at = put_count(fields, at, (penalty(state, card & ~QUEEN) + 1) * 2 // 3)
    jack = state.jack & suit & ~state.gone
    at = put_count(fields, at, (jack != 0) * ((card >= jack) + (card == jack)))
    at = put_count(fields, at, card & _received(state) != 0)
    at = put_count(fields, at, card == lowest(state.deck) and state.opener < 0)
    for slot in range(1, _SLOTS + 1):
        at = put_count(fields, at, count(_in_slot(state, state.played, slot) & suit & below(card)))
    return _put_prospects(state, card, unseen, fields, at)


@kernel
def _put_prospects(state: State, card: Cards, unseen: Cards, fields: Fields, at: int) -> int:
    """What the card would do in this trick."""
    follows = state.trick != 0 and state.required & card != 0
    ducks = follows and card < state.best
    may_win = state.giving == 0 and (not state.trick or (follows and not ducks))
    at = put_count(fields, at, state.trick != 0 and not follows)
    at = put_count(fields, at, ducks)
    at = put_count(fields, at, may_win)
    later, void, beaten, rival = 0, 0, 0, state.turn
    for _ in range(_later_seats(state) if may_win else 0):
        rival = seat_after(state, rival)
        cards = _may_hold(state, rival, unseen)
        later |= cards
        void += not cards
        beaten += cards & above(card) & state.given[state.turn] != 0
    at = put_count(fields, at, count(later & above(card)))
    at = put_count(fields, at, count(later & below(card)))
    at = put_count(fields, at, void)
    at = put_count(fields, at, beaten)
    mine = either(follows, state.hands[state.turn] & state.required, 0)
    at = put_count(fields, at, count(mine & below(state.best)))
    return put_count(fields, at, ducks and not mine & above(card) & below(state.best))


@implements(protocol.put_secrets, STATE)
def put_secrets(state: State, group: int, fields: Fields) -> int:
    suit = CLUBS << SUIT_SIZE * group
    at = _put_suit(state, suit, fields)
    for slot in range(_SLOTS + 1):
        cards = _in_slot(state, state.hands, slot) & suit
        others = suit & state.deck & ~state.gone & ~cards
        at = put_count(fields, at, count(cards))
        at = _put_under(fields, at, lowest(cards), others)
        at = _put_under(fields, at, lowest(cards & cards - 1), others)
        at = _put_over(fields, at, highest(cards), others)
        at = put_count(fields, at, state.best & suit != 0 and cards & below(state.best) != 0)
        catchers = cards & CATCHERS != 0 and not state.gone & QUEEN
        at = put_count(fields, at, (cards & (QUEEN | state.jack) != 0) * 2 + catchers)
    return at
