"""Teaching the belief head to tell the real hands from those with two cards swapped.

A search draws its worlds by such swaps, so this pseudo-likelihood fits the very odds it uses.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tapete.core import state as rules
from tapete.core.bits import below, count, lowest
from tapete.core.jit import kernel, long_entry
from tapete.core.state import CARD_POSITIONS, MOST_SEATS, NOBODY, Cards, State, States
from tapete.core.turns import next_holder, unseen_by
from tapete.envs.batch import Integers

_ONE_PAIR_IN = 3
_TERMS = 4  # For each of two cards: where it lies, and its holder's count of its kind.


class Swaps(NamedTuple):
    """A row for each. The terms index the head's outputs for `hidden_cards`, flattened."""

    rows: Tensor  # Of the states.
    gained: Tensor
    lost: Tensor

    def log_odds(self, outputs: Tensor) -> Tensor:
        """How much likelier the head finds the swapped hands than the real ones."""
        gained, lost = (outputs.flatten().index_select(0, terms.flatten()) for terms in self[1:])
        return (gained - lost).view(-1, _TERMS).sum(dim=1)


def swaps(states: States, rivals: int, device: torch.device) -> Swaps:
    room = len(states) * CARD_POSITIONS**2 // (2 * _ONE_PAIR_IN)
    rows, (gained, lost) = np.empty(room, np.int64), np.empty((2, room, _TERMS), np.int64)
    hands, lacks = np.empty((2, MOST_SEATS), np.int64)
    found = _find(states, rivals, hands, lacks, rows, gained, lost)
    return Swaps._make(torch.from_numpy(part[:found]).to(device) for part in (rows, gained, lost))


@long_entry
def _find(
    states: States,
    rivals: int,
    hands: Integers,
    lacks: Integers,
    rows: Integers,
    gained: Integers,
    lost: Integers,
) -> int:
    found = start = pairs = 0
    for row in range(len(states)):
        state = states[row]
        unseen, holders = unseen_by(state, state.turn), _list_rivals(state, hands, lacks)
        for one in range(holders):
            for other in range(one):
                ours = hands[one] & ~lacks[other]
                while ours:
                    theirs = hands[other] & ~lacks[one]
                    while theirs:
                        pairs += 1
                        if not pairs % _ONE_PAIR_IN:
                            moves = (lowest(ours), one, other), (lowest(theirs), other, one)
                            _put_terms(
                                state, hands, moves, start, rivals, gained[found], lost[found]
                            )
                            rows[found] = row
                            found += 1
                        theirs &= theirs - 1
                    ours &= ours - 1
        start += count(unseen)
    return found


@kernel
def _list_rivals(state: State, hands: Integers, lacks: Integers) -> int:
    """As the seat on turn thinks of them: cards that were picked to give have not left yet."""
    seat, listed = state.turn, 0
    rival = next_holder(state, seat, seat)
    while rival != NOBODY:
        is_picking = state.giving and state.choosers >> rival & 1
        hands[listed] = state.hands[rival] | (state.given[rival] if is_picking else 0)
        lacks[listed] = state.lacks[rival] | state.given[seat]
        rival, listed = next_holder(state, rival, seat), listed + 1
    return listed


@kernel
def _put_terms(
    state: State,
    hands: Integers,
    moves: tuple[tuple[Cards, int, int], tuple[Cards, int, int]],
    start: int,
    rivals: int,
    gained: Integers,
    lost: Integers,
) -> None:
    unseen, width = unseen_by(state, state.turn), 2 * rivals
    for index in range(2):
        card, giver, taker = moves[index]
        alike, at = rules.counted_with(state, card), (start + count(unseen & below(card))) * width
        gained[index], lost[index] = at + taker, at + giver
        gained[2 + index] = lost[2 + index] = 0
        if not alike & moves[1 - index][0]:
            at = (start + count(unseen & below(lowest(alike)))) * width + rivals
            gained[2 + index] = at + count(hands[taker] & alike) * width + taker
            lost[2 + index] = at + (count(hands[giver] & alike) - 1) * width + giver
