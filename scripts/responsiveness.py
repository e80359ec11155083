"""Measures how quickly the workbench answers, and what `explain` and `audit` cost. See docs/performance.md."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from driver import Server, click, launch, pixel, settle

RELEASE = Path(__file__).resolve().parents[1] / "target" / "release" / "fuego"

# From a key being pressed to a figure for the edited scenario being on the page.
TIME_TO_FIGURE = """(key) => new Promise((resolve) => {
    const verdict = document.querySelector(".verdict"), start = performance.now();
    new MutationObserver((_, observer) => {
        if (verdict.dataset.state !== "interim") return;
        observer.disconnect();
        resolve(performance.now() - start);
    }).observe(verdict, { attributes: true });
    document.querySelector(".viewport").dispatchEvent(new KeyboardEvent("keydown", { key }));
})"""

# The milliseconds of each frame, while the pointer moves once in every one.
FRAMES = """([x, y]) => new Promise((resolve) => {
    const map = document.querySelector(".viewport"), times = [];
    const frame = (now) => {
        times.push(now);
        const [clientX, clientY] = [x + 60 * Math.sin(times.length / 9), y + 60 * Math.cos(times.length / 9)];
        map.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, pointerType: "mouse" }));
        if (times.length <= 120) requestAnimationFrame(frame);
        else resolve(times.slice(1).map((time, index) => time - times[index]));
    };
    requestAnimationFrame(frame);
})"""


def open_page(browser: Browser, server: Server) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 800})
    page.set_default_timeout(120_000)
    page.goto(server.address)
    settle(page)
    return page


def megabytes(page: Page, server: Server) -> tuple[float, float]:
    """The server's resident memory, and the page's heap after a collection."""
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
    return int(resident) / 1e3, tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def edits(browser: Browser, program: str, folder: Path) -> None:
    server = Server(program, folder, "open", "village")
    page, waits, memory = open_page(browser, server), [], {}
    click(page, (18, 25))
    for edit in range(1, 201):
        waits.append(page.evaluate(TIME_TO_FIGURE, "ArrowLeft" if edit % 2 else "ArrowRight"))
        if edit in (20, 200):
            page.wait_for_selector(".verdict[data-state=final]")
            memory[edit] = megabytes(page, server)
    usual, slow = statistics.median(waits) / 500, statistics.quantiles(waits, n=20)[-1] / 500
    print(f"First figure after an edit, over half a second: median {usual:.2f}, 95th percentile {slow:.2f}")
    for name, early, late in zip(["server", "page"], memory[20], memory[200], strict=True):
        print(f"Memory of the {name}, after 200 edits over after 20: {late / early:.2f} ({late:.1f} MB)")
    page.close()
    server.stop()


def dragging(browser: Browser, program: str, folder: Path) -> None:
    kinds, frames = ["building", "woods", "field", "rough"], {}
    for count in (20, 600):
        server = Server(program, folder, "open")
        places = [[3 + 4.75 * (number % 30), 3 + 4.75 * (number // 30)] for number in range(count)]
        features = [{"type": kinds[number % 4], "at": at, "size": [3, 3]} for number, at in enumerate(places)]
        changes = [{"set": [["table", "size"], [144, 96]]}, {"append": [["table", "feature"], features]}]
        text = server.json("edit", {"text": server.json("blank"), "edits": changes})["text"]
        server.json("save", {"name": f"{count}.toml", "text": text})
        server.address += f"#scenario={count}.toml"
        page = open_page(browser, server)
        at = pixel(page, (50.5, 3))
        page.mouse.move(*at)
        page.mouse.down()
        frames[count] = page.evaluate(FRAMES, at)
        start = time.perf_counter()
        page.mouse.up()
        settle(page)
        print(
            f"Redrawn after a drop, with {count} features, over half a second: {2 * (time.perf_counter() - start):.2f}"
        )
        page.close()
        server.stop()
    ratio = statistics.mean(frames[600]) / statistics.mean(frames[20])
    print(f"A frame of a drag with 600 features, over one with 20: {ratio:.2f} ({statistics.mean(frames[600]):.1f} ms)")


def questions(program: str, folder: Path) -> None:
    def seconds(command: str) -> float:
        start = os.times().children_user
        subprocess.run([program, command, "village"], cwd=folder, check=True, capture_output=True)
        return os.times().children_user - start

    run = seconds("run")
    for command in ["explain", "audit"]:
        print(f"`{command} village` over `run village`, in processor time: {seconds(command) / run:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fuego", default=str(RELEASE))
    parser.add_argument("--only", choices=["workbench", "questions"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if options.only != "questions":
            browser = launch(playwright)
            edits(browser, options.fuego, Path(folder))
            dragging(browser, options.fuego, Path(folder))
        if options.only != "workbench":
            questions(options.fuego, Path(folder))


if __name__ == "__main__":
    main()
