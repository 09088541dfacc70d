"""A training run: its schedule, checkpoints and learning curve."""

import csv
import pickle
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from tapete.bots.nn import weights
from tapete.core.errors import TapeteError
from tapete.core.game import Game
from tapete.core.random import derive
from tapete.core.text import Text
from tapete.training.curriculum import draw_opponents, training_mix, whole_table
from tapete.training.model import LARGE, SMALL, Model, widths_of
from tapete.training.ppo import Learner, Schedule
from tapete.training.selfplay import lead_over_table, play_rounds

ROUNDS_A_STEP = 1024
MINIBATCH = 8192
# A teacher is far less noisy than results are.
_COPYING_ROUNDS, _COPYING_MINIBATCH, _COPYING_RATE = 240_000, 2048, 0.006
# A large network is for a GPU, which needs larger steps to be kept busy.
_LARGE_STEP, _LARGE_MINIBATCH = 16_384, 32_768
_STEPS_A_CHECKPOINT = 100
_EVALUATION_ROUNDS = 20_000
_STEADY_SHARE = 0.3  # Of the run. Then the learning rate and the entropy bonus fall in a line.
_WARM_UP_STEPS = 10
_LAST_RATE_SHARE = 0.02
_FIRST_BONUS, _LAST_BONUS = 0.03, 0.005


@dataclass(frozen=True)
class Plan:
    rounds: int
    seed: int
    rate: float
    rules: dict[str, Any] | None = None  # None for a mix of all.
    easy_share: float = 0.0
    large: bool = False


class Run:
    """It resumes from the checkpoint in its folder, exactly as if it had never stopped.

    Given a `rival`, the network plays against a table of that, and not against itself.
    """

    def __init__(
        self,
        game: type[Game],
        plan: Plan,
        folder: Path,
        start: weights.Network | None,
        rival: weights.Network | None = None,
    ) -> None:
        self._game, self._plan, self._folder, self._rival = game, plan, folder, rival
        torch.set_flush_denormal(True)
        torch.manual_seed(derive(plan.seed, "weights"))
        torch.set_float32_matmul_precision("high")
        # A run that needs other layers than its start has begins by learning to copy it.
        is_unlike = start and (start.is_flat or (plan.large and widths_of(start.layers) != LARGE))
        self._teacher = start if is_unlike else None
        if start and not self._teacher:
            self._model = Model(game, widths_of(start.layers))
            self._model.load_layers(start.layers)
        else:
            self._model = Model(game, LARGE if plan.large else SMALL)
        widths = self._model.widths
        self._step_rounds = _LARGE_STEP if plan.large else ROUNDS_A_STEP
        self._model.to("cuda" if torch.cuda.is_available() else "cpu")
        self._learner = Learner(self._model)
        self._progress: dict[str, Any] = {"rounds": 0, "decisions": 0, "cpu_seconds": 0.0}
        self._earlier = start.training if start else None
        # A run may be lengthened or slowed, but these would make it another run.
        self._identity = [game.name, plan.seed, plan.rules, start and start.sha256, list(widths)]
        self.curve: list[dict[str, float]] = []
        if self._checkpoint.exists():
            self._resume()

    @property
    def rounds(self) -> int:
        return int(self._progress["rounds"])

    @property
    def network_path(self) -> Path:
        return self._folder / f"{self._game.name}.npz"

    @property
    def _checkpoint(self) -> Path:
        return self._folder / "checkpoint.pt"

    def steps(self) -> Iterator[None]:
        """Trains to the end of the plan, yielding after every step."""
        self._folder.mkdir(parents=True, exist_ok=True)
        mix = training_mix(self._game, derive(self._plan.seed, "mix"), self._plan.rules)
        while self.rounds < self._plan.rounds:
            started, step = time.process_time(), self.rounds // self._step_rounds
            seed = derive(self._plan.seed, f"step {step}")
            rng = np.random.default_rng(seed)
            undealt = mix.take(rng.integers(len(mix), size=self._step_rounds))
            opponents = draw_opponents(self._step_rounds, self._plan.easy_share, rng)
            if self._rival:
                opponents = whole_table(self._step_rounds, self._rival)
            states, experience, decisions = play_rounds(self._model, undealt, opponents, seed)
            losses = self._learner.learn(states, experience, self._schedule(), seed)
            self._progress["rounds"] += self._step_rounds
            self._progress["decisions"] += decisions
            self._progress["cpu_seconds"] += time.process_time() - started
            if (step + 1) % _STEPS_A_CHECKPOINT == 0 or self.rounds >= self._plan.rounds:
                lead = float(lead_over_table(self._model.network(), _EVALUATION_ROUNDS).mean())
                self.curve.append(self._progress | {"lead_over_easy": lead} | losses)
                self._save()
            yield

    def _schedule(self) -> Schedule:
        """Copying a teacher and self-play each have a rise and a fall of their own."""
        copied = min(_COPYING_ROUNDS, self._plan.rounds) if self._teacher else 0
        is_copying = self.rounds < copied
        start, end = (0, copied) if is_copying else (copied, self._plan.rounds)
        left = min(1, (end - self.rounds) / (end - start) / (1 - _STEADY_SHARE))
        warmth = min(1, ((self.rounds - start) // self._step_rounds + 1) / _WARM_UP_STEPS)
        share = max(left, _LAST_RATE_SHARE) * warmth
        if is_copying:
            return Schedule(share * _COPYING_RATE, 0, _COPYING_MINIBATCH, self._teacher)
        bonus = _LAST_BONUS + (_FIRST_BONUS - _LAST_BONUS) * left
        minibatch = _LARGE_MINIBATCH if self._plan.large else MINIBATCH
        return Schedule(share * self._plan.rate, bonus, minibatch)

    def _save(self) -> None:
        checkpoint = {
            "identity": self._identity,
            "model": self._model.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._learner.optimisers],
            "progress": self._progress,
            "earlier": self._earlier,
            "curve": self.curve,
        }
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save(checkpoint, unfinished)
        unfinished.replace(self._checkpoint)
        training = {"plan": asdict(self._plan), **self._progress, "earlier": self._earlier}
        weights.save(self.network_path, self._game.name, self._model.export(), training)
        with (self._folder / "curve.csv").open("w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, list(self.curve[0]))
            table.writeheader()
            table.writerows({name: round(v, 4) for name, v in row.items()} for row in self.curve)

    def _resume(self) -> None:
        try:
            saved = torch.load(self._checkpoint, self._model.device, weights_only=True)
            is_ours = isinstance(saved, dict) and saved.get("identity") == self._identity
        except (RuntimeError, OSError, KeyError, EOFError, pickle.UnpicklingError):
            is_ours = False
        if not is_ours:
            text = Text(
                "{path} is not a checkpoint of this game, seed, rules and --start-from. "
                "Repeat the flags that made it, or choose another folder.",
                path=self._checkpoint,
            )
            raise TapeteError("bad_checkpoint", text)
        self._model.load_state_dict(saved["model"])
        for optimiser, state in zip(self._learner.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        self._progress, self._earlier = saved["progress"], saved["earlier"]
        self.curve = saved["curve"]
