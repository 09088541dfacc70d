"""`expert` plays for the match."""

import dataclasses
import random

import numpy as np
import pytest

import tapete
from tapete.bots.determinize import Worlds
from tapete.bots.nn import weights
from tapete.bots.search.best_move import judge
from tapete.bots.search.rollouts import Rollouts
from tapete.coach.analysis import Analysis
from tapete.core.random import new_stream
from tapete.games import GAMES
from tapete.match.from_view import state_from_view
from tests.playing import positions, random_match


@pytest.mark.parametrize("game", GAMES)
def test_winning_chances_are_certain_exactly_when_the_match_is_over(game):
    for seed in range(12):
        match, chance = random_match(game, seed)
        list(positions(match, chance, most_rounds=1000))
        sheet = np.array(match.view(None).sheet)
        chances = match._game.winning_chances(len(sheet), sheet.sum(axis=0), sheet[-1])
        # Points cannot tell apart two neutral places of President, which may break a tie.
        level = (sheet.sum(axis=0) == match.scores[match.winners[0]]) & (
            sheet[-1] == sheet[-1, match.winners[0]]
        )
        sharing = max(len(match.winners), level.sum())
        assert chances[match.winners] == pytest.approx(1 / sharing)
        assert match._game.winning_chances(1, sheet[0], sheet[0]).max() < 1 or len(sheet) == 1


def test_a_single_round_is_played_and_graded_for_its_points():
    match = tapete.new_match("hearts", seed=1, rounds=1, passing=["none"])
    view = match.view(match.to_move[0])
    endings = np.repeat(known := state_from_view(view), 40).reshape(20, 2)
    # One move is a safe second. The other wins one round in four, and otherwise takes 25 points.
    safe, win, ruin = (np.roll(p, view.seat) for p in ([1, 0, 12, 13], [0, 8, 9, 9], [25, 1, 0, 0]))
    endings["points"][:, 0, :4], endings["points"][:, 1, :4] = safe, [win, ruin, ruin, ruin] * 5
    analysis = Analysis(view, known[0], [1, 2], endings)
    assert analysis.chance_lead(1, 0)[0] == 25
    assert judge(view, endings).values.mean(axis=0).argmax() == 0
    assert analysis.ranked().moves == [1, 2]
    assert not analysis.for_match(0)


def queen_dilemmas():
    """The mover is last to play, cannot follow, and may give the queen to the trick's taker."""
    for seed in range(600):
        match = tapete.new_match("hearts", seed=seed)
        for seat in positions(match, random.Random(seed), most_rounds=1):
            view = match.view(seat)
            moves, board = view.legal_moves, view.board
            is_discard = len(board.trick) == 3 and len({move[-1] for move in moves}) > 2
            if is_discard and "QS" in moves and sum(map(bool, board.points)) > 1:
                yield view


@pytest.mark.slow
def test_it_does_not_end_a_match_that_it_would_lose():
    gave_early, gave_late = [], []
    for view, _ in zip(queen_dilemmas(), range(8), strict=False):
        taker = view.board.taker
        leader = next(seat for seat in range(4) if seat not in (view.seat, taker))
        scores = [70] * 4
        # The queen would end the match, with another player out of reach in this round.
        scores[taker], scores[view.seat] = 88 - view.board.points[taker], 50
        scores[leader] = 23
        late = dataclasses.replace(view, scores=tuple(scores))
        gave_early.append(tapete.bot("expert", seed=0, effort=0.3).choose(view) == "QS")
        gave_late.append(tapete.bot("expert", seed=0, effort=0.3).choose(late) == "QS")
    assert sum(gave_early) > len(gave_early) / 2 > sum(gave_late)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_networks_worlds_are_nearer_the_truth_than_even_ones(game):
    right = {"even": 0, "weighted": 0}
    for seed in range(30):
        match = tapete.new_match(game, seed=seed)
        for _ in range(22):
            match.play(match.to_move[0], tapete.bot("hard").choose(match.view(match.to_move[0])))
        known, stream = state_from_view(match.view(match.to_move[0])), new_stream(seed, "test")
        weighted = Rollouts(weights.shipped(game), known, stream)._worlds
        for name, worlds in ("even", Worlds(known, stream)), ("weighted", weighted):
            in_place = worlds.draw(100)["hands"] & match._rounds[-1].state["hands"]
            right[name] += int(np.bitwise_count(in_place).sum())
    assert right["weighted"] > 1.01 * right["even"]


def test_the_networks_worlds_have_as_many_voids_as_real_hands():
    """Players pass to empty a suit, which worlds that weigh each card by itself do not show."""
    suits, real, guessed = np.array([8191 << 13 * suit for suit in range(4)]), 0, 0
    for seed in range(150):
        match = tapete.new_match("hearts", seed=seed)
        for _ in range(5):
            match.play(match.to_move[0], tapete.bot("hard").choose(match.view(match.to_move[0])))
        seat = match.to_move[0]
        known, rivals = state_from_view(match.view(seat)), [n for n in range(4) if n != seat]
        worlds = Rollouts(weights.shipped("hearts"), known, new_stream(seed, "test")).draw(20)
        real += np.sum(match._rounds[-1].state["hands"][rivals, None] & suits == 0)
        guessed += np.sum(worlds["hands"][:, rivals, None] & suits == 0) / len(worlds)
    assert guessed == pytest.approx(real, rel=0.2)
