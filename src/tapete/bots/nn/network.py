"""The `hard` bot: a trained network, which searches only endings."""

from tapete.bots.base import Bot, action_cards
from tapete.bots.endings import find_ending, sound_actions
from tapete.bots.nn import flat, shared, weights
from tapete.bots.nn.layers import LANES
from tapete.bots.nn.weights import Layers, Network
from tapete.bots.nn.workspace import RATINGS, Workspace, blank_workspace
from tapete.core import state as rules
from tapete.core.bits import first
from tapete.core.jit import entry, kernel
from tapete.core.state import Cards, State, States
from tapete.games import GAMES
from tapete.match.view import View


def new_workspace(network: Network) -> Workspace:
    widest = max(GAMES[network.game].features + 1, *(max(layer.shape) for layer in network.layers))
    return blank_workspace(widest + -widest % LANES)


class NetworkBot(Bot):
    def __init__(
        self, seed: int | None = None, effort: float = 1.0, network: Network | None = None
    ) -> None:
        super().__init__(seed, effort)
        self._own_network = network

    def _network(self, view: View) -> Network:
        network = self._own_network or weights.shipped(view.game)
        network.require_game(view.game)
        return network

    def _cards(self, view: View, known: States) -> Cards:
        network = self._network(view)
        workspace = new_workspace(network)
        action = think(network.packed, known[0], workspace)
        if ending := find_ending(known):
            action = max(sound_actions(known, ending), key=workspace[0][RATINGS].__getitem__)
        return action_cards(known[0], action)


@entry
def think(layers: Layers, state: State, workspace: Workspace) -> int:
    """`favourite_action`, for Python. It leaves the ratings in the workspace."""
    return favourite_action(layers, state, rules.sensible_actions(state), workspace)


@kernel
def favourite_action(layers: Layers, state: State, actions: int, workspace: Workspace) -> int:
    """Of these actions, the one that the network rates best for the seat on turn."""
    if len(layers) == 4:  # Known while compiling, so only one branch is compiled.
        flat.rate_actions(layers, state, workspace)
    else:
        shared.rate_actions(layers, state, actions, workspace)
    ratings, best = workspace[0][RATINGS], first(actions)
    while actions:
        best = first(actions) if ratings[first(actions)] > ratings[best] else best
        actions &= actions - 1
    return best
