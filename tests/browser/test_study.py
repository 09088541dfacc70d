"""The review and the history."""

import json
import re

import pytest
from playwright.sync_api import expect

from tapete.match.records import stock_name
from tests.browser.axe import assert_accessible
from tests.browser.finished import DEAL, HISTORY, OPENING, blundered_round
from tests.browser.visitor import DESKTOP, PHONE
from tests.coach.test_moon import rivals_moon
from tests.server.client import Api, ok, play, ready

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
BLUNDER = OPENING.index("QS")


@pytest.fixture(scope="module")
def player(shared_server):
    with Api(shared_server) as api:
        yield blundered_round(api, shared_server)


@pytest.fixture
def you(visit, player):
    return visit(device=NARROW, remembered={"history": HISTORY})


def faces(visitor):
    return visitor(".fan [data-face]").evaluate_all("all => all.map(card => card.dataset.face)")


def assert_fits(visitor):
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_review_shows_progress_and_leads_with_the_worst_moment(you, player):
    working = {"ready": False, "done": 3, "total": 8}
    locked = []
    you.page.route("**/review", lambda route: locked.append(route))
    you.page.route("**/review", lambda route: route.fulfill(json=working), times=1)
    you.page.goto(f"/review/{player.table}")
    expect(you("progress[max='8']")).to_have_attribute("value", "3")
    assert faces(you) == " ".join(DEAL[1:] + DEAL[:1]).split()
    you.page.unroute("**/review")

    worst = you(".turning-points button").first
    expect(worst).to_contain_text("Handling the queen of spades")
    review = ok(player.get("/rounds/0/review"))
    expect(you(".dial b")).to_have_text(f"{review['accuracy']:.0f}%")
    expect(you(".chart .dot")).to_have_count(len(review["moves"]) + 1)
    *parts, result = (float(it.replace("−", "-")) for it in you(".luck dd").all_inner_texts())
    assert sum(parts) == pytest.approx(result) == review["luck"]["result"]
    you.press("Next decision")
    worst.click()
    expect(you(".verdict-head")).to_contain_text("Blunder")
    expect(you(".verdict .why")).to_be_in_viewport(ratio=0.95)
    verdict = next(move for move in review["moves"] if move["index"] == BLUNDER)
    costs = [f"{each['cost']:.1f}" for each in verdict["alternatives"]]
    expect(you(".alternatives td")).to_have_text(costs)
    you.sees(verdict["summary"], ".verdict")
    expect(you("[data-played]").get_by_role("img")).to_have_accessible_name("queen of spades")
    assert_fits(you)
    assert_accessible(you.page)


def test_a_review_on_the_old_scale_says_so_and_explains_its_figures(you, player):
    review = ready(lambda: player.get("/rounds/0/review"))["moves"]
    verdict = next(move for move in review if move["index"] == BLUNDER)
    verdict["alternatives"] = [
        {"move": verdict["best"], "points": 3, "chance": 0.2},
        {"move": "AS", "points": 4, "chance": 5},
        {"move": "QS", "points": 16, "chance": 0.1},
    ]
    verdict = {key: verdict[key] for key in verdict.keys() - {"cost", "for_match", "summary"}}
    answer = {"ready": True, "scale": "chance", "accuracy": 90, "moves": [verdict], "moments": [0]}
    answer["notes"] = []
    you.page.route("**/review", lambda route: route.fulfill(json=answer))
    you.page.goto(f"/review/{player.table}")
    you.sees("on the old scale", "main")
    you.sees("Expected points: 16.0 instead of 3.0", ".turning-points")
    you.sees("These figures are estimates", ".verdict")


@pytest.mark.parametrize(
    ("aid", "unaided", "words"),
    [("take_back", 0, "You took a move back"), ("hint", 1, "towards your accuracy: 1 of")],
)
def test_a_review_says_at_its_top_which_moves_do_not_count(you, player, aid, unaided, words):
    answer = ready(lambda: player.get("/rounds/0/review"))
    for move in answer["moves"][unaided:]:
        move["aided"] = aid
    you.page.route("**/review", lambda route: route.fulfill(json=answer))
    you.page.goto(f"/review/{player.table}")
    you.sees(words, ".overview")


def test_a_review_of_a_moon_leads_to_the_last_chance_and_praises_nobody(you, api):
    record = ok(api.post("/api/records", json=rivals_moon().record()))["record"]
    path = f"/api/records/{record}/rounds/0/review"

    answer = ready(lambda: api.get(path)) | {"moments": []}
    you.page.route(f"**{path}*", lambda route: route.fulfill(json=answer))
    you.page.goto(f"/records/{record}?seat=0")
    you.sees("On what you could see at the time, no move was a mistake.")
    you.page.get_by_role("button", name="K♠ instead of 3♠ would have stopped it").click()
    expect(you("[data-played]").get_by_role("img")).to_have_accessible_name("three of spades")
    assert_fits(you)
    assert_accessible(you.page)


def test_a_round_is_stepped_through_with_all_hands_or_only_mine(visit, player):
    you = visit(device=DESKTOP, remembered={"tables": {player.table: {"token": player.token}}})
    you.page.goto(f"/review/{player.table}?round=1")
    expect(you(".stepper output")).to_contain_text(f"{BLUNDER} / 52")
    assert len(faces(you)) == 52 - BLUNDER
    you.page.get_by_label("All hands").uncheck()
    assert faces(you) == DEAL[0].split()[1:]
    you.page.keyboard.press("ArrowLeft")
    expect(you(".narration")).to_contain_text("Player 2")
    expect(you(".study-trick figure")).to_have_count(2)
    you(".outcome").click()
    points = player.look()["view"]["sheet"][0]
    expect(you(".verdict .tally b")).to_have_text([str(each) for each in points])


def test_a_position_or_the_deal_is_played_again_and_by_the_expert(you, player):
    you.page.goto(f"/review/{player.table}")
    expect(you(".verdict-head")).to_contain_text("Blunder")
    you.press("Compare with a bot")
    expect(you(".line-of-play")).to_have_count(2)
    points = ok(player.get("/rounds/0/expert"))["points"][0]
    expect(you(".line-of-play h3").last).to_have_text(f"Expert botPoints: {points}")
    assert_accessible(you.page)
    you.press("Close", "Play on from here")
    expect(you(".table-cards .card")).to_have_count(3)
    assert you.hand() == DEAL[0].split()[1:]
    you.page.goto(f"/review/{player.table}")
    you.press("Play this deal again")
    expect(you("button.card")).to_have_count(13)
    assert you.hand() == DEAL[0].split()


def test_what_you_could_know_follows_the_step_and_not_the_open_hands(you, player):
    you.page.goto(f"/review/{player.table}?step=0")
    spades = you(".knowable").get_by_role("img", name="Still out, spades")
    expect(spades).to_have_accessible_name(re.compile("spades: 9"))
    you.press(*["Next move"] * BLUNDER)
    expect(spades).to_have_accessible_name(re.compile("spades: 6"))
    expect(you(".count-notes b")).to_have_count(0)


def test_show_me_plays_a_likely_deal_both_ways(you, player):
    deal = ready(lambda: player.get(f"/rounds/0/likely-deal?index={BLUNDER}"))
    you.page.goto(f"/review/{player.table}")
    you.press("Show me")
    expect(you("dialog h2")).to_contain_text("not the real ones")
    expect(you(".guessed")).to_contain_text(f"gained {deal['tally']['gain']:.1f} points.")
    expect(you(".guessed")).not_to_contain_text("too harsh")
    shown = "all => all.map(card => card.dataset.face)"
    hands = deal["lines"][0]["steps"][0]["hands"]
    expected = [card for seat in (1, 2, 3, 0) for card in hands[seat]]
    assert you("dialog .fan [data-face]").evaluate_all(shown) == expected
    expect(you("dialog [data-mine] .fan")).to_be_in_viewport(ratio=0.99)
    assert_accessible(you.page)

    you.page.keyboard.press("ArrowRight")
    taken = "You take trick 2, and with it the queen of spades."
    expect(you(".story[data-reached]")).to_have_text(taken)
    expect(you("dialog [role=status]")).to_contain_text(taken)
    expect(you("dialog [data-winning]").get_by_role("img", name="queen of spades")).to_be_visible()
    assert_accessible(you.page)
    you.page.keyboard.press("ArrowRight")
    expect(you("dialog [aria-pressed=true]")).to_contain_text("Best")
    you.press("Play it out")
    expect(you(".story[data-reached]")).to_contain_text(re.compile("Player . takes .* queen"))
    assert_accessible(you.page)
    you.page.keyboard.press("Escape")
    expect(you.button("Show me")).to_be_focused()
    expect(you(".stepper output")).to_contain_text(f"{BLUNDER} / 52")
    you.press("Next move")
    expect(you.button("Show me")).to_have_count(0)


def test_show_me_runs_by_itself_and_can_be_paused(visit, player):
    you = visit(remembered={"history": HISTORY}, pace=1, reduced_motion="no-preference")
    you.page.goto(f"/review/{player.table}")
    # The clock's jump would time out a request on its way, and its pause would stop the retry.
    expect(you.button("Show me")).to_be_visible()
    you.page.clock.install(time=0)
    you.page.clock.pause_at(1000)
    you.press("Show me", "Pause")
    you.page.clock.run_for(60_000)
    expect(you("dialog .position")).to_have_text("0 / 1")
    you.press("Play it out")
    you.page.clock.run_for(120_000)
    expect(you(".story[data-reached][data-grade=best]")).to_be_visible()


def test_a_round_in_play_is_not_open_to_review(visit, api):
    player = api.create()
    you = visit(remembered={"tables": {player.table: {"token": player.token}}})
    you.page.goto(f"/review/{player.table}")
    expect(you.page.get_by_role("alert")).to_have_text(player.get("/rounds/0").json()["message"])
    assert faces(you) == []
    you.forgive("409")


def test_the_history_has_results_and_mistakes(you, player):
    you.page.goto("/")
    you.page.get_by_role("link", name="Your history").click()
    expect(you(".habits")).to_contain_text("Handling the queen of spades")
    accuracy = ok(player.get("/rounds/0/review"))["accuracy"]
    expect(you(".figures dd")).to_have_text(["1", "0", f"{accuracy:.0f}%"])
    expect(you(".matches li")).to_contain_text("With Player 1, Player 2, and Player 3")
    assert_fits(you)
    assert_accessible(you.page)


def test_a_review_leads_back_to_where_it_was_opened(visit, player):
    you = visit(remembered={"history": HISTORY, "tables": {player.table: {"token": player.token}}})
    back = you.page.get_by_role("link", name="Back")
    you.page.goto(f"/review/{player.table}")
    expect(back).to_have_attribute("href", f"/t/{player.table}")
    you.page.goto("/history")
    you(".matches a").first.click()
    expect(back).to_have_attribute("href", "/history")


def test_accuracy_is_charted_oldest_first_without_practice_or_the_old_scale(you):
    match = {"table": "t", "game": "hearts", "finished_at": 0, "seat": 0, "place": 1}
    match |= {"names": [None] * 4, "bots": [None] * 4, "scores": [0] * 4, "winners": [0]}
    played = [(90, False), (None, True), (70, False), (50, False)]
    matches = [match | {"accuracy": accuracy, "practice": again} for accuracy, again in played]
    matches.append(match | {"accuracy": 99, "practice": False, "scale": "chance"})
    history = {"matches": matches, "pending": 0, "lapses": [], "puzzles": [], "statistics": []}
    you.page.route("**/api/history", lambda route: route.fulfill(json=history))
    you.page.goto("/history")
    expect(you(".chart")).to_have_accessible_name(re.compile("50%; 70%; 90%"))
    expect(you(".figures dd")).to_have_text(["4", "4", "70%"])
    expect(you(".rating").last).to_have_text("99%Old scale")
    heights = you(".dot").evaluate_all("all => all.map(dot => dot.offsetTop)")
    assert heights[0] > heights[1] > heights[2]


def test_the_statistics_leave_out_what_has_never_happened(visit, api):
    [ane] = api.party("president", humans=1, bots=3, rules={"rounds": 1})
    play([ane])
    you = visit().take_seat(ane)
    you.page.get_by_role("link", name="Your history").click()
    expect(you("dt").filter(has_text="Finished as")).to_have_count(1)
    expect(you("dt").filter(has_text="Finished in the middle")).to_have_count(0)


def test_a_games_name_keeps_to_one_line_beside_a_long_word_for_accuracy(visit, player):
    you = visit(device=NARROW, remembered={"history": HISTORY}, locale="eu")

    def as_graded_president(route):
        past = route.fetch().json()
        match = past["matches"][0] | {"game": "president", "accuracy": 80}
        route.fulfill(json=past | {"matches": [match], "pending": 0})

    you.page.route("**/api/history", as_graded_president)
    you.page.goto("/history")
    you.sees("Zehaztasuna", ".matches")
    assert you(".what b").bounding_box()["height"] < 30


def test_a_private_link_carries_the_history_to_another_device(visit, you, server):
    sharing = {"addresses": [server.url], "public": True, "can_share": False}
    you.page.route("**/api/sharing", lambda route: route.fulfill(json=sharing))
    you.page.goto("/history")
    you.press("Use on another device")
    link = you.page.get_by_label("Link", exact=True).input_value()
    other = visit()
    other.page.goto("/history")
    other.sees("No finished matches yet")
    assert_accessible(other.page)
    other.page.goto(link)
    other.press("Use it")
    other(".matches a").click()
    expect(other(".verdict-head")).to_contain_text("Blunder")


def test_a_record_is_downloaded_and_opened_again(you, player, tmp_path):
    you.page.goto("/history")
    with you.page.expect_download() as saving:
        you.press("Download the record")
    text = saving.value.path().read_text(encoding="utf-8")
    assert json.loads(text) == ok(player.get("/record?names=shown"))

    file = tmp_path / "record.json"
    file.write_text(text.replace('"AC"', '"AD"'), encoding="utf-8")
    you("#record").set_input_files(file)
    expect(you("dialog p")).to_contain_text("AD")
    you.press("Close")
    you.forgive("422")
    file.write_text(text, encoding="utf-16")
    you("#record").set_input_files(file)
    you.sees("Which player are you?")
    assert_accessible(you.page)
    you.press("Player 2")
    expect(you("[data-mine] b")).to_have_text("Player 2")
    you.page.reload()
    you.press("Player 2", "Player 3")
    expect(you("[data-mine] b")).to_have_text("Player 3")
    assert_fits(you)


@pytest.mark.parametrize(
    ("names", "own_name"),
    [
        ([stock_name(0, "easy"), stock_name(1, "easy"), "Ane", stock_name(3, "easy")], "Bea"),
        (["Jon", "Bea", "Ane", "Ugo"], "Ane"),
    ],
)
def test_a_record_opens_unasked_for_its_only_human_or_my_name(visit, api, player, names, own_name):
    record = ok(api.post("/api/records", json=ok(player.get("/record")) | {"names": names}))
    you = visit(remembered={"preferences": {"name": own_name}})
    you.page.goto(f"/records/{record['record']}")
    expect(you("[data-mine] b")).to_have_text("Ane")


def test_only_a_match_that_the_history_lacks_is_downloaded_from_its_review(visit, api, you, player):
    you.page.goto(f"/review/{player.table}")
    expect(you.button("Compare with a bot")).to_be_visible()
    expect(you.button("Download the record")).to_have_count(0)
    unfinished = api.create(seats=["human"] + ["random"] * 3)
    play([unfinished], lambda view: view["round"] == 1)
    other = visit(remembered={"tables": {unfinished.table: {"token": unfinished.token}}})
    other.page.goto(f"/review/{unfinished.table}")
    with other.page.expect_download() as saving:
        other.press("Download the record")
    assert json.loads(saving.value.path().read_bytes()) == ok(unfinished.get("/record?names=shown"))


def test_reload_and_back_keep_the_step(you, player):
    step = you(".stepper output")
    you.page.goto(f"/review/{player.table}")
    expect(step).to_contain_text(f"{BLUNDER} / 52")
    you.press("Next move", "Next move")
    you.page.get_by_label("All hands").uncheck()
    you.press("Play on from here")
    you.page.wait_for_url("**/t/*")
    for come_back in (you.page.go_back, you.page.reload):
        come_back()
        expect(you(".dial")).to_be_visible()
        expect(step).to_contain_text(f"{BLUNDER + 2} / 52")
        expect(you.page.get_by_label("All hands")).not_to_be_checked()
    for asked, shown in [("0", 0), ("999", 52), ("x", BLUNDER)]:
        you.page.goto(f"/review/{player.table}?step={asked}")
        expect(you(".dial")).to_be_visible()
        expect(step).to_have_text(re.compile(f"^{shown} / 52"))


@pytest.mark.parametrize("kept", [0, 9, 35])
def test_a_cut_off_link_says_so_and_changes_nothing(you, kept):
    you.page.goto(f"/history#{('0123456789ab' * 3)[:kept]}")
    you.sees("This link is cut off")
    you.press("Close")
    expect(you(".matches li")).to_have_count(1)
    assert you.page.evaluate("JSON.parse(localStorage['tapete.history'])") == HISTORY
