"""Many rounds stepped at once: what `batch_env` runs on. `tapete train` shares its rivals."""

import os
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tapete.bots import ANY_NETWORK, is_path
from tapete.bots.nn import weights
from tapete.bots.nn.network import favourite_action, new_workspace
from tapete.bots.nn.workspace import Workspace
from tapete.core import state as rules
from tapete.core.bits import first
from tapete.core.errors import quoted, unknown_name
from tapete.core.game import Encoding, Game
from tapete.core.jit import entry, kernel, long_entry
from tapete.core.random import Stream, new_stream
from tapete.core.state import NOBODY, States
from tapete.core.text import Text
from tapete.core.turns import act, deal, random_action
from tapete.envs.encoding import Mask

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]
Rivals = str | os.PathLike[str] | None

RANDOM, HEURISTIC, BOLD, NETWORK = range(4)  # How rivals play.
_LEVELS = {"random": RANDOM, "easy": HEURISTIC, "hard": NETWORK}

# By round, how the rivals play and the set of their seats; whether only sensible moves are
# choices; and what the rivals think with.
RivalSettings = tuple[Integers, Integers, bool, weights.Layers, Workspace]


class Decisions(NamedTuple):
    """A row for each round that is waiting for a choice."""

    rounds: Integers
    seats: Integers
    features: Floats
    masks: Mask


class Batch:
    """Rounds dealt from undealt states (see `Game.prepare`), which may differ in their rules.

    Forced moves play themselves. So do `rivals`, in every seat but the first.
    """

    def __init__(
        self, game: Game, undealt: States, seed: int, encoding: Encoding, rivals: Rivals
    ) -> None:
        self._encoding = encoding
        level, network = _find_rivals(game, "easy" if rivals is None else rivals)
        levels, seats = (
            np.full(len(undealt), n, np.int64) for n in (level, 0 if rivals is None else ~1)
        )
        self._rivals = levels, seats, False, network.packed, new_workspace(network)
        self._stream = new_stream(seed, "batch")
        self.states = undealt.copy()
        self.deal(np.arange(len(undealt)), undealt)

    def ended(self) -> Integers:
        return np.flatnonzero(self.states["turn"] == NOBODY)

    def deal(self, rounds: Integers, undealt: States) -> None:
        """Starts these rounds afresh."""
        _deal_all(self.states, rounds, undealt, self._rivals, self._stream)
        self._waiting = np.flatnonzero(self.states["turn"] != NOBODY)

    def decisions(self) -> Decisions:
        rounds = self._waiting
        version, width, actions, _ = self._encoding
        features = np.empty((len(rounds), width), np.float32)
        masks = np.empty((len(rounds), actions), np.bool_)
        _observe_all(self.states, rounds, version, features, masks)
        return Decisions(rounds, self.states["turn"][rounds], features, masks)

    def first_illegal(self, actions: Integers) -> int:
        """The first row of `decisions` whose action the rules forbid, or NOBODY."""
        return _first_illegal(self.states, self._waiting, actions)

    def step(self, actions: Integers) -> None:
        """Takes one action, which its mask allowed, for each row of `decisions`."""
        rounds = self._waiting
        _step_all(self.states, rounds, actions, self._rivals, self._stream)
        self._waiting = rounds[self.states["turn"][rounds] != NOBODY]


def _find_rivals(game: Game, rivals: str | os.PathLike[str]) -> tuple[int, weights.Network]:
    if is_path(rivals):
        network = weights.load(rivals)
        network.require_game(game.name)
        return NETWORK, network
    if isinstance(rivals, str) and rivals in _LEVELS:
        return _LEVELS[rivals], weights.shipped(game.name)
    problem = Text("The bot {name} cannot play in a batch.", name=quoted(rivals))
    raise unknown_name("unknown_level", problem, rivals, [*_LEVELS, ANY_NETWORK])


@kernel
def run_to_decision(states: States, round: int, rivals: RivalSettings, stream: Stream) -> None:
    levels, rival_seats, is_sensible, layers, workspace = rivals
    state, level = states[round], levels[round]
    while state.turn != NOBODY:
        actions = rules.sensible_actions(state) if is_sensible else rules.legal_actions(state)
        if not actions & (actions - 1):
            action = first(actions)
        elif not rival_seats[round] >> state.turn & 1:
            return
        elif level == RANDOM:
            action = random_action(state, stream)
        elif level == HEURISTIC:
            action = rules.heuristic_action(state)
        elif level == BOLD:
            action = rules.bold_action(state)
        else:
            action = favourite_action(layers, state, rules.sensible_actions(state), workspace)
        act(state, action)


@long_entry
def _deal_all(
    states: States, rounds: Integers, undealt: States, rivals: RivalSettings, stream: Stream
) -> None:
    for row in range(len(rounds)):
        states[rounds[row]] = undealt[row]
        deal(states[rounds[row]], stream)
        run_to_decision(states, rounds[row], rivals, stream)


@long_entry
def _step_all(
    states: States, rounds: Integers, actions: Integers, rivals: RivalSettings, stream: Stream
) -> None:
    for row in range(len(rounds)):
        act(states[rounds[row]], actions[row])
        run_to_decision(states, rounds[row], rivals, stream)


@entry
def _first_illegal(states: States, rounds: Integers, actions: Integers) -> int:
    for row in range(len(rounds)):
        action = actions[row]
        if not 0 <= action < 63 or not rules.legal_actions(states[rounds[row]]) >> action & 1:
            return row
    return NOBODY


@long_entry
def _observe_all(
    states: States, rounds: Integers, version: int, features: Floats, masks: Mask
) -> None:
    for row in range(len(rounds)):
        state, seen = states[rounds[row]], features[row]
        # Cleared row by row, so that it is still in the cache when it is written.
        for index in range(len(seen)):
            seen[index] = 0
        rules.observe(state, state.turn, version, seen)
        actions = rules.legal_actions(state)
        for action in range(masks.shape[1]):
            masks[row, action] = actions >> action & 1
