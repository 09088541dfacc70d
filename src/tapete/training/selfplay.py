"""What a network's rounds teach, and how well it plays."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tapete.bots.nn.weights import Network
from tapete.core.jit import entry
from tapete.core.random import derive
from tapete.core.state import States
from tapete.envs.batch import Floats, Integers
from tapete.games import GAMES, make_game
from tapete.training.curriculum import whole_table
from tapete.training.model import Model
from tapete.training.positions import secrets
from tapete.training.rounds import Opponents, play
from tapete.training.sampling import important_rows

# GAE's λ, over one seat's own decisions. Lower, and the policy learns the critic's errors.
TRACE_DECAY = 0.95
_ROUNDS_A_BATCH = 64  # Few enough for their decisions to stay in the processor's cache.


class Experience(NamedTuple):
    """A row for each decision that is learnt from."""

    actions: Tensor
    log_probs: Tensor
    values: Tensor
    advantages: Tensor
    weights: Tensor  # They average 1, and make up for the decisions that are left out.


def play_rounds(
    model: Model, undealt: States, opponents: Opponents, seed: int
) -> tuple[States, Experience, int]:
    """The positions to learn from, what happened there, and how many decisions there were."""
    network = model.network()

    def play_batch(start: int) -> tuple[States, Experience, int]:
        rounds = slice(start, start + _ROUNDS_A_BATCH)
        rivals = Opponents(opponents.levels[rounds], opponents.seats[rounds], opponents.network)
        return _experience(model, network, undealt[rounds], rivals, derive(seed, str(start)))

    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        batches = pool.map(play_batch, range(0, len(undealt), _ROUNDS_A_BATCH))
        states, parts, counts = zip(*batches, strict=True)
    experience = Experience._make(map(torch.cat, zip(*parts, strict=True)))
    return np.concatenate(states, dtype=undealt.dtype), experience, sum(counts)


@torch.no_grad()
def _experience(
    model: Model, network: Network, undealt: States, opponents: Opponents, seed: int
) -> tuple[States, Experience, int]:
    game, device = model.game, model.device
    (states, rounds, summaries, *choices), leads = play(
        network, undealt, opponents, seed, exploring=True
    )
    values = model.critic(torch.from_numpy(summaries).to(device), secrets(game, states, device))
    advantages = values.cpu().numpy().copy()
    results = leads * np.float32(game.points_sign / game.typical_lead)
    _to_advantages(advantages, rounds, states["turn"].copy(), results, TRACE_DECAY)
    actions, log_probs, gains = (torch.from_numpy(a).to(device) for a in (*choices, advantages))
    rows, weights = important_rows(gains, log_probs, torch.Generator(device).manual_seed(seed))
    chosen = (column[rows] for column in (actions, log_probs, values, gains))
    return states.take(rows.cpu().numpy()), Experience._make([*chosen, weights]), len(states)


@entry
def _to_advantages(
    values: Floats, rounds: Integers, seats: Integers, targets: Floats, decay: float
) -> None:
    """Generalised advantages along each seat's decisions, with its result as the only reward."""
    for row in range(len(values) - 1, -1, -1):
        advantage = targets[rounds[row], seats[row]] - values[row]
        targets[rounds[row], seats[row]] = values[row] + decay * advantage
        values[row] = advantage


def lead_over_table(network: Network, rounds: int, rival: Network | None = None) -> Floats:
    """One seat's leads over a table of `easy` or of a rival, on fixed deals of the default."""
    undealt = np.repeat(make_game(network.game, {}).blank, _ROUNDS_A_BATCH)
    table = whole_table(len(undealt), rival)
    seeds = range(-(-rounds // _ROUNDS_A_BATCH))
    leads = [play(network, undealt, table, seed, exploring=False)[1][:, 0] for seed in seeds]
    return np.concatenate(leads) * np.float32(GAMES[network.game].points_sign)
