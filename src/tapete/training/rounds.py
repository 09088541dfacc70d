"""Playing rounds with a network, in the bots' own kernels, and noting its decisions."""

import math
from typing import NamedTuple

import numpy as np

from tapete.bots.nn.network import favourite_action, new_workspace
from tapete.bots.nn.shared import width_of
from tapete.bots.nn.weights import Layers, Network
from tapete.bots.nn.workspace import RATINGS, SUMMARY, Workspace
from tapete.core import state as rules
from tapete.core.bits import first
from tapete.core.jit import kernel, long_entry
from tapete.core.random import Stream, draw, draw_fraction, new_stream
from tapete.core.state import MOST_SEATS, NOBODY, State, States
from tapete.core.turns import act, deal, lead_over_others
from tapete.envs.batch import Floats, Integers, RivalSettings, run_to_decision

_USUAL_DECISIONS = 80  # Of a round: enough room, nearly always.
_MOST_DECISIONS = 512  # Each of 54 cards, and seven passes after it.
# A search does not guess what rivals gave one another, so the network learns to do without.
_FORGET_ONE_IN = 16


class Opponents(NamedTuple):
    """By round: how those that are not learning play, and the set of their seats."""

    levels: Integers
    seats: Integers
    network: Network | None = None  # For the level NETWORK.


class Decisions(NamedTuple):
    """A row for each choice that the network had, round after round."""

    states: States
    rounds: Integers
    summaries: Floats
    actions: Integers
    log_probs: Floats


def play(
    network: Network, undealt: States, opponents: Opponents, seed: int, *, exploring: bool
) -> tuple[Decisions, Floats]:
    """Also, by round and seat, how many more points it got than the others on average."""
    rival = opponents.network or network
    rivals = opponents.levels, opponents.seats, True, rival.packed, new_workspace(rival)
    leads = np.zeros((len(undealt), MOST_SEATS), np.float32)
    room, count = len(undealt) * _USUAL_DECISIONS + _MOST_DECISIONS, NOBODY
    while count == NOBODY:
        noted = (
            np.empty(room, undealt.dtype),
            np.empty(room, np.int64),
            np.empty((room, width_of(network.layers, "hidden2")), np.float32),
            np.empty(room, np.int64),
            np.empty(room, np.float32),
        )
        thinker, stream = (network.packed, new_workspace(network)), new_stream(seed, "training")
        count = _play(*thinker, undealt.copy(), rivals, exploring, stream, noted, leads)
        room *= 2
    return Decisions._make(column[:count] for column in noted), leads


@long_entry
def _play(
    layers: Layers,
    workspace: Workspace,
    states: States,
    rivals: RivalSettings,
    exploring: bool,
    stream: Stream,
    noted: tuple[States, Integers, Floats, Integers, Floats],
    leads: Floats,
) -> int:
    """How many decisions there were, or NOBODY if there is no room for them."""
    seen, rounds, summaries, chosen, log_probs = noted
    ratings, summary, count = workspace[0][RATINGS], workspace[0][SUMMARY], 0
    for round in range(len(states)):
        if count + _MOST_DECISIONS > len(seen):
            return NOBODY
        state, may_forget = states[round], exploring
        deal(state, stream)
        run_to_decision(states, round, rivals, stream)
        while state.turn != NOBODY:
            if may_forget and not state.giving:
                _forget_gifts(state, rivals[1][round], stream)
                may_forget = False
            actions = rules.sensible_actions(state)
            action = favourite_action(layers, state, actions, workspace)
            if exploring:
                action, log_probs[count] = _draw_action(ratings, actions, action, stream)
            seen[count], rounds[count], chosen[count] = states[round], round, action
            for index in range(summaries.shape[1]):
                summaries[count, index] = summary[index]
            count += 1
            act(state, action)
            run_to_decision(states, round, rivals, stream)
        for seat in range(state.players):
            leads[round, seat] = lead_over_others(state, seat)
    return count


@kernel
def _forget_gifts(state: State, opponents: int, stream: Stream) -> None:
    for seat in range(0 if opponents else state.players):
        if not draw(stream, _FORGET_ONE_IN):
            state.given[seat] = 0


@kernel
def _draw_action(ratings: Floats, actions: int, best: int, stream: Stream) -> tuple[int, float]:
    """A draw from the softmax of the ratings, and the logarithm of its chance."""
    chosen, total = best, 0.0
    while actions:
        weight = math.exp(ratings[first(actions)] - ratings[best])
        total += weight
        if draw_fraction(stream) * total < weight:
            chosen = first(actions)
        actions &= actions - 1
    return chosen, ratings[chosen] - ratings[best] - math.log(total)
