"""Plays a position's moves out in guessed deals, as a review does."""

from collections.abc import Sequence

import numpy as np

from tapete.bots.endings import find_ending, sound_actions
from tapete.bots.nn import weights
from tapete.bots.search.expert import candidates
from tapete.bots.search.rollouts import Rollouts
from tapete.coach.analysis import Analysis, is_spent
from tapete.core.random import new_stream
from tapete.core.state import WON, Cards, States
from tapete.match.from_view import state_from_view
from tapete.match.internals import game_of
from tapete.match.view import View

_STAGE = 64  # Worlds.


class Search:
    def __init__(self, view: View, seed: int) -> None:
        self.view, self.game, known = view, game_of(view), state_from_view(view)
        self.state = known[0]
        network, stream = weights.shipped(self.game.name), new_stream(seed, "puzzle")
        self.rollouts = Rollouts(network, known, stream, solving=True)
        self._ending = find_ending(known, certain=True)

    def kind(self, cards: Cards) -> object:
        return self.game.equivalence_key(self.state, cards)

    def distinct(self, moves: Sequence[str]) -> list[Cards]:
        kinds: dict[object, Cards] = {}
        for cards in map(self.game.deck.read_move, moves):
            kinds.setdefault(self.kind(cards), cards)
        return list(kinds.values())

    def is_considered(self, right: list[Cards]) -> bool:
        """Whether a hint would try one of these moves. If not, it would contradict the puzzle."""
        actions = sound_actions(state_from_view(self.view), self._ending)
        tried = map(self.kind, candidates(self.game, self.state, actions, self.rollouts))
        return self.view.phase == "give" or not set(tried).isdisjoint(map(self.kind, right))

    def rating(self, cards: Cards) -> float:
        return float(self.rollouts.ratings[self.game.action_of(cards)])

    def solved(self, moves: list[Cards]) -> Analysis | None:
        """Where every hand is known, and the seat can win the ending."""
        if not self._ending or WON not in self._ending.results().values():
            return None
        ends = np.concatenate(list(map(self._ending.played_out, moves)), dtype=self.state.dtype)
        return Analysis(self.view, self.state, moves, ends[None].repeat(2, axis=0)).ranked()

    def sample(self, moves: list[Cards], worlds: int, so_far: Analysis | None = None) -> Analysis:
        """The moves are ranked. Those of `so_far` must include them."""
        return self._joined(moves, [self.rollouts.sample(np.array(moves), worlds)], so_far)

    def spend(self, moves: list[Cards], effort: float, so_far: Analysis | None = None) -> Analysis:
        before, samples = 0 if so_far is None else len(so_far.endings), list[States]()
        while not samples or not is_spent(
            self.view, effort, self.rollouts.evaluations, before + len(samples) * _STAGE
        ):
            samples.append(self.rollouts.sample(np.array(moves), _STAGE))
        return self._joined(moves, samples, so_far)

    def can_wait(self, best: Cards, wrong: list[Cards]) -> bool:
        """Whether one of the wrong moves is fine, provided that the best comes a turn later."""
        worlds, then = self.rollouts.draw(_STAGE), self.game.action_of(best)
        now = self.rollouts.play_out(np.array([best]), worlds)
        later = self.rollouts.play_out(np.array(wrong), worlds, then)
        endings = np.concatenate([now, later], axis=1, dtype=self.state.dtype)
        return min(point_gaps(Analysis(self.view, self.state, [best, *wrong], endings))[1:]) < 1

    def _joined(
        self, moves: list[Cards], samples: list[States], so_far: Analysis | None
    ) -> Analysis:
        earlier = [so_far.endings[:, list(map(so_far.moves.index, moves))]] if so_far else []
        endings = np.concatenate([*earlier, *samples], dtype=self.state.dtype)
        return Analysis(self.view, self.state, moves, endings).ranked()


def point_gaps(analysis: Analysis) -> list[float]:
    return [analysis.points_gap(0, at)[0] for at in range(len(analysis.moves))]
