"""States as tensors of fields, for PyTorch."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tapete.bots.nn.beliefs import action_for
from tapete.bots.nn.layers import Floats
from tapete.bots.nn.network import favourite_action, new_workspace
from tapete.bots.nn.weights import Layers, Network
from tapete.bots.nn.workspace import RATINGS, Workspace
from tapete.core import state as rules
from tapete.core.bits import first, lowest
from tapete.core.fields import GROUPS, Fields
from tapete.core.game import Game
from tapete.core.jit import long_entry
from tapete.core.state import MOST_ACTIONS, States
from tapete.core.turns import unseen_by
from tapete.envs.batch import Integers


class Positions(NamedTuple):
    """What the seat on turn knows."""

    context: Tensor  # A row for each state,
    groups: Tensor  # and for each of its groups.


class Items(NamedTuple):
    """What a head is run on: a row for each action or card, state after state."""

    fields: Tensor
    groups: Tensor  # The row of `Positions.groups`.
    actions: Tensor

    @property
    def rows(self) -> Tensor:
        return self.groups // GROUPS


def positions(game: type[Game], states: States, device: torch.device) -> Positions:
    context = np.empty((len(states), game.field_counts.context), np.int8)
    groups = np.empty((len(states) * GROUPS, game.field_counts.group), np.int8)
    _describe(states, context, groups)
    return Positions._make(torch.from_numpy(array).to(device) for array in (context, groups))


def secrets(game: type[Game], states: States, device: torch.device) -> Tensor:
    groups = np.empty((len(states) * GROUPS, game.field_counts.secrets), np.int8)
    _describe_secrets(states, groups)
    return torch.from_numpy(groups).to(device)


def choices(game: type[Game], states: States, device: torch.device) -> Items:
    """The sensible actions."""
    return _items(game, states, device, of_cards=False)


def hidden_cards(game: type[Game], states: States, device: torch.device) -> Items:
    return _items(game, states, device, of_cards=True)


def ratings_of(network: Network, states: States, items: Items) -> Tensor:
    ratings = np.empty((len(states), MOST_ACTIONS), np.float32)
    _rate(network.packed, states, new_workspace(network), ratings)
    return torch.from_numpy(ratings).to(items.actions.device)[items.rows, items.actions]


def _items(game: type[Game], states: States, device: torch.device, of_cards: bool) -> Items:
    room = len(states) * MOST_ACTIONS
    fields = np.empty((room, game.field_counts.action), np.int8)
    groups, actions = np.empty((2, room), np.int64)
    count = _describe_items(states, of_cards, fields, groups, actions)
    return Items._make(torch.from_numpy(a[:count]).to(device) for a in (fields, groups, actions))


@long_entry
def _describe(states: States, context: Fields, groups: Fields) -> None:
    for row in range(len(states)):
        rules.put_context(states[row], context[row])
        for group in range(GROUPS):
            rules.put_group(states[row], group, groups[row * GROUPS + group])


@long_entry
def _describe_secrets(states: States, groups: Fields) -> None:
    for row in range(len(groups)):
        rules.put_secrets(states[row // GROUPS], row % GROUPS, groups[row])


@long_entry
def _describe_items(
    states: States, of_cards: bool, fields: Fields, groups: Integers, actions: Integers
) -> int:
    count = 0
    for row in range(len(states)):
        state = states[row]
        unseen = unseen_by(state, state.turn)
        left = unseen if of_cards else rules.sensible_actions(state)
        while left:
            action = action_for(state, unseen, lowest(left)) if of_cards else first(left)
            rules.put_action(state, action, fields[count])
            groups[count] = row * GROUPS + rules.action_group(state, action)
            actions[count] = action
            count += 1
            left &= left - 1
    return count


@long_entry
def _rate(layers: Layers, states: States, workspace: Workspace, ratings: Floats) -> None:
    for row in range(len(states)):
        favourite_action(layers, states[row], rules.sensible_actions(states[row]), workspace)
        for action in range(ratings.shape[1]):
            ratings[row, action] = workspace[0][RATINGS, action]
