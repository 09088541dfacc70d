"""Whether a position has a clear answer, and a wrong move that tempts.

Searching is dear, so it must look clear in ever more deals before it is verified in fresh ones.
"""

import tapete
from tapete.bots.base import action_cards, sensible_actions
from tapete.coach import grades
from tapete.coach.analysis import Analysis
from tapete.coach.puzzles import Puzzle
from tapete.core.bits import positions
from tapete.core.state import Cards
from tapete.match.view import View
from tools.mine_puzzles.search import Search, point_gaps

EFFORT = 10
_RECHECK_EFFORT = 3
# Gaps, on the scale of `grades`. A move is right or else an inaccuracy: none may lie between.
RIGHT = 0.3
TEMPTING = 2.0  # The least that the most tempting wrong move costs.

_PROPOSERS = ("hard", "medium", "easy", "1", "1", "1", "1", "2")  # Of cards to give.
_SCREENS = (12, 24, 60)  # Worlds, added in turn.
_ALL_MOVES_SHARE = 0.3  # Of the effort, as in a review. The rest goes to the closest moves.
_MOST_RIGHT, _MOST_CHOICES = 2, 4


def right_moves(analysis: Analysis, most: float = RIGHT) -> list[Cards]:
    return [
        move for move, gap in zip(analysis.moves, point_gaps(analysis), strict=True) if gap <= most
    ]


def screen(search: Search) -> Analysis | None:
    """The moves, ranked, unless they are too close."""
    return _gifts(search) if search.view.phase == "give" else _plays(search)


def _plays(search: Search) -> Analysis | None:
    moves = search.distinct(search.view.legal_moves)
    if table := search.solved(moves):
        return table if _looks_clear(table, True) else None
    for worlds in _SCREENS:
        table = search.sample(moves, worlds, table)
        if not _looks_clear(table, worlds == _SCREENS[-1]):
            return None
    return table


def _gifts(search: Search) -> Analysis | None:
    """The best that any bot proposes, with the closest proposals that are clearly worse."""
    bots = (tapete.bot(level, seed=seed) for seed, level in enumerate(_PROPOSERS))
    table = search.sample(search.distinct([bot.choose(search.view) for bot in bots]), 32)
    if len(worse := table.moves[len(right_moves(table, TEMPTING)) :]) < 2:
        return None
    table = search.sample([*dict.fromkeys([*table.moves[:2], *worse])], 64, table)
    if len(worse := table.moves[len(right_moves(table, TEMPTING)) :]) < 2:
        return None
    return search.sample([table.moves[0], *worse[: _MOST_CHOICES - 1]], 1, table)


def _looks_clear(analysis: Analysis, is_last: bool) -> bool:
    """Few moves are level with the best, and the others are well behind."""
    gaps, right = point_gaps(analysis), len(right_moves(analysis))
    if right > _MOST_RIGHT or 2 * right > len(gaps) or max(gaps) < TEMPTING:
        return False
    error = analysis.points_gap(0, right)[1]
    return gaps[right] >= grades.INACCURACY + error * is_last


def is_guessable(search: Search, right: list[Cards]) -> bool:
    """Most of the cards to choose from are right. Suits make no choice in President."""
    view, kinds = search.view, list(map(search.kind, right))
    is_right = [search.kind(search.game.deck.read_move(m)) in kinds for m in view.legal_moves]
    return view.game == "hearts" and 2 * sum(is_right) > len(is_right)


def tempting_move(search: Search, wrong: list[Cards]) -> Cards | None:
    """The most tempting wrong move: `easy`'s, or else the network's. Never a stupid one."""
    view, state = search.view, search.state
    if view.phase == "give":
        return wrong[0]
    sensible = {search.kind(action_cards(state, at)) for at in positions(sensible_actions(state))}
    wrong = [cards for cards in wrong if search.kind(cards) in sensible]
    easy = search.kind(search.game.deck.read_move(tapete.bot("easy", seed=0).choose(view)))
    return max(wrong, key=lambda it: (search.kind(it) == easy, search.rating(it)), default=None)


def verify(view: View, moves: list[Cards], rival: Cards, seed: int) -> list[Analysis] | None:
    """At ten times a review's effort: the closest moves, then all. None unless each is clear."""
    search = Search(view, seed)
    if solved := search.solved(moves):
        return [solved, solved]
    everything = search.spend(moves, _ALL_MOVES_SHARE * EFFORT)
    leads = [everything.points_gap(0, at) for at in range(len(moves))]
    if any(2 * RIGHT < gap < grades.INACCURACY for gap, _ in leads):
        return None
    close = [
        move
        for at, (move, (gap, error)) in enumerate(zip(everything.moves, leads, strict=True))
        if at < 3 or move == rival or gap - grades.NOISE * error < grades.INACCURACY
    ]
    closest = search.spend(close, EFFORT, everything)
    for at in range(len(close)):
        gap, error = closest.points_gap(0, at)
        is_clear = gap <= RIGHT or grades.is_lapse(gap, error)
        if not is_clear or closest.for_match(at):
            return None
    return [closest, everything]


def still_holds(puzzle: Puzzle, seed: int) -> bool:
    """Whether today's coach would try a right move, and finds only the right ones near the best."""
    search = Search(puzzle.view, seed)
    right = search.distinct([move for move in puzzle.judgements if puzzle.judge(move).is_right])
    moves = search.distinct(list(puzzle.judgements))
    table = search.solved(moves) or search.spend(moves, _RECHECK_EFFORT)
    gaps = dict(zip(map(search.kind, table.moves), point_gaps(table), strict=True))
    of_right = [gaps.pop(search.kind(cards)) for cards in right]
    is_clear = max(of_right) < 2 * RIGHT < min(gaps.values())
    return is_clear and search.is_considered(right)
