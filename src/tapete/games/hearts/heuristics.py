"""How a sound beginner plays Hearts: duck, shed danger, and never count on a moon."""

from tapete.core import state as protocol
from tapete.core.bits import above, below, count, first, highest, lowest
from tapete.core.jit import implements, kernel
from tapete.core.state import NOBODY, Cards, State
from tapete.core.turns import unseen_by
from tapete.games.hearts.rules import (
    HEARTS,
    QUEEN,
    SPADES,
    STATE,
    SUIT_SIZE,
    can_shoot,
    card_points,
    is_first_trick,
    legal_cards,
    moon_counts,
    plays_last,
    suit_of,
)

GUARDS = SPADES & (QUEEN - 1)  # Spades that can be played under the queen.
CATCHERS = SPADES & ~GUARDS & ~QUEEN  # Spades that would take her.
ENOUGH_GUARDS = 4
OVERRIDING = 100  # A weight that no sum of the others reaches.


@implements(protocol.heuristic_action, STATE)
def heuristic_action(state: State) -> int:
    cards = sensible_cards(state)
    if state.giving:
        return first(_most_dangerous(state, cards))
    if not state.trick:
        return first(_lead(state, cards))
    return first(_follow(state, cards) if cards & state.required else _most_dangerous(state, cards))


@implements(protocol.cautious_actions, STATE)
def cautious_cards(state: State) -> Cards:
    """Moon or no moon, shed the queen, duck her, and play nothing that she could fall on."""
    cards = legal_cards(state)
    is_out = unseen_by(state, state.turn) & QUEEN
    if state.giving:
        return cards & ~GUARDS if state.hands[state.turn] & QUEEN else cards
    if not state.trick:
        return cards & ~(QUEEN | CATCHERS) if is_out else cards & ~(state.penalties & SPADES)
    takers: Cards = cards & state.required & above(state.best)
    if cards & QUEEN & ~takers:
        return QUEEN
    if state.trick & QUEEN:
        return cards & ~takers
    return cards & ~(takers & (CATCHERS if is_out and not plays_last(state) else QUEEN))


@kernel
def _unless_all(cards: Cards, unwanted: Cards) -> Cards:
    return cards & ~unwanted if cards & ~unwanted else cards


@kernel
def _most_dangerous(state: State, cards: Cards) -> Cards:
    """The card to pass or discard: an unguarded high spade, then high cards in short suits."""
    hand = state.hands[state.turn]
    exposed = not state.gone & QUEEN and count(hand & GUARDS) < ENOUGH_GUARDS
    if cards & QUEEN and (exposed or not state.giving):
        return QUEEN
    if cards & CATCHERS & state.penalties and not state.giving:
        return lowest(cards & CATCHERS)  # The king costs more than the ace.
    if cards & CATCHERS and exposed:
        return highest(cards & CATCHERS)
    cards = _unless_all(cards, state.jack)
    if not state.gone & QUEEN:
        cards = _unless_all(cards, SPADES if state.giving else GUARDS)
    choice, worst = 0, -OVERRIDING
    while cards:
        suit = suit_of(cards)
        card = highest(cards & suit)
        danger = 2 * (first(card) % SUIT_SIZE) - count(hand & suit) + 6 * (suit == HEARTS)
        if danger > worst:
            choice, worst = card, danger
        cards &= ~suit
    return choice


@kernel
def _lead(state: State, cards: Cards) -> Cards:
    """Low spades to flush the queen out; otherwise the card most likely to lose the trick."""
    hand, unseen = state.hands[state.turn], unseen_by(state, state.turn)
    if cards & state.jack and not unseen & suit_of(state.jack) & above(state.jack):
        jack: Cards = state.jack
        return jack
    if unseen & QUEEN and cards & GUARDS and not hand & CATCHERS:
        return highest(cards & GUARDS)
    dangerous = QUEEN | CATCHERS if ~state.gone & QUEEN else state.penalties & SPADES
    cards = _unless_all(_unless_all(cards, dangerous), state.jack)
    choice, least = 0, OVERRIDING
    while cards:
        suit = suit_of(cards)
        card = lowest(cards & suit)
        higher = count(unseen & suit & above(card))
        risk = 3 * count(unseen & suit & below(card)) + count(hand & suit) - min(higher, 3)
        risk += 30 * (higher == 0) + 10 * (suit == SPADES and hand & (QUEEN | CATCHERS) != 0)
        if risk < least:
            choice, least = card, risk
        cards &= ~suit
    return choice


@kernel
def _follow(state: State, cards: Cards) -> Cards:
    ducks = cards & below(state.best)
    is_last, costly = plays_last(state), state.penalties & SPADES
    if ducks & costly:
        return lowest(ducks & costly)
    if is_last and cards & ~ducks & state.jack and not state.trick & QUEEN:
        jack: Cards = state.jack
        return jack
    cards = _unless_all(_unless_all(cards, costly), state.jack)
    points = card_points(state, state.trick)
    is_opening = is_first_trick(state) and state.opener == NOBODY
    if points < 0 or (points == 0 and (is_last or is_opening)):
        return highest(cards)  # A safe trick is the moment to be rid of a high card.
    if ducks:
        return highest(_unless_all(ducks, state.jack))
    return highest(cards) if is_last else lowest(cards)


@kernel
def may_shoot(state: State, seat: int) -> bool:
    """Whether the seat's moon is still on: it is off once the seat has lost a trick with points."""
    has_lost = state.played[seat] & state.trick != 0 and seat != state.taker
    is_off = has_lost and state.trick & state.penalties != 0
    return moon_counts(state) and can_shoot(state, seat) and not is_off


@kernel
def _may_hold(state: State, seat: int) -> Cards:
    """As far as the seat on turn can tell."""
    if seat == state.turn:
        hand: Cards = state.hands[seat]
        return hand
    cards: Cards = unseen_by(state, state.turn) & ~state.lacks[seat]
    return cards


@kernel
def _is_moon_on(state: State) -> bool:
    """A moon is also off if its shooter cannot win the points that are on the table."""
    winners = state.required & above(state.best)
    for seat in range(state.players):
        if may_shoot(state, seat):
            must_win = state.trick & state.penalties and seat != state.taker
            if not must_win or _may_hold(state, seat) & winners:
                return True
    return False


@kernel
def _still_to_come(state: State) -> Cards:
    """The cards that later seats might play to this trick."""
    cards, seat = 0, state.turn
    for _ in range(state.players - 1 - state.place):
        seat = seat + 1 if seat + 1 < state.players else 0
        cards |= _may_hold(state, seat)
    return cards


@implements(protocol.sensible_actions, STATE)
def sensible_cards(state: State) -> Cards:
    """With no moon on, drop the queen under a higher spade, and duck whatever points one can."""
    cards = legal_cards(state)
    if state.giving or not cards & (cards - 1) or _is_moon_on(state):
        return cards
    suit = state.required if state.trick else SPADES
    if state.trick and cards & suit & below(state.best) & QUEEN:
        return QUEEN
    if state.trick & QUEEN and cards & suit & below(state.best):
        return cards & below(state.best)
    to_beat = highest(_still_to_come(state) & suit | state.best)
    sure_takers = cards & suit & (above(to_beat) if to_beat else suit)
    cards &= ~(sure_takers & QUEEN)
    ducks = cards & suit & below(state.best) & ~state.jack if state.trick else 0
    if not ducks or card_points(state, state.trick | cards & sure_takers & state.jack) <= 0:
        return cards
    return cards & ~sure_takers
