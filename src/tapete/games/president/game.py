"""President for Python: setting a round up, naming the rules, and ending the match."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tapete.core import turns
from tapete.core.bits import positions
from tapete.core.cards import PASS, Move
from tapete.core.errors import IllegalMove
from tapete.core.game import Board, Chances, Game, Sheet, Tally, chances_by_lead
from tapete.core.history import Entry, recent_tricks
from tapete.core.options import Rules, defaults, resolve
from tapete.core.state import NOBODY, Cards, State, States
from tapete.core.text import Text
from tapete.games.president import rules as kernel
from tapete.games.president.advice import PresidentAdvice, rank_of
from tapete.games.president.deck import clearing_cards, foul_ranks, sorted_deck
from tapete.games.president.features import FEATURES
from tapete.games.president.fields import FIELD_COUNTS
from tapete.games.president.inference import guess_exchange, ruled_out_by_exchange
from tapete.games.president.lessons import LESSONS
from tapete.games.president.observation import ENCODINGS
from tapete.games.president.options import OPTIONS, PRESETS
from tapete.games.president.presenter import PRESENTER
from tapete.games.president.rules import CLEAR, CLEARING, JOKER, WILD

# Fitted to matches between networks: the share of a round's points that the exchange brings
# again in the next, and how much luck there is.
_CARRY_OVER = 0.55
_SWING_A_ROUND = 1.4

_ROLES = {
    kernel.PRESIDENT: "president",
    kernel.VICE_PRESIDENT: "vice_president",
    0: "neutral",
    kernel.VICE_SCUM: "vice_scum",
    kernel.SCUM: "scum",
}
_PLACES = {
    "president": Text("Finished as president"),
    "vice_president": Text("Finished as vice-president"),
    "neutral": Text("Finished in the middle"),
    "vice_scum": Text("Finished as vice-scum"),
    "scum": Text("Finished as scum"),
}
_MATCH_THE_SIZE = {
    1: Text("This trick is played in single cards."),
    2: Text("This trick is played in pairs: you need two cards of one rank."),
    3: Text("This trick is played in trios: you need three cards of one rank."),
    4: Text("This trick is played in fours: you need four cards of one rank."),
}
# By whether the order is reversed, and whether the same rank is allowed.
_BEAT_THE_RANK = {
    (0, 0): Text("You must play a higher rank than the last play."),
    (0, 1): Text("You must play the same rank as the last play, or a higher one."),
    (1, 0): Text("The order is upside down: you must play a lower rank."),
    (1, 1): Text("The order is upside down: you must play the same rank or a lower one."),
}


@dataclass(frozen=True)
class PresidentBoard(Board):
    """`roles` are by seat: `president`, `vice_president`, `neutral`, `vice_scum` or `scum`, and
    none in the first round. `finished` are the seats that are out, by place. Those that
    `fouled` have the lowest places. Going out with one of the `foul_cards` is a foul. After a
    revolution the ranks are `reversed`.
    """

    roles: tuple[str, ...]
    passed: tuple[int, ...]
    skipped: int | None
    finished: tuple[int, ...]
    reversed: bool
    fouled: tuple[int, ...] = ()
    foul_cards: tuple[str, ...] = ()


def _alike(action: int) -> Cards:
    """The cards among which an action chooses."""
    return CLEARING if action == CLEAR else WILD if action >= JOKER else 0xF << (action & ~3)


def _wrong_size(state: State) -> IllegalMove:
    return IllegalMove("wrong_size", _MATCH_THE_SIZE[state["size"]])


def _too_low(state: State) -> IllegalMove:
    return IllegalMove("too_low", _BEAT_THE_RANK[state["reversed"], state["equal_allowed"]])


class President(Game):
    name = "president"
    title = Text("President")
    options = OPTIONS
    presets = PRESETS
    points_sign = 1
    typical_lead = 2.0
    most_points = kernel.PRESIDENT
    advice = PresidentAdvice(sorted_deck(defaults(OPTIONS)))
    presenter = PRESENTER
    statistics = _PLACES
    lessons = LESSONS
    most_players = kernel.MOST_PLAYERS
    actions = ENCODINGS[-1].actions
    encodings = ENCODINGS
    features = FEATURES
    field_counts = FIELD_COUNTS
    card_groups = (*(0xF << 4 * rank for rank in range(kernel.RANK_COUNT)), CLEARING, WILD)

    def __init__(self, rules: Rules) -> None:
        clears = clearing_cards(resolve(OPTIONS, PRESETS, rules))
        super().__init__({**rules, "clears": tuple(map(str, clears))})
        self.deck = sorted_deck(self.rules)
        self.advice = PresidentAdvice(self.deck)  # The rules say which rank a card's bit is.

    @property
    def first_version(self) -> int:
        is_wider = self.deck.all & WILD or self.rules["four_clears"] or self.rules["foul_finish"]
        return 2 if is_wider or self.players > ENCODINGS[0].seats else 1

    def prepare(self, sheet: Sheet) -> States:
        states = np.zeros(1, kernel.STATE)
        state, rules = states[0], self.rules
        state["players"], state["deck"] = self.players, self.deck.all
        state["equal_allowed"] = rules["plin"] != "off"
        state["equal_skips"] = rules["plin"] == "skip"
        state["pass_locks"], state["revolution"] = rules["pass_locks"], rules["revolution"]
        state["exchange_auto"] = rules["exchange"] == "auto"
        state["four_clears"] = rules["four_clears"]
        if rules["foul_finish"]:
            state["fouls_upright"], state["fouls_reversed"] = (
                self.deck.bits(card for card in self.deck.cards if card.rank == rank)
                | self.deck.all & (CLEARING | WILD)
                for rank in foul_ranks(rules)
            )
        state["holding"] = (1 << self.players) - 1
        state["opener"] = NOBODY
        if sheet:
            self._give_roles(state, sheet[-1])
        return states

    def _give_roles(self, state: State, roles: tuple[int, ...]) -> None:
        opener = kernel.SCUM if self.rules["opener"] == "last" else kernel.PRESIDENT
        state["opener"] = roles.index(opener)
        for seat, role in enumerate(roles):
            state["roles"][seat] = role
            if role and self.rules["exchange"] != "none":
                state["gives_to"][seat] = roles.index(-role)
                state["owed"][seat] = abs(role)
            if role > 0 and self.rules["exchange"] == "choose":
                state["giving"] += role
                state["choosers"] |= 1 << seat

    def could_score(self, points: tuple[int, ...]) -> bool:
        vices = [kernel.VICE_SCUM, kernel.VICE_PRESIDENT] if self.players > 3 else []
        return sorted(filter(None, points)) == [kernel.SCUM, *vices, kernel.PRESIDENT]

    def legal_plays(self, state: State) -> list[Move]:
        hand = int(state["hands"][state["turn"]])
        moves = []
        for action in positions(turns.legal_actions(state)):
            if action == kernel.PASS:
                moves.append(PASS)
            else:
                cards = hand & (_alike(action) | (WILD if action < CLEAR else 0))
                sets = self.deck.moves(cards, (action & 3) + 1)
                # Jokers sort last, and alone they are a rank of their own.
                moves += [move for move in sets if action >= CLEAR or move[0] != "X"]
        return moves

    def refusal(self, state: State, cards: Cards) -> IllegalMove | None:
        size = cards.bit_count()
        if cards & CLEARING and size > 1:
            return IllegalMove("clear_alone", Text("A clearing card is played alone."))
        if cards and not cards & CLEARING and cards & ~WILD & ~_alike(4 * rank_of(cards)):
            return IllegalMove("one_rank", Text("Cards played together must be of one rank."))
        if size > 4:
            return IllegalMove("too_many", Text("A set has four cards at most, jokers included."))
        if turns.legal_actions(state) >> self.action_of(cards) & 1:
            return None
        if not cards:
            return IllegalMove("must_open", Text("You open this trick, so you cannot pass."))
        return _too_low(state) if size == state["size"] else _wrong_size(state)

    def unplayable(self, state: State) -> dict[Cards, IllegalMove | None]:
        hand, size = int(state["hands"][state["turn"]]), int(state["size"])
        if not size:
            return {}
        legal, too_few, too_low = turns.legal_actions(state), 0, 0
        for action in (*range(0, CLEAR, 4), JOKER):
            cards = hand & _alike(action)
            if (cards | hand & WILD).bit_count() < size:
                too_few |= cards
            elif not legal >> action & 0xF:
                too_low |= cards
        if legal & kernel.RANKED and size > 1:  # A joker can join any of these sets.
            too_few, too_low = too_few & ~WILD, too_low & ~WILD
        return {too_few: _wrong_size(state), too_low: _too_low(state)}

    def equivalence_key(self, state: State, cards: Cards) -> tuple[int, ...]:
        """Suits never matter, and neither does which clearing card it is."""
        return tuple(self.action_of(1 << position) for position in positions(cards))

    def action_of(self, cards: Cards) -> int:
        if not cards or cards & CLEARING:
            return CLEAR if cards else kernel.PASS
        return 4 * rank_of(cards) + cards.bit_count() - 1

    def action_name(self, action: int) -> str:
        if CLEAR <= action < JOKER:
            names = {CLEAR: "clear" * bool(self.deck.all & CLEARING), kernel.PASS: str(PASS)}
            return names.get(action, "")
        cards, size = self.deck.all & _alike(action), (action & 3) + 1
        if not cards or (cards | self.deck.all & WILD).bit_count() < size:
            return ""
        return " ".join([self.deck.sorted(cards)[0].rank] * size)

    def ruled_out(self, state: State, viewer: int, seat: int) -> Cards:
        return super().ruled_out(state, viewer, seat) | ruled_out_by_exchange(state, viewer, seat)

    def guess_gifts(self, world: State, chance: random.Random) -> list[Cards]:
        gifts: list[Cards] = world["given"].tolist()[: self.players]
        for loser, role in enumerate(world["roles"].tolist()):
            if role < 0 and self.rules["exchange"] != "none" and not gifts[loser]:
                gifts[loser], gifts[world["gives_to"][loser]] = guess_exchange(world, loser, chance)
        return gifts

    def consequences(self, before: State, after: State, cards: Cards) -> list[Entry]:
        seat = int(before["turn"])
        entries = []
        if cards & CLEARING or (cards and after["four_clears"] and after["run"] >= 4):
            entries.append(Entry("clear", seat))
        elif before["equal_skips"] and before["size"] and rank_of(cards) == before["rank"]:
            entries.append(Entry("plin", seat, to=next(positions(int(after["skipped"])), None)))
        if after["reversed"] != before["reversed"]:
            entries.append(Entry("revolution", seat))
        if after["fouled"] != before["fouled"]:
            entries.append(Entry("foul", seat))
        if not after["sizes"][seat]:
            entries.append(Entry("out", seat, place=int(after["places"][seat])))
        if not after["size"]:
            entries.append(Entry("trick", int(after["taker"])))
        return entries

    def board(self, state: State, history: Sequence[Entry]) -> Board:
        roles = state["roles"].tolist()[: self.players]
        out = [seat for seat in range(self.players) if not state["holding"] >> seat & 1]
        is_open = bool(state["size"])
        fouls = int(state["fouls_reversed" if state["reversed"] else "fouls_upright"])
        return PresidentBoard(
            **recent_tricks(history),
            taker=int(state["taker"]) if is_open else None,
            roles=tuple(_ROLES[role] for role in roles) if any(roles) else (),
            passed=tuple(positions(int(state["passed"]))),
            skipped=next(positions(int(state["skipped"])), None) if is_open else None,
            finished=tuple(sorted(out, key=state["places"].tolist().__getitem__)),
            reversed=bool(state["reversed"]),
            fouled=tuple(positions(int(state["fouled"]))),
            foul_cards=tuple(map(str, self.deck.sorted(fouls))),
        )

    def winners(self, state: State, rounds: int, scores: Sequence[int]) -> tuple[int, ...]:
        if rounds < self.rules["rounds"]:
            return ()
        # A tie goes to whoever finished the last round best.
        return (min(range(self.players), key=lambda seat: (-scores[seat], state["places"][seat])),)

    def winning_chances(self, rounds: int, scores: Tally, last_points: Tally) -> Chances:
        left = self.rules["rounds"] - rounds
        carry = _CARRY_OVER * (self.rules["exchange"] != "none")
        # The exchange makes a good role last. A little is added for the tie-break.
        lasting = sum(carry**ahead for ahead in range(1, left + 1)) + 0.01
        luck = _SWING_A_ROUND * np.sqrt(left * (1 + carry))
        return chances_by_lead(scores + lasting * last_points, luck)

    def counted(self, history: Sequence[Entry], seat: int, points: int) -> Iterator[str]:
        yield _ROLES[points]
