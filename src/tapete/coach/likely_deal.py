"""One deal, guessed from a view alone, played with the seat's move and with a better one."""

import copy
import math
import random
from typing import Literal, NamedTuple

import numpy as np

from tapete.bots import bot
from tapete.bots.base import checked_effort
from tapete.bots.nn import weights
from tapete.bots.search.best_move import Values, judge
from tapete.bots.search.rollouts import Rollouts
from tapete.coach.analysis import Analysis, Estimate
from tapete.coach.partings import Line, Partings, partings
from tapete.core.cards import Move
from tapete.core.random import new_stream
from tapete.core.state import Cards, State, States
from tapete.match.from_view import state_from_view
from tapete.match.internals import game_of
from tapete.match.round import Round
from tapete.match.view import View

_WORLDS = 200
_FEWEST_WORLDS = 24
_CANDIDATES = 6


class Tally(NamedTuple):
    """How the better move did in the guessed deals, which are not those of the review."""

    deals: int
    better: int
    worse: int
    gain: float  # On average.
    unit: Literal["points", "places", "chance"]  # The last is in percentage points.
    gap: Estimate  # The gain as `grades` takes it.


class LikelyDeal(NamedTuple):
    opening: Round  # Before the move.
    lines: tuple[Line, Line]  # With the played move, and with the better one.
    partings: Partings
    tally: Tally


def likely_deal(
    view: View, played: Move, better: Move, *, for_match: bool = False, effort: float = 1.0
) -> LikelyDeal | None:
    """Of the deals in which the better move gains, one in which it gains the median amount.

    Among those it is the one that shows it soonest. None if the move gains in no deal tried.
    """
    game, known = game_of(view), state_from_view(view)
    seat = int(known[0]["turn"])
    moves = [game.deck.read_move(move) for move in (played, better)]
    stream = new_stream(0, "likely deal")
    rollouts = Rollouts(weights.shipped(game.name), known, stream, solving=True)
    worlds = max(_FEWEST_WORLDS, math.ceil(_WORLDS * checked_effort(effort)))
    endings = rollouts.sample(np.array(moves), worlds)
    gains = _gains(view, endings, for_match)
    tally = _tally(Analysis(view, known[0], moves, endings), gains, for_match)
    ever_gains = (gains > 0).any()
    typical = np.quantile(gains[gains > 0], 0.5, method="lower") if ever_gains else 0.0

    # `hard` does not always play as a rollout does, so each gain is measured again.
    found = []
    nearest = np.lexsort((abs(gains - typical), gains <= 0))
    for tried, world in enumerate(nearest[:_CANDIDATES], start=1):
        opening = _opening(view, endings[world, 0])
        first, second = (_played_out(view, opening, seat, cards) for cards in moves)
        ended = np.stack([first.round.states, second.round.states], 1, dtype=known.dtype)
        if (gain := _gains(view, ended, for_match)[0]) > 0:
            deal = LikelyDeal(opening, (first, second), partings(first, second, seat), tally)
            length = sum(parting.moves for parting in deal.partings)
            found.append((round(abs(gain - typical), 6), length, deal))
        if tried >= _CANDIDATES * effort and (found or not ever_gains):
            break
    return min(found, key=lambda rated: rated[:2])[2] if found else None


def _tally(tried: Analysis, gains: Values, for_match: bool) -> Tally:
    """In the unit that the verdict uses."""
    if for_match:
        lead = tried.chance_lead(1, 0)
        return Tally(*_counts(gains), lead[0], "chance", lead)
    if (places := tried.places_gained(1, 0)) is not None:
        return Tally(*_counts(places), float(places.mean()), "places", tried.points_gap(1, 0))
    return Tally(*_counts(gains), tried.points_lead(1, 0)[0], "points", tried.points_gap(1, 0))


def _counts(gains: Values) -> tuple[int, int, int]:
    return len(gains), int((gains > 0).sum()), int((gains < 0).sum())


def _gains(view: View, endings: States, for_match: bool) -> Values:
    """By world, what the second move gains on the first."""
    outcomes = judge(view, endings)
    values = outcomes.chances if for_match else outcomes.leads
    gains: Values = np.round(values[:, 1] - values[:, 0], 9)
    return gains


def _opening(view: View, ended: State) -> Round:
    """A round that looks to the seat just like its view, with the hands of an ended world."""
    game = game_of(view)
    gifts = game.guess_gifts(ended, random.Random(0))
    deal = (ended["hands"] | ended["played"]).tolist()[: game.players]
    # Sums, not set operations: a card may have been given back to where it came from.
    for giver, cards in enumerate(gifts):
        deal[giver] += cards
        deal[ended["gives_to"][giver]] -= cards
    opening = Round(game, tuple(deal), view.sheet)
    for entry in view.history:
        if entry.type == "give":
            opening.play(entry.seat, gifts[entry.seat])
        elif entry.type in ("play", "pass"):
            opening.play(entry.seat, game.deck.bits(entry.cards or ()))
    return opening


def _played_out(view: View, opening: Round, seat: int, cards: Cards) -> Line:
    """After these cards, `hard` plays every seat by what that seat can see."""
    line, player = Line(copy.copy(opening), []), bot("hard", seed=0)
    playing = line.round
    while True:
        seen = len(playing.history)
        playing.play(seat, cards)
        line.entries.extend((len(playing.moves), entry) for entry in playing.history[seen:])
        if not playing.to_move:
            return line
        seat = playing.to_move[0]
        move = player.choose(playing.view(seat, view.sheet, view.scores))
        cards = playing.game.deck.read_move(move)
