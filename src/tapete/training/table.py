"""The layer that reads fields: it adds up one row of weights for each field that is not 0."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tapete.bots.nn.layers import Floats, Indices, add_scaled, apply_table, find_rows
from tapete.core.fields import MOST_COUNT, Fields
from tapete.core.jit import long_entry

_FIRST_STEP = 0.1


class Table(nn.Module):
    """It learns the steps from each count to the next, so that near counts teach one another."""

    def __init__(self, fields: int, outputs: int) -> None:
        super().__init__()
        steps = torch.randn(fields * MOST_COUNT, outputs) * _FIRST_STEP
        self.steps = nn.Parameter(torch.cat([steps, torch.zeros(1, outputs)]))

    def forward(self, fields: Tensor) -> Tensor:
        if not fields.is_cpu:
            return self.by_product(fields)
        outputs: Tensor = _Lookup.apply(fields, self.export())  # type: ignore[no-untyped-call]
        return outputs

    def by_product(self, fields: Tensor) -> Tensor:
        """The same sums by a matrix product, which suits a GPU."""
        reached = fields[..., None] > torch.arange(MOST_COUNT, device=fields.device)
        return torch.addmm(self.steps[-1], reached.flatten(1).float(), self.steps[:-1])

    def export(self) -> Tensor:
        """A row for each field and count, and the bias last."""
        steps, bias = torch.split(self.steps, len(self.steps) - 1)
        sums = steps.new_ones(MOST_COUNT, MOST_COUNT).tril() @ _by_field(steps)
        return torch.cat([sums.flatten(0, 1), bias])

    def load(self, table: Tensor) -> None:
        sums = _by_field(table[:-1])
        steps = sums.diff(dim=1, prepend=torch.zeros_like(sums[:, :1]))
        self.steps.copy_(torch.cat([steps.flatten(0, 1), table[-1:]]))


def _by_field(rows: Tensor) -> Tensor:
    return rows.view(-1, MOST_COUNT, rows.shape[1])


class _Lookup(torch.autograd.Function):
    """Several times faster on a CPU than `embedding_bag`, whose backward pass sorts."""

    @staticmethod
    def forward(context: Any, fields: Tensor, table: Tensor) -> Tensor:
        context.save_for_backward(fields)
        outputs = torch.empty(len(fields), table.shape[1])
        ones, active = np.ones(len(table), np.float32), np.empty(len(table), np.int64)
        _forward(table.detach().numpy(), fields.numpy(), ones, outputs.numpy(), active)
        return outputs

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor]:
        (fields,), output_gradient = context.saved_tensors, gradients[0].contiguous()
        gradient = torch.zeros(fields.shape[1] * MOST_COUNT + 1, output_gradient.shape[1])
        active = np.empty(len(gradient), np.int64)
        _backward(gradient.numpy(), fields.numpy(), output_gradient.numpy(), active)
        return None, gradient


@long_entry
def _forward(table: Floats, fields: Fields, ones: Floats, outputs: Floats, active: Indices) -> None:
    for row in range(len(fields)):
        apply_table(table, fields[row], ones, outputs[row], active)


@long_entry
def _backward(gradient: Floats, fields: Fields, output_gradient: Floats, active: Indices) -> None:
    for row in range(len(fields)):
        found = find_rows(fields[row], fields.shape[1], active)
        active[found] = len(gradient) - 1
        for at in range(found + 1):
            add_scaled(gradient[active[at]], output_gradient[row], np.float32(1))
