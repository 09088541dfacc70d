"""Measures whether the odds in Hearts' reasons come true. Run `python -m tools.check_odds LEVEL`.

Seat 0 is `hard`, and the others are of the level. At each choice of seat 0, the odds that the coach
would give for its move are set beside what then happened. Once in a round, that is also done for
a random move, as the rival in a reason may be. Every third deal gives seat 0 a strong hand,
since moons are otherwise too rare to count.
"""

import copy
import itertools
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Annotated

import numpy as np
import typer

import tapete
from tapete.bots.nn import weights
from tapete.bots.search.rollouts import Rollouts
from tapete.core.cards import RANKS
from tapete.core.random import new_stream
from tapete.core.state import States
from tapete.games.hearts.advice import odds
from tapete.games.hearts.advice.position import Position
from tapete.games.hearts.rules import QUEEN
from tapete.match.from_view import state_from_view
from tapete.match.internals import checked_round, game_of

EVENTS: dict[str, Callable[[States], odds.Happened]] = {
    "queen": lambda endings: odds.takes(endings, 0, QUEEN),
    "own moon": lambda endings: odds.own_moon(endings, 0),
}
BOOSTS = {"queen": 1.0, "own moon": odds.MOON_BOOST}
BANDS = ((5, 10), (20, 30), (40, 60), (70, 90))
WORLDS = 48
_STRONG = 96  # A hand's ranks added up, where a two is 0.

Forecast = tuple[str, int]  # An event, and its percent.
Result = tuple[str, int, bool]  # The same, and whether it happened.


def deals(seed: int) -> Iterator[tapete.Match]:
    chance = random.Random(seed)
    for least in itertools.cycle((0, 0, _STRONG)):
        while True:
            match = tapete.new_match("hearts", seed=chance.getrandbits(32))
            ranks = (RANKS["french52"].index(card.rank) for card in match.view(0).hand)
            if sum(ranks) >= least:
                yield match
                break


def forecasts(view: tapete.View, move: str) -> list[Forecast]:
    """For the events that are still open."""
    known = state_from_view(view)
    at = Position(known[0])
    is_open = {
        "queen": bool((at.out | at.hand) & QUEEN) and move != "QS",
        "own moon": not (known[0]["taken"][1:] & at.penalties).any(),
    }
    if not any(is_open.values()) or not at.penalties_left:
        return []
    rollouts = Rollouts(weights.shipped(view.game), known, new_stream(0, "odds"), solving=True)
    endings = rollouts.sample(np.array([game_of(view).deck.read_move(move)]), WORLDS)[:, 0]
    is_open["queen"] &= view.phase != "give" and not odds.may_shoot(endings, 0)
    return [
        (name, odds.percent(EVENTS[name](endings), BOOSTS[name]))
        for name in EVENTS
        if is_open[name]
    ]


def play(
    match: tapete.Match, level: str, chance: random.Random, move: str | None = None
) -> list[Result]:
    """Each forecast, and whether it came true. With a `move`, only the forecasts for that."""
    levels = ["hard", level, level, level]
    bots = [tapete.bot(name, seed=chance.getrandbits(32)) for name in levels]
    made, branch, detour = list[Forecast](), list[Result](), chance.randint(2, 13)
    if move:
        made = forecasts(match.view(0), move)
        match.play(0, move)
    while match.round == 0:
        view = match.view(seat := match.to_move[0])
        choice = bots[seat].choose(view)
        if seat == 0 and not move and len(view.legal_moves) > 1:
            made += forecasts(view, choice)
            if len(view.hand) == detour and not branch:
                branch = play(copy.copy(match), level, chance, chance.choice(view.legal_moves))
        match.play(seat, choice)
    ended = checked_round(match, 0).states
    return branch + [(name, percent, bool(EVENTS[name](ended)[0])) for name, percent in made]


def main(
    level: str,
    rounds: int = 300,
    seed: Annotated[int, typer.Option(help="Another seed gives fresh deals.")] = 0,
) -> None:
    chance, bands = random.Random(seed), defaultdict(list)
    for number, match in enumerate(itertools.islice(deals(seed), rounds)):
        for name, percent, happened in play(match, level, chance):
            band = next(band for band in BANDS if percent <= band[1])
            bands[name, band].append((percent, 100 * happened, number))
    for (name, (low, high)), rows in sorted(bands.items()):
        said, came_true, numbers = zip(*rows, strict=True)
        print(
            f"{level}, {name}, {low}-{high}%: said {statistics.fmean(said):.0f},"
            f" happened {statistics.fmean(came_true):.0f}"
            f" ({len(rows)} forecasts in {len(set(numbers))} rounds)"
        )


if __name__ == "__main__":
    typer.run(main)
