"""The workbench in a browser: the verdict, the questions, and what can be printed and downloaded."""

from xml.etree import ElementTree

import pyarrow.parquet
from conftest import FIELD, ROOT, fuego, press, save, tab
from playwright.sync_api import expect

from driver import drag, settle


def final(page):
    verdict = page.locator(".verdict[data-state=final]")
    expect(verdict).to_be_visible()
    return verdict


def ask(page, title):
    tab(page, "Questions")
    page.get_by_label("Rough answers").check()
    press(page, f"Ask: {title}")
    return page.get_by_role("region", name=title, exact=True)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def test_the_verdict_narrows_and_is_that_of_fuego_run_on_the_saved_file(page, field):
    old = final(page).get_attribute("data-checksum")
    page.locator(".verdict").evaluate(
        """(verdict) => {
            window.shown = [];
            const note = () =>
                shown.push([verdict.dataset.state, verdict.innerText.match(/after ([\\d,]+) games/)?.[1]]);
            new MutationObserver(note).observe(verdict, { attributes: true });
        }"""
    )
    drag(page, (12, 12), (12, 8))
    new = final(page).get_attribute("data-checksum")
    shown = page.evaluate("shown")
    games = [int(count.replace(",", "")) for _, count in shown if count]
    assert shown[0] == ["waiting", None] and games[0] <= 64 < games[-1] and games == sorted(games)
    save(page)
    assert old != new == fuego(field.parent, "run", "field.toml")["checksum"]


def test_an_edit_cancels_the_run(serve, browse):
    page = browse(serve("open", "mirror"))
    expect(page.locator(".verdict")).to_have_attribute("data-state", "interim")
    with page.expect_event("requestfailed", lambda request: "/api/ask" in request.url):
        page.get_by_label("Inches west to east").fill("50")
        page.keyboard.press("Tab")


def test_overlays_are_put_on_the_map_and_taken_off_by_an_edit(page):
    for name, mark in [("Routes", "path"), ("Fire lanes", "path"), ("Losses", "circle")]:
        press(page, name)
        expect(page.locator(f".tracks {mark}").first).to_be_attached()
        press(page, name)
        expect(page.locator(".tracks *")).to_have_count(0)
    press(page, "Routes")
    page.route("**/api/ask*", lambda route: None)
    drag(page, (12, 12), (12, 8))
    expect(page.locator(".tracks *")).to_have_count(0)


def test_a_cause_is_found_and_a_fix_is_applied_with_one_click_and_undone(field, serve, browse):
    uneven = FIELD.replace("[side.red]", '[side.red]\nmorale = "veteran"').replace(
        "[side.blue]", '[side.blue]\nmorale = "green"'
    )
    field.write_text(uneven)
    page = browse(serve("open", "field.toml"))
    expect(final(page)).to_have_attribute("data-verdict", "unbalanced")
    expect(ask(page, "Why").locator(".suggestions li").first).to_contain_text("morale")
    page.get_by_label("The map", exact=True).check()
    fixes = ask(page, "Make it fair")
    fixes.get_by_role("button", name="Apply").first.click()
    expect(fixes).to_contain_text("for an earlier version")
    expect(final(page)).not_to_have_attribute("data-verdict", "unbalanced")
    save(page)
    assert uneven != field.read_text() and "# The woods are my own." in field.read_text()
    press(page, "Undo")
    expect(fixes.get_by_role("button", name="Apply").first).to_be_enabled()
    save(page)
    assert field.read_text() == uneven


def test_the_other_questions_are_answered_and_their_results_downloaded(page):
    expect(ask(page, "How sure")).to_contain_text("could be from")
    expect(ask(page, "Worth").locator(".answer")).to_contain_text("red")
    page.get_by_label("KEY=VALUE").fill("side.red.morel=veteran")
    expect(ask(page, "Compare").get_by_role("alert")).to_contain_text("did you mean `morale`")
    page.get_by_label("KEY=VALUE").fill("side.red.morale=veteran")
    compared = ask(page, "Compare")
    compared.get_by_role("button", name="Tables").click()
    table = pyarrow.parquet.read_table(downloaded(page, page.get_by_label("Download differences.parquet")))
    assert set(table["variant"].to_pylist()) == {"side.red.morale=veteran"}
    assert downloaded(page, page.get_by_label("Download win_rates.csv")).read_text().startswith("scenario,")
    press(page, "Close")
    compared.get_by_role("button", name="Report").click()
    expect(page.frame_locator("iframe").locator(".commentary li").first).to_be_attached()
    assert "fuego compare field.toml --with" in downloaded(page, page.get_by_label("Download report.html")).read_text()


def test_a_question_shows_its_progress_and_can_be_cancelled(serve, browse):
    page = browse(serve("open", "village"))
    audit = ask(page, "How sure")
    expect(audit.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    press(page, "Cancel: How sure")
    expect(audit).to_contain_text("It was cancelled.")


def test_a_game_of_the_verdict_is_watched(page, field):
    tab(page, "Questions")
    page.get_by_label("Number of the game").fill("3")
    press(page, "Watch a game")
    page.get_by_label("Place in the game").press("End")
    events = fuego(field.parent, "replay", "field.toml", "--game", "3")["events"]
    expect(page.locator(".commentary .now")).to_contain_text(f"{events[-1]['actions']} actions")
    assert not list(field.parent.glob("*.json"))
    page.get_by_text("Back to the scenario").click()
    expect(page.locator(".verdict")).to_be_visible()


def test_the_sheet_keeps_secrets_off_its_first_page_and_the_map_is_exported(tmp_path, serve, browse):
    text = (
        (ROOT / "examples/town.toml").read_text().replace("[side.garrison]", '[side.garrison]\nbriefing = "Hold on."')
    )
    (tmp_path / "town.toml").write_text(text + '\n[text]\npreparation = "Find a convent."\n[rules]\nfire.hit_on = 4\n')
    page = browse(serve("open", "town.toml"))
    settle(page)
    press(page, "Sheet")
    sheet = page.frame_locator("iframe")
    expect(sheet.locator("h2")).to_have_text(
        ["Preparation", "Victory conditions", "Special rules", "For column", "For garrison"]
    )
    expect(sheet.locator(".sheet")).to_contain_text("fire.hit_on = 4")
    expect(sheet.locator(".briefing").last).to_contain_text("Hold on.")
    assert ["belt" in each for each in sheet.locator(".map").all_text_contents()] == [False, True]
    page.locator("iframe").evaluate("(frame) => { frame.contentWindow.print = () => { window.printed = true; }; }")
    press(page, "Print")
    assert page.evaluate("printed")
    fuego(tmp_path, "sheet", "town.toml", "--html", "sheet.html")
    assert downloaded(page, page.get_by_text("Download")).read_bytes() == (tmp_path / "sheet.html").read_bytes()
    press(page, "Close")
    files = {}
    for kind in ["SVG", "PNG"]:
        press(page, "Export map")
        files[kind] = downloaded(page, page.get_by_role("button", name=kind)).read_bytes()
    assert "convent" in "".join(ElementTree.fromstring(files["SVG"]).itertext())
    assert files["PNG"].startswith(b"\x89PNG") and len(files["PNG"]) > 50_000
