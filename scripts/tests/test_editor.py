"""The workbench in a browser: the start screen, the map editor, and the forms."""

import base64
import tomllib

import pytest
from conftest import FIELD, fill, fuego, press, save, saved, tab
from playwright.sync_api import expect

from driver import click, drag, pixel, settle

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGP4z8DAwPAfAAcAAf9+CLHQAAAAAElFTkSuQmCC"
)


def features(page, field):
    return saved(page, field)["table"]["feature"]


def choose(page, label, option, within=None):
    (within or page).get_by_role("combobox", name=label, exact=True).select_option(option)
    settle(page)


def test_the_start_screen_shows_the_folder_and_the_built_ins_with_maps(tmp_path, field, serve, browse):
    (tmp_path / "house.toml").write_text("[fire]\nhit_on = 4\n")
    (tmp_path / "broken.toml").write_text("kind = ")
    page = browse(serve("open"))
    own = page.get_by_role("list", name="Your scenarios").locator("a b")
    expect(own).to_have_count(2)
    assert set(own.all_inner_texts()) == {"The field", "broken.toml"}
    expect(page.get_by_role("list", name="Built-in scenarios").locator("li")).to_have_count(16)
    for title in ["The field", "African Ambush"]:
        expect(page.locator(f"a:has(b:text-is('{title}')) img")).to_have_js_property("naturalWidth", 900)


@pytest.mark.parametrize(
    ("start", "least"), [("Start from a blank table", 0), ("Start from a generated table", 20), ("Copy village", 20)]
)
def test_a_new_scenario_is_ready_to_play(tmp_path, field, serve, browse, start, least):
    page = browse(serve("open"))
    press(page, start)
    for name in ["field", "mine"]:
        page.get_by_label("Name of the file").fill(name)
        page.keyboard.press("Enter")
        if name == "field":
            expect(page.get_by_role("alert").filter(has_text="field.toml already exists")).to_be_visible()
    settle(page)
    assert field.read_text() == FIELD
    assert len(tomllib.loads((tmp_path / "mine.toml").read_text())["table"]["feature"]) >= least
    assert fuego(tmp_path, "run", "mine.toml", "--games", "16")["win_rates"]


def test_pieces_outlines_walls_zones_and_lines_are_drawn(page, field):
    press(page, "terrace")
    click(page, (6.1, 15.9))
    press(page, "rough")
    drag(page, (16, 8), (21, 11))
    press(page, "Draw outlines")
    click(page, (1, 8), (4, 8), (3, 11), (3, 11))
    press(page, "wall")
    click(page, (10, 9), (14, 9), (14, 7))
    press(page, "Finish")
    settle(page)
    press(page, "Zone")
    drag(page, (0.1, 0.1), (24, 7))
    press(page, "Line")
    drag(page, (1, 18), (23, 18))
    scenario = saved(page, field)
    assert scenario["table"]["feature"][3:] == [
        {"type": "building", "at": [6, 16], "size": [9, 3], "sectors": [3, 1]},
        {"type": "rough", "at": [18.5, 9.5], "size": [5, 3]},
        {"type": "rough", "polygon": [[1, 8], [4, 8], [3, 11]]},
        {"type": "wall", "path": [[10, 9], [14, 9], [14, 7]]},
    ]
    assert scenario["zone"] == {"zone-1": {"area": [[0, 0], [24, 7]]}}
    assert scenario["line"] == {"A": {"path": [[0, 18], [24, 18]]}}
    expect(page.locator(".problems .error")).to_have_count(0)


def test_a_feature_is_moved_turned_resized_named_copied_and_deleted(page, field):
    drag(page, (12, 12), (14.1, 12.9))
    drag(page, (15.5, 14.5), (17.5, 15.5))
    assert features(page, field)[0] == {"name": "farm", "type": "building", "at": [15, 13.5], "size": [5, 4]}
    page.locator(".handle.turn").hover(force=True)
    page.mouse.down()
    page.mouse.move(*pixel(page, (10, 18.5)), steps=3)
    page.mouse.up()
    for key in ["r", "ArrowLeft", "ArrowLeft", "ArrowUp"]:
        page.keyboard.press(key)
    settle(page)
    fill(page, "Name of this building", "mill")
    press(page, "Copy")
    scenario = saved(page, field)
    mill = {"name": "mill", "type": "building", "at": [14, 14], "size": [5, 4], "angle": 50}
    assert scenario["table"]["feature"][::3] == [mill, {**mill, "name": "mill-2", "at": [15, 13]}]
    assert scenario["victory"]["objective"][0]["features"] == ["mill"]
    press(page, "Delete")
    assert len(features(page, field)) == 3


def test_many_are_selected_and_moved_and_all_is_undone_and_redone(page, field):
    drag(page, (0.5, 0.5), (15, 15))
    expect(page.get_by_label("Selection")).to_contain_text("2 things")
    drag(page, (6, 4), (8, 5))
    page.keyboard.down("Shift")
    click(page, (14, 13))
    page.keyboard.up("Shift")
    page.keyboard.press("Delete")
    assert [each["at"] for each in features(page, field)] == [[14, 13], [18, 20]]
    for _ in range(2):
        page.keyboard.press("Control+z")
    save(page)
    assert field.read_text() == FIELD
    press(page, "Redo")
    assert [each["at"] for each in features(page, field)] == [[14, 13], [8, 5], [18, 20]]


def test_the_corners_of_an_outline_are_dragged_added_and_removed(page, field):
    press(page, "Draw outlines")
    press(page, "hill")
    click(page, (2, 10), (8, 10), (8, 16), (2, 10))
    press(page, "Done")
    click(page, (7, 12))
    drag(page, (8, 16), (8, 18))
    drag(page, (5, 14), (2, 18))
    page.mouse.dblclick(*pixel(page, (8, 10)))
    assert features(page, field)[3]["polygon"] == [[2, 10], [8, 18], [2, 18]]


def test_the_map_is_drawn_by_keyboard_alone_and_every_control_has_a_name(page, field):
    page.get_by_role("button", name="hedge", exact=True).focus()
    keys = ["Enter", "Shift+ArrowLeft", "Shift+ArrowLeft", "Enter", "Shift+ArrowUp", "Enter", "Enter", "Escape"]
    for key in [*keys, "Escape", "]", "ArrowDown"]:
        page.keyboard.press(key)
        settle(page)
    farm, *_, hedge = features(page, field)
    assert farm["at"] == [12, 11.5] and hedge["path"][1][1] - hedge["path"][0][1] == 3
    for name in ["Terrain", "Forces", "Terms", "Rules", "Questions", "Text"]:
        tab(page, name)
        unnamed = page.locator("input, select, textarea, button").evaluate_all(
            "(all) => all.filter((it) => !(it.ariaLabel || it.labels.length || it.matches('button:not(:empty)')))"
        )
        assert unnamed == []


def test_a_tablet_drags_with_one_finger_and_zooms_with_two(field, serve, browse):
    page = browse(serve("open", "field.toml"), viewport={"width": 820, "height": 1180}, has_touch=True)
    settle(page)
    screen = page.context.new_cdp_session(page)

    def touch(*paths):
        for kind, step in [("touchStart", 0), ("touchMove", 1), ("touchMove", 2)]:
            points = [{"x": path[step][0], "y": path[step][1], "id": finger} for finger, path in enumerate(paths)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def inch():
        return pixel(page, (1, 0))[0] - pixel(page, (0, 0))[0]

    touch([pixel(page, (x, 12)) for x in (12, 14, 16)])
    expect(page.locator("#saved")).to_contain_text("not saved")
    settle(page)
    before = inch()
    touch([pixel(page, (x, 8)) for x in (10, 9, 8)], [pixel(page, (x, 8)) for x in (14, 15, 16)])
    assert inch() > 1.5 * before
    assert [each["at"] for each in features(page, field)] == [[16, 12], [6, 4], [18, 20]]
    assert page.evaluate("document.documentElement.scrollWidth") <= 820
    press(page, "Fit the table")
    assert inch() == pytest.approx(before)


def test_a_picture_is_aligned_and_kept_and_one_over_the_limit_is_refused(page, field):
    chooser = page.get_by_label("A picture of a map")
    chooser.set_input_files({"name": "big.png", "mimeType": "image/png", "buffer": PNG + bytes(21 << 20)})
    expect(page.locator("#notice")).to_contain_text("over the limit of 20 MB")
    chooser.set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": PNG})
    expect(page.locator(".board")).to_have_attribute("data-tool", "align")
    with page.expect_response("**/picture/placing*"):
        drag(page, (12, 12), (13, 15))
    page.reload()
    expect(page.locator(".picture image")).to_have_attribute("transform", "translate(13,9) rotate(0)")
    assert field.read_text() == FIELD


@pytest.mark.parametrize("generator", ["town", "africa", "fuego-cruzado"])
def test_a_table_is_generated_and_then_edited(page, field, generator):
    choose(page, "Or roll fresh terrain for each game", generator)
    rolled = page.locator(".rolled").count()
    press(page, "Keep this table")
    table = saved(page, field)["table"]
    assert "generator" not in table and len(table["feature"]) == 3 + rolled > 3
    expect(page.locator(".rolled, .problems .error")).to_have_count(0)
    choose(page, "Select by name", "feature:4")
    press(page, "Delete")
    assert features(page, field)[3] == table["feature"][4]


def test_sight_is_stopped_by_a_building(page):
    press(page, "Sight")
    click(page, (12, 8))
    lit = page.locator(".sight mask path").get_attribute("d").split("M")[1:]
    seen = [(float(x), 24 - float(y)) for x, y in (point.removesuffix("h0").split(",") for point in lit)]
    assert not [point for point in seen if abs(point[0] - 12) < 1 and point[1] > 15]
    assert [point for point in seen if point[0] < 3 and point[1] > 12]


def test_a_list_is_read_as_it_is_typed_and_its_problems_are_marked(page, field):
    tab(page, "Forces")
    red, blue = (page.get_by_role("region", name=side, exact=True) for side in ["red", "blue"])
    page.get_by_label("Force list of red").fill("1 x CC (+1)\n2 x Rifle Platoons\n  1 x PC (+1)\n  3 x Wombats")
    expect(red.locator("mark.error")).to_have_text("Wombats")
    expect(blue.locator(".force")).to_contain_text("4 stands")
    expect(page.get_by_label("Verdict", exact=True)).to_contain_text("No verdict")
    for _ in "Wombats":
        page.keyboard.press("Backspace")
    page.keyboard.type("Rifle Squads")
    expect(red.locator(".force")).to_contain_text("9 stands, 6 of them fighting")
    assert saved(page, field)["side"]["red"]["force"].endswith("(+1)\n  3 x Rifle Squads")


def test_the_forms_and_the_text_are_always_in_step(page, field):
    tab(page, "Terms")
    choose(page, "First initiative", "red")
    fill(page, "Minutes in the game", "90")
    blue = page.get_by_role("group", name="Set-up of blue")
    blue.get_by_label("Depth in inches").fill("7,5")
    blue.get_by_label("Hidden").check()
    choose(page, "It starts", "enter", page.get_by_role("group", name="Set-up of red"))
    choose(page, "Add an objective", "exit")
    tab(page, "Rules")
    press(page, "Add stone-buildings")
    page.get_by_label("Find a rule").fill("fire.hit_on")
    fill(page, "fire.hit_on", "4")
    tab(page, "Forces")
    page.get_by_label("Name of the side").first.fill("la Legión")
    page.keyboard.press("Tab")
    scenario = saved(page, field)
    assert scenario["first"] == scenario["victory"]["objective"][1]["side"] == "la Legión"
    assert [side["deploy"] for side in scenario["side"].values()] == [
        {"enter": "south"},
        {"edge": "north", "depth": 7.5, "hidden": True},
    ]
    assert (scenario["clock"]["length"], scenario["rules"]["fire"]["hit_on"]) == (90, 4)
    assert len(fuego(field.parent, "show", "field.toml")["rules_changed"]) > 1
    tab(page, "Text")
    text = page.get_by_label("The scenario's text")
    expect(text).to_have_value(field.read_text())
    text.fill(FIELD.replace("length = 60", "length = 150").replace("[6, 4], size", "[66, 4], size"))
    expect(page.locator("mark.error")).to_have_text("[66, 4]")
    expect(page.locator("[data-feature]")).to_have_count(2)
    tab(page, "Terms")
    expect(page.get_by_label("Minutes in the game")).to_have_value("150")


def test_his_text_stays_text(field, serve, browse):
    hostile = "<img src=x onerror=alert(1)>"
    text = FIELD.replace("The field", hostile).replace("farm", hostile).replace("side.red", f'side."{hostile}"')
    field.write_text(f'{text}\n[text]\nhistory = "{hostile}"\n')
    page = browse(serve("open"))
    page.get_by_text(hostile).click()
    for name in ["Terms", "Forces", "Questions", "Terrain"]:
        tab(page, name)
    expect(page.get_by_label("Verdict", exact=True)).to_contain_text(hostile)
    press(page, "Sheet")
    expect(page.frame_locator("iframe").locator("h1")).to_have_text(hostile)
    assert all(frame.locator("img[src=x]").count() == 0 for frame in page.frames)
