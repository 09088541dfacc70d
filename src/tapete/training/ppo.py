"""Improving the network from its experience, by proximal policy optimisation."""

import math
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from tapete.bots.nn.weights import Network
from tapete.core.fields import GROUPS
from tapete.core.state import States
from tapete.training import positions
from tapete.training.model import Model, log_policy
from tapete.training.muon import Muon
from tapete.training.selfplay import Experience
from tapete.training.swaps import swaps

CLIP = 0.2
VALUE_WEIGHT = 1.0
BELIEF_WEIGHT = 1.0
BELIEF_SHARE = 0.08  # Of the rows: guessing every card is costly, and learns from few.
WEIGHT_DECAY = 0.02
MOST_GRADIENT = 1.0
TEACHERS_TEMPERATURE = 2.0  # A trained network is too sure of itself to go on learning.
_ROWS_A_PASS = 1024  # On a CPU, so that a pass stays in the cache.


class Schedule(NamedTuple):
    """How one step of a run learns."""

    rate: float
    entropy_bonus: float
    minibatch: int
    teacher: Network | None = None  # Given one, the policy learns only to copy it.


class Learner:
    def __init__(self, model: Model) -> None:
        self.model = model
        outputs = model.output_matrices()
        hidden = [matrix for matrix in model.parameters() if all(matrix is not o for o in outputs)]
        self.optimisers: list[torch.optim.Optimizer] = [
            Muon(hidden, lr=0, weight_decay=WEIGHT_DECAY),
            torch.optim.Adam(outputs, lr=0, betas=(0.9, 0.99)),
        ]

    def learn(
        self, states: States, experience: Experience, schedule: Schedule, seed: int
    ) -> dict[str, float]:
        """One pass over the experience. Returns the average losses."""
        rate, bonus, size, teacher = schedule
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
        count, device = len(states), self.model.device
        order = torch.randperm(count, generator=torch.Generator().manual_seed(seed))
        deviation = (experience.weights * experience.advantages.square()).mean().sqrt()
        totals: dict[str, Tensor] = {}
        for minibatch in order.tensor_split(max(1, round(count / size))):
            self.model.zero_grad()
            passes = -(-len(minibatch) // _ROWS_A_PASS) if device.type == "cpu" else 1
            for rows in minibatch.tensor_split(passes):
                part = Experience._make(column[rows.to(device)] for column in experience)
                losses = self._losses(states.take(rows.numpy()), part, deviation, teacher)
                total = losses["policy"] - bonus * losses["entropy"]
                total += VALUE_WEIGHT * losses["value"] + BELIEF_WEIGHT * losses["belief"]
                torch.autograd.backward(total / passes)
                for name, loss in losses.items():
                    totals[name] = totals.get(name, 0) + loss.detach() * len(rows)
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), MOST_GRADIENT)
            for optimiser in self.optimisers:
                optimiser.step()
        return {name: total.item() / count for name, total in totals.items()}

    def _losses(
        self, states: States, rows: Experience, deviation: Tensor, teacher: Network | None
    ) -> dict[str, Tensor]:
        model, count = self.model, len(states)
        described = model.game, states, model.device
        groups, summary = model(positions.positions(*described))
        choices = positions.choices(*described)
        owners = choices.rows
        log_probs = log_policy(model.policy(groups, summary, choices).squeeze(1), owners, count)
        ratio = (log_probs[choices.actions == rows.actions[owners]] - rows.log_probs).exp()
        advantages = rows.advantages / deviation
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
        values = model.critic(summary, positions.secrets(*described))
        by_choice = rows.weights[owners] / count
        losses = {
            "policy": -(gain * rows.weights).mean(),
            "entropy": -(log_probs.exp() * log_probs * by_choice).sum(),
            "value": ((values - rows.values - rows.advantages).square() * rows.weights).mean(),
            "belief": self._belief_loss(states, groups, summary, rows.weights),
        }
        if teacher:
            ratings = positions.ratings_of(teacher, states, choices) / TEACHERS_TEMPERATURE
            taught = log_policy(ratings, owners, count)
            losses["policy"] = (taught.exp() * (taught - log_probs)).sum() / count
        return losses

    def _belief_loss(
        self, states: States, groups: Tensor, summary: Tensor, weights: Tensor
    ) -> Tensor:
        some = math.ceil(BELIEF_SHARE * len(states))
        cards = positions.hidden_cards(self.model.game, states[:some], self.model.device)
        guesses = self.model.belief(groups[: some * GROUPS], summary[:some], cards)
        swapped = swaps(states[:some], self.model.game.most_players - 1, self.model.device)
        misses = functional.softplus(swapped.log_odds(guesses))
        return (misses * weights[swapped.rows]).sum() / max(len(misses), 1)
