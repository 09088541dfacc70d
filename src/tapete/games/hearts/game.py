"""Hearts for Python: setting a round up, naming the rules, and ending the match."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tapete.core import turns
from tapete.core.bits import positions
from tapete.core.cards import RANKS, SUITS, Card, Deck, Move
from tapete.core.errors import IllegalMove
from tapete.core.game import Board, Chances, Game, Sheet, Tally, chances_by_lead, some_of
from tapete.core.history import Entry, recent_tricks
from tapete.core.options import Rules
from tapete.core.state import NOBODY, Cards, State, States
from tapete.core.text import Text
from tapete.games.hearts import rules as kernel
from tapete.games.hearts.advice import HeartsAdvice, shooters, suit_containing
from tapete.games.hearts.features import FEATURES
from tapete.games.hearts.fields import FIELD_COUNTS
from tapete.games.hearts.lessons import LESSONS
from tapete.games.hearts.observation import ENCODINGS
from tapete.games.hearts.options import CARD_COSTS, LEFT_OUT, OPTIONS, PRESETS, passes_in_force
from tapete.games.hearts.presenter import PRESENTER
from tapete.games.hearts.rules import ANY_CARD, HEARTS, QUEEN
from tapete.games.hearts.statistics import STATISTICS, counted

CARDS_PASSED = 3
# Fitted to matches between four networks, and scaled to other tables: how fast the worst score
# rises, and how much luck there is.
_CLIMB_A_SHARE = 14 / 13
_SWING_A_POINT = 6 / 13

_CARDS = [Card(rank + suit) for suit in SUITS["french52"] for rank in RANKS["french52"]]
_BITS = {card: 1 << position for position, card in enumerate(_CARDS)}
_BREAKS = {
    "discard": (0, HEARTS),
    "heart": (HEARTS, HEARTS),
    "heart_or_queen": (HEARTS | QUEEN, HEARTS | QUEEN),
    "off": (0, 0),
}
# What the shooter and each other seat score, in units of all the points.
_MOON = {"add": (0, 1), "best": (0, 1), "subtract": (-1, 0), "off": (1, 0)}
_OPEN_WITH = {
    "2C": ("two_of_clubs", Text("The two of clubs must open the first trick.")),
    "3C": ("lowest_club", Text("The three of clubs must open the first trick.")),
    "4C": ("lowest_club", Text("The four of clubs must open the first trick.")),
}
_FOLLOW_SUIT = {
    kernel.CLUBS: Text("You must follow suit: clubs were led."),
    kernel.DIAMONDS: Text("You must follow suit: diamonds were led."),
    kernel.SPADES: Text("You must follow suit: spades were led."),
    kernel.HEARTS: Text("You must follow suit: hearts were led."),
}


@dataclass(frozen=True)
class HeartsBoard(Board):
    """`passing` is `left`, `right`, `across` or `none`. `points` and `tricks` are by seat."""

    passing: str
    broken: bool
    points: tuple[int, ...]
    tricks: tuple[int, ...]


class Hearts(Game):
    name = "hearts"
    title = Text("Hearts")
    options = OPTIONS
    presets = PRESETS
    points_sign = -1
    typical_lead = 10.0
    has_fixed_length = True
    advice = HeartsAdvice()
    presenter = PRESENTER
    statistics = STATISTICS
    lessons = LESSONS
    most_players = kernel.MOST_PLAYERS
    actions = kernel.DECK_SIZE
    encodings = ENCODINGS
    features = FEATURES
    field_counts = FIELD_COUNTS
    card_groups = (kernel.CLUBS, kernel.DIAMONDS, kernel.SPADES, HEARTS)

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        left_out = LEFT_OUT[self.players]
        self.deck = Deck({at: card for at, card in enumerate(_CARDS) if card not in left_out})
        self._costs = {_BITS[Card(c)]: cost for c, cost in CARD_COSTS[self.rules["values"]].items()}
        self._all_points = sum(self._costs.values())
        self.most_points = self._all_points - kernel.JACK_POINTS
        self._seats_away = {"none": 0, "left": 1, "right": self.players - 1}
        if self.players % 2 == 0:
            self._seats_away["across"] = self.players // 2
        self._passes = passes_in_force(self.rules)

    @property
    def first_version(self) -> int:
        rules = self.rules
        is_first = (self.players, rules["opening"], rules["values"]) == (4, "low_club", "plain")
        return 1 if is_first and rules["breaks"] != "off" and rules["moon"] != "best" else 2

    def prepare(self, sheet: Sheet) -> States:
        states = np.zeros(1, kernel.STATE)
        state, rules, players = states[0], self.rules, self.players
        state["players"], state["deck"] = players, self.deck.all
        state["opener"] = len(sheet) % players if rules["opening"] == "rotating" else NOBODY
        state["first_discards"], state["first_fallback"] = {
            "no_queen": (ANY_CARD & ~HEARTS & ~QUEEN, ANY_CARD & ~QUEEN),
            "no_points": (ANY_CARD & ~sum(self._costs), ANY_CARD),
            "any": (ANY_CARD, ANY_CARD),
        }[rules["first_trick"]]
        state["unbroken_leads"] = ANY_CARD if rules["breaks"] == "off" else ANY_CARD & ~HEARTS
        state["breaks_on_lead"], state["breaks_on_other"] = _BREAKS[rules["breaks"]]
        self._prepare_scoring(state, sheet)
        away = self._seats_away[self._passes[len(sheet) % len(self._passes)]]
        state["gives_to"][:players] = [(seat + away) % players for seat in range(players)]
        if away:
            state["owed"][:players] = CARDS_PASSED
            state["giving"] = CARDS_PASSED * players
            state["choosers"] = (1 << players) - 1
        return states

    def _prepare_scoring(self, state: State, sheet: Sheet) -> None:
        rules, (for_shooter, for_others) = self.rules, _MOON[self.rules["moon"]]
        state["penalties"], state["all_points"] = sum(self._costs), self._all_points
        for part in (1, 2, 4, 8):
            state[f"costs_{part}"] = sum(card for card, cost in self._costs.items() if cost & part)
        state["moon_for_shooter"] = for_shooter * self._all_points
        state["moon_for_others"] = for_others * self._all_points
        state["jack"] = kernel.JACK if rules["jack_bonus"] else 0
        if rules["moon"] == "best":
            state["moon_saves_match"], state["ends_at"] = True, rules["ends_at"]
            state["ties_share"] = rules["ties"] == "share"
            state["is_last_round"] = len(sheet) + 1 >= rules["rounds"]
            state["scores"][: self.players] = np.sum(sheet, axis=0)

    def legal_plays(self, state: State) -> list[Move]:
        return list(map(Move, self.deck.sorted(turns.legal_actions(state))))

    def refusal(self, state: State, cards: Cards) -> IllegalMove | None:
        if not cards:
            return IllegalMove("must_play", Text("You cannot skip a turn in Hearts: play a card."))
        if cards.bit_count() > 1:
            return IllegalMove("one_card", Text("Play one card at a time."))
        return None if cards & turns.legal_actions(state) else self._rule_against(state, cards)

    def _rule_against(self, state: State, cards: Cards) -> IllegalMove:
        if not state["plays"] and state["opener"] == NOBODY:
            return IllegalMove(*_OPEN_WITH[self.deck.cards[0]])
        if not state["trick"]:
            text = Text("You cannot lead a heart until hearts are broken.")
            return IllegalMove("hearts_not_broken", text)
        if state["hands"][state["turn"]] & state["required"]:
            return IllegalMove("follow_suit", _FOLLOW_SUIT[state["required"]])
        if cards == QUEEN:
            text = Text("The queen of spades cannot be played on the first trick.")
            return IllegalMove("first_trick_queen", text)
        if not cards & HEARTS:
            text = Text("A card that costs points cannot be thrown on the first trick.")
            return IllegalMove("first_trick_points", text)
        text = Text("A heart goes on the first trick only if you have nothing else.")
        return IllegalMove("first_trick_heart", text)

    def unplayable(self, state: State) -> dict[Cards, IllegalMove | None]:
        stuck = int(state["hands"][state["turn"]]) & ~turns.legal_actions(state)
        groups = filter(None, (stuck & QUEEN, stuck & HEARTS, stuck & ~HEARTS & ~QUEEN))
        return {cards: self._rule_against(state, cards & -cards) for cards in groups}

    def equivalence_key(self, state: State, cards: Cards) -> tuple[int, ...]:
        """Two cards of a hand are alike when they score alike and no rival's card lies between."""
        hand = int(state["hands"][state["turn"]])
        between = self.deck.all & ~int(state["gone"]) & ~hand | int(state["best"])
        special = int(state["jack"]) | sum(card for card, cost in self._costs.items() if cost > 1)
        if state["giving"] and state["opener"] == NOBODY:
            special |= self.deck.all & -self.deck.all
        kinds = []
        for position in positions(cards):
            card = 1 << position
            barriers = (between | special | ~suit_containing(card)) & (card - 1)
            kinds.append(-position - 1 if card & special else barriers.bit_length())
        return tuple(sorted(kinds))

    def action_of(self, cards: Cards) -> int:
        return cards.bit_length() - 1

    def action_name(self, action: int) -> str:
        return str(_CARDS[action]) if self.deck.all >> action & 1 else ""

    def guess_gifts(self, world: State, chance: random.Random) -> list[Cards]:
        if world["giving"] or not world["choosers"]:
            return [0] * self.players
        held, given = (world["hands"] | world["played"]).tolist(), world["given"].tolist()
        takers = enumerate(world["gives_to"].tolist()[: self.players])
        return [given[seat] or some_of(held[to], CARDS_PASSED, chance) for seat, to in takers]

    def consequences(self, before: State, after: State, cards: Cards) -> list[Entry]:
        entries = []
        if after["breakers"] and not before["breakers"]:
            entries.append(Entry("broken", int(before["turn"])))
        if not after["trick"]:
            taker = int(after["taker"])
            points = kernel.points_of(after, int(before["trick"]) | cards)
            entries.append(Entry("trick", taker, points=points))
        if after["turn"] == NOBODY and self.rules["moon"] != "off":
            entries += [Entry("moon", int(seat)) for seat in np.flatnonzero(shooters(after))]
        return entries

    def board(self, state: State, history: Sequence[Entry]) -> Board:
        taken = state["taken"].tolist()[: self.players]
        kernel.count_points(state, points := np.empty(self.players, np.int64))
        return HeartsBoard(
            **recent_tricks(history),
            taker=int(state["taker"]) if state["trick"] else None,
            passing=next(way for way, n in self._seats_away.items() if n == state["gives_to"][0]),
            broken=bool(state["breakers"]),
            points=tuple(points.tolist()),
            tricks=tuple(cards.bit_count() // self.players for cards in taken),
        )

    def winners(self, state: State, rounds: int, scores: Sequence[int]) -> tuple[int, ...]:
        leaders = tuple(seat for seat, score in enumerate(scores) if score == min(scores))
        settled = len(leaders) == 1 or self.rules["ties"] == "share"
        ended = (max(scores) >= self.rules["ends_at"] and settled) or rounds >= self.rules["rounds"]
        return leaders if ended else ()

    def rules_ending_with(self, round: int, sheet: Sheet) -> Iterator[Rules]:
        totals = np.cumsum([(0,) * self.players, *sheet], axis=0)
        limits, highest = [self.rules["ends_at"]], int(totals.max())
        if len(sheet) < round:  # The round in play must not end the match either.
            limits, highest = [], max(highest, int(totals[-1].max()) + self._all_points)
        limits.append(max(self.rules["ends_at"], highest + 1))
        # A moon that was taken off to save the match has to stay so. Once the match's length is
        # fixed, taking one off gives the same places as adding it to the others.
        for moon in ("best", "subtract") if self.rules["moon"] == "best" else (self.rules["moon"],):
            for limit in limits:
                yield {**self.rules, "rounds": round + 1, "ends_at": limit, "moon": moon}

    def winning_chances(self, rounds: int, scores: Tally, last_points: Tally) -> Chances:
        room = self.rules["ends_at"] - scores.max(axis=-1, keepdims=True)
        bonus = self.rules["jack_bonus"] * kernel.JACK_POINTS
        climb = (_CLIMB_A_SHARE * self._all_points + bonus) / self.players
        tied = (scores == scores.min(axis=-1, keepdims=True)).sum(axis=-1, keepdims=True) > 1
        goes_on = (room > 0) | (tied & (self.rules["ties"] == "play_on"))
        rounds_left = goes_on * (1 + np.maximum(room, 0) / climb)
        rounds_left = rounds_left.clip(0, max(0, self.rules["rounds"] - rounds))
        swing = _SWING_A_POINT * self._all_points * np.sqrt(rounds_left / self.players)
        return chances_by_lead(-scores, swing)

    def counted(self, history: Sequence[Entry], seat: int, points: int) -> Iterator[str]:
        return counted(self.rules, history, seat)
