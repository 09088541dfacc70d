"""A round as the kernels hold it, and the kernels that every game provides.

An *action* is a number under 63 that stands for a choice: a play, or one card to give away.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tapete.core.fields import Fields
from tapete.core.jit import per_game

State = Any  # A record of a `state_type`. Kernels use attributes; Python uses subscripts.
States = NDArray[np.void]
Cards = int
BySeat = NDArray[np.int64]

MOST_SEATS = 8
MOST_ACTIONS = 63
NOBODY = -1
LOST, UNDECIDED, WON = -1, 0, 1
CARD_POSITIONS = 60  # No game uses a higher bit for a card.

_SHARED = (
    "players",
    "deck",  # Every card in play.
    "turn",  # NOBODY once the round has ended. While cards are being given, one of the givers.
    "choosers",  # The seats that pick cards to give before play starts, as a set.
    "giving",  # How many cards are still to be picked for giving, by all seats together.
    "gone",  # The cards played so far.
)
_SHARED_BY_SEAT = (
    "hands",  # Secret.
    "given",  # Secret, but to the giver and, once they have arrived, to the taker.
    "gives_to",
    "owed",  # How many cards the seat still has to give.
    "sizes",
    "played",
    "lacks",  # Cards that, by the rules and its moves, the seat cannot hold.
    "points",  # Set when the round ends.
)


def state_type(
    seats: int, fields: tuple[str, ...], fields_by_seat: tuple[str, ...]
) -> np.dtype[np.void]:
    """The shared fields, which code for any game may use, and the game's own."""
    layout: list[Any] = [(name, np.int64) for name in _SHARED + fields]
    layout += [(name, np.int64, (seats,)) for name in _SHARED_BY_SEAT + fields_by_seat]
    return np.dtype(layout, align=True)


@per_game
def begin(state: State) -> None:
    """Starts a round that `Game.prepare` set up, once the hands are dealt."""
    raise NotImplementedError


@per_game
def open_play(state: State, opener: int) -> None:
    """Starts the first trick. With NOBODY, the rules find the opener."""
    raise NotImplementedError


@per_game
def legal_actions(state: State) -> int:
    """The set of actions open to the seat on turn."""
    raise NotImplementedError


@per_game
def possible_actions(state: State, cards: Cards) -> int:
    """The set of actions that these cards could ever make."""
    raise NotImplementedError


@per_game
def counted_with(state: State, card: Cards) -> Cards:
    """The run of positions that is the card's suit or rank, whichever a hand's shape is about."""
    raise NotImplementedError


@per_game
def action_cards(state: State, action: int) -> Cards:
    """The cards that an action takes from the hand on turn; none for a pass."""
    raise NotImplementedError


@per_game
def play(state: State, cards: Cards, /) -> None:
    """Makes a legal play for the seat on turn. It must work with other hands unknown."""
    raise NotImplementedError


@per_game
def conflicts(state: State) -> int:
    """How far guessed hands are from what the rules imply, beyond `lacks`. 0: they agree."""
    raise NotImplementedError


@per_game
def ending_result(state: State, contender: int) -> int:
    """Whether the `contender` has WON or LOST its ending. It is UNDECIDED only while play lasts."""
    raise NotImplementedError


@per_game
def position_key(state: State) -> int:
    """A hash of all that the result depends on, among the positions of one ending."""
    raise NotImplementedError


@per_game
def put_secrets(state: State, group: int, fields: Fields) -> int:
    """Writes fields of every hand's cards in a group, for the critic in training."""
    raise NotImplementedError


# The kernels below are a player's: they read no secret of another seat.


@per_game
def sensible_actions(state: State) -> int:
    """The legal actions, less any that an ordinary player would call plainly stupid."""
    raise NotImplementedError


@per_game
def heuristic_action(state: State) -> int:
    """What rules of thumb would do."""
    raise NotImplementedError


@per_game
def cautious_actions(state: State) -> int:
    """The actions, perhaps none, that a beginner might slip into: none that looks reckless."""
    raise NotImplementedError


@per_game
def bold_action(state: State) -> int:
    """As `heuristic_action`, but taking the gambles that a good hand invites."""
    raise NotImplementedError


@per_game
def contender(state: State, wary: bool, /) -> int:
    """In an ending that is won or lost, the seat that plays against the rest. Otherwise NOBODY.

    A `wary` seat takes one seriously sooner.
    """
    raise NotImplementedError


@per_game
def suspect(state: State, beliefs: NDArray[np.float32]) -> int:
    """A rival who seems to be gambling, or NOBODY. Writes its log-odds of holding each card."""
    raise NotImplementedError


@per_game
def wary_action(state: State, gambler: int) -> int:
    """As `heuristic_action`, but a gambler goes on with its gamble, and the rest try to stop it."""
    raise NotImplementedError


@per_game
def observe(state: State, seat: int, version: int, features: NDArray[np.float32]) -> int:
    """Writes the environments' public observation into an array of zeros. Returns its size."""
    raise NotImplementedError


@per_game
def put_features(state: State, seat: int, features: NDArray[np.float32]) -> int:
    """Writes the inputs of networks of format 1, likewise."""
    raise NotImplementedError


@per_game
def put_context(state: State, fields: Fields) -> int:
    """Writes the fields of the whole position, for the seat on turn. Returns how many they are."""
    raise NotImplementedError


@per_game
def put_group(state: State, group: int, fields: Fields) -> int:
    raise NotImplementedError


@per_game
def put_action(state: State, action: int, fields: Fields) -> int:
    """The action may also be one that only an unseen card could make."""
    raise NotImplementedError


@per_game
def action_group(state: State, action: int) -> int:
    raise NotImplementedError
