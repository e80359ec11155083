"""The guards of the workbench's server. Every request here goes to a server that the test has started."""

import http.server
import json
import re
import subprocess
import threading
from pathlib import Path

import pytest
from conftest import FIELD, FUEGO, ROOT
from test_editor import PNG

from driver import settle

SOURCES = "".join(path.read_text() for path in (ROOT / "crates/fuego-workbench/src").glob("*.rs"))
# They are read from the source, so that a new route is tried too.
ROUTES = sorted(set(re.findall(r'\.route\(\s*"(/[^"]+)"', SOURCES)))
PATHS = ["/", "/nowhere", "/page/wrong/main.js", *(f"/api{re.sub('{.*?}', '1', route)}" for route in ROUTES)]


def test_every_route_needs_the_token_its_own_host_and_its_own_origin(serve):
    server = serve("open")
    assert len(ROUTES) > 25 and server.token != serve("open").token
    good = f"Bearer {server.token}"
    refused = [
        {},
        {"Authorization": good[:-1]},
        {"Cookie": f"token={server.token}"},
        {"Authorization": good, "Host": f"example.test:{server.port}"},
        {"Authorization": good, "Host": f"{server.host}.example.test"},
        {"Authorization": good, "Origin": "http://127.0.0.1:1"},
        {"Authorization": good, "Origin": "null"},
    ]
    for path in PATHS:
        for headers in refused:
            for method in ["GET", "POST", "OPTIONS"]:
                response = server.send(path, method=method, **headers)
                assert response.status == 403, (path, headers)
                assert server.token.encode() not in response.read()
        response = server.send(path, Authorization=good, Origin=f"http://{server.host}")
        assert response.status != 403 and "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert not [name for name in response.headers if name.lower().startswith("access-control")]
    assert "scenarios" in json.load(server.send(f"/api/scenarios?token={server.token}"))


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="it reads Linux's list of sockets")
def test_it_listens_on_loopback_only(serve):
    port = f":{serve('open').port:04X}"
    rows = [line.split() for path in Path("/proc/net").glob("tcp*") for line in path.read_text().splitlines()]
    assert [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"] == [f"0100007F{port}"]


def test_no_path_link_or_rule_file_leads_out_of_the_folder(tmp_path, serve):
    inside, outside = tmp_path / "inside", tmp_path / "outside.toml"
    inside.mkdir()
    outside.write_text("[fire]\nsecret = 1\n")
    (inside / "link.toml").symlink_to(outside)
    (inside / "house.toml").write_text("[fire]\nhit_on = 4\n")
    (inside / "notes.txt").write_text("secret")
    server = serve("open", folder=inside)
    for name in ["../outside.toml", str(outside), "link.toml", "..%5Coutside.toml", "notes.txt"]:
        response = server.call(f"open?name={name}")
        assert response.status in (404, 422) and b"secret" not in response.read()
        assert server.call("save", {"name": name.replace("%5C", "\\"), "text": "x"}).status == 422
    for route, more in [("draft", {"draft": {"text": "x"}}), ("picture/placing", {})]:
        assert server.call(route, {"name": "../x", **more}).status == 422
    assert server.call("game/view", {"game": "../x.game.json"}).status == 422
    for rules in ["../outside.toml", str(outside), "link.toml", "house.toml"]:
        reading = server.json("read", {"name": "a.toml", "text": FIELD.replace("crossfire", rules)})
        assert reading["loads"] == (rules == "house.toml") and "secret" not in json.dumps(reading["problems"])
        compared = server.call(
            "ask", {"name": "a.toml", "text": FIELD, "question": "compare", "with": [rules], "precision": 0.2}
        )
        assert (b'"done"' in compared.read()) == (rules == "house.toml")
    assert outside.read_text() == "[fire]\nsecret = 1\n" and sorted(tmp_path.iterdir()) == [inside, outside]


def test_a_picture_is_only_ever_an_image_within_the_limit(serve):
    server, route = serve("open"), "picture?name=village"
    for page in [b"<script>alert(1)</script>", b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>']:
        assert server.call(route, page).status == 415
    response = server.call(route, PNG + bytes(20 << 20))
    assert response.status == 413 and b"limit of 20 MB" in response.read()
    server.json(route, PNG + b"<script>alert(1)</script>")
    headers = server.call(route).headers
    assert (headers["Content-Type"], headers["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert "sandbox" in headers["Content-Security-Policy"]


def test_another_page_can_do_nothing_even_with_the_token(browser, tmp_path, serve):
    class Elsewhere(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    server, other = serve("open"), http.server.ThreadingHTTPServer(("127.0.0.1", 0), Elsewhere)
    threading.Thread(target=other.serve_forever, daemon=True).start()
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{other.server_port}/")
    outcomes = page.evaluate(
        """async ([host, token]) => {
            const body = JSON.stringify({ name: "x.toml", text: "" }), headers = { "Content-Type": "application/json" };
            const tries = [["scenarios", {}], ["scenarios", { mode: "no-cors" }],
                ["save", { method: "POST", body, headers }],
                ["save", { method: "POST", body, mode: "no-cors" }]];
            return Promise.all(tries.map(([route, how]) => fetch(`http://${host}/api/${route}?token=${token}`, how)
                .then(() => "read", () => "refused")));
        }""",
        [server.host, server.token],
    )
    page.set_content(f'<iframe src="{server.address}"></iframe>')
    assert outcomes == ["refused"] * 4 and not list(tmp_path.iterdir())
    assert page.frames[1].locator("#screen").count() == 0
    page.close()
    other.shutdown()


def test_the_policy_stops_a_script_that_got_into_the_page(browser, field, serve):
    page = browser.new_page()
    page.goto(serve("open", "field.toml").address)
    settle(page)
    broken = page.evaluate(
        """() => new Promise((resolve) => {
            document.addEventListener("securitypolicyviolation",
                (event) => resolve([event.effectiveDirective, window.ran]));
            document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
        })"""
    )
    assert broken == ["script-src-elem", None]
    page.close()


def test_what_cannot_be_opened_gets_a_plain_error(tmp_path, serve):
    (tmp_path / "notes.txt").write_text("")
    cases = [
        (["open", "vilage"], "did you mean `village`"),
        (["open", "notes.txt"], "ends in .toml"),
        (["open", "--port", str(serve("open").port)], "cannot listen on port"),
        (["play", "village"], "--side militia"),
        (["play", "village", "--side", "militai"], "did you mean `militia`"),
        (["play", "village", "--side", "militia", "--players", "exprt"], "did you mean `expert`"),
        (["play", "duel", "--side", "gun"], "has no table"),
    ]
    for words, said in cases:
        done = subprocess.run([FUEGO, *words, "--no-browser"], cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stdout) == (2, "") and said in done.stderr, done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
