"""The network that plays, as `bots.nn.shared` runs it, and the critic that helps to train it."""

from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from tapete.bots.nn.layers import Floats
from tapete.bots.nn.shared import width_of
from tapete.bots.nn.weights import Network
from tapete.core.fields import GROUPS
from tapete.core.game import Game
from tapete.training.positions import Items, Positions
from tapete.training.table import Table

_LEAST_LOGIT = -60.0  # Any lower, and `exp` is slow.


class Widths(NamedTuple):
    """Each is a multiple of `layers.LANES`."""

    group: int
    hidden: int
    summary: int
    policy: tuple[int, int]
    belief: tuple[int, int]


SMALL = Widths(192, 192, 192, (128, 64), (64, 64))
LARGE = Widths(384, 384, 256, (256, 128), (128, 64))
_CRITIC_WIDTH = 64


class Layer(nn.Module):
    """One matrix, as the bots read it: a row for each input, and the bias last."""

    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        weights = torch.randn(inputs, outputs) * gain / inputs**0.5
        self.matrix = nn.Parameter(torch.cat([weights, torch.zeros(1, outputs)]))

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.addmm(self.matrix[-1], inputs, self.matrix[:-1])

    def export(self) -> Tensor:
        return self.matrix

    def load(self, matrix: Tensor) -> None:
        self.matrix.copy_(matrix)


def _to_each_group(by_group: Tensor, by_row: Tensor) -> Tensor:
    return (by_group.view(len(by_row), GROUPS, -1) + by_row[:, None]).flatten(0, 1)


def _pooled(by_group: Tensor) -> Tensor:
    return by_group.view(-1, GROUPS, by_group.shape[1]).sum(dim=1)


class Head(nn.Module):
    def __init__(self, game: type[Game], trunk: Widths, own: tuple[int, int], outputs: int) -> None:
        super().__init__()
        first, second = own
        self.of_summary = Layer(trunk.summary, first, gain=0.7)
        self.of_group = Layer(trunk.group, first, gain=0.7)
        self.of_action = Table(game.field_counts.action, first)
        self.hidden = Layer(first, second, gain=2**0.5)
        self.output = Layer(second, outputs, gain=0.01)

    def forward(self, groups: Tensor, summary: Tensor, items: Items) -> Tensor:
        # Often the items are all of one group, as when a seat has to follow suit.
        used, places = torch.unique(items.groups, return_inverse=True)
        setting = self.of_group(groups.index_select(0, used))
        setting.add_(self.of_summary(summary).index_select(0, used // GROUPS))
        first = self.of_action(items.fields).add_(setting.index_select(0, places)).relu_()
        outputs: Tensor = self.output(self.hidden(first).relu_())
        return outputs


class Critic(nn.Module):
    """It predicts the seat's result from the summary and every hand. It is not shipped."""

    def __init__(self, game: type[Game], widths: Widths) -> None:
        super().__init__()
        self.of_summary = Layer(widths.summary, 2 * _CRITIC_WIDTH, gain=0.7)
        self.of_secrets = Table(game.field_counts.secrets, _CRITIC_WIDTH)
        self.hidden = Layer(_CRITIC_WIDTH, _CRITIC_WIDTH, gain=0.4)
        self.output = Layer(_CRITIC_WIDTH, 1, gain=0.01)

    def forward(self, summary: Tensor, secrets: Tensor) -> Tensor:
        for_groups, for_hidden = self.of_summary(summary).split(_CRITIC_WIDTH, dim=1)
        groups = _to_each_group(self.of_secrets(secrets), for_groups).relu_()
        value: Tensor = self.output(self.hidden(_pooled(groups)).add_(for_hidden).relu_())
        return value.squeeze(1)


class Model(nn.Module):
    """The trunk sees one seat's view. `policy` rates actions, and `belief` guesses hands."""

    def __init__(self, game: type[Game], widths: Widths) -> None:
        super().__init__()
        self.game, self.widths = game, widths
        self.context = Table(game.field_counts.context, widths.group + widths.hidden)
        self.group = Table(game.field_counts.group, widths.group)
        self.first = Layer(widths.group, widths.hidden, gain=0.4)
        self.second = Layer(widths.hidden, widths.summary, gain=2**0.5)
        self.policy = Head(game, widths, widths.policy, 1)
        self.belief = Head(game, widths, widths.belief, 2 * (game.most_players - 1))
        self.critic = Critic(game, widths)

    @property
    def device(self) -> torch.device:
        return self.first.matrix.device

    def forward(self, positions: Positions) -> tuple[Tensor, Tensor]:
        """The encoded groups, and the summary."""
        for_groups, for_hidden = self.context(positions.context).split(self.widths[:2], dim=1)
        groups = _to_each_group(self.group(positions.groups), for_groups).relu_()
        hidden = self.first(_pooled(groups)).add_(for_hidden).relu_()
        return groups, self.second(hidden).relu_()

    def output_matrices(self) -> list[Tensor]:
        return [part.output.matrix for part in (self.policy, self.belief, self.critic)]

    def _playing_layers(self) -> list[Layer | Table]:
        """In the order of `shared.LAYERS`."""
        trunk = self.context, self.group, self.first, self.second
        parts = *trunk, *self.policy.children(), *self.belief.children()
        return [part for part in parts if isinstance(part, Layer | Table)]

    @torch.no_grad()
    def export(self) -> list[Floats]:
        return [layer.export().detach().cpu().numpy() for layer in self._playing_layers()]

    def network(self) -> Network:
        return Network(self.game.name, tuple(self.export()), "", {})

    @torch.no_grad()
    def load_layers(self, matrices: tuple[Floats, ...]) -> None:
        for layer, matrix in zip(self._playing_layers(), matrices, strict=True):
            layer.load(torch.tensor(matrix))


def widths_of(matrices: tuple[Floats, ...]) -> Widths:
    width = partial(width_of, matrices)
    heads = ((width(f"{head}_action"), width(f"{head}_hidden")) for head in ("policy", "belief"))
    return Widths(width("group"), width("hidden1"), width("hidden2"), *heads)


def log_policy(ratings: Tensor, rows: Tensor, count: int) -> Tensor:
    """The log-softmax of each row's own ratings. `rows` says whose each rating is."""
    zeros = ratings.new_zeros(count)
    best = zeros.scatter_reduce(0, rows, ratings.detach(), "amax", include_self=False)
    behind = (ratings - best[rows]).clamp(min=_LEAST_LOGIT)
    return behind - zeros.index_add(0, rows, behind.exp()).log().index_select(0, rows)
