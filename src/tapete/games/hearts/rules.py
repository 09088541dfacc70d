"""The rules of a round of Hearts. A card's bit, and its action, is 13 × suit + rank."""

import numpy as np
from numpy.typing import NDArray

from tapete.core import state as protocol
from tapete.core.bits import count, either, first, lowest
from tapete.core.jit import entry, implements, inlined, kernel
from tapete.core.state import NOBODY, Cards, State, state_type
from tapete.core.turns import call_next_giver, holder, seat_after

MOST_PLAYERS = 6
SUIT_SIZE = 13
DECK_SIZE = 52
CLUBS, DIAMONDS, SPADES, HEARTS = (((1 << SUIT_SIZE) - 1) << SUIT_SIZE * n for n in range(4))
ANY_CARD = CLUBS | DIAMONDS | SPADES | HEARTS
JACK = 1 << SUIT_SIZE + 9  # Of diamonds.
QUEEN = 1 << 2 * SUIT_SIZE + 10  # Of spades: the Pèpa.
JACK_POINTS = -10

STATE = state_type(
    MOST_PLAYERS,
    (
        # The house rules.
        "opener",  # NOBODY where the lowest club opens.
        "first_discards",  # What a seat that cannot follow must play on the first trick if it can,
        "first_fallback",  # and what otherwise.
        "unbroken_leads",  # What may be led until hearts are broken.
        "breaks_on_lead",  # The cards that break hearts in a trick led with a heart,
        "breaks_on_other",  # and in any other.
        "penalties",  # The cards that cost points. Each costs the sum of the sets that it is in:
        "costs_1",
        "costs_2",
        "costs_4",
        "costs_8",
        "all_points",
        "moon_for_shooter",
        "moon_for_others",
        "moon_saves_match",  # The moon is subtracted where adding it would lose the match.
        "jack",  # The card that is a bonus, if any.
        "ends_at",
        "ties_share",
        "is_last_round",
        # The round.
        "plays",
        "place",  # How many cards the trick has.
        "required",  # What the seat on turn must play if it can.
        "trick",
        "best",  # The card that is taking the trick.
        "taker",
        "led",  # The cards that have led tricks.
        "breakers",  # The cards played so far that broke hearts.
    ),
    ("taken", "scores"),  # `scores` are the match's, before this round.
)


@kernel
def suit_of(card: Cards) -> Cards:
    return CLUBS << first(card) // SUIT_SIZE * SUIT_SIZE


@kernel
def penalty(state: State, cards: Cards) -> int:
    small = count(cards & state.costs_1) + 2 * count(cards & state.costs_2)
    return small + 4 * count(cards & state.costs_4) + 8 * count(cards & state.costs_8)


@kernel
def card_points(state: State, cards: Cards) -> int:
    return penalty(state, cards) + (JACK_POINTS if cards & state.jack else 0)


@entry
def points_of(state: State, cards: Cards) -> int:
    return card_points(state, cards)


@entry
def count_points(state: State, by_seat: NDArray[np.int64]) -> None:
    """In one call, since handing a state to a kernel takes longer than the counting."""
    for seat in range(state.players):
        by_seat[seat] = card_points(state, state.taken[seat])


@kernel
def is_first_trick(state: State) -> bool:
    return bool(state.plays < state.players)


@kernel
def plays_last(state: State) -> bool:
    return bool(state.place == state.players - 1)


@implements(protocol.begin, STATE)
def begin(state: State) -> None:
    # They are zero already, but knowing so lets the compiler tell each place in a trick apart.
    state.plays = state.place = state.trick = state.best = state.gone = state.breakers = 0
    if state.giving:
        call_next_giver(state)
    else:
        open_play(state, NOBODY)


@implements(protocol.open_play, STATE)
def open_play(state: State, opener: int) -> None:
    state.turn, state.required = state.opener, state.unbroken_leads
    if state.opener == NOBODY:
        state.required = lowest(state.deck)
        state.turn = holder(state, state.required) if opener == NOBODY else opener
        for seat in range(state.players):
            state.lacks[seat] = 0 if seat == state.turn else state.required


@implements(protocol.legal_actions, STATE)
def legal_cards(state: State) -> Cards:
    hand: Cards = state.hands[state.turn]
    if state.giving:
        return hand
    otherwise = hand
    if is_first_trick(state):
        discards = hand & state.first_discards
        otherwise = either(discards != 0, discards, hand & state.first_fallback)
    obliged: Cards = hand & state.required
    return either(obliged != 0, obliged, otherwise)


@implements(protocol.possible_actions, STATE)
def possible_actions(state: State, cards: Cards) -> int:
    return cards


@implements(protocol.counted_with, STATE)
def counted_with(state: State, card: Cards) -> Cards:
    return suit_of(card)


@implements(protocol.action_cards, STATE)
def action_card(state: State, action: int) -> Cards:
    return 1 << action


@implements(protocol.conflicts, STATE)
def conflicts(state: State) -> int:
    """In Hearts, `lacks` says all that the rules imply."""
    return 0


@implements(protocol.play, STATE)
@inlined
def play(state: State, card: Cards) -> None:
    seat = state.turn
    _note_lack(state, seat, card)
    state.hands[seat] &= ~card
    state.sizes[seat] -= 1
    state.played[seat] |= card
    state.gone |= card
    if not state.place:
        state.required = suit_of(card)
        state.led |= card
    takes = (card & state.required) > state.best
    state.best = either(takes, card, state.best)
    state.taker = either(takes, seat, state.taker)
    state.trick |= card
    state.breakers |= card & either(
        state.required == HEARTS, state.breaks_on_lead, state.breaks_on_other
    )
    state.plays += 1
    state.place += 1
    state.turn = seat_after(state, seat)
    if state.place == state.players:
        _end_trick(state)


@kernel
def _note_lack(state: State, seat: int, card: Cards) -> None:
    """Whoever does not play what they must has none of it."""
    lacks = 0 if card & state.required else state.required
    if is_first_trick(state) and not card & (state.required | state.first_discards):
        lacks |= state.first_discards
    state.lacks[seat] |= lacks


@kernel
def _end_trick(state: State) -> None:
    state.taken[state.taker] |= state.trick
    state.trick = 0
    state.best = 0
    state.place = 0
    state.turn = state.taker
    # Hearts wait until they are broken, unless the hand has nothing else.
    state.required = either(state.breakers != 0, ANY_CARD, state.unbroken_leads)
    if state.gone == state.deck:
        _score(state)
        state.turn = NOBODY


@kernel
def _score(state: State) -> None:
    shooter = NOBODY
    for seat in range(state.players):
        state.points[seat] = card_points(state, state.taken[seat])
        shooter = seat if state.taken[seat] & state.penalties == state.penalties else shooter
    if shooter == NOBODY:
        return
    for seat in range(state.players):
        own = state.moon_for_shooter - state.all_points
        state.points[seat] += own if seat == shooter else state.moon_for_others
    if state.moon_saves_match and _loses_match(state, shooter):
        for seat in range(state.players):
            state.points[seat] -= state.all_points


@kernel
def _loses_match(state: State, seat: int) -> bool:
    """Whether the round's points end the match, with the seat not among its winners."""
    own = least = most = state.scores[seat] + state.points[seat]
    for other in range(state.players):
        total = state.scores[other] + state.points[other]
        least, most = min(least, total), max(most, total)
    leaders = 0
    for other in range(state.players):
        leaders += state.scores[other] + state.points[other] == least
    is_settled = state.ties_share or leaders == 1
    return bool(own > least and (state.is_last_round or (most >= state.ends_at and is_settled)))


@kernel
def moon_counts(state: State) -> bool:
    return bool(state.moon_for_shooter != state.all_points)


@kernel
def can_shoot(state: State, seat: int) -> bool:
    """Nobody else has taken a penalty card yet."""
    return not state.gone & ~state.trick & ~state.taken[seat] & state.penalties
