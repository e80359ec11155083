"""Each way in which a designer could lose work."""

import threading

import pytest
from conftest import FIELD, press, save, tab
from playwright.sync_api import expect

from driver import drag, settle

MOVED = FIELD.replace("at=[12,12]", "at=[15, 12]")
THEIRS = FIELD.replace("The field", "Their field")
FORMS = {
    "plain": str.encode,
    "notepad": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "mixed, with no last line end": lambda text: text.replace("\n", "\r\n", 11).rstrip().encode(),
}


def move_farm(page):
    with page.expect_response("**/api/draft*"):
        drag(page, (12, 12), (15, 12))


def expect_text(page, text):
    tab(page, "Text")
    expect(page.get_by_label("The scenario's text")).to_have_value(text)


@pytest.mark.parametrize("form", FORMS)
def test_saving_changes_no_byte_and_a_move_changes_only_its_own_line(field, serve, browse, form):
    field.write_bytes(FORMS[form](FIELD))
    field.chmod(0o640)
    page = browse(serve("open", "field.toml"))
    settle(page)
    with page.expect_response("**/api/save*"):
        press(page, "Save")
    assert field.read_bytes() == FORMS[form](FIELD)
    move_farm(page)
    save(page)
    assert field.read_bytes() == FORMS[form](MOVED) and field.stat().st_mode & 0o777 == 0o640


def test_a_save_is_never_seen_half_done(field, serve):
    server, texts, seen, done = serve("open"), [FIELD + "#" * 900_000, FIELD], set(), threading.Event()

    def read():
        while not done.is_set():
            seen.add(field.read_text())

    reader, stamp = threading.Thread(target=read), server.json("stamp?name=field.toml")
    reader.start()
    for text in 3 * texts:
        stamp = server.json("save", {"name": "field.toml", "text": text, "stamp": stamp})["stamp"]
    done.set()
    reader.join()
    assert seen == set(texts) and [path.name for path in field.parent.iterdir()] == ["field.toml"]


def test_unsaved_work_survives_a_reload_even_before_the_server_has_it(page, field):
    page.route("**/api/draft*", lambda route: None)
    drag(page, (12, 12), (15, 12))
    page.reload()
    expect(page.locator("#saved")).to_contain_text("not saved")
    expect_text(page, MOVED)
    assert field.read_text() == FIELD


def test_unsaved_work_survives_a_stopped_server_and_the_page_says_that_it_has_gone(field, serve, browse):
    server = serve("open", "field.toml")
    page = browse(server)
    settle(page)
    move_farm(page)
    server.stop()
    expect(page.locator("#offline")).to_contain_text("Fuego has stopped.")
    with page.expect_download() as download:
        press(page, "Download a copy of the text")
    assert download.value.path().read_text() == MOVED
    page = browse(serve("open"))
    page.get_by_role("listitem").filter(has_text="unsaved work").get_by_role("link").click()
    expect_text(page, MOVED)
    with page.expect_response(lambda response: '"draft":null' in (response.request.post_data or "")):
        save(page)
    assert field.read_text() == MOVED and not list(field.parent.glob(".fuego/*"))


@pytest.mark.parametrize(
    ("choice", "kept"), [("Cancel", THEIRS), ("Take that version", THEIRS), ("Replace it with mine", MOVED)]
)
def test_a_file_that_another_program_has_changed_is_not_overwritten_unasked(page, field, choice, kept):
    move_farm(page)
    field.write_text(THEIRS)
    press(page, "Save")
    press(page, choice)
    if choice == "Cancel":
        expect(page.locator(".warning")).to_contain_text("changed by another program")
    else:
        expect(page.locator("#saved")).to_contain_text("· saved")
    assert field.read_text() == kept
    if choice == "Take that version":
        press(page, "Undo")
    expect_text(page, MOVED)


def test_two_tabs_keep_their_own_work_and_a_clean_one_follows_the_file(field, serve, browse):
    server = serve("open", "field.toml")
    first, second, idle = (browse(server) for _ in range(3))
    for page in [first, second, idle]:
        settle(page)
    drag(second, (6, 4), (9, 4))
    move_farm(first)
    save(first)
    expect_text(idle, MOVED)
    second.reload()
    press(second, "Choose which to keep")
    press(second, "Save mine as a new file")
    second.get_by_role("dialog").get_by_role("button", name="Save", exact=True).click()
    expect(second.locator("#saved")).to_have_text("field-2.toml · saved")
    assert field.read_text() == MOVED
    assert field.with_name("field-2.toml").read_text() == FIELD.replace("at = [6, 4]", "at = [9, 4]")


def test_work_on_a_file_that_has_been_deleted_can_be_written_again(field, serve, browse):
    server = serve("open")
    server.json("draft", {"name": "field.toml", "draft": {"text": MOVED, "stamp": "old"}})
    field.unlink()
    page = browse(server)
    page.get_by_role("list", name="Your scenarios").get_by_role("link").click()
    press(page, "Save")
    press(page, "Write it again")
    expect(page.locator("#saved")).to_contain_text("· saved")
    assert field.read_text() == MOVED


def test_a_scenario_with_errors_is_saved_and_opened_again(page, field):
    broken = FIELD.replace("[clock]", "[clock")
    tab(page, "Text")
    page.get_by_label("The scenario's text").fill(broken)
    expect(page.locator(".problems")).to_contain_text("Error, line 23")
    save(page)
    assert field.read_text() == broken
    page.reload()
    expect(page.get_by_label("The scenario's text")).to_have_value(broken)


def test_a_file_that_cannot_be_written_says_so_and_the_work_stays(page, field):
    field.chmod(0o444)
    move_farm(page)
    press(page, "Save")
    expect(page.locator("#notice")).to_contain_text("read-only")
    expect(page.locator("#saved")).to_contain_text("not saved")
    assert field.read_text() == FIELD
