"""The inputs of Hearts' networks of format 1. The first ones read only a prefix."""

from tapete.core import state as protocol
from tapete.core.bits import above, below, count, first, lowest
from tapete.core.features import Features, put
from tapete.core.jit import implements
from tapete.core.state import State
from tapete.games.hearts.heuristics import may_shoot
from tapete.games.hearts.observation import ENCODINGS, observe
from tapete.games.hearts.rules import DECK_SIZE, STATE, suit_of

FEATURES = ENCODINGS[1].observation_size + 2 * DECK_SIZE + 2


@implements(protocol.put_features, STATE)
def put_features(state: State, seat: int, features: Features) -> int:
    at = observe(state, seat, 2, features)
    # The hand again, by each card's place among the live ones of its suit, from either end.
    hand, live = state.hands[seat], state.deck & ~state.gone | state.best
    while hand:
        card = lowest(hand)
        suit = suit_of(card)
        features[at + first(suit) + count(live & suit & below(card))] = 1
        features[at + DECK_SIZE + first(suit) + count(live & suit & above(card))] = 1
        hand ^= card
    shooters = 0
    for other in range(state.players):
        shooters += other != seat and may_shoot(state, other)
    at = put(features, at + 2 * DECK_SIZE, may_shoot(state, seat))
    return put(features, at, shooters == 1)
