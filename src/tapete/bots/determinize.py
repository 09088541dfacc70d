"""Guessing the hidden hands, in agreement with all that a seat knows.

A world is a state with every hand filled in. Worlds come from a random walk that trades unseen
cards between the other seats and never steps outside what is possible, so in the long run each
possible world is equally likely, or as likely as the `beliefs` make it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tapete.core import state as rules
from tapete.core.bits import count, first
from tapete.core.jit import kernel, long_entry
from tapete.core.random import Stream, draw, draw_bit, draw_fraction
from tapete.core.state import MOST_SEATS, Cards, State, States
from tapete.core.turns import holder, unseen_by

# By seat and card: the log-odds that the seat holds the card. From FOR_COUNTS on, in the place of
# the nth card of a suit or rank: the log-odds that it holds n of those, and not one fewer.
Beliefs = NDArray[np.float32]
FOR_COUNTS = 64

_WARM_UP_WORLDS = 10
_MOST_REPAIRS = 200_000  # Only a forged view has no possible world.
_WORSEN_ONE_IN = 200


def no_beliefs() -> Beliefs:
    return np.zeros((MOST_SEATS, 2 * FOR_COUNTS), np.float32)


class Worlds:
    """An endless supply of worlds for a state as the seat on turn knows it."""

    def __init__(
        self, known: States, stream: Stream, beliefs: Beliefs | None = None, steps_a_card: int = 4
    ) -> None:
        self._current, self._stream, self._steps_a_card = known.copy(), stream, steps_a_card
        self._beliefs = no_beliefs() if beliefs is None else beliefs
        _fill_hands(self._current[0], stream)
        self.draw(_WARM_UP_WORLDS)

    def draw(self, count: int) -> States:
        worlds = np.empty(count, self._current.dtype)
        _walk(self._current, self._beliefs, self._stream, self._steps_a_card, worlds)
        return worlds


@long_entry
def _fill_hands(world: State, stream: Stream) -> None:
    seat = world.turn
    unseen = stock = unseen_by(world, seat)
    for other in range(world.players):
        if other != seat:
            if other != world.gives_to[seat]:
                world.lacks[other] |= world.given[seat]
            for _ in range(world.sizes[other]):
                card = draw_bit(stream, stock)
                world.hands[other] |= card
                stock ^= card
    _repair(world, unseen, stream)


@long_entry
def _walk(
    current: States, beliefs: Beliefs, stream: Stream, steps_a_card: int, worlds: States
) -> None:
    world = current[0]
    unseen = unseen_by(world, world.turn)
    for index in range(len(worlds)):
        for _ in range(steps_a_card * count(unseen)):
            a, b, c = _pick(unseen, stream)
            gain = _swap(world, a, b, beliefs) + _swap(world, b, c, beliefs)
            if (gain < 0 and draw_fraction(stream) > math.exp(gain)) or _conflicts(world):
                _exchange(world, b, c)
                _exchange(world, a, b)
        worlds[index] = current[0]


@kernel
def _repair(world: State, unseen: Cards, stream: Stream) -> None:
    """Walks towards a possible world, now and then uphill so as not to get stuck."""
    conflicts = _conflicts(world)
    for _ in range(_MOST_REPAIRS):
        if not conflicts:
            return
        a, b = draw_bit(stream, unseen), draw_bit(stream, unseen)
        _exchange(world, a, b)
        after = _conflicts(world)
        if after <= conflicts or not draw(stream, _WORSEN_ONE_IN):
            conflicts = after
        else:
            _exchange(world, a, b)


@kernel
def _pick(unseen: Cards, stream: Stream) -> tuple[Cards, Cards, Cards]:
    """Two cards to swap or three to rotate: swaps alone cannot reach every world."""
    a, b = draw_bit(stream, unseen), draw_bit(stream, unseen)
    return a, b, b if draw(stream, 4) else draw_bit(stream, unseen)


@kernel
def _exchange(world: State, a: Cards, b: Cards) -> None:
    for seat in range(world.players):
        hand = world.hands[seat]
        world.hands[seat] = hand ^ a ^ b if count(hand & (a | b)) == 1 else hand


@kernel
def _swap(world: State, a: Cards, b: Cards, beliefs: Beliefs) -> float:
    """Exchanges two cards, and says how much likelier that makes the world."""
    if a == b:
        return 0.0
    one, other = holder(world, a), holder(world, b)
    _exchange(world, a, b)
    before = beliefs[one, first(a)] + beliefs[other, first(b)]
    gain: float = beliefs[other, first(a)] + beliefs[one, first(b)] - before
    if one != other and not rules.counted_with(world, a) & b:
        gain += _recount(world, a, one, other, beliefs) + _recount(world, b, other, one, beliefs)
    return gain


@kernel
def _recount(world: State, card: Cards, giver: int, taker: int, beliefs: Beliefs) -> float:
    """How much likelier the two seats' counts are, now that the card has moved."""
    alike = rules.counted_with(world, card)
    start = FOR_COUNTS + first(alike)
    gained: float = beliefs[taker, start + count(world.hands[taker] & alike) - 1]
    lost: float = beliefs[giver, start + count(world.hands[giver] & alike)]
    return gained - lost


@kernel
def _conflicts(world: State) -> int:
    total = rules.conflicts(world)
    for seat in range(world.players):
        total += count(world.hands[seat] & world.lacks[seat])
    return total
