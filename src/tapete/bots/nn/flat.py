"""Networks of format 1: three hidden layers on a game's features, and an output for each action."""

import numpy as np

from tapete.bots.nn.layers import Floats, Packed, apply_layer, pack, rectify
from tapete.bots.nn.workspace import RATINGS, SCRATCH, SUMMARY, Workspace
from tapete.core import state as rules
from tapete.core.game import Game
from tapete.core.jit import kernel
from tapete.core.state import State

LAYERS = ("hidden1", "hidden2", "hidden3", "policy")  # A file's other layers served only a search.

Layers = tuple[Packed, Packed, Packed, Packed]  # Those that rate the actions.


def packed(layers: tuple[Floats, ...]) -> Layers:
    first, second, third, policy = map(pack, layers)
    return first, second, third, policy


@kernel
def rate_actions(layers: Layers, state: State, workspace: Workspace) -> None:
    rows, active, _ = workspace
    inputs, hidden, summary = rows[SCRATCH], rows[SCRATCH + 1], rows[SUMMARY]
    for index in range(len(inputs)):
        inputs[index] = 0
    rules.put_features(state, state.turn, inputs)
    apply_layer(layers[0], inputs, summary, active)
    rectify(summary, layers[0].shape[1])
    apply_layer(layers[1], summary, hidden, active)
    rectify(hidden, layers[1].shape[1])
    apply_layer(layers[2], hidden, summary, active)
    rectify(summary, layers[2].shape[1])
    apply_layer(layers[3], summary, rows[RATINGS], active)


def fitted(game: type[Game], layers: list[Floats]) -> list[Floats] | None:
    """The layers for today's game, or None.

    A network reads the inputs that it was trained with, and has no opinion on newer actions.
    """
    rows, columns = zip(*(layer.shape for layer in layers), strict=True)
    fits = (
        0 < rows[0] <= game.features + 1
        and rows[1:] == tuple(width + 1 for width in columns[:-1])
        and columns[-1] in {encoding.actions for encoding in game.encodings}
    )
    *hidden, policy = layers
    return [*hidden, np.pad(policy, ((0, 0), (0, game.actions - columns[-1])))] if fits else None
