"""Grading a seat's decisions in a finished round, each on what the seat knew at the time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from tapete.coach import grades
from tapete.coach.analysis import PERCENT, Analysis, analyse
from tapete.coach.hints import explain
from tapete.coach.rewind import finished_moves, rewind
from tapete.core.advice import Reason
from tapete.core.cards import Move
from tapete.core.text import Text
from tapete.match.from_view import state_from_view
from tapete.match.internals import checked_seat, game_of
from tapete.match.match import Match
from tapete.match.view import View

OBJECTIVE = "percentage points of the chance to win the match"

_MOST_MOMENTS = 3

Render = Callable[[Text], str]


@dataclass(frozen=True)
class Alternative:
    move: Move
    points: float  # Expected, for the seat in this round.
    chance: float  # Of winning the match, in percent.
    cost: float  # In points, beside the best move.


@dataclass(frozen=True)
class Verdict:
    round: int
    index: int  # Into the round's moves.
    played: Move
    best: Move
    cost: float  # In points. A sacrifice that the match calls for makes it negative.
    cost_se: float
    loss: float  # In percentage points of the chance to win the match.
    loss_se: float
    for_match: bool  # The match overrules the points.
    gap: float  # What is graded: the cost or the loss, on the scale of `grades`.
    gap_se: float
    summary: Text | None  # What it cost, from an inaccuracy on; or that the match overrules.
    alternatives: tuple[Alternative, ...]  # The best first. The played move is among them.
    reasons: tuple[Reason, ...]  # For the best move.
    lapse: str | None  # The kind of mistake, from an inaccuracy on.

    @property
    def grade(self) -> str:
        return grades.grade(self.gap, self.gap_se)

    def to_dict(self, render: Render = str) -> dict[str, Any]:
        return vars(self) | {
            "grade": self.grade,
            "summary": self.summary and render(self.summary),
            "alternatives": list(map(vars, self.alternatives)),
            "reasons": [{"code": code, "message": render(text)} for code, text in self.reasons],
        }


def decisions(match: Match, round: int, seat: int) -> list[tuple[int, View, Move]]:
    """Each real choice that the seat had: its index, what the seat saw, and what it played."""
    game, replay = game_of(match), rewind(match, round, 0)
    seat = checked_seat(match, seat)
    found = []
    for index, (mover, move) in enumerate(finished_moves(match, round)):
        if mover == seat:
            view = replay.view(seat)
            state = state_from_view(view)[0]
            kinds = {game.equivalence_key(state, game.deck.read_move(m)) for m in view.legal_moves}
            found += [(index, view, move)] * (len(kinds) > 1)
        replay.play(mover, move)
    return found


def review_round(
    match: Match, round: int, seat: int, *, seed: int = 0, effort: float = 1.0
) -> Iterator[Verdict]:
    """One verdict for each of `decisions`, worked out as it is asked for."""
    for index, view, played in decisions(match, round, seat):
        yield judge_move(view, played, index, seed=seed, effort=effort)


def judge_move(
    view: View, played: Move, index: int = 0, *, seed: int = 0, effort: float = 1.0
) -> Verdict:
    """The verdict on any legal move of a view."""
    game = game_of(view)
    cards = game.deck.read_move(played)
    analysis = analyse(view, seed=seed, effort=effort, played=cards)
    mine = analysis.moves.index(cards)
    gap, gap_se = analysis.lead(0, mine)
    best = 0 if gap > 0 else mine
    is_lapse = grades.is_lapse(gap, gap_se)
    cost, cost_se = analysis.points_lead(best, mine)
    loss, loss_se = analysis.chance_lead(best, mine)
    points, chances = analysis.outcomes.points.mean(axis=0), analysis.outcomes.chances.mean(axis=0)
    for_match = analysis.for_match(mine)
    others = [at for at in range(len(analysis.moves)) if at != best]
    if for_match:
        # Beside a best move that was picked for points, a higher chance is only noise.
        others = [at for at in others if analysis.chance_lead(best, at)[0] >= 0]
        others.sort(key=lambda at: -chances[at])
    return Verdict(
        round=view.round,
        index=index,
        played=analysis.notation(mine),
        best=analysis.notation(best),
        cost=cost,
        cost_se=cost_se,
        loss=max(0.0, loss),
        loss_se=loss_se,
        for_match=for_match,
        gap=gap,
        gap_se=gap_se,
        summary=cost_summary(analysis, mine, is_lapse),
        alternatives=tuple(
            Alternative(
                analysis.notation(at),
                float(points[at]),
                float(PERCENT * chances[at]),
                analysis.points_lead(best, at)[0],
            )
            for at in (best, *others)
        ),
        reasons=explain(analysis, best, mine if is_lapse else None),
        lapse=game.advice.lapse(analysis.state, cards, analysis.moves[0]) if is_lapse else None,
    )


def cost_summary(analysis: Analysis, mine: int, is_lapse: bool) -> Text | None:
    if analysis.for_match(mine):
        if not is_lapse:
            return Text("Here the match matters more than this round’s points.")
        chances = PERCENT * analysis.outcomes.chances.mean(axis=0)
        return Text(
            "Here the match matters more than the points: your chance to win it fell "
            "from {best}% to {played}%.",
            best=round(chances[0]),
            played=round(chances[mine]),
        )
    if not is_lapse:
        return None
    if (lost := analysis.places_gained(0, mine)) is not None and lost.mean() > 0:
        return _places_lost(float(lost.mean()))
    cost, own = analysis.points_lead(0, mine)[0], analysis.outcomes.points.mean(axis=0)
    points = round(cost)
    # Only a moon makes the cost exceed the seat's own points. A small part is not worth telling.
    own_cost = game_of(analysis.view).points_sign * (own[0] - own[mine])
    if points > 1 and cost - own_cost >= max(1, cost / 4):
        return Text(
            "A moon was at stake. On average, it costs you about {points} points "
            "against the others.",
            points=points,
        )
    if points <= 1:
        return Text("It cost about one point.")
    return Text("It cost about {points} points.", points=points)


def _places_lost(places: float) -> Text:
    if round(places) > 1:
        return Text("It cost about {places} places.", places=round(places))
    if round(1 / places) <= 1:
        return Text("It cost about one place.")
    return Text("It costs a place in about one deal in {deals}.", deals=round(1 / places))


def summarise(verdicts: list[Verdict], render: Render = str) -> dict[str, Any]:
    """Plain JSON. `moments` are the places in `moves` that mattered most, the worst first."""
    lapses = [at for at, verdict in enumerate(verdicts) if verdict.lapse]
    return {
        "objective": OBJECTIVE,
        "scale": grades.BY_POINTS,
        "accuracy": grades.accuracy((verdict.gap, verdict.gap_se) for verdict in verdicts),
        "moments": sorted(lapses, key=lambda at: -verdicts[at].gap)[:_MOST_MOMENTS],
        "moves": [verdict.to_dict(render) for verdict in verdicts],
    }
