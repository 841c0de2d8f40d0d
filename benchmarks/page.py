"""The exported page in Chromium, beside CPython. See docs/performance.md.

python benchmarks/page.py [ROUNDS]    it needs Linux, Chromium and `pip install '.[browser]'`
"""

import compileall
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

import ecs_games

_ROUNDS, _FRAMES = 5, 240
_PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2, "has_touch": True}
# Both Pythons run this. Its Host has no canvas, so that only Python is timed. It checks the game, as a window
# does. A real page does not, since `export` has.
_FIRST_FRAME = """
import time
from functools import partial
from types import SimpleNamespace
from ecs_games.frontends.web.canvas_easel import CanvasEasel
from ecs_games.frontends.web.host import Host
from ecs_games.frontends.web.start import begin

class NoScript:
    def __getattr__(self, name):
        return lambda *_: SimpleNamespace(width=16, height=16)

games = [{"game": "pacman", "level": None, "index": None}]
unseen = Host(CanvasEasel(NoScript(), {}), NoScript(), partial(begin, games))
unseen.frame(0, '[["size", 390, 790, 2], ["touch", true]]')
"""
_FRAME_SECONDS = f"""
unseen.console.tap("enter")

def frames(count):
    for at in range(count):
        began, way = time.perf_counter(), ("left", "up", "right", "down")[at // 30 % 4]
        unseen.console.tap(way) if at % 30 == 0 else None
        unseen.frame(1 / 60, "[]")
        yield time.perf_counter() - began

seconds = sorted(list(frames(2 * {_FRAMES}))[{_FRAMES}:])[{_FRAMES} // 2]
"""
_HOLD_AFTER_FIRST_FRAME = """
const request = window.requestAnimationFrame;
window.requestAnimationFrame = (next) => {
    window.requestAnimationFrame = request;
    window.goOn = () => request(next);
    console.log("drawn");
};"""
_FRAME_RATE = """async (count) => {
    const began = await new Promise(requestAnimationFrame);
    let now;
    for (let at = 0; at < count; at++) now = await new Promise(requestAnimationFrame);
    return 1000 * count / (now - began);
}"""


def cpython(program: str) -> tuple[float, str]:
    """Seconds of CPU, and what it printed."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout


def start(browser: Browser, file: Path) -> tuple[Page, float]:
    """With the seconds of CPU that all the threads of the page's own process took to a first frame."""
    page = browser.new_context(**_PHONE).new_page()
    page.add_init_script(_HOLD_AFTER_FIRST_FRAME)
    with page.expect_console_message(lambda message: message.text == "drawn"):
        page.goto(file.as_uri(), wait_until="commit")
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    page.evaluate("goOn()")
    return page, max(each["cpuTime"] for each in processes if each["type"] == "renderer")


def frame_rate(page: Page, slowed: int) -> float:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    page.keyboard.press("r")
    page.keyboard.press("ArrowRight")
    page.evaluate(_FRAME_RATE, 30)
    return page.evaluate(_FRAME_RATE, _FRAMES)


def one_round(browser: Browser, file: Path) -> tuple[float, ...]:
    page, starting = start(browser, file)
    page.keyboard.press("Enter")
    rates = frame_rate(page, 1), frame_rate(page, 4)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 1})
    frame = page.evaluate(
        "(code) => ecsGames.pyodide.runPython(code)", f"{_FIRST_FRAME}{_FRAME_SECONDS}seconds"
    )
    page.context.close()
    native = float(cpython(f"{_FIRST_FRAME}{_FRAME_SECONDS}print(seconds)")[1])
    return (
        starting * 1000,
        cpython(f"{_FIRST_FRAME}import os; os._exit(0)")[0] * 1000,
        frame * 1000,
        native * 1000,
        *rates,
    )


def main(rounds: int = _ROUNDS) -> None:
    compileall.compile_dir(ecs_games.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["ECS_GAMES_HOME"], file = folder, Path(folder, "pacman.html")
        subprocess.run([sys.executable, "-m", "ecs_games", "export", "pacman", "-o", file], check=True)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        columns = list(zip(*(one_round(browser, file) for _ in range(rounds)), strict=True))
        print(f"| Page's size | {file.stat().st_size / 1e6:.2f} MB | | |")
    for name, ours, theirs in (("Page's start, CPU", *columns[:2]), ("Page's frame, Python", *columns[2:4])):
        ratio = statistics.median(mine / other for mine, other in zip(ours, theirs, strict=True))
        ours, theirs = statistics.median(ours), statistics.median(theirs)
        print(f"| {name} | {ours:,.2f} ms | CPython: {theirs:,.2f} ms | {ratio:.2f}x the cost |")
    for name, rates in (("Page's frame rate", columns[4]), ("The same, CPU slowed four times", columns[5])):
        print(f"| {name} | {statistics.median(rates):.0f} a second | | |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
