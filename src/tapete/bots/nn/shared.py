"""Networks of format 2, whose weights are shared among groups of cards and among actions.

The trunk encodes each group in the light of the context, and sums the groups into a summary.
A head then takes one action at a time, with the summary and the action's own group.
"""

import numpy as np

from tapete.bots.nn.layers import (
    LANES,
    Floats,
    Packed,
    add_scaled,
    apply_layer,
    apply_table,
    pack,
    rectify,
    weigh,
)
from tapete.bots.nn.workspace import ONES, RATINGS, SCRATCH, SUMMARY, Workspace
from tapete.core import state as rules
from tapete.core.bits import first
from tapete.core.fields import GROUPS, MOST_COUNT
from tapete.core.game import Game
from tapete.core.jit import kernel
from tapete.core.state import MOST_ACTIONS, State

_TRUNK = ("context", "group", "hidden1", "hidden2")
_HEAD = ("summary", "group", "action", "hidden", "output")
LAYERS = (*_TRUNK, *(f"{head}_{part}" for head in ("policy", "belief") for part in _HEAD))

Head = tuple[Packed, Packed, Packed, Packed, Floats]  # The last has a row for each output.
Layers = tuple[Packed, Packed, Packed, Packed, Head]

_UNRATED = -60.0
# Rows of the workspace. The last two have one for each group.
_CONTEXT, _POOLED, _OF_SUMMARY, _FIRST, _SECOND, _ENCODED = range(SCRATCH, SCRATCH + 6)
_FOR_HEAD = _ENCODED + GROUPS
_ONE = np.float32(1)


def width_of(layers: tuple[Floats, ...], name: str) -> int:
    return int(layers[LAYERS.index(name)].shape[1])


def packed(layers: tuple[Floats, ...], head: str) -> Layers:
    context, group, first, second = map(pack, layers[: len(_TRUNK)])
    start = LAYERS.index(f"{head}_{_HEAD[0]}")
    *inner, output = layers[start : start + len(_HEAD)]
    of_summary, of_group, of_action, hidden = map(pack, inner)
    return context, group, first, second, (of_summary, of_group, of_action, hidden, output.T.copy())


def fitted(game: type[Game], layers: list[Floats]) -> list[Floats] | None:
    """The layers for today's game, or None. Context fields newer than they are get no weight."""
    fields, (encoded, hidden, summary) = game.field_counts, (m.shape[1] for m in layers[1:4])
    newer = max(0, fields.context - len(layers[0]) // MOST_COUNT)
    layers = [np.insert(layers[0], np.full(newer * MOST_COUNT, -1), 0, axis=0), *layers[1:]]
    shapes = [
        (_table_rows(fields.context), encoded + hidden),
        (_table_rows(fields.group), encoded),
        (encoded + 1, hidden),
        (hidden + 1, summary),
    ]
    for outputs in 1, 2 * (game.most_players - 1):
        wide, narrow = (layers[len(shapes) + index].shape[1] for index in (0, 3))
        shapes += [(summary + 1, wide), (encoded + 1, wide), (_table_rows(fields.action), wide)]
        shapes += [(wide + 1, narrow), (narrow + 1, outputs)]
    widths = (shape[1] for name, shape in zip(LAYERS, shapes, strict=True) if "output" not in name)
    is_aligned = all(width and not width % LANES for width in widths)  # Kernels write whole lanes.
    return layers if is_aligned and shapes == [layer.shape for layer in layers] else None


def _table_rows(fields: int) -> int:
    return fields * MOST_COUNT + 1


@kernel
def rate_actions(layers: Layers, state: State, actions: int, workspace: Workspace) -> None:
    """Writes the head's outputs for these actions. Any other is rated far lower."""
    rows, active, fields = workspace
    of_summary, of_group, of_action, hidden, output = layers[4]
    first_layer, second_layer, width = rows[_FIRST], rows[_SECOND], of_action.shape[1]
    _summarise(layers, state, workspace)
    apply_layer(of_summary, rows[SUMMARY], rows[_OF_SUMMARY], active)
    for action in range(MOST_ACTIONS):
        rows[RATINGS, action] = _UNRATED
    ready = 0  # The groups that the head has read.
    while actions:
        action = first(actions)
        actions &= actions - 1
        group = rules.action_group(state, action)
        setting = rows[_FOR_HEAD + group]
        if not ready >> group & 1:
            ready |= 1 << group
            apply_layer(of_group, rows[_ENCODED + group], setting, active)
            add_scaled(setting, rows[_OF_SUMMARY, :width], _ONE)
        rules.put_action(state, action, fields)
        apply_table(of_action, fields, rows[ONES], first_layer, active)
        add_scaled(first_layer, setting[:width], _ONE)
        rectify(first_layer, width)
        apply_layer(hidden, first_layer, second_layer, active)
        rectify(second_layer, hidden.shape[1])
        for index in range(len(output)):
            rows[RATINGS + index, action] = weigh(output[index], second_layer)


@kernel
def _summarise(layers: Layers, state: State, workspace: Workspace) -> None:
    rows, active, fields = workspace
    context, pooled, hidden = rows[_CONTEXT], rows[_POOLED], rows[_FIRST]
    width, hidden_width = layers[1].shape[1], layers[2].shape[1]
    rules.put_context(state, fields)
    apply_table(layers[0], fields, rows[ONES], context, active)
    for index in range(width):
        pooled[index] = 0
    for group in range(GROUPS):
        encoded = rows[_ENCODED + group]
        rules.put_group(state, group, fields)
        apply_table(layers[1], fields, rows[ONES], encoded, active)
        add_scaled(encoded, context[:width], _ONE)
        rectify(encoded, width)
        add_scaled(pooled, encoded[:width], _ONE)
    apply_layer(layers[2], pooled, hidden, active)
    add_scaled(hidden, context[width : width + hidden_width], _ONE)
    rectify(hidden, hidden_width)
    apply_layer(layers[3], hidden, rows[SUMMARY], active)
    rectify(rows[SUMMARY], layers[3].shape[1])
