import json
import sys
from importlib import metadata
from pathlib import Path

import pytest

from tapete import new_match
from tapete.cli import main
from tapete.cli.shared import printable
from tapete.core.errors import import_extra
from tests.coach.test_moon import rivals_moon

DATA = Path(__file__).parents[1] / "match" / "data"


@pytest.fixture
def tapete(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tapete", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        return exited.value.code, *capsys.readouterr()

    return run


def test_a_terminal_gets_every_kind_of_space_and_no_control():
    assert printable("95\u00a0% of 1\u202f000\x1b[2J\u202e\n") == "95\u00a0% of 1\u202f000?[2J??"


def test_replay_as_json(tapete):
    record = json.loads((DATA / "hearts_format1.json").read_text("utf-8"))
    scores = [sum(points) for points in zip(*(r["points"] for r in record["rounds"]), strict=True)]
    status, out, _ = tapete("replay", DATA / "hearts_format1.json", "--json")
    winners = [scores.index(min(scores))]
    assert status == 0
    assert json.loads(out) == {"game": "hearts", "scores": scores, "over": True, "winners": winners}


def test_replay_narrates_the_match_and_keeps_names_as_text(tapete, tmp_path):
    record = json.loads((DATA / "president_format1.json").read_text("utf-8"))
    record["names"] = ["[bold]A", "\x1b[2JB", ":smile:", "{0}\ud800"]
    (tmp_path / "match.json").write_text(json.dumps(record))
    status, out, _ = tapete("replay", tmp_path / "match.json")
    assert status == 0
    assert "\x1b" not in out
    for words in (
        "[bold]A is dealt",
        ":smile:",
        "{0}?",
        "Round 2",
        "gives",
        "no cards left",
        "Won by",
    ):
        assert words in out


@pytest.mark.parametrize(
    ("game", "rules", "kind", "words"),
    [
        ("hearts", {}, "broken", "(Hearts are broken)"),
        ("president", {}, "plin", "(Plin!"),
        ("president", {"preset": "culo"}, "clear", "(Cleared!)"),
        ("president", {"revolution": True, "players": 3}, "revolution", "(Revolution!"),
        (
            "president",
            {"foul_finish": True, "players": 8, "jokers": 2, "rounds": 30},
            "foul",
            "(Foul!",
        ),
        (
            "president",
            {"four_clears": True, "jokers": 2, "jokers_wild": True},
            "clear",
            "(Cleared!)",
        ),
    ],
)
def test_replay_tells_each_of_a_games_own_entries(tapete, tmp_path, game, rules, kind, words):
    match = new_match(game, seed=3, **rules)
    while not match.over:
        seat = match.to_move[0]
        match.play(seat, max(match.view(seat).legal_moves, key=lambda move: len(move.cards)))
    (tmp_path / "match.json").write_text(json.dumps(match.record()))
    rounds = (match.view(None, round=index) for index in range(match.round + 1))
    happened = sum(entry.type == kind for view in rounds for entry in view.history)
    assert tapete("replay", tmp_path / "match.json")[1].count(words) == happened > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("replay absent.json", "Cannot read 'absent.json'"),
        ("arena hearts easy easy --rule mon=add", "Did you mean 'moon'"),
        ("arena hearts easy easy --rule moon", "OPTION=VALUE"),
        ("arena president easy easy --players 9", "from 3 to 8"),
        ("train chess", "no game called 'chess'"),
    ],
)
def test_bad_input_is_one_line_and_status_1(tapete, arguments, message):
    status, out, errors = tapete(*arguments.split())
    assert (status, out, errors.count("\n")) == (1, "", 1)
    assert message in errors


@pytest.mark.parametrize(
    "arguments",
    [
        "replay",
        "bench --seconds nan",
        "play hearts --pause nan",
        "train hearts --rate nan",
        "train hearts --easy-share nan",
    ],
)
def test_wrong_usage_is_status_2(tapete, arguments):
    assert tapete(*arguments.split())[0] == 2


def test_version_and_short_help(tapete):
    assert tapete("--version") == (0, f"tapete {metadata.version('tapete')}\n", "")
    assert tapete("arena", "-h") == tapete("arena", "--help")


def test_help_shows_a_switch_without_a_value(tapete):
    lines = [line.split() for line in tapete("arena", "--help")[1].splitlines()]
    assert ["--matches", "Play", "whole", "matches."] in lines


def test_a_broken_extra_is_not_called_missing(tmp_path, monkeypatch):
    (tmp_path / "broken.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ImportError, match="broken is installed, but fails to load: DLL"):
        import_extra("broken", "train")


def test_arena_takes_rules_from_flags(tapete):
    flags = "--preset culo --players 3 --rule clears=1o,1C --rule revolution=yes --rule jokers=2"
    command = f"arena president easy greedy --deals 2 --workers 1 {flags}".split()
    report = json.loads(tapete(*command, "--json")[1])
    changed = {"players": 3, "clears": ["1o", "1c"], "revolution": True, "order": "two_high"}
    assert changed.items() <= report["rules"].items()
    assert [bot["name"] for bot in report["bots"]] == ["easy", "greedy"]
    assert f"{report['bots'][0]['mean']:.2f} ±" in tapete(*command)[1]


def test_bench_measures_openspiel_in_the_same_run(tapete):
    pytest.importorskip("pyspiel")
    report = json.loads(tapete("bench", "--seconds", "0.05", "--json")[1])
    assert set(report["rounds_per_second"]) >= {"hearts", "president", "openspiel_hearts"}
    assert report["times_openspiel"] > 0
    assert "times OpenSpiel" in tapete("bench", "--seconds", "0.05")[1]


def test_a_review_tells_of_a_moon(tapete, tmp_path):
    (path := tmp_path / "moon.json").write_text(json.dumps(rivals_moon().record()))
    output = tapete("review", path, "--seat", 0, "--effort", 0.02)[1]
    assert "Round 1: The player on your right shot the moon." in output


def test_review(tapete):
    command = ["review", DATA / "president_format1.json", "--seat", 1, "--effort", 0.02]
    report = json.loads(tapete(*command, "--json")[1])
    assert {move["round"] for move in report["moves"]} == {0, 1}
    assert set(report["moves"][0]) >= {"index", "played", "best", "loss", "loss_se", "grade"}
    assert "chance to win" in report["objective"]
    assert [luck["round"] for luck in report["luck"]] == [0, 1]
    for luck in report["luck"]:
        assert luck["deal"] + luck["decisions"] + luck["chance"] == pytest.approx(luck["result"])
    assert f"Accuracy: {round(report['accuracy'])}%" in tapete(*command)[1]
    status, _, errors = tapete(*command[:3], 9)
    assert (status, errors) == (1, "There is no seat 9: seats run from 0 to 3.\n")
