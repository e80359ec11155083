"""Playing a scenario, through the server and through the page."""

import json
import random
import subprocess

import pytest
from conftest import FUEGO, ROOT, fuego, press
from playwright.sync_api import expect

from driver import click, pixel, settle

BUILT_INS = sorted((ROOT / "crates/fuego-scenario/library/scenarios").glob("*.toml"))
BATTLES = [path.stem for path in BUILT_INS if 'kind = "battle"' in path.read_text()]
WAYS = ["N", "E", "S", "W", "NE", "SSW"]


class Game:
    """One game, as its page would ask for it."""

    def __init__(self, server, scenario, players, text=None):
        text = text or server.json(f"open?name={scenario}")["text"]
        self.server, self.shown = server, {}
        self.name = server.json("game/start", {"name": scenario, "text": text, "players": players, "seed": 1})
        self.shown = self.ask("view")

    def body(self, **more):
        return {"game": self.name, "side": self.shown.get("side"), "turn": self.shown.get("turn"), **more}

    def ask(self, route, **more):
        return self.server.json(f"game/{route}", self.body(**more))

    def give(self, order):
        self.shown = self.ask("order", order=order)
        if self.shown["view"]["waits_for"] is not None:
            self.shown = self.ask("view", side=None)

    def choose_at_random(self, dice):
        """Picks some stands, then a kind of offer, and then one of that kind."""
        question, stands = self.shown["view"]["question"], self.shown["view"]["stands"]
        if question["hand"]:
            return self.give({"lay": [dice.choice(question["factions"])[0] for _ in question["hand"]]})
        picks = [[stand["number"]] for stand in stands] + [stand["group"] for stand in stands] + [[]]
        for picked in [question["picked"] or dice.choice(picks), *picks[::-1]]:
            legal = [
                (number, offer) for number, offer in enumerate(self.ask("offers", picked=picked)) if offer["is_legal"]
            ]
            if legal:
                kind = dice.choice(sorted({offer["kind"] for _, offer in legal}))
                number, offer = dice.choice([each for each in legal if each[1]["kind"] == kind])
                facing = dice.choice([way for way in WAYS if way != offer["facing"]])
                return self.give({"take": {"picked": picked, "offer": number, "facing": facing}})
        pytest.fail(f"nothing is offered for: {question['text']}")


@pytest.mark.parametrize("scenario", BATTLES)
def test_every_built_in_battle_is_played_to_its_end_with_random_legal_choices(tmp_path, serve, scenario):
    dice = random.Random(scenario)
    game = Game(serve("open"), scenario, [None, "standard"][:: dice.choice([1, -1])])
    while not game.shown["is_over"]:
        # The program must be able to take over from any position.
        game.give({"hand-over": "decision"}) if dice.random() < 0.15 else game.choose_at_random(dice)
    review, score = game.ask("review"), json.loads((tmp_path / game.name).read_text())["score"]
    assert review["actions"][0]["before"] + review["luck"] + sum(review["choices"]) == pytest.approx(score, abs=0.01)


@pytest.mark.parametrize("scenario", ["village", "african-ambush"])
def test_moving_the_hidden_stands_changes_no_byte_that_the_enemy_is_sent(tmp_path, serve, scenario):
    def traffic(place):
        (tmp_path / str(place)).mkdir()
        game, sent = Game(serve("open", folder=tmp_path / str(place)), scenario, [None, None]), []
        while not game.shown["view"]["question"]["text"].startswith("Set up"):
            game.give({"hand-over": "decision"})
        hider = game.shown["side"]
        while game.shown["side"] == hider and (picked := game.shown["view"]["question"]["picked"]):
            dots = game.ask("offers", picked=picked)
            covered = [number for number, dot in enumerate(dots) if "hidden" in " ".join(dot["notes"])]
            game.give({"take": {"picked": picked, "offer": covered[place]}})
        # What is sent may differ once a hidden stand could react, so it stops at the first action.
        while game.shown["side"] != hider:
            picks = [[stand["number"]] for stand in game.shown["view"]["stands"]]
            asked = [("view", {}), ("hint", {}), ("review", {}), ("play-out", {}), ("play-on", {})]
            asked += [(route, {"picked": picked, "at": [18, 25]}) for picked in picks for route in ["offers", "bar"]]
            sent += [game.server.call(f"game/{route}", game.body(**more)).read() for route, more in asked]
            sent.append(game.server.call("games").read())
            if game.shown["view"]["question"]["is_action"] or scenario != "village":
                break
            game.give({"hand-over": "initiative"})
        events = json.loads((tmp_path / str(place) / game.name).read_text())["events"]
        return sent, [event["at"] for event in events if event.get("hidden")]

    (first, here), (second, there) = traffic(0), traffic(-1)
    assert len(here) == len(there) > 5 and here != there
    assert first == second and len(first) > 5


def test_the_programs_side_and_hidden_works_are_not_shown(serve):
    text = (
        (ROOT / "examples/town.toml")
        .read_text()
        .replace("2 x Rifle Platoons: PC (0)", "1 x Minefield\n2 x Rifle Platoons: PC (0)")
    )
    game = Game(serve("open"), "town.toml", [None, "standard"], text)
    game.give({"hand-over": "initiative"})
    sent = json.dumps(game.shown)
    assert "belt" not in sent and "mines-laid" not in sent and '"seed"' not in sent and "Plan for" not in sent
    for route in ["view", "offers", "hint"]:
        assert game.server.call(f"game/{route}", game.body(side=1)).status == 422


def test_a_choice_sent_twice_or_an_illegal_one_is_refused_and_does_no_harm(tmp_path, serve):
    game = Game(serve("open"), "village", [None, "standard"])
    twice = game.body(order={"hand-over": "decision"})
    game.give(twice["order"])
    before = (tmp_path / game.name).read_bytes()
    assert game.server.call("game/order", twice).status == 409
    for order in [{"take": {"picked": [999], "offer": 0}}, {"lay": [200]}]:
        assert game.server.call("game/order", game.body(order=order)).status == 422
    assert (tmp_path / game.name).read_bytes() == before and game.ask("view") == game.shown


def test_a_saved_game_is_replayed_and_a_damaged_one_is_refused_and_left(tmp_path, serve):
    game = Game(serve("open"), "village", ["standard", None])
    game.give({"hand-over": "game"})
    path = tmp_path / "village.game.json"
    stored, text = json.loads(path.read_text()), path.read_text()
    assert stored["format"] == 1 and stored["choices"] and "Militia hold" in json.dumps(stored["scenario"])
    path.write_text("\ufeff" + json.dumps(stored, indent=2, sort_keys=True), newline="\r\n")
    assert fuego(tmp_path, "replay", path.name)["events"] == stored["events"]
    for damaged in [text[: len(text) // 2], text.replace('"die":1', '"die":6'), '{"format": 2}', "[]", ""]:
        path.write_text(damaged)
        for words in [["replay"], ["play", "--no-browser"]]:
            done = subprocess.run([FUEGO, *words, path.name], cwd=tmp_path, capture_output=True, text=True, timeout=60)
            assert done.returncode == 2 and f"{path.name} is " in done.stderr
        assert game.server.call("game/order", game.body(order="take-back")).status == 422
        assert path.read_text() == damaged


def sit_down(serve, browse, *words):
    page = browse(serve("play", *words))
    page.get_by_label("Pace").select_option("at once")
    settle(page)
    return page


def act(page, control):
    turn = page.locator(".game").get_attribute("data-turn")
    control.click()
    ready = page.locator(f".game[data-busy=false]:not([data-turn='{turn}'])")
    ready.or_(page.locator(".ways, .curtain button:visible")).first.wait_for(state="attached")
    if page.locator(".ways").count():
        act(page, page.locator(".ways .primary"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize(
    ("scenario", "side"),
    [
        ("village", "nationalists"),
        ("village", "militia"),
        ("african-ambush", "ambusher"),
        ("six-player-town", "republic"),
    ],
)
def test_a_whole_game_is_played_through_the_page(tmp_path, serve, browse, scenario, side):
    page, dice, asked = sit_down(serve, browse, scenario, "--side", side, "--seed", "2"), random.Random(0), []
    while page.locator(".game").get_attribute("data-over") == "false":
        asked.append(kind := page.locator("p.question").inner_text()[:4])
        if asked.count(kind) > 3:
            act(page, page.get_by_label("Hand over").get_by_role("button").nth(1))
            continue
        if kind == "You ":
            with page.expect_response("**/game/offers*") as offers:
                dice.choice(page.locator(".stands button").all()).click()
            offers.value.finished()
        dots = page.get_by_role("combobox", name="pick a dot")
        if kind == "P3: ":
            act(page, button(page, "Lay the cards"))
        elif dots.count():
            dots.select_option(index=dice.randrange(1, dots.locator("option").count()))
            act(page, button(page, "Go"))
        else:
            act(page, page.locator(".decision [data-kind]:not([aria-disabled=true]):visible").last)
    stored = json.loads((tmp_path / f"{scenario}.game.json").read_text())
    expect(page.locator("p.question")).to_contain_text(f"after {stored['events'][-1]['initiatives']} initiatives")
    expect(page.locator(".decision")).to_contain_text("Your record as")
    expect(page.locator(".decision")).to_contain_text("When standard plays both sides")
    assert not stored["practice"] and len(set(asked)) > 1


def test_the_page_teaches_the_position(field, serve, browse):
    text = field.read_text().replace('"crossfire"', '"crossfire"\nfirst = "red"')
    for edge, at in [("south", "[12, 2]"), ("north", "[20, 9]")]:
        text = text.replace(
            f'Squads"\ndeploy = {{ edge = "{edge}", depth = 6 }}',
            f'Squads [#men]"\ndeploy = {{ edge = "{edge}", depth = 6 }}\nunit.men.deploy.at = {at}',
        )
    field.write_text(text)
    page = sit_down(serve, browse, "field.toml", "--side", "red", "--seed", "1")
    act(page, button(page, "The set-up"))
    page.locator(".stands button").nth(1).click()
    # Three dice that hit on a 5 in the open: one hit pins, two suppress and three kill.
    expect(page.locator(".offer[data-kind=Fire]").first).to_contain_text(
        "dead 4%, suppressed 22%, pinned 44%.You lose the initiative 74%"
    )
    click(page, (12, 23))
    expect(page.locator("#notice")).to_contain_text("M1")
    page.get_by_role("combobox", name="pick a dot").select_option(index=1)
    expect(page.locator(".hint")).to_contain_text("would see it")
    press(page, "Hint")
    expect(page.locator(".advice")).to_contain_text("Plan for")
    page.locator(".stands button").nth(1).click()
    act(page, button(page, "Do that"))
    act(page, button(page, "Take back"))
    expect(page.locator(".badge")).to_have_text("practice")
    page.locator(".stands button[aria-pressed=true]").evaluate_all("(all) => all.forEach((each) => each.click())")
    page.locator(".stands button").nth(2).click()
    act(page, page.locator(".offer[data-kind=Fire]").first)
    expect(page.locator(".commentary")).to_contain_text("on blue")


def test_stands_can_share_a_dot_and_join_a_friend(field, serve, browse):
    field.write_text(field.read_text().replace('"crossfire"', '"crossfire"\nfirst = "red"'))
    page = sit_down(serve, browse, "field.toml", "--side", "red", "--seed", "1")

    def order(point, **how):
        page.mouse.move(*pixel(page, point))
        with page.expect_response("**/game/order*"):
            page.mouse.click(*pixel(page, point), **how)
        settle(page)

    for point in [(8.3, 5.3), (8.3, 5.3), (3.7, 5.3), (3.7, 5.3)]:
        order(point)
    with page.expect_response("**/game/offers*"):
        page.locator(".stands button").last.click()
    expect(page.locator(".offers")).to_contain_text("Recon where nothing can be hidden")
    order((8.3, 5.3), button="right")
    expect(page.locator(".commentary")).to_contain_text("from woods (4,5) to woods (8,5)")


def test_a_reload_a_stopped_server_and_a_stale_tab_lose_no_move(tmp_path, serve, browse):
    server = serve("play", "village", "--side", "nationalists", "--seed", "1")
    page, stale = browse(server), browse(server)
    for each in [page, stale]:
        settle(each)
    act(page, button(page, "The set-up"))
    told, stored = page.locator(".commentary").inner_text(), (tmp_path / "village.game.json").read_bytes()
    act(stale, button(stale, "This decision"))
    expect(stale.locator("#notice")).to_contain_text("nothing was done")
    page.reload()
    settle(page)
    assert page.locator(".commentary").inner_text() == stale.locator(".commentary").inner_text() == told
    server.stop()
    expect(page.locator("#offline")).to_be_visible()
    page = browse(serve("play", "village.game.json"))
    settle(page)
    assert page.locator(".commentary").inner_text() == told
    assert (tmp_path / "village.game.json").read_bytes() == stored


def test_two_people_share_the_screen_without_seeing_each_others_secrets(serve, browse):
    page = browse(serve("open", "village"))
    press(page, "Play")
    page.get_by_label("You play").select_option("both")
    press(page, "Start")
    press(page, "I am playing militia")
    settle(page)
    act(page, button(page, "The set-up"))
    expect(page.locator(".viewport")).to_be_hidden()
    press(page, "I am playing nationalists")
    settle(page)
    shown = page.locator(".stand.side-1").count()
    expect(page.locator(".habits")).to_contain_text(f"still hidden: {10 - shown}")
    assert shown < 10


def test_a_finished_game_is_reviewed_played_out_and_played_on(field, serve, browse):
    page = sit_down(serve, browse, "field.toml", "--side", "blue", "--seed", "3")
    page.get_by_label("My reactive fire is automatic").check()
    settle(page)
    act(page, button(page, "The rest"))
    expect(page.get_by_label("Review")).to_contain_text("Luck moved it by")
    page.locator(".turns button").first.click()
    press(page, "Back")
    press(page, "Play it out 1,000 times")
    expect(page.get_by_label("Review")).to_contain_text("in 1,000 games")
    first = field.with_name("field.game.json").read_bytes()
    press(page, "Play on from here")
    press(page, "Start")
    expect(page.locator("h1")).to_contain_text("field-2.game.json")
    expect(page.locator(".badge")).to_have_text("practice")
    assert field.with_name("field.game.json").read_bytes() == first
