"""The inputs of President's networks of format 1. The first ones read only a prefix."""

from tapete.core import state as protocol
from tapete.core.features import Features
from tapete.core.jit import implements
from tapete.core.state import State
from tapete.games.president.observation import ENCODINGS, observe
from tapete.games.president.rules import STATE

FEATURES = ENCODINGS[1].observation_size


@implements(protocol.put_features, STATE)
def put_features(state: State, seat: int, features: Features) -> int:
    return observe(state, seat, 2, features)
