"""Chooses the daily deals up to some year, or with --check measures how much play matters in them.

From the repository's root: python -m tools.daily_deals LAST_YEAR
A year that is listed is left as it is, since other Tapetes have it.
"""

import json
from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
import typer
from numpy.typing import NDArray

from tapete.bots import bot
from tapete.bots.ladder import calibration, drawn_action
from tapete.bots.nn import weights
from tapete.bots.nn.network import new_workspace
from tapete.bots.nn.workspace import Workspace
from tapete.bots.search.monte_carlo import RANDOM_PERCENT
from tapete.core import state as rules
from tapete.core.jit import long_entry
from tapete.core.random import Stream, draw, new_stream
from tapete.core.state import NOBODY, States
from tapete.core.turns import act, random_action
from tapete.games import GAMES
from tapete.match.internals import rounds_of
from tapete.service.coaching import daily_deals
from tapete.service.coaching.daily_deals import CHOICES, FIRST_DAY, LEVEL, PRESETS, SEAT
from tapete.tables.deals import seeded_turn

CANDIDATES = 8  # For each day. A choice is stored as one digit.
GOOD_PLAYS, WEAK_PLAYS = 24, 96  # Of each candidate. The weak ones cost next to nothing.
# The check's players, which the choice never used.
GOOD, WEAK = "hard", "3"


def estimated_gap(game: str, seed: int, purpose: str = "gap") -> float:
    """By how many points level 8 beats careless rules of thumb, which also stand in for rivals.

    Each `purpose` has luck of its own, so that a choice can be checked.
    """
    network = weights.shipped(game)
    dealt = rounds_of(daily_deals.match_of(game, seed))[0].states
    rounds, temperature = np.repeat(dealt, GOOD_PLAYS + WEAK_PLAYS), _level_8(game)
    _play(network.packed, new_workspace(network), rounds, temperature, new_stream(seed, purpose))
    points = GAMES[game].points_sign * rounds["points"][:, SEAT]
    return float(points[:GOOD_PLAYS].mean() - points[GOOD_PLAYS:].mean())


def _level_8(game: str) -> float:
    return calibration(game)["temperatures"][-1]


@long_entry
def _play(
    layers: weights.Layers, workspace: Workspace, rounds: States, temperature: float, stream: Stream
) -> None:
    for index in range(len(rounds)):
        state = rounds[index]
        while state.turn != NOBODY:
            if state.turn == SEAT and index < GOOD_PLAYS:
                act(state, drawn_action(layers, state, workspace, temperature, stream))
            elif draw(stream, 100) < RANDOM_PERCENT:
                act(state, random_action(state, stream))
            else:
                act(state, rules.heuristic_action(state))


def days_of(year: int) -> Iterator[date]:
    first = date(year, 1, 1)
    return (first + timedelta(n) for n in range((date(year + 1, 1, 1) - first).days))


def choose(game: str, day: date) -> int:
    seeds = [daily_deals.candidate(game, day, number) for number in range(CANDIDATES)]
    return int(np.argmax([estimated_gap(game, seed) for seed in seeds]))


def points_of(game: str, seed: int, level: str) -> int:
    """Against the very bots of the daily deal's table."""
    match, player = daily_deals.match_of(game, seed), bot(level, seed=seed)
    while not match.over:
        seat = match.to_move[0]
        view, own_seed = seeded_turn(match, seat, seed)
        match.play(seat, (player if seat == SEAT else bot(LEVEL, seed=own_seed)).choose(view))
    return match.scores[SEAT]


def _with_interval(values: NDArray[np.float64]) -> str:
    return f"{values.mean():.2f} ±{1.96 * values.std(ddof=1) / np.sqrt(len(values)):.2f}"


def measure(game: str, days: list[date]) -> None:
    for name, seeds in {
        "chosen": [daily_deals.seed_of(game, day) for day in days],
        "unchosen": [daily_deals.candidate(game, day, CANDIDATES) for day in days],
    }.items():
        estimates = np.array([estimated_gap(game, seed, "check") for seed in seeds])
        print(f"{game}, {name}: level 8 leads careless play by {_with_interval(estimates)}")
        gaps = GAMES[game].points_sign * np.array(
            [points_of(game, seed, GOOD) - points_of(game, seed, WEAK) for seed in seeds]
        )
        print(
            f"{game}, {name}: {GOOD} leads level {WEAK} by {_with_interval(gaps)}, "
            f"and is ahead in {(gaps > 0).mean():.0%} and behind in {(gaps < 0).mean():.0%}",
            flush=True,
        )


def main(last_year: int, check: bool = False) -> None:
    """With --check, every other deal of that one year is played."""
    if check:
        for game in PRESETS:
            measure(game, list(days_of(last_year))[::2])
        return
    listed = json.loads(CHOICES.read_bytes())
    for game in PRESETS:
        for year in range(FIRST_DAY.year, last_year + 1):
            if str(year) not in listed[game]:
                listed[game][str(year)] = "".join(str(choose(game, day)) for day in days_of(year))
    CHOICES.write_text(json.dumps(listed, indent=2) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    typer.run(main)
