"""Playing a position out with the network, in worlds that the network finds likely."""

import numpy as np
from numpy.typing import NDArray

from tapete.bots.determinize import Worlds
from tapete.bots.endings import QUICK_POSITIONS, Space, new_space, saving_action
from tapete.bots.nn.beliefs import beliefs_of
from tapete.bots.nn.layers import Floats
from tapete.bots.nn.network import favourite_action, new_workspace, think
from tapete.bots.nn.weights import Layers, Network
from tapete.bots.nn.workspace import RATINGS, Workspace
from tapete.core import state as rules
from tapete.core.bits import first
from tapete.core.jit import long_entry
from tapete.core.random import Stream
from tapete.core.state import NOBODY, States
from tapete.core.turns import take_turn

Moves = NDArray[np.int64]  # Each a set of cards.
NO_ACTION = -1
_STEPS_A_CARD = 16  # Beliefs refuse many of them, and they cost little beside a rollout.


class Rollouts:
    """What could come of a position, as the seat on turn knows it.

    With `solving`, nobody throws away an ending that can be won, such as the stopping of a moon.
    """

    def __init__(
        self, network: Network, known: States, stream: Stream, *, solving: bool = False
    ) -> None:
        self._solving, self._space = solving, new_space(known, QUICK_POSITIONS)
        self._layers, self._workspace = network.packed, new_workspace(network)
        think(network.packed, known[0], self._workspace)
        self.ratings: Floats = self._workspace[0][RATINGS].copy()  # Log-odds, by action.
        self.evaluations = 0  # How often the network has run: the measure of work.
        beliefs = beliefs_of(network, known[0], self._workspace)
        self._worlds = Worlds(known, stream, beliefs, _STEPS_A_CARD)

    def sample(self, moves: Moves, worlds: int) -> States:
        """The ended rounds, by world and move. Every move meets the same worlds."""
        return self.play_out(moves, self.draw(worlds))

    def draw(self, count: int) -> States:
        return self._worlds.draw(count)

    def play_out(self, moves: Moves, worlds: States, then: int = NO_ACTION) -> States:
        """The seat takes the action `then` at its next turn, where that is legal."""
        endings = np.repeat(worlds[:, None], len(moves), axis=1)
        self.evaluations += _play_out(
            self._layers, endings, moves, then, self._workspace, self._solving, self._space
        )
        return endings


@long_entry
def _play_out(
    layers: Layers,
    rounds: States,
    moves: Moves,
    then: int,
    workspace: Workspace,
    solving: bool,
    space: Space,
) -> int:
    """Every seat, the searcher's too, goes on by what it could see itself."""
    evaluations = 0
    for world in range(len(rounds)):
        for index in range(len(moves)):
            state, cards = rounds[world, index], moves[index]
            planner = NOBODY if then == NO_ACTION else state.turn
            while True:
                take_turn(state, cards)
                if state.turn == NOBODY:
                    break
                choices = rules.sensible_actions(state)
                if state.turn == planner:
                    planner = NOBODY
                    if rules.legal_actions(state) >> then & 1:
                        choices = 1 << then
                action = first(choices)
                if choices & (choices - 1):
                    action = favourite_action(layers, state, choices, workspace)
                    evaluations += 1
                    if solving:
                        action = saving_action(space, state, action, workspace[0][RATINGS])
                cards = rules.action_cards(state, action)
    return evaluations
