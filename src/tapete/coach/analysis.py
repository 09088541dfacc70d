"""Weighing a position's moves, by the round's points unless the match overrules them.

Hints and reviews share this, and it depends on the view, the seed and the effort alone. So a
review finds the hinted move best.
"""

import dataclasses
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Protocol

import numpy as np

from tapete.bots import bot
from tapete.bots.base import checked_effort
from tapete.bots.endings import find_ending, sound_actions
from tapete.bots.nn import weights
from tapete.bots.search.best_move import Outcomes, Values, is_for_points, judge
from tapete.bots.search.expert import candidates
from tapete.bots.search.rollouts import NO_ACTION, Rollouts
from tapete.coach import grades
from tapete.core.cards import Move
from tapete.core.random import derive, new_stream
from tapete.core.state import WON, Cards, State, States
from tapete.match.from_view import state_from_view
from tapete.match.internals import game_of
from tapete.match.view import View

PERCENT = 100

# Runs of the network, were every card of the seat a decision.
_EVALUATIONS_A_ROUND = 170_000
_MOST_WORLDS = 512
_WORLDS_A_STAGE = 16  # Also the fewest: with less, an error could not be estimated.
_SHOWN = 3  # The best moves, beside the one that was played.
_SCREENING_SHARE = 0.3  # Of the work, in which every candidate is tried.

Estimate = tuple[float, float]  # A mean, and its standard error.


class _PlayOut(Protocol):
    def __call__(self, cards: Cards, then: int = NO_ACTION) -> States:
        """A move's endings. The seat's next action is `then`, unless the ending is solved."""


@dataclass(frozen=True)
class Analysis:
    view: View
    state: State  # As rebuilt from the view.
    moves: list[Cards]  # From best to worst.
    endings: States  # By world and move.

    @cached_property
    def outcomes(self) -> Outcomes:
        return judge(self.view, self.endings)

    def notation(self, index: int) -> Move:
        return game_of(self.view).deck.move(self.moves[index])

    def place_of(self, cards: Cards) -> int | None:
        """Of this move among the measured ones, or of one that is just like it."""
        kind_of = partial(game_of(self.view).equivalence_key, self.state)
        kinds = list(map(kind_of, self.moves))
        return kinds.index(kind_of(cards)) if kind_of(cards) in kinds else None

    def points_lead(self, one: int, other: int) -> Estimate:
        """How many points one move gains on another, against the table's average.

        Only a moon changes that average.
        """
        return _lead(self._merits, one, other)

    def points_gap(self, one: int, other: int) -> Estimate:
        scale = grades.GAP_OF_A_TYPICAL_LEAD / game_of(self.view).typical_lead
        return _lead(scale * self._merits, one, other)

    def places_gained(self, one: int, other: int) -> Values | None:
        """By world, how many places sooner the seat goes out, in a game that has them."""
        if "places" not in (self.endings.dtype.names or ()):
            return None
        places = self.endings["places"][..., self.view.seat].astype(np.float64)
        return places[:, other] - places[:, one]

    def chance_lead(self, one: int, other: int) -> Estimate:
        """In percentage points of the chance to win the match."""
        return _lead(PERCENT * self.outcomes.chances, one, other)

    def lead(self, one: int, other: int) -> Estimate:
        """The gap that `grades` takes."""
        if self.for_match(one) or self.for_match(other):
            return self.chance_lead(one, other)
        return self.points_gap(one, other)

    def for_match(self, index: int) -> bool:
        """Whether the match overrules the points in judging this move."""
        if self._is_sacrifice or is_for_points(self.view):
            return self._is_sacrifice
        # A move that costs next to no points may still decide the match.
        best = self._by_points[0]
        is_cheap = not grades.is_lapse(*self.points_gap(best, index))
        loss, error = self.chance_lead(best, index)
        return is_cheap and loss - grades.NOISE * error >= grades.BLUNDER

    def ranked(self, most: int | None = None) -> "Analysis":
        """With the moves from best to worst. Equal ones keep their order."""
        order = (self._by_chance if self._is_sacrifice else self._by_points)[:most]
        moves = [self.moves[index] for index in order]
        return Analysis(self.view, self.state, moves, self.endings[:, order])

    @cached_property
    def _merits(self) -> Values:
        players = game_of(self.view).players
        return self.outcomes.leads * (players - 1) / players

    @cached_property
    def _by_points(self) -> list[int]:
        merits, chances = _means(self._merits), _means(self.outcomes.chances)
        return sorted(range(len(self.moves)), key=lambda at: (-merits[at], -chances[at]))

    @cached_property
    def _by_chance(self) -> list[int]:
        chances = _means(self.outcomes.chances)
        return sorted(self._by_points, key=lambda at: -chances[at])

    @cached_property
    def _is_sacrifice(self) -> bool:
        """The best move for the match is clearly not the best for points."""
        lead = self.chance_lead(self._by_chance[0], self._by_points[0])
        return grades.is_lapse(*lead) and not is_for_points(self.view)


def analyse(
    view: View,
    *,
    seed: int,
    effort: float,
    played: Cards | None = None,
    tempting: Cards | None = None,
) -> Analysis:
    """The best few moves. One that was `played` joins them afterwards, in the same worlds.

    Without it, a `tempting` one joins them, but only if it is worse than the best.
    """
    analysis, play_out = _best_moves(view, seed, effort)
    if played is None:
        return _with_worse(analysis, tempting, play_out)
    return _with_played(analysis, played, play_out)


def gaps_of(view: View, moves: Iterable[Cards]) -> dict[Cards, Estimate]:
    """The gap that a review would give each move, for little more than the work of one."""
    analysis, play_out = _best_moves(view, seed=0, effort=1)
    each = {cards: _with_played(analysis, cards, play_out) for cards in set(moves)}
    return {cards: it.lead(0, it.moves.index(cards)) for cards, it in each.items()}


def _best_moves(view: View, seed: int, effort: float) -> tuple[Analysis, _PlayOut]:
    """Also gives the way to try another move in the same worlds."""
    game, known = game_of(view), state_from_view(view)
    state, effort = known[0], checked_effort(effort)
    rollouts = Rollouts(weights.shipped(game.name), known, new_stream(seed, "coach"), solving=True)
    ending = find_ending(known, certain=True)
    if view.phase == "give":
        moves = _gifts(view, state, seed, effort)
    else:
        moves = list(candidates(game, state, sound_actions(known, ending), rollouts))

    if ending and WON in ending.results().values():
        # Solved in full, which a rollout may not manage. Two rows give an error of 0.
        def solve(cards: Cards, then: int = NO_ACTION) -> States:
            return ending.played_out(cards).repeat(2)[:, None]

        return Analysis(view, state, moves, _joined(list(map(solve, moves)))).ranked(_SHOWN), solve

    analysis, worlds = _sampled(view, state, moves, rollouts, effort)

    def play_out(cards: Cards, then: int = NO_ACTION) -> States:
        return rollouts.play_out(np.array([cards]), worlds, then)

    return analysis, play_out


def _with_played(analysis: Analysis, played: Cards, play_out: _PlayOut) -> Analysis:
    analysis = _with_move(analysis, played, play_out)
    mine = analysis.moves.index(played)
    if analysis.view.phase == "give" or not grades.is_lapse(*analysis.lead(0, mine)):
        return analysis
    # The best move may do as well a turn later. If the network would miss it then too, one slip
    # would be charged at every turn.
    endings = analysis.endings.copy()
    endings[:, [mine]] = play_out(played, game_of(analysis.view).action_of(analysis.moves[0]))
    postponed = dataclasses.replace(analysis, endings=endings)
    return min(analysis, postponed, key=lambda it: it.lead(0, mine)[0]).ranked()


def _with_move(analysis: Analysis, cards: Cards, play_out: _PlayOut) -> Analysis:
    """It takes the place of a move that is just like it, or is played out too."""
    kind_of = partial(game_of(analysis.view).equivalence_key, analysis.state)
    moves = [cards if kind_of(other) == kind_of(cards) else other for other in analysis.moves]
    if cards in moves:
        return dataclasses.replace(analysis, moves=moves)
    endings = _joined([analysis.endings, play_out(cards)])
    return dataclasses.replace(analysis, moves=[*moves, cards], endings=endings).ranked()


def _with_worse(analysis: Analysis, cards: Cards | None, play_out: _PlayOut) -> Analysis:
    """The best move stays the one that a review would find."""
    if cards is None or analysis.place_of(cards) is not None:
        return analysis
    endings = _joined([analysis.endings, play_out(cards)])
    wider = dataclasses.replace(analysis, moves=[*analysis.moves, cards], endings=endings)
    is_worse = wider.points_lead(0, -1)[0] > 0 and wider.chance_lead(0, -1)[0] >= 0
    return wider if is_worse else analysis


def _joined(columns: list[States]) -> States:
    return np.concatenate(columns, axis=1, dtype=columns[0].dtype)


def is_spent(view: View, effort: float, evaluations: int, worlds: int) -> bool:
    """Whether a search has done the work that this effort allows."""
    game = game_of(view)
    dealt = len(game.deck.cards) / game.players
    # The fuller the hand, the longer a rollout.
    budget = effort * _EVALUATIONS_A_ROUND * 2 * len(view.hand) / (dealt * (dealt + 1))
    return evaluations >= budget or worlds >= effort * _MOST_WORLDS


def _sampled(
    view: View, state: State, moves: list[Cards], rollouts: Rollouts, effort: float
) -> tuple[Analysis, States]:
    """Tries all the moves for a while, then the best few. Also gives the worlds."""
    worlds: list[States] = []
    samples: list[States] = []
    for share in _SCREENING_SHARE, 1:
        while not worlds or not is_spent(
            view, share * effort, rollouts.evaluations, len(worlds) * _WORLDS_A_STAGE
        ):
            worlds.append(rollouts.draw(_WORLDS_A_STAGE))
            samples.append(rollouts.play_out(np.array(moves), worlds[-1]))
        endings = np.concatenate(samples, dtype=state.dtype)
        analysis = Analysis(view, state, moves, endings).ranked(_SHOWN)
        moves, samples = analysis.moves, [analysis.endings]
    return analysis, np.concatenate(worlds, dtype=state.dtype)


def _gifts(view: View, state: State, seed: int, effort: float) -> list[Cards]:
    """There are too many sets of cards to try, so several levels each propose one."""
    game, gifts = game_of(view), dict[object, Cards]()
    for level in "hard", "medium", "easy":
        proposer = bot(level, seed=derive(seed, level), effort=min(1, effort))
        cards = game.deck.read_move(proposer.choose(view))
        gifts.setdefault(game.equivalence_key(state, cards), cards)
    return list(gifts.values())


def _lead(values: Values, one: int, other: int) -> Estimate:
    gaps = values[:, one] - values[:, other]
    return round(float(gaps.mean()), 9), float(gaps.std(ddof=1) / math.sqrt(len(gaps)))


def _means(values: Values) -> Values:
    """Rounded, so that equal moves are not told apart by the order of a sum."""
    means: Values = np.round(values.mean(axis=0), 9)
    return means
