import functools
import itertools

import numpy as np
import pytest

import tapete
from tapete.coach.grades import bears_out
from tapete.coach.likely_deal import likely_deal
from tapete.coach.review import judge_move
from tapete.games import GAMES
from tests.playing import eventful_match, positions, random_match, twin_with_other_secrets

EFFORT = 0.1
KINDS = {
    "hearts": {"card", "trick", "points", "moon", "no_moon"},
    "president": {"out", "beaten", "foul"},
}


def share_tried(view):
    """Most of the positions where a moon, a foul or an exchange is at stake."""
    if view.game == "hearts":
        takers = [points for points in view.board.points if points > 0]
        return 1 if len(takers) == 1 and takers[0] > 13 else 0.03
    fouls = [card in view.board.foul_cards for card in view.hand]
    return 1 if view.phase == "give" or (any(fouls) and fouls.count(False) == 1) else 0.01


@functools.cache
def shown(game):
    """Likely deals for a random move and `hard`'s, under random rules, each with its view."""
    found, hard = [], tapete.bot("hard")
    for seed in range(14):
        match, chance = (eventful_match if seed % 2 else random_match)(game, seed)
        for seat in positions(match, chance, most_rounds=2):
            view = match.view(seat)
            if len(view.legal_moves) > 1 and chance.random() < share_tried(view):
                best = hard.choose(view)
                moves = chance.choice([move for move in view.legal_moves if move != best]), best
                found.append((view, moves, likely_deal(view, *moves, effort=EFFORT)))
    return [each for each in found if each[2]]


def replayed(view, line, moves):
    """As a match would have it, with every move checked, and the entries of the last move."""
    round = type(line.round)(line.round.game, line.round.deal, view.sheet)
    for seat, cards in line.round.moves[:moves]:
        seen = len(round.history)
        assert seat in round.to_move
        round.check(seat, cards)
        round.play(seat, cards)
    return round, round.history[seen:]


@pytest.mark.parametrize("game", GAMES)
def test_both_ways_are_legal_plays_of_one_deal_that_the_view_allows(game):
    assert {view.phase for view, _, _ in shown(game)} == {"give", "play"}
    for view, moves, deal in shown(game):
        assert deal.opening.view(view.seat, view.sheet, view.scores) == view
        start, deck, leads = len(deal.opening.moves), deal.opening.game.deck, []
        for line, move in zip(deal.lines, moves, strict=True):
            ended, _ = replayed(view, line, None)
            assert (ended.deal, ended.to_move) == (deal.opening.deal, ())
            made = [*deal.opening.moves, (view.seat, deck.read_move(move))]
            assert ended.moves[: start + 1] == made
            leads.append(ended.game.points_sign * (ended.points[view.seat] - np.mean(ended.points)))
        assert leads[0] < leads[1]


@pytest.mark.parametrize("game", GAMES)
def test_each_outcome_is_true_where_its_line_stops(game):
    kinds = set()
    for view, _, deal in shown(game):
        for line, parting in zip(deal.lines, deal.partings, strict=True):
            assert parting.moves > len(deal.opening.moves)
            round, entries = replayed(view, line, parting.moves)
            happened = {entry.type: entry for entry in entries}
            kind, seat, board = parting.kind, parting.seat, round.board
            kinds.add(kind)
            if parting.trick is not None:
                assert (sum(board.tricks), board.trick) == (parting.trick + 1, ())
            if kind in ("card", "trick", "no_moon"):
                assert board.last_taker == seat
            if kind == "card":
                assert (parting.card,) in [play.cards for play in board.last_trick]
            if kind in ("trick", "points"):
                assert (seat, board.points[seat]) == (view.seat, parting.points)
            if kind == "no_moon":
                assert "moon" not in [entry.type for entry in line.round.history]
            if kind in ("moon", "foul"):
                assert happened[kind].seat == seat
            if kind in ("out", "beaten"):
                assert (happened["out"].seat, happened["out"].place) == (seat, parting.place)
                assert (round.state["sizes"][view.seat] > 0) == (kind == "beaten")
            if kind == "end":
                assert (round.to_move, round.points[view.seat]) == ((), parting.points)
    assert kinds >= KINDS[game]


@pytest.mark.parametrize("game", GAMES)
def test_the_deal_does_not_depend_on_the_real_hands(game):
    match, chance = random_match(game, 2)
    compared = 0
    for seat in itertools.islice(positions(match, chance), 0, 30, 4):
        moves = match.legal_moves(seat)
        if len(moves) > 1 and (twin := twin_with_other_secrets(match, seat, chance)):
            deals = [
                likely_deal(m.view(seat), moves[-1], moves[0], effort=EFFORT) for m in (match, twin)
            ]
            one, other = (deal and (deal.opening.deal, deal.partings) for deal in deals)
            assert one == other
            compared += bool(one)
    assert compared


def test_presidents_gain_is_in_places_and_agrees_with_the_counts():
    tallies = [deal.tally for _, _, deal in shown("president")]
    assert {tally.unit for tally in tallies} == {"places"}
    one_sided = [tally for tally in tallies if tally.better and not tally.worse]
    assert one_sided
    assert all(tally.gain >= tally.better / tally.deals - 1e-9 for tally in one_sided)


@pytest.mark.parametrize(
    ("grade", "gap", "error", "expected"),
    [
        ("inaccuracy", 0.9, 0.3, True),
        ("inaccuracy", 0.2, 0.3, False),
        ("inaccuracy", 0.6, 0.7, False),
        ("blunder", 3.0, 0.5, False),
        ("mistake", 9.0, 0.5, True),
    ],
)
def test_a_grade_is_borne_out_only_by_a_gap_of_its_size(grade, gap, error, expected):
    assert bears_out(grade, gap, error) == expected


def test_the_deal_is_a_typical_one_and_a_move_is_no_better_than_itself():
    deal = [
        "2C 3C 4C 2D 3D 4D 2S 3S 4S QS 2H 3H 4H",
        "5C 6C AC 5D 6D 7D 8D 5S 8S 9S 5H 6H 7H",
        "7C 8C 9C 9D TD JD 6S TS JS 8H 9H TH JH",
        "TC JC QC KC QD KD AD 7S KS AS QH KH AH",
    ]
    match = tapete.new_match("hearts", deals=[deal], passing=["none"])
    for card in ["2C", "AC", "7C", "KC", "5S", "6S", "7S"]:
        match.play(match.to_move[0], card)
    found = likely_deal(match.view(0), "QS", "4S")
    played, better = (line.round.points[0] for line in found.lines)
    assert played - better == 13
    assert found.tally.better > found.tally.deals / 2 > found.tally.worse
    verdict = judge_move(match.view(0), "QS")
    assert (found.tally.gain, found.tally.unit) == (pytest.approx(verdict.cost, abs=2), "points")
    assert bears_out(verdict.grade, *found.tally.gap)
    assert likely_deal(match.view(0), "4S", "4S", effort=EFFORT) is None
