"""Where a network thinks that the cards lie, from what was given, played and declined."""

from tapete.bots.determinize import FOR_COUNTS, Beliefs, no_beliefs
from tapete.bots.nn import shared
from tapete.bots.nn.weights import Network
from tapete.bots.nn.workspace import RATINGS, Workspace
from tapete.core import state as rules
from tapete.core.bits import below, count, first, last, lowest
from tapete.core.jit import entry, kernel
from tapete.core.state import Cards, State
from tapete.core.turns import unseen_by


def beliefs_of(network: Network, state: State, workspace: Workspace) -> Beliefs:
    """For a network of format 2. Its outputs list the rivals who have cards, in playing order."""
    seats = [(state["turn"] + step) % state["players"] for step in range(1, state["players"])]
    rivals = [seat for seat in seats if state["sizes"][seat]]
    beliefs, guesses = no_beliefs(), no_beliefs()
    _guess(network.packed_for_beliefs, state, workspace, guesses)
    beliefs[rivals] = guesses[: len(rivals)]
    return beliefs


@kernel
def action_for(state: State, unseen: Cards, card: Cards) -> int:
    """The action by which the belief head reads an unseen card.

    For each rival the head has two outputs: the log-odds that it holds the card, and, for the nth
    unseen card of a suit or rank, that it holds n of those and not one fewer. Clearing cards
    are all one action, so they share their outputs.
    """
    so_far = unseen & rules.counted_with(state, card) & (card | below(card))
    return last(rules.possible_actions(state, so_far))


@entry
def _guess(layers: shared.Layers, state: State, workspace: Workspace, guesses: Beliefs) -> None:
    unseen = cards = unseen_by(state, state.turn)
    actions = 0
    while cards:
        actions |= 1 << action_for(state, unseen, lowest(cards))
        cards &= cards - 1
    shared.rate_actions(layers, state, actions, workspace)
    head = layers[-1]
    outputs, rivals, cards = workspace[0][RATINGS:], len(head[-1]) // 2, unseen
    while cards:
        card = lowest(cards)
        action, alike = action_for(state, unseen, card), rules.counted_with(state, card)
        nth = first(alike) + count(unseen & alike & below(card))
        for rival in range(rivals):
            guesses[rival, first(card)] = outputs[rival, action]
            guesses[rival, FOR_COUNTS + nth] = outputs[rivals + rival, action]
        cards ^= card
