"""What a page keeps in the browser's storage. The pages are served from one loopback origin."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

RELEASE = Path(__file__).parents[2] / "formats/0.2.0"
DESKTOP = (1280, 800)
MARKS = "console.progress(play.game).marks(play.levels)"
SCORES = "[rows[0]['value'] for rows in console.scores.file.data.get('tables', {}).values()]"
FILL = """() => {
    for (let size = 1 << 22, count = 0; size; ) {
        try { localStorage.setItem(`${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


@pytest.fixture
def site():
    Path("site").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=Path("site").absolute())
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def publish(cli, site, pyodide):
    def publish(folder, page):
        shutil.copytree(RELEASE / "mygame", f"{folder}/mygame")
        Path("site", page).parent.mkdir(exist_ok=True)
        assert cli("export", f"{folder}/mygame", "-o", f"site/{page}").exit_code == 0
        return f"{site}/{page}"

    return publish


def visit(tab, address):
    """What the title screen offers first, and the levels' marks. Then it goes into the game."""
    tab.page.goto(address)
    tab.wait_for_start()
    offer = tab.python("console.screen().panel.items[0].label")
    tab.pass_title()
    return offer, tab.python(MARKS)


def walk(tab, steps):
    for _ in range(steps):
        tab.page.keyboard.press("ArrowRight")
        tab.frames()


def take_next(tab):
    tab.until("type(page).__name__ == 'ResultPage'")
    tab.wait_for_menu()
    tab.page.mouse.click(*tab.item("Next"))
    tab.until("play.number == 2")


def test_two_games_of_one_name_keep_their_data_apart_and_a_new_export_keeps_it(open_page, publish, site):
    ann, bob = publish("ann", "ann/index.html"), publish("bob", "bob/index.html")
    tab = open_page(address=ann, size=DESKTOP)
    walk(tab, 2)
    take_next(tab)
    walk(tab, 1)
    assert visit(tab, bob) == ("Play", ["", ""])
    publish("another-computer", "ann/index.html")
    assert visit(tab, f"{site}/ann/?from=a-link") == ("Continue", ["solved", ""])
    assert (tab.showing, tab.python("[play.number, play.score]")) == ("GamePage", [2, 20])
    tab.context.close()


def test_what_version_0_2_stored_goes_to_one_page(open_page, publish, site):
    ann, bob = publish("ann", "ann.html"), publish("bob", "bob.html")
    tab = open_page(address=site, size=DESKTOP, starts=False)
    for name in ("scores.json", "progress/own%2Fmygame.json"):
        item = [f"ecs-games:/saved/player/{name}", (RELEASE / "home" / name).read_text()]
        tab.page.evaluate("([key, text]) => localStorage.setItem(key, text)", item)
    assert visit(tab, ann) == ("Continue", ["solved", "solved"])
    assert tab.python("page.session.run.ranking.high_score") == 20
    assert visit(tab, bob) == ("Play", ["", ""])
    tab.context.close()


def test_full_storage_is_said_at_once_and_tried_again(open_page, publish):
    address = publish("ann", "ann.html")
    tab = open_page(address=address, size=DESKTOP)
    tab.page.evaluate(FILL)
    walk(tab, 1)
    assert "storage is full" in tab.python("console.screen().hint")
    walk(tab, 1)
    take_next(tab)
    walk(tab, 4)
    tab.until("type(page).__name__ == 'ResultPage'")
    assert "It could not be saved" in tab.python("[line.text for line in console.screen().panel.lines]")
    tab.page.evaluate("localStorage.removeItem('0')")
    tab.until("console.scores.file.is_saved")
    assert (visit(tab, address), tab.python(SCORES)) == (("Play", ["solved", "solved"]), [20])
    tab.context.close()
