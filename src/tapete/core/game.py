"""The Python side of a game: its options, and words and lists for what its kernel does."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tapete.core.advice import Advice
from tapete.core.bits import positions
from tapete.core.cards import Deck, Move
from tapete.core.errors import IllegalMove
from tapete.core.fields import FieldCounts
from tapete.core.history import Entry
from tapete.core.lesson import Lesson
from tapete.core.options import Option, Preset, Rules, resolve
from tapete.core.presenter import Presenter
from tapete.core.state import Cards, State, States
from tapete.core.text import Text

Sheet = Sequence[tuple[int, ...]]  # Each finished round's points, by seat.
Tally = NDArray[np.int64]
Chances = NDArray[np.float64]


@dataclass(frozen=True)
class Board:
    """What everyone can see. The `taker` is winning the trick. Each game adds its own fields."""

    trick: tuple[Entry, ...]
    taker: int | None
    last_trick: tuple[Entry, ...]
    last_taker: int | None

    def to_dict(self) -> dict[str, Any]:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        for name in ("trick", "last_trick"):
            data[name] = [{"seat": e.seat, "cards": list(map(str, e.cards))} for e in data[name]]
        return {name: list(v) if isinstance(v, tuple) else v for name, v in data.items()}


class Encoding(NamedTuple):
    """The sizes of one version of a game's public observations and actions."""

    version: int
    observation_size: int
    actions: int
    seats: int


class Game(ABC):
    """A game under one set of rules. It holds no cards and never changes."""

    name: ClassVar[str]
    title: ClassVar[Text]
    options: ClassVar[tuple[Option, ...]]
    presets: ClassVar[dict[str, Preset]]  # The first has every option's default.
    points_sign: ClassVar[int]  # 1 where points are won, -1 where they are penalties.
    typical_lead: ClassVar[float]  # The rough size of a round's result, in points.
    has_fixed_length: ClassVar[bool] = False  # Whatever is dealt, a round has as many moves.
    most_points: int  # No round scores more, or less than its opposite.
    advice: Advice
    presenter: ClassVar[Presenter]
    # What a history counts, at most once a round. The codes are stored for ever.
    statistics: ClassVar[dict[str, Text]]
    deck: Deck
    lessons: ClassVar[tuple[Lesson, ...]]
    most_players: ClassVar[int]
    actions: ClassVar[int]
    encodings: ClassVar[tuple[Encoding, ...]]  # By version, from 1.
    features: ClassVar[int]  # How many numbers `put_features` writes.
    field_counts: ClassVar[FieldCounts]
    card_groups: ClassVar[tuple[Cards, ...]]  # The cards that a player counts together.

    def __init__(self, rules: Rules) -> None:
        # A pickle may be older than an option.
        self.rules: Rules = MappingProxyType(resolve(self.options, self.presets, rules))
        self.players: int = self.rules["players"]

    @property
    @abstractmethod
    def first_version(self) -> int:
        """The earliest of the `encodings` that can express these rules."""

    def rules_json(self) -> dict[str, Any]:
        return {name: list(v) if isinstance(v, tuple) else v for name, v in self.rules.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.name, self.rules) == (other.name, other.rules)

    def __hash__(self) -> int:
        return hash((self.name, *self.rules.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self.rules),)

    @abstractmethod
    def prepare(self, sheet: Sheet) -> States:
        """One state, for the round that follows these, with no cards dealt yet."""

    @cached_property
    def blank(self) -> States:
        """The first round, undealt. It is shared, so never change it."""
        return self.prepare(())

    def could_score(self, points: tuple[int, ...]) -> bool:
        """Whether `prepare` can work from a round that ended with these points."""
        return True

    def legal_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        """The moves of a seat that may move now."""
        if state["giving"]:
            return tuple(self.deck.moves(int(state["hands"][seat]), state["owed"][seat]))
        return tuple(self.legal_plays(state))

    @abstractmethod
    def legal_plays(self, state: State) -> list[Move]:
        """Every play open to the seat on turn."""

    @abstractmethod
    def refusal(self, state: State, cards: Cards) -> IllegalMove | None:
        """The rule, if any, that forbids the seat on turn to play these cards of its own."""

    @abstractmethod
    def unplayable(self, state: State) -> dict[Cards, IllegalMove | None]:
        """The cards on turn that are in no legal play, grouped by the rule that keeps them out."""

    @abstractmethod
    def equivalence_key(self, state: State, cards: Cards) -> tuple[int, ...]:
        """The same for two moves of the seat on turn that the rules make equally good."""

    @abstractmethod
    def action_of(self, cards: Cards) -> int:
        """The action that plays cards like these."""

    @abstractmethod
    def action_name(self, action: int) -> str:
        """Empty for an action that this deck never allows."""

    @abstractmethod
    def guess_gifts(self, world: State, chance: random.Random) -> list[Cards]:
        """By seat, cards that it may have handed over. Those that the world shows are kept."""

    def ruled_out(self, state: State, viewer: int, seat: int) -> Cards:
        """Cards that the viewer knows the seat not to hold. The state is from their view."""
        given = 0 if seat == state["gives_to"][viewer] else int(state["given"][viewer])
        return int(state["lacks"][seat]) | given

    @abstractmethod
    def consequences(self, before: State, after: State, cards: Cards) -> list[Entry]:
        """The history's entries for what a play brought about."""

    @abstractmethod
    def board(self, state: State, history: Sequence[Entry]) -> Board:
        """It reads only public fields of the state."""

    @abstractmethod
    def winners(self, state: State, rounds: int, scores: Sequence[int]) -> tuple[int, ...]:
        """Who has won once this many rounds, of which this was the last, have ended."""

    def rules_ending_with(self, round: int, sheet: Sheet) -> Iterator[Rules]:
        """Rules that would end a match with this sheet on that round, the nearest to these first.

        At most one round before it is unfinished. They may not suit the finished ones.
        """
        yield {**self.rules, "rounds": round + 1}

    @abstractmethod
    def winning_chances(self, rounds: int, scores: Tally, last_points: Tally) -> Chances:
        """Roughly how likely each seat is to win the match once this many rounds have ended.

        The arrays may hold many positions, with seats along their last axis.
        """

    @abstractmethod
    def counted(self, history: Sequence[Entry], seat: int, points: int) -> Iterator[str]:
        """Those of `statistics` that a finished round adds to, for a seat with these points."""


def some_of(cards: Cards, count: int, chance: random.Random) -> Cards:
    return sum(1 << position for position in chance.sample(list(positions(cards)), count))


def chances_by_lead(merit: NDArray[Any], uncertainty: NDArray[Any] | float) -> Chances:
    """Each `uncertainty` of extra merit multiplies a seat's odds by e. Near 0, the best win."""
    odds = np.exp((merit - merit.max(axis=-1, keepdims=True)) / np.maximum(uncertainty, 1e-6))
    chances: Chances = odds / odds.sum(axis=-1, keepdims=True)
    return chances
