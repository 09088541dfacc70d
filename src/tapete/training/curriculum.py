"""The mix of rules and situations that a network trains on."""

import random

import numpy as np

from tapete.bots.nn.weights import Network
from tapete.core.game import Game
from tapete.core.options import Rules
from tapete.core.state import MOST_SEATS, States
from tapete.envs.batch import BOLD, HEURISTIC, NETWORK
from tapete.games import make_game
from tapete.match.random_rules import random_rules, random_sheet
from tapete.training.rounds import Opponents

_SITUATIONS = 8192
_USUAL_TABLE_SHARE = 0.6
_DEFAULT_PRESET_SHARE = 0.55
_ANY_PRESET_SHARE = 0.2  # The rest are presets with options changed:
_CHANGED_OPTIONS = 0.6
_EASY_SEAT_SHARE = 0.8


def training_mix(game: type[Game], seed: int, only: Rules | None = None) -> States:
    """Undealt rounds: under `only`, or else under all rules, weighted towards the presets."""
    rng = random.Random(seed)
    situations = []
    for _ in range(_SITUATIONS):
        chosen = make_game(game.name, only or _draw_rules(game, rng))
        situations.append(chosen.prepare(random_sheet(chosen, rng)))
    return np.concatenate(situations, dtype=situations[0].dtype)


def draw_opponents(rounds: int, share: float, rng: np.random.Generator) -> Opponents:
    """In a `share` of the rounds, `easy` or a bolder beginner takes most seats but the first.

    Of the moves that do equally well in self-play, a network learns those that beat a beginner.
    """
    taken = rng.random((rounds, MOST_SEATS - 1)) < _EASY_SEAT_SHARE
    seats = taken @ (2 << np.arange(MOST_SEATS - 1)) * (rng.random(rounds) < share)
    return Opponents(rng.choice(np.array([HEURISTIC, BOLD], np.int64), rounds), seats)


def whole_table(rounds: int, network: Network | None) -> Opponents:
    """The network, or else `easy`, takes every seat but the first."""
    level = NETWORK if network else HEURISTIC
    return Opponents(np.full(rounds, level, np.int64), np.full(rounds, ~1, np.int64), network)


def _draw_rules(game: type[Game], rng: random.Random) -> dict[str, object]:
    anything = random_rules(game, rng)
    kind = rng.random()
    if kind >= _DEFAULT_PRESET_SHARE + _ANY_PRESET_SHARE:
        return random_rules(game, rng, _CHANGED_OPTIONS)
    presets = list(game.presets)
    preset = presets[0] if kind < _DEFAULT_PRESET_SHARE else rng.choice(presets)
    usual_table = rng.random() < _USUAL_TABLE_SHARE
    return {"preset": preset} | ({} if usual_table else {"players": anything["players"]})
