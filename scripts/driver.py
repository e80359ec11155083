"""Starts the workbench and drives its page, for the browser tests and the benchmark."""

import http.client
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import Browser, Page, Playwright

Point = tuple[float, float]


def launch(playwright: Playwright) -> Browser:
    """CHROMIUM names the browser, if it is not on the path."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        raise SystemExit("Chromium is needed")
    return playwright.chromium.launch(executable_path=path)


class Server:
    def __init__(self, program: str, folder: Path, *words: str) -> None:
        command = [program, *words, "--no-browser"]
        self.process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.host, self.port, self.token = parts.netloc, parts.port, parse_qs(parts.query)["token"][0]

    def send(self, path: str, body: Any = None, method: str = "", **headers: str) -> http.client.HTTPResponse:
        """A request as it is given, with no token. A body that is not bytes is sent as JSON."""
        connection = http.client.HTTPConnection(self.host)
        sent = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **headers}
        connection.request(method or ("GET" if body is None else "POST"), path, sent, headers)
        return connection.getresponse()

    def call(self, route: str, body: Any = None) -> http.client.HTTPResponse:
        return self.send(f"/api/{route}", body, Authorization=f"Bearer {self.token}")

    def json(self, route: str, body: Any = None) -> Any:
        response = self.call(route, body)
        text = response.read()
        assert response.status == 200, text
        return json.loads(text)

    def stop(self) -> None:
        """It gets no warning, as if the power had failed."""
        self.process.kill()
        self.process.communicate()


def settle(page: Page) -> None:
    """Waits until the page shows the text or the game as it now is."""
    page.wait_for_selector("#screen:not([inert]) > .editor[data-busy=false]")


def pixel(page: Page, point: Point) -> Point:
    """Where a point of the table is on the screen."""
    x, y = page.locator(".viewport > svg").evaluate(
        """(map, [x, y]) => {
            const depth = map.querySelector(".pieces").getAttribute("height");
            const at = new DOMPoint(x, depth - y).matrixTransform(map.getScreenCTM());
            return [at.x, at.y];
        }""",
        point,
    )
    return x, y


def click(page: Page, *points: Point) -> None:
    for point in points:
        page.mouse.click(*pixel(page, point))
        settle(page)


def drag(page: Page, start: Point, end: Point) -> None:
    page.mouse.move(*pixel(page, start))
    page.mouse.down()
    page.mouse.move(*pixel(page, end), steps=3)
    page.mouse.up()
    settle(page)
