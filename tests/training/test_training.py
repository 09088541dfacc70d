import csv
from pathlib import Path

import numpy as np
import pytest

import tapete
from tapete.bots import determinize
from tapete.bots.nn import weights
from tapete.bots.nn.beliefs import beliefs_of
from tapete.bots.nn.network import new_workspace, think
from tapete.core import bits
from tapete.core.jit import entry
from tapete.core.turns import legal_actions
from tapete.games import GAMES

torch = pytest.importorskip("torch", reason="run `make with-training` to test training too")

from tapete.training import curriculum, positions, rounds, run  # noqa: E402
from tapete.training.model import LARGE, SMALL, Model, log_policy, widths_of  # noqa: E402
from tapete.training.sampling import important_rows  # noqa: E402
from tapete.training.selfplay import lead_over_table, play_rounds  # noqa: E402
from tapete.training.swaps import swaps  # noqa: E402
from tapete.training.table import Table  # noqa: E402

CPU = torch.device("cpu")
RELEASE = Path(__file__).parents[1] / "compatibility" / "releases" / "0.1.0"


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    torch.set_num_threads(1)
    monkeypatch.setattr(curriculum, "_SITUATIONS", 64)
    monkeypatch.setattr(run, "ROUNDS_A_STEP", 32)
    monkeypatch.setattr(run, "_STEPS_A_CHECKPOINT", 2)
    monkeypatch.setattr(run, "_EVALUATION_ROUNDS", 300)


def train(folder, steps, stop_after=None, seed=0, rules=None, start=None):
    training = run.Run(GAMES["president"], run.Plan(32 * steps, seed, 0.003, rules), folder, start)
    for done, _ in enumerate(training.steps(), start=1):
        if done == stop_after:
            break
    return training


@pytest.mark.slow
def test_a_resumed_run_ends_exactly_as_an_unbroken_one(tmp_path):
    whole = train(tmp_path / "whole", 4)
    train(tmp_path / "broken", 4, stop_after=3)
    resumed = train(tmp_path / "broken", 4)
    layers = (weights.load(one.network_path).layers for one in (whole, resumed))
    assert all(np.array_equal(a, b) for a, b in zip(*layers, strict=True))
    curve = csv.DictReader((tmp_path / "broken" / "curve.csv").read_text().splitlines())
    assert [row["rounds"] for row in curve] == ["64", "128"]
    for other in {"seed": 1}, {"rules": {"players": 3}}, {"start": weights.shipped("president")}:
        with pytest.raises(tapete.TapeteError, match="not a checkpoint of this game"):
            train(tmp_path / "whole", 4, **other)


@pytest.mark.slow
def test_training_learns(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_STEPS_A_CHECKPOINT", 100)
    before = lead_over_table(train(tmp_path, 0)._model.network(), 300).mean()
    assert train(tmp_path, 60).curve[-1]["lead_over_easy"] > before + 0.4


def test_a_damaged_checkpoint_is_refused(tmp_path):
    train(tmp_path, 1)
    checkpoint = tmp_path / "checkpoint.pt"
    cut = checkpoint.read_bytes()[:20_000]
    for damage in lambda: checkpoint.write_bytes(cut), lambda: torch.save([1], checkpoint):
        damage()
        with pytest.raises(tapete.TapeteError, match="not a checkpoint of this game"):
            train(tmp_path, 2)


def test_any_network_that_loads_can_be_trained_on(tmp_path):
    def saved(**widths):
        model = Model(GAMES["president"], SMALL._replace(**widths))
        weights.save(tmp_path / "start.npz", "president", model.export(), {})
        return weights.load(tmp_path / "start.npz")

    assert train(tmp_path, 1, start=saved(belief=(128, 192))).rounds == 32
    with pytest.raises(tapete.TapeteError, match="do not fit"):
        saved(policy=(100, 64))  # A kernel would write past the end of its rows.


def test_a_large_run_copies_a_small_start(tmp_path):
    start, plan = weights.shipped("hearts"), run.Plan(1, 0, 0.003, large=True)
    training = run.Run(GAMES["hearts"], plan, tmp_path, start)
    assert training._model.widths == LARGE
    assert training._schedule().teacher is start


def some_rounds(game, share):
    mix = curriculum.training_mix(GAMES[game], 0)
    return mix, curriculum.draw_opponents(len(mix), share, np.random.default_rng(0))


def decisions(game, share=0):
    return rounds.play(weights.shipped(game), *some_rounds(game, share), 0, exploring=True)[0]


def shipped_model(game):
    layers = weights.shipped(game).layers
    model = Model(GAMES[game], widths_of(layers))
    model.load_layers(layers)
    return model


@pytest.mark.parametrize("game", GAMES)
def test_opponents_keep_their_seats_to_themselves(game):
    seats, made = some_rounds(game, 0.5)[1].seats, decisions(game, 0.5)
    assert 20 < np.count_nonzero(seats) < 44
    assert not (seats[made.rounds] >> made.states["turn"] & 1).any()
    assert set(made.states["turn"]) >= set(range(5))


def test_long_rounds_get_more_room(monkeypatch):
    roomy = decisions("president")
    monkeypatch.setattr(rounds, "_USUAL_DECISIONS", 1)
    assert decisions("president").actions.tolist() == roomy.actions.tolist()


def test_threads_change_nothing(monkeypatch):
    monkeypatch.setattr("tapete.training.selfplay._ROUNDS_A_BATCH", 5)
    model, seen = shipped_model("hearts"), []
    for threads in (1, 3):
        torch.set_num_threads(threads)
        seen.append(play_rounds(model, *some_rounds("hearts", 0.5), 0)[1])
    torch.testing.assert_close(*seen)


@pytest.mark.slow
def test_a_large_network_plays_and_is_under_four_megabytes(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_LARGE_STEP", 32)
    for game in GAMES:
        training = run.Run(GAMES[game], run.Plan(32, 0, 0.003, large=True), tmp_path / game, None)
        list(training.steps())
        assert widths_of(weights.load(training.network_path).layers) == LARGE
        assert training.network_path.stat().st_size < 4_000_000
        view = (match := tapete.new_match(game)).view(match.to_move[0])
        assert tapete.bot(training.network_path).choose(view) in view.legal_moves


@pytest.mark.slow
def test_a_run_from_a_network_of_format_1_first_copies_it(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_COPYING_ROUNDS", 32 * 40)
    monkeypatch.setattr(run, "_STEPS_A_CHECKPOINT", 100)
    teacher, states = weights.load(RELEASE / "president.npz"), decisions("president").states

    def agreement(network):
        workspaces = new_workspace(network), new_workspace(teacher)
        pairs = list(zip((network.packed, teacher.packed), workspaces, strict=True))
        return np.mean([len({think(a, state, b) for a, b in pairs}) == 1 for state in states])

    before = agreement(train(tmp_path, 0, start=teacher)._model.network())
    training = train(tmp_path, 80, stop_after=40, start=teacher)
    assert agreement(training._model.network()) > before + 0.15
    assert training._schedule().teacher is None


def test_few_decisions_are_learnt_from_but_their_weighted_averages_are_those_of_all():
    rng = torch.Generator().manual_seed(0)
    advantages = torch.empty(400_000).exponential_(generator=rng) - 1  # Lopsided, as the queen is.
    log_probs = torch.rand(len(advantages), generator=rng).log()
    rows, weights = important_rows(advantages, log_probs, rng)
    assert 0.25 < len(rows) / len(advantages) < 0.3
    assert advantages[rows].mean() > 0.3
    for column in advantages, log_probs:
        assert (column[rows] * weights).mean().item() == pytest.approx(
            float(column.mean()), abs=0.02
        )


def test_each_decision_that_is_learnt_from_keeps_its_own_position():
    states, rows, count = play_rounds(Model(GAMES["hearts"], SMALL), *some_rounds("hearts", 0), 0)
    assert 0 < len(states) < count / 3
    for state, action in zip(states, rows.actions.tolist(), strict=True):
        assert legal_actions(state) >> action & 1


def test_a_table_sums_and_learns_as_its_product_does():
    table, fields = Table(9, 128), torch.randint(8, (20, 9), dtype=torch.int8)
    results = [
        (outputs, *torch.autograd.grad(outputs.sin().sum(), table.steps))
        for outputs in (table(fields), table.by_product(fields))
    ]
    torch.testing.assert_close(*results)


@pytest.mark.parametrize("game", GAMES)
@torch.no_grad()
def test_the_bots_arithmetic_agrees_with_pytorch(game):
    model, made = shipped_model(game), decisions(game)
    described = GAMES[game], made.states, CPU
    encoded, choices = model(positions.positions(*described)), positions.choices(*described)
    ratings = model.policy(*encoded, choices).squeeze(1)
    log_probs = log_policy(ratings, choices.rows, len(made.states))
    is_made = choices.actions == torch.from_numpy(made.actions)[choices.rows]
    np.testing.assert_allclose(log_probs[is_made], made.log_probs, atol=1e-3)
    np.testing.assert_allclose(encoded[1], made.summaries, atol=1e-3)


@entry
def swap_gain(world, a, b, beliefs):
    return determinize._swap(world, a, b, beliefs)


@pytest.mark.parametrize("game", GAMES)
@torch.no_grad()
def test_a_search_swaps_cards_by_the_odds_that_training_fits(game):
    network, model, states = weights.shipped(game), shipped_model(game), decisions(game).states
    states, workspace = states[states["giving"] == 0][::25], new_workspace(network)
    described = GAMES[game], states, CPU
    outputs = model.belief(
        *model(positions.positions(*described)), positions.hidden_cards(*described)
    )
    swapped = swaps(states, GAMES[game].most_players - 1, CPU)
    hidden = states["hands"].sum(axis=1) - states["hands"][np.arange(len(states)), states["turn"]]
    cards = np.array([1 << at for unseen in hidden.tolist() for at in bits.positions(unseen)])
    pairs = cards[swapped.gained[:, :2] // outputs.shape[1]]
    beliefs = [beliefs_of(network, state, workspace) for state in states]
    gains = [
        swap_gain(states[[row]][0], *pair, beliefs[row])
        for row, pair in zip(swapped.rows.tolist(), pairs.tolist(), strict=True)
    ]
    assert len(gains) > 1000
    np.testing.assert_allclose(gains, swapped.log_odds(outputs), atol=2e-3)
