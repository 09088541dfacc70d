"""Calibrates the numbered levels for the shipped network, or with --check measures their steps.

From the repository's root: python -m tools.ladder GAME
"""

import json
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import typer
from numpy.typing import NDArray

from tapete.bots.ladder import RUNGS, Calibration, calibration, calibration_path, drawn_action
from tapete.bots.nn import weights
from tapete.bots.nn.network import new_workspace
from tapete.bots.nn.workspace import Workspace
from tapete.core import state as rules
from tapete.core.jit import long_entry
from tapete.core.random import Stream, branch, derive, new_stream
from tapete.core.state import NOBODY, States
from tapete.core.turns import act, deal
from tapete.games import make_game

Floats = NDArray[np.float64]

HARD, EASY = 0.0, -1.0  # In the place of a temperature.
# About `expert`'s lead over `hard`, which is the last step and so the size of the others.
TOP_STEPS = {"hearts": 0.7, "president": 0.11}
COLDEST, HOTTEST = 0.5, 128.0  # Where the search for `easy`'s equal starts,
HALVINGS = 7  # and how often it halves the range.
# Strength is smooth in T / (T + the T of that equal). It is measured at these values, and fitted.
WARMTHS = np.linspace(0, 0.8, 8)
DEGREE = 4


class Lead(NamedTuple):
    mean: float
    ci95: float

    def __str__(self) -> str:
        return f"{self.mean:+.3f} ±{self.ci95:.3f}"


def lead(game: str, one: float, other: float, deals: int, purpose: str) -> Lead:
    """The points a round by which one temperature beats another, in alternate seats of
    duplicate first rounds. Each `purpose` has deals of its own."""
    played, network = make_game(game, {}), weights.shipped(game)
    rounds = np.repeat(played.blank, 2 * deals).reshape(deals, 2)
    seed, stream = derive(0, f"{purpose} {one} {other}"), new_stream(0, purpose)
    _play(network.packed, new_workspace(network), rounds, np.array([one, other]), seed, stream)
    points = played.points_sign * rounds["points"][..., : played.players]
    swing = points[:, 0] - points[:, 1]
    leads = (swing[:, 0::2].mean(axis=1) - swing[:, 1::2].mean(axis=1)) / 2
    return Lead(leads.mean(), 1.96 * leads.std(ddof=1) / np.sqrt(deals))


@long_entry
def _play(
    layers: weights.Layers,
    workspace: Workspace,
    rounds: States,
    sides: Floats,
    seed: int,
    stream: Stream,
) -> None:
    for index in range(len(rounds)):
        for shift in range(2):
            state = rounds[index, shift]
            branch(stream, seed, index)
            deal(state, stream)
            while state.turn != NOBODY:
                temperature = sides[(state.turn + shift) % 2]
                if temperature == EASY:
                    act(state, rules.heuristic_action(state))
                else:
                    act(state, drawn_action(layers, state, workspace, temperature, stream))


def match_for_easy(game: str, deals: int) -> float:
    """The temperature that is as strong as `easy`, by bisection."""
    cold, hot = COLDEST, HOTTEST
    for _ in range(HALVINGS):
        middle = (cold * hot) ** 0.5
        is_stronger = lead(game, middle, EASY, deals, "calibration").mean > 0
        cold, hot = (middle, hot) if is_stronger else (cold, middle)
    return float((cold * hot) ** 0.5)


def calibrate(game: str, deals: int, least_step: float) -> list[float]:
    """Temperatures from level 1 up, with equal leads between neighbours and on to `hard`."""
    scale = match_for_easy(game, deals // 3)
    tried = scale * WARMTHS / (1 - WARMTHS)
    gaps = [lead(game, cold, hot, deals, "calibration").mean for cold, hot in pairwise(tried)]
    powers = np.arange(1, DEGREE + 1)
    fit = np.linalg.lstsq(np.diff(WARMTHS[:, None] ** powers, axis=0), gaps, rcond=None)[0]
    warmths = np.linspace(0, WARMTHS[-1], 1000)
    behind = np.maximum.accumulate(warmths[:, None] ** powers @ fit)
    easy = np.interp(0.5, warmths, behind)
    step = max(least_step, easy / (RUNGS - 1))  # Level 1 is at least a step below `easy`.
    if step * RUNGS > behind[-1]:
        raise SystemExit(f"{RUNGS} steps of {step:.3f} do not fit in a range of {behind[-1]:.3f}.")
    chosen = np.interp(step * np.arange(RUNGS, 0, -1), behind, warmths)
    print(f"A step is {step:.3f} a round, and easy is level {RUNGS + 1 - easy / step:.1f}.")
    return [round(float(scale * warmth / (1 - warmth)), 3) for warmth in chosen]


def report(game: str, deals: int) -> None:
    temperatures = [*calibration(game)["temperatures"], HARD]
    for level, (weaker, stronger) in enumerate(pairwise(temperatures), 1):
        print(f"{level + 1} against {level}: {lead(game, stronger, weaker, deals, 'check')}")
    print(f"easy against 1: {lead(game, EASY, temperatures[0], deals, 'check')}")
    print(f"The last step searches, so it needs the arena: tapete arena {game} 10 9")


def main(game: str, deals: int = 8000, step: float | None = None, check: bool = False) -> None:
    game = make_game(game, {}).name
    if check:
        report(game, deals)
        return
    temperatures = calibrate(game, deals, step or TOP_STEPS.get(game, 0))
    found = Calibration(network_sha256=weights.shipped(game).sha256, temperatures=temperatures)
    calibration_path(game).write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")
    print("Temperatures, from level 1 up:", *temperatures)


if __name__ == "__main__":
    typer.run(main)
