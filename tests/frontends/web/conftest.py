import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PHONE, SIDEWAYS, DESKTOP = (390, 844), (844, 390), (1280, 800)
_NAMES = """
from ecs_games.frontends.web.start import begin
import json
console = host.console
page = console.pages[-1]
play = next((each.play for each in console.pages[::-1] if hasattr(each, "play")), None)
"""


class Tab:
    """A page in Chromium. What goes in is real touches and keys, and Python is only asked what came of them."""

    def __init__(self, browser, address, size=PHONE, before="", context=None, starts=True):
        phone = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2} if size != DESKTOP else {}
        self.context = context or browser.new_context(viewport={"width": size[0], "height": size[1]}, **phone)
        self.page = self.frame = self.context.new_page()
        self.page.set_default_timeout(120_000)
        self.errors, self.requests, self._fingers = [], [], {}
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda note: note.type == "error" and self.errors.append(note.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.add_init_script(before)
        self._device = self.context.new_cdp_session(self.page)
        self.page.goto(address.resolve().as_uri() if isinstance(address, Path) else address)
        if starts:
            self.wait_for_start()
            self.pass_title()

    def pass_title(self):
        """Take Play or Continue, if the page has come to a title screen."""
        if self.showing == "TitlePage":
            self.python("None", "page.choices()[0].choose()")
            self.frames(3)

    def wait_for_start(self):
        self.frame = self.page.frames[-1]
        self.frame.wait_for_selector("#loading.done, #loading.failed", state="attached")
        assert self.frame.text_content("#trouble").startswith("This game needs JavaScript"), self.errors
        self.frames(3)

    def frames(self, count=2):
        wait = "async (count) => { while (count--) await new Promise(requestAnimationFrame); }"
        self.frame.evaluate(wait, count)

    def python(self, expression, first=""):
        run = """(code) => {
            const { pyodide, host } = ecsGames;
            return pyodide.runPython(code, { globals: pyodide.toPy({ host }) });
        }"""
        return json.loads(self.frame.evaluate(run, f"{_NAMES}{first}\njson.dumps({expression}, default=str)"))

    def until(self, expression, first=""):
        for _ in range(300):
            if self.python(f"bool({expression})", first):
                return
            self.frames()
        pytest.fail(f"it never came true that {expression}")

    def wait_for_menu(self):
        """One that has just appeared ignores presses."""
        self.until("console._guard_left <= 0")

    def switch_to(self, game):
        """To a new game, much sooner than by loading another page."""
        entry = {"game": game, "level": None, "index": None}
        self.python("None", f"console.quit(ask=False); begin([{entry}], console)")
        if self.showing == "TitlePage":
            self.python("None", "page._slot.file.change(lambda data: data.pop('place', None)); page._play(1)")
        self.frames(4)
        # The last game may have ended at a menu that had only just appeared.
        self.wait_for_menu()

    @property
    def showing(self):
        return self.python("type(page).__name__")

    def touch(self, number, at):
        """Put a finger down or move it. With None, lift it."""
        kind = "touchEnd" if at is None else "touchMove" if number in self._fingers else "touchStart"
        if at is None:
            points = {number: self._fingers.pop(number)}
        else:
            self._fingers[number] = at
            points = self._fingers
        touches = [{"id": each, "x": x, "y": y} for each, (x, y) in points.items()]
        self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def stroke(self, *points):
        for at in (*points, None):
            self.touch(0, at)
        self.frames()

    def button(self, label):
        box = self.frame.get_by_role("button", name=label, exact=True).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def cell(self, x, y):
        return self._on_canvas(f"host._frame.board.pixel({x + 0.5}, {y + 0.5})")

    def item(self, label):
        """The middle of an entry of the menu that is showing."""
        at = self.python("[each.label for each in console.screen().panel.items]").index(label)
        x, y, width, height = next(rect for rect, number in self.python("host._frame.items") if number == at)
        return self._on_canvas((x + width / 2, y + height / 2))

    def _on_canvas(self, pixel):
        (x, y), ratio = self.python(f"{pixel}, host._ratio".join("()"))
        box = self.frame.locator("#screen").bounding_box()
        return box["x"] + x / ratio, box["y"] + y / ratio


def export(output, *arguments):
    command = [sys.executable, "-m", "ecs_games", "export", *map(str, arguments), "-o", str(output)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return Path(output)


@pytest.fixture(scope="session")
def pyodide(lacking):
    """By npm or from the cache. No test asks the CDN."""
    from ecs_games.frontends.web.export import runtime

    if not (runtime.cached() or shutil.which("npm")):
        lacking("npm, or Pyodide from an earlier export")
    return runtime.cached() or runtime.fetched(lambda _: None)


@pytest.fixture(scope="module")
def browser(lacking, request):
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        found = None
    if not found:
        lacking("Chromium, and the `browser` extra")
    request.getfixturevalue("pyodide")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def open_page(browser, tmp_path_factory):
    """Opens a file or an address, or else what `export` makes of these arguments."""

    def open_page(*arguments, address=None, **options):
        address = address or export(tmp_path_factory.mktemp("page") / "game.html", *arguments)
        return Tab(browser, address, **options)

    return open_page
