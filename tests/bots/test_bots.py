"""Bots play legally, repeatably, sensibly, and on nothing but their view."""

import copy
import random
from collections import Counter
from itertools import permutations

import numba
import numpy as np
import pytest

import tapete
from tapete.bots import LEVELS
from tapete.bots.determinize import Worlds
from tapete.bots.nn import layers, simd, weights
from tapete.core import state as rules
from tapete.core.fields import GROUPS, MOST_COUNT
from tapete.core.jit import entry
from tapete.core.random import new_stream
from tapete.games import GAMES
from tapete.match.from_view import state_from_view
from tests.playing import positions, random_match, twin_with_other_secrets

every_game = pytest.mark.parametrize("game", GAMES)
PLAYS = ("play", "pass")
THINKERS = [level for level in LEVELS if level != "random"]


def quick(level, seed=1):
    return tapete.bot(level, seed=seed, effort=0.02)


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_legal_and_repeatable_under_any_rules(game, level):
    for seed in range(3 if level == "expert" else 10):
        match, chance = random_match(game, seed)
        while not match.over and match.round < 2:
            view = match.view(chance.choice(match.to_move))
            move = quick(level).choose(view)
            if chance.random() < 0.1:
                assert quick(level).choose(tapete.View.from_dict(view.to_dict())) == move
            assert move in view.legal_moves
            match.play(view.seat, move)


@entry
def observe(state, seat, observation, features):
    return rules.observe(state, seat, 2, observation), rules.put_features(state, seat, features)


@entry
def put_fields(state, rows):
    """A row for the context, each group, and each action that the deck allows."""
    for group in range(GROUPS):
        of_group = rules.put_group(state, group, rows[1 + group])
    actions = rules.possible_actions(state, state.deck) | rules.legal_actions(state)
    for action in range(63):
        if actions >> action & 1:
            of_action = rules.put_action(state, action, rows[1 + GROUPS + action])
    of_secrets = rules.put_secrets(state, 0, rows[-1])
    return rules.put_context(state, rows[0]), of_group, of_action, of_secrets


def fields(game, state):
    rows = np.zeros((GROUPS + 65, 2 * max(game.field_counts)), np.int8)
    assert put_fields(state, rows) == game.field_counts
    return rows[:-1].tobytes()


def features(game, state, seat):
    sizes = game.encodings[1].observation_size, game.features
    written = [np.zeros(2 * size, np.float32) for size in sizes]
    assert observe(state, seat, *written) == sizes
    assert not any(numbers[size:].any() for numbers, size in zip(written, sizes, strict=True))
    return np.concatenate(written).tolist(), fields(game, state)


@every_game
def test_hidden_cards_change_neither_features_nor_choices(game):
    """Training reads features from the true state, and a bot from its view: they must agree."""
    compared = 0
    for seed in range(12):
        match, chance = random_match(game, seed)
        for seat in positions(match, chance):
            view = match.view(seat)
            expected = features(match._game, state_from_view(view)[0], seat)
            truth = copy.copy(match)._rounds[-1].state
            truth["turn"] = seat
            assert features(match._game, truth, seat) == expected
            if chance.random() < 0.03 and (twin := twin_with_other_secrets(match, seat, chance)):
                compared += 1
                for level in LEVELS:
                    assert quick(level).choose(twin.view(seat)) == quick(level).choose(view)
    assert compared > 20


def worlds(view, count):
    hands = Worlds(state_from_view(view), new_stream(0, "test")).draw(count)["hands"]
    return [tuple(row[: len(view.scores)]) for row in hands.tolist()]


def could_be(view, hands, match):
    """Whether some exchange leads to these hands, in a round that looks the same to the viewer."""
    game, played = match._game, match._rounds[-1]
    state, deck = played.state, match._game.deck
    held = [hand | int(state["played"][seat]) for seat, hand in enumerate(hands)]
    if view.game == "hearts":
        # Any pass will do, but for the viewer's own.
        mine, taker = int(state["given"][view.seat]), state["gives_to"][view.seat]
        game = tapete.new_match("hearts", **dict(game.rules, passing=["none"]))._game
        deals = [held] if held[taker] & mine == mine else []
    else:
        deals = undo_exchange(deck, state, held, view.seat)
    for deal in deals:
        twin = type(played)(game, tuple(deal), view.sheet)
        try:
            for seat, cards in played.moves[-sum(e.type in PLAYS for e in view.history) :]:
                assert twin.to_move
                if twin.to_move != (seat,):
                    raise tapete.IllegalMove("not_your_turn", None)
                twin.check(seat, cards)
                twin.play(seat, cards)
        except tapete.IllegalMove:
            continue
        same_history = view.game == "hearts" or twin.history_seen_by(view.seat) == view.history
        if same_history and tuple(twin.state["hands"].tolist()[: len(hands)]) == hands:
            return True
    return False


def undo_exchange(deck, state, held, viewer):
    """An automatic exchange undone, with the cards that the viewer saw or the likeliest."""
    deal = list(held)
    for loser, role in enumerate(state["roles"].tolist()):
        if role < 0:
            winner = state["gives_to"][loser]
            returned = deck.bits(deck.sorted(held[loser])[:-role])
            best = deck.bits(deck.sorted(held[winner])[role:])
            if viewer in (loser, winner):
                best, returned = int(state["given"][loser]), int(state["given"][winner])
            deal[loser] = held[loser] & ~returned | best
            deal[winner] = (held[winner] | returned) & ~best
    return [deal]


@every_game
def test_guessed_worlds_are_possible(game):
    for seed in range(8):
        match = tapete.new_match(game, seed=seed)
        chance = random_match(game, seed)[1]
        for seat in positions(match, chance, most_rounds=2):
            view = match.view(seat)
            if chance.random() < 0.15 and any(entry.type == "play" for entry in view.history):
                assert all(could_be(view, hands, match) for hands in worlds(view, 4))


@every_game
def test_the_real_hands_are_among_those_thought_possible(game):
    checked = 0
    for seed in range(15):
        match, chance = random_match(game, seed)
        for seat in positions(match, chance):
            view = match.view(seat)
            if sum(view.hand_sizes) - len(view.hand) <= 5:
                checked += 1
                real = tuple(match._rounds[-1].state["hands"].tolist()[: match.players])
                assert real in worlds(view, 2000)
    assert checked > 30


def test_possible_worlds_are_equally_likely():
    for seed in range(4):
        match = tapete.new_match("hearts", seed=seed)
        for seat in positions(match, random_match("hearts", seed)[1], most_rounds=1):
            view = match.view(seat)
            if view.hand_sizes == (2, 2, 2, 2):
                drawn = Counter(worlds(view, 30_000))
                others = [other for other in range(4) if other != seat]
                cards = [match._game.deck.bits([c]) for s in others for c in match.view(s).hand]
                every = set()
                for order in permutations(cards):
                    hands = [sum(order[at : at + 2]) for at in (0, 2, 4)]
                    hands.insert(seat, match._game.deck.bits(view.hand))
                    every.add(tuple(hands))
                assert set(drawn) == {hands for hands in every if could_be(view, hands, match)}
                assert max(drawn.values()) < 1.6 * min(drawn.values())


@pytest.mark.parametrize("level", THINKERS)
def test_nobody_passes_when_a_play_would_take_them_out(level):
    chances = 0
    for seed in range(10):
        match, chance = random_match("president", seed)
        for seat in positions(match, chance):
            view = match.view(seat)
            is_foul = set(view.hand) & set(view.board.foul_cards)
            if (
                len(view.legal_moves) > 1
                and " ".join(view.hand) in view.legal_moves
                and not is_foul
            ):
                chances += 1
                assert quick(level).choose(view).cards == view.hand
    assert chances > 20


@pytest.fixture(scope="module")
def duels():
    """Choices with two players left: the match, the mover's view and the other's."""
    found = []
    for seed in range(40):
        match = tapete.new_match("president", seed=seed)
        for seat in positions(match, random.Random(seed)):
            view = match.view(seat)
            left = [other for other, size in enumerate(view.hand_sizes) if size and other != seat]
            if len(left) == 1 and len(view.legal_moves) > 1:
                found.append((copy.copy(match), view, match.view(left[0])))
    return found


@pytest.mark.parametrize("level", THINKERS)
def test_nobody_passes_the_lead_to_the_last_rival_with_one_card(level, duels):
    moves = [
        quick(level).choose(view)
        for _, view, rival in duels
        if len(rival.hand) == 1 and view.board.trick and view.board.taker == rival.seat
    ]
    assert len(moves) > 8
    assert "pass" not in moves


@pytest.mark.parametrize("level", THINKERS)
def test_nobody_throws_away_a_way_out_that_cannot_be_stopped(level, duels):
    def sets(view):
        order = ["2", "3", "4", "5", "6", "7", "10", "11", "12", "1"]
        return Counter(order.index(card.rank) for card in view.hand).items()

    chances = 0
    for match, view, rival in duels:
        beatable = [
            any(r >= rank and n >= size for r, n in sets(rival)) for rank, size in sets(view)
        ]
        if not view.board.trick and len(beatable) > 1 and sum(beatable) == 1:
            chances += 1
            trial = copy.copy(match)
            while (now := trial.view(view.seat, round=view.round)).phase == "play":
                trial.play(now.to_move[0], quick(level).choose(trial.view(now.to_move[0])))
            assert now.hand_sizes[rival.seat] == len(rival.hand)
    assert chances > 8


def test_a_bot_of_ones_own_needs_only_choose():
    class First(tapete.Bot):
        def choose(self, view):
            return view.legal_moves[0]

    view = tapete.new_match("hearts").view(0)
    assert First().choose(view) == view.legal_moves[0]


@pytest.mark.parametrize("level", THINKERS)
def test_nobody_takes_points_that_they_could_duck_with_no_moon_on(level):
    chances = 0
    for seed in range(25):
        match = tapete.new_match("hearts", seed=seed)
        for seat in positions(match, random_match("hearts", seed)[1], most_rounds=1):
            view = match.view(seat)
            if len(view.board.trick) < 3 or sum(points > 0 for points in view.board.points) < 2:
                continue
            cost = {}
            for move in view.legal_moves:
                trial = copy.copy(match)
                trial.play(seat, move)
                cost[move] = trial.view(seat, round=0).board.points[seat] - view.board.points[seat]
            if min(cost.values()) == 0 < max(cost.values()):
                chances += 1
                assert cost[quick(level).choose(view)] == 0
    assert chances > 8


@every_game
def test_a_network_file_plays_as_hard_does(game, tmp_path):
    path = tmp_path / "mine.npz"
    match, chance = random_match(game, 0)
    weights.save(path, game, list(weights.shipped(game).layers), {})
    for seat in positions(match, chance, most_rounds=1):
        view = match.view(seat)
        if chance.random() < 0.2:
            assert tapete.bot(str(path)).choose(view) == tapete.bot("hard").choose(view)
    other = tapete.new_match(next(name for name in GAMES if name != game))
    with pytest.raises(tapete.TapeteError, match=f"plays {game}"):
        tapete.bot(path).choose(other.view(other.to_move[0]))


def test_a_network_ignores_context_fields_that_came_after_it(tmp_path):
    context, *others = weights.shipped("hearts").layers
    last_field = slice(-1 - MOST_COUNT, -1)
    weights.save(tmp_path / "old.npz", "hearts", [np.delete(context, last_field, 0), *others], {})
    expected = context.copy()
    expected[last_field] = 0
    assert np.array_equal(weights.load(tmp_path / "old.npz").layers[0], expected)


def test_bad_input_to_a_bot(tmp_path):
    (tmp_path / "junk.npz").write_text("junk")
    weights.save(tmp_path / "small.npz", "hearts", [np.zeros((3, 2))] * 4, {})
    weights.save(tmp_path / "other.npz", "hearts", list(weights.shipped("president").layers), {})
    match = tapete.new_match("president")
    for call, message in [
        (lambda: tapete.bot("meduim"), "Did you mean 'medium'"),
        (lambda: tapete.bot("easy", effort=0), "Effort"),
        (lambda: tapete.bot("easy", effort=float("nan")), "Effort"),
        (lambda: tapete.bot(tmp_path / "absent.npz"), "cannot be read"),
        (lambda: tapete.bot(tmp_path / "junk.npz"), "not written by tapete train"),
        (lambda: tapete.bot(tmp_path / "small.npz"), "do not fit"),
        (lambda: tapete.bot(tmp_path / "other.npz"), "do not fit"),
        (lambda: tapete.bot("easy").choose(match), "match.view"),
        (lambda: tapete.bot("easy").choose(match.view(None)), "no move"),
    ]:
        with pytest.raises(tapete.TapeteError, match=message):
            call()


@numba.njit
def _apply_layer(layer, inputs, outputs, active):
    layers.apply_layer(layer, inputs, outputs, active)


@numba.njit
def _find_active(inputs, count, active):
    return layers.find_active(inputs, count, active)


@pytest.mark.parametrize("count", [0, 5, 8, 2043, 2048])
def test_the_active_inputs_are_listed_in_order_and_within_their_room(count):
    every_pattern = np.unpackbits(np.arange(256, dtype=np.uint8)[::-1])
    inputs = (every_pattern * np.resize([1, -0.5, 1e-30], 2048)).astype(np.float32)
    active = np.full(count + 8, -1)
    found = _find_active(inputs, count, active)
    assert active[:found].tolist() == np.flatnonzero(every_pattern[:count]).tolist()
    assert active[count:].tolist() == [-1] * 8


@pytest.mark.parametrize("halves", [False, True])
def test_a_packed_layer_multiplies_as_numpy_does(halves, monkeypatch):
    if halves and not simd.reads_halves():
        pytest.skip("this processor has no 16-bit floats")
    monkeypatch.setattr(simd, "reads_halves", lambda: halves)
    dice = np.random.default_rng(0)
    layer = dice.normal(size=(38, 70)).astype(np.float16).astype(np.float32)
    inputs = (dice.normal(size=37) * (dice.random(37) < 0.5)).astype(np.float32)
    outputs = np.full(129, 7, np.float32)
    _apply_layer(layers.pack(layer), inputs, outputs, np.zeros(38, np.int64))
    np.testing.assert_allclose(outputs[:70], inputs @ layer[:-1] + layer[-1], atol=1e-5)
    assert outputs[70:].tolist() == [0] * 58 + [7]


@pytest.mark.parametrize("level", THINKERS)
def test_nobody_is_left_with_only_fouls_by_choice(level):
    chances = 0
    for seed in range(6):
        match = tapete.new_match(
            "president", seed=seed, foul_finish=True, jokers=2, jokers_wild=True
        )
        while not match.round:
            view = match.view(match.to_move[0])
            match.play(view.seat, view.legal_moves[0])  # The lowest, so that fouls are kept.
            clean = set(view.hand) - set(view.board.foul_cards)
            traps = [move for move in view.legal_moves if clean <= set(move.cards)]
            if clean and clean != set(view.hand) and traps:
                chances += 1
                assert quick(level).choose(view) not in traps
    assert chances > 5
