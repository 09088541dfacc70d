"""The numbered levels below `hard`: its network, with slips that grow with a temperature."""

import json
import math
from functools import cache
from pathlib import Path
from typing import TypedDict

from tapete.bots.base import action_cards
from tapete.bots.nn.network import NetworkBot, favourite_action, new_workspace
from tapete.bots.nn.weights import Layers
from tapete.bots.nn.workspace import RATINGS, Workspace
from tapete.core import state as rules
from tapete.core.bits import first
from tapete.core.jit import entry, kernel
from tapete.core.random import Stream, draw_fraction
from tapete.core.state import Cards, State, States
from tapete.match.view import View

RUNGS = 8


class Calibration(TypedDict):
    """What `python -m tools.ladder` writes."""

    network_sha256: str
    temperatures: list[float]  # From level 1 up.


def calibration_path(game: str) -> Path:
    return Path(__file__).parent / "networks" / f"{game}.ladder.json"


@cache
def calibration(game: str) -> Calibration:
    stored: Calibration = json.loads(calibration_path(game).read_bytes())
    return stored


class LadderBot(NetworkBot):
    def __init__(self, rung: int, seed: int | None = None, effort: float = 1.0) -> None:
        super().__init__(seed, effort)
        self._rung = rung

    def _cards(self, view: View, known: States) -> Cards:
        network = self._network(view)
        temperature = calibration(view.game)["temperatures"][self._rung - 1]
        action = _draw(network.packed, known[0], new_workspace(network), temperature, self._stream)
        return action_cards(known[0], action)


@entry
def _draw(
    layers: Layers, state: State, workspace: Workspace, temperature: float, stream: Stream
) -> int:
    return drawn_action(layers, state, workspace, temperature, stream)


@kernel
def drawn_action(
    layers: Layers, state: State, workspace: Workspace, temperature: float, stream: Stream
) -> int:
    """A draw from the softmax of the ratings, among the favourite and the cautious actions."""
    actions = rules.sensible_actions(state)
    if not actions & (actions - 1):
        return first(actions)
    favourite = favourite_action(layers, state, actions, workspace)
    if temperature == 0:
        return favourite
    ratings = workspace[0][RATINGS]
    slips = actions & rules.cautious_actions(state) & ~(1 << favourite)
    chosen, total = favourite, 1.0
    while slips:
        weight = math.exp((ratings[first(slips)] - ratings[favourite]) / temperature)
        total += weight
        if draw_fraction(stream) * total < weight:
            chosen = first(slips)
        slips &= slips - 1
    return chosen
