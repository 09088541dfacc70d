"""Calibrates and checks the estimate of a player's level, with the bots as players.

From the repository's root: python -m tools.check_level grade GAME, then fit, check and share.
"""

import json
import math
import pickle
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypedDict

import numpy as np
import typer

import tapete
from tapete.arena.contest import Tally, new_contest
from tapete.arena.fingerprints import installation
from tapete.arena.play import Job, play_batch
from tapete.arena.report import half_width
from tapete.bots.nn import weights
from tapete.coach import level
from tapete.coach.analysis import gaps_of
from tapete.coach.review import decisions
from tapete.core.random import derive
from tapete.games import make_game
from tapete.match.internals import game_of
from tools.check_grades import play_out

PLAYERS = ("1", "9", "easy", "5", "medium", "3", "7")  # They take turns to drive a match.
NUMBERED = sorted(name for name in PLAYERS if name.isdigit())
NAMED = [name for name in PLAYERS if not name.isdigit()]
# Their levels by results, from docs/bots.md: `medium`'s is from `hard`'s lead over it.
BY_RESULTS = {"hearts": {"easy": 4, "medium": 6}, "president": {"easy": 2, "medium": 6}}
MATCHES = 5  # In which a level is to be found.
STYLE = 1.0  # In levels: an allowance for players whose slips are unlike the ladder's.
SPLITS = 200

Folder = Annotated[Path, typer.Option(help="Keeps the graded matches.")]
FOLDER = Path("runs/level")

app = typer.Typer(help=__doc__)


class Graded(TypedDict):
    """A match of four `driver` bots, with each player's choice at the first seat's positions."""

    driver: str
    gaps: dict[str, list[list[tuple[float, float]]]]  # By player, round and move, with its error.


@app.command()
def grade(game: str, matches: int = 30, folder: Folder = FOLDER) -> None:
    """Plays and grades matches, going on from those that the folder has."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{game}.jsonl").open("a", encoding="utf-8") as file:
        for seed in range(len(_read(game, folder)), matches):
            print(json.dumps(_graded(game, seed)), file=file, flush=True)


@app.command()
def fit(game: str, folder: Folder = FOLDER) -> None:
    """Writes the calibration that is shipped."""
    stored = json.loads(level.PATH.read_bytes()) if level.PATH.exists() else {}
    stored[game] = _fitted(game, _read(game, folder))
    level.PATH.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
    print(stored[game])


@app.command()
def check(game: str, folder: Folder = FOLDER) -> None:
    """Estimates each player from five matches that are left out of the calibration."""
    graded = _read(game, folder)
    whole, found, trends = _fitted(game, graded), defaultdict(list), []
    for split in range(SPLITS):
        order = random.Random(split).sample(graded, len(graded))
        scale = _fitted(game, order[MATCHES:])
        for name in PLAYERS:
            found[name].append(_estimate(order[:MATCHES], name, scale))
            trends.append(level.trend(_gaps(order[: 2 * MATCHES], name), scale))
    print(f"{len(graded)} matches, {len(_gaps(graded, '1'))} positions")
    for name in *NUMBERED, *NAMED:
        truth = BY_RESULTS[game][name] if name in NAMED else int(name)
        misses = np.array([each.level - truth for each in found[name]])
        widths = np.array([each.interval[1] - each.level for each in found[name]])
        print(
            f"{name}: {truth + misses.mean():.1f}, RMS error {np.sqrt((misses**2).mean()):.2f},"
            f" interval ±{widths.mean():.1f}, covering {(abs(misses) <= widths).mean():.0%}"
        )
    print(f"A trend in ten matches: {1 - trends.count('steady') / len(trends):.1%}")
    shifts = []
    for match in graded:
        name, others = match["driver"], [m for m in graded if m["driver"] != match["driver"]]
        own = _cost([match], name) - _cost(others, name)
        shifts.append(-own / whole["step"])
    print(f"In its own matches, a player comes out higher by {_mean(shifts, '+.2f')} levels")


@app.command()
def share(game: str, deals: int = 10, folder: Folder = FOLDER) -> None:
    """Matches each player from every five matches in turn, and seats it against three such bots."""
    graded, wins = _read(game, folder), defaultdict[str, list[float]](list)
    # Level 9 may be matched with 10, whose search takes a hundred times as long.
    players = [*NUMBERED[:-1], *NAMED]
    for start, scale in _folds(game, graded):
        for name in players:
            rival = level.matched_level(_estimate(graded[start : start + MATCHES], name, scale))
            if rival == name:  # It would win exactly its share, and flatter the average.
                print(f"{name} is matched with itself")
                continue
            played = _arena(game, [name, *[rival] * 3], deals, derive(start, name))
            wins[name] += [own.wins / own.seats for own, *_ in played]
            print(f"{name} against {rival}:", *wins[name][-deals:], flush=True)
    for name, own_wins in wins.items():
        print(f"{name} wins {_mean(own_wins, '.1%')} of {len(own_wins)} deals")
    print(f"In all: {_mean([win for each in wins.values() for win in each], '.1%')}")


def _graded(game: str, seed: int) -> Graded:
    match, driver = tapete.new_match(game, seed=seed), PLAYERS[seed % len(PLAYERS)]
    bots = {name: tapete.bot(name, seed=derive(seed, name)) for name in PLAYERS}
    graded = Graded(driver=driver, gaps={name: [] for name in PLAYERS})
    while not match.over:
        round, priced = match.round, []
        play_out(match, [driver] * match.players, seed=derive(seed, str(round)))
        for _, view, played in decisions(match, round, 0):
            moves = {name: bot.choose(view) for name, bot in bots.items()} | {driver: played}
            cards = {name: game_of(match).deck.read_move(move) for name, move in moves.items()}
            gaps = gaps_of(view, cards.values())
            priced.append({name: gaps[cards[name]] for name in PLAYERS})
        for name in PLAYERS:
            graded["gaps"][name].append([position[name] for position in priced])
    return graded


def _read(game: str, folder: Path) -> list[Graded]:
    return list(map(json.loads, (folder / f"{game}.jsonl").read_bytes().splitlines()))


def _gaps(graded: Sequence[Graded], name: str) -> list[float]:
    return [gap for match in graded for round in match["gaps"][name] for gap, _ in round]


def _cost(graded: Sequence[Graded], name: str) -> float:
    return float(level.costs_of(_gaps(graded, name)).mean())


def _variance(graded: Sequence[Graded], name: str) -> float:
    """Of a move's cost. It is taken from whole rounds, as a round's moves are not independent."""
    mean = _cost(graded, name)
    rounds = [[gap for gap, _ in round] for match in graded for round in match["gaps"][name]]
    squares = sum(float((level.costs_of(gaps) - mean).sum()) ** 2 for gaps in rounds)
    return squares / sum(map(len, rounds))


def _fitted(game: str, graded: Sequence[Graded]) -> level.Calibration:
    means, positions = [_cost(graded, name) for name in NUMBERED], len(_gaps(graded, "1"))
    slope, cost = statistics.linear_regression(list(map(int, NUMBERED)), means)
    variances = [_variance(graded, name) for name in NUMBERED]
    own_error = math.sqrt(statistics.fmean(variances) / positions) / -slope
    return level.Calibration(
        network_sha256=weights.shipped(game).sha256,
        cost=round(cost, 4),
        step=round(-slope, 4),
        variance=round(sum(variances) / sum(means), 2),
        least_error=round(math.hypot(own_error, STYLE), 2),
        named={name: round((_cost(graded, name) - cost) / slope, 1) for name in NAMED},
    )


def _folds(game: str, graded: list[Graded]) -> Iterator[tuple[int, level.Calibration]]:
    for start in range(0, len(graded) - MATCHES + 1, MATCHES):
        yield start, _fitted(game, graded[:start] + graded[start + MATCHES :])


def _estimate(graded: Sequence[Graded], name: str, scale: level.Calibration) -> level.Estimate:
    found = level.estimate(_gaps(graded, name), scale)
    assert found
    return found


def _arena(game: str, names: list[str], deals: int, seed: int) -> list[list[Tally]]:
    contest = new_contest(make_game(game, {}), names, seed, whole_matches=True)
    job = pickle.dumps(Job(contest, "level", ".", move_timeout=30, wants_records=False))
    batch = play_batch(game, installation(game), job, range(deals))
    if batch.error:
        raise batch.error
    return [deal.tallies for deal in batch.deals]


def _mean(values: Sequence[float], form: str) -> str:
    return f"{statistics.fmean(values):{form}} ±{half_width(values):{form.lstrip('+')}}"


if __name__ == "__main__":
    app()
