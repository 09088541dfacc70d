"""Trains one seat against a table of `hard`'s network, to see how far that can be exploited.

From the repository's root: python -m tools.best_response GAME
"""

from pathlib import Path

import torch
import typer

from tapete.bots.nn import weights
from tapete.games import make_game
from tapete.training.run import Plan, Run
from tapete.training.selfplay import lead_over_table

EVALUATION_ROUNDS = 200_000


def main(
    game: str, rounds: int = 3_000_000, rate: float = 0.0007, folder: Path = Path("runs/response")
) -> None:
    """The response starts as a copy of the network, under the default preset."""
    played = make_game(game, {})
    hard = weights.shipped(played.name)
    torch.set_num_threads(1)
    plan = Plan(rounds, seed=0, rate=rate, rules=played.rules_json())
    run = Run(type(played), plan, folder / played.name, start=hard, rival=hard)
    for _ in run.steps():
        pass
    response = weights.load(run.network_path)
    # On the same deals, so that the luck of the cards cancels.
    gains = lead_over_table(response, EVALUATION_ROUNDS, hard)
    gains -= lead_over_table(hard, EVALUATION_ROUNDS, hard)
    hours, ci95 = run.curve[-1]["cpu_seconds"] / 3600, 1.96 * gains.std() / len(gains) ** 0.5
    print(f"After {hours:.2f} CPU hours it gains {gains.mean():+.3f} ±{ci95:.3f} a round.")


if __name__ == "__main__":
    typer.run(main)
