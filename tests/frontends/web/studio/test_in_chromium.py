"""The studio in Chromium, with real keys. A page is slow to start, so these tests share as few as they can."""

import io
import re
import wave
import zipfile
from pathlib import Path

import pytest
from PIL import Image

DESKTOP, TABLET = (1280, 800), (820, 1180)
FILL_STORAGE = """() => {
    for (let size = 1 << 22, count = 0; size; ) {
        try { localStorage.setItem(`filler ${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


@pytest.fixture(scope="module")
def studio(open_page):
    studio = open_page("sokoban", "--studio", size=DESKTOP)
    studio.page.set_default_timeout(60_000)
    return studio


@pytest.fixture
def page(studio):
    studio.page.bring_to_front()
    yield studio.page
    studio.page.keyboard.press("Escape")
    assert studio.errors == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def start(page, title, name):
    press(page, "New")
    press(page, title)
    page.keyboard.type(name)
    page.keyboard.press("Enter")
    assert page.inner_text("#project") == name


def text(page):
    return "\n".join(page.locator(".cm-line").all_text_contents())


def write(page, words):
    page.click(".cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(words)


def add_file(page, name, words):
    if not page.is_visible("#add-file"):
        press(page, "Files")
    press(page, "New file")
    page.fill("dialog input", name)
    page.keyboard.press("Enter")
    write(page, words)


def choose(page, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def download(page, label):
    press(page, "Share")
    with page.expect_download() as started:
        press(page, label)
    started.value.save_as(path := Path(started.value.suggested_filename))
    press(page, "Close")
    return path


def verdict(page):
    page.keyboard.press("Control+Shift+Enter")
    return page.inner_text("#verdict")


def test_it_is_small_enough_and_asks_the_network_for_nothing(studio, page):
    assert Path(page.url.removeprefix("file://")).stat().st_size <= 13_500_000
    assert [each for each in studio.requests if not each.startswith(("blob:", "data:", "file:"))] == []


def test_a_game_is_composed_by_keyboard_alone(studio, page):
    page.focus("#projects")
    for key in ("ArrowDown", "ArrowDown", "Tab", "Enter", "Enter", "Enter", "Control+Enter", "Control+Enter"):
        page.keyboard.press(key)
    assert page.inner_text("#project") == "my-game"
    page.keyboard.press("Control+End")
    page.keyboard.type('imp = { look = "<b>gost", coll')
    page.wait_for_selector(".cm-completionInfo:has-text('The cells that an entity covers')")
    page.wait_for_timeout(100)
    page.keyboard.press("Tab")
    page.keyboard.type(" = true }")
    assert text(page).endswith("collider = true }")
    problem = page.locator("#problems button", has_text="<b>gost")
    assert "game.toml, line 15" in problem.inner_text()
    assert page.locator(".cm-lintRange-error").count() == 1
    page.press("#find", "Enter")
    page.keyboard.type("slate\n")
    assert page.inner_text(".cm-activeLine").startswith("wall")
    problem.press("Enter")
    assert page.inner_text(".cm-activeLine").startswith("imp")
    assert page.locator("#studio b").count() == 0
    page.keyboard.press("Control+Enter")
    page.keyboard.press("ArrowRight")
    studio.until("play.world.cell_of(play.world.every('hero')[0])[0] > 7")


def test_the_manual_is_searched_and_its_links_are_followed(page):
    press(page, "Manual")
    page.keyboard.type("teaching nothing installed")
    page.locator("#article button").first.click()
    page.get_by_role("link", name="4. Watch the systems").click()
    page.get_by_role("link", name="the system itself").click()
    assert "def ghost_targeting" in page.inner_text("#article")
    press(page, "Manual")


def test_a_picture_and_a_sound_are_added(studio, page):
    start(page, "A blank game", "art")
    Image.new("RGB", (8, 8), "#ff00ff").save(png := io.BytesIO(), "PNG")
    with wave.open(wav := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(800))
    choose(page, "hero.png", png.getvalue())
    page.wait_for_selector("#media img")
    drop = """(bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "beep.wav"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, list(wav.getvalue()))
    page.wait_for_selector("#media button")
    press(page, "game.toml")
    rules = 'rules = [{ who = "hero", moves = true, do = "sound beep.wav" }]'
    write(page, text(page).replace('"face gold"', '"hero.png"').replace("rules = []", rules))
    studio.until("'beep.wav' in console.sounds")
    studio.frames(3)
    x, y = studio.cell(7, 4)
    assert Image.open(io.BytesIO(page.screenshot())).getpixel((int(x), int(y)))[:3] == (255, 0, 255)


def test_python_prints_is_stopped_in_an_endless_loop_and_is_tested(studio, page):
    start(page, "5. Write a system", "ada")
    starter = text(page)
    write(page, starter + "    print('<b>looping')\n    while True:\n        pass\n")
    press(page, "Play")
    page.keyboard.press("ArrowRight")
    page.wait_for_selector("#output :text('EndlessLoopError')")
    assert (page.inner_text("#output").split()[0], page.locator("#studio b").count()) == ("<b>looping", 0)
    page.locator("#output button").first.click()
    assert page.inner_text(".cm-activeLine").strip() in ("while True:", "pass")
    assert verdict(page).endswith("failed")
    assert "EndlessLoopError" in page.inner_text("#tests")
    write(page, (Path(__file__).parents[3] / "lessons/solutions/5-system/hurry.py").read_text("utf-8"))
    assert verdict(page) == "3 passed"
    add_file(page, "test_picture.py", 'def test_it(play):\n    assert play(".", "#@*#").picture == "#*@#"\n')
    assert verdict(page) == "3 passed, 1 failed"
    assert re.search(r"> #@\*# +#\*@#", page.inner_text("#tests"))


def test_two_tabs_full_storage_and_a_reload_lose_nothing(studio, page, open_page):
    start(page, "A blank game", "shared")
    press(page, "levels/1.txt")
    press(page, "Paint")
    other = open_page(address=page.url, size=DESKTOP, context=studio.context)
    other.page.click(".cm-content")
    other.page.keyboard.press("Control+Home")
    for key in ("ArrowDown", "ArrowRight", "Delete", "#"):
        other.page.keyboard.press(key)
    page.bring_to_front()
    studio.until("page.document.char_at((1, 1)) == '#'")
    page.mouse.click(*studio.cell(2, 0), button="right")
    other.page.wait_for_selector(".cm-line:text-is('## ############')")
    both = text(other.page)
    assert both.split("\n")[1].startswith("## ")
    start(other.page, "A blank game", "elsewhere")
    other.page.close()

    page.reload()
    studio.wait_for_start()
    assert (page.inner_text("#project"), text(page)) == ("shared", both)
    page.click(".cm-content")
    page.keyboard.press("Control+z")
    assert text(page) == both.replace("## #", "####", 1)

    page.evaluate(FILL_STORAGE)
    add_file(page, "notes.md", notes := "word " * 10_000)
    assert "storage is full" in page.inner_text("#unsaved")
    with page.expect_download() as started:
        page.click("#rescue")
    assert zipfile.ZipFile(started.value.path()).read("shared/notes.md").decode() == notes
    page.evaluate("localStorage.removeItem('filler 0')")
    page.wait_for_selector("#unsaved", state="hidden")
    assert page.evaluate("localStorage['ecs-games:/saved/studio/shared/notes.md']") == notes
    assert other.errors == []


def test_work_is_handed_in_and_opened_on_a_tablet(page, open_page, cli):
    start(page, "3. Design a puzzle", "grace")
    write(page, room := "######\n#@ $.#\n######\n")
    folder, played = download(page, "Download the folder"), download(page, "Download as a page")
    press(page, "Share")
    press(page, "Copy a link")
    teacher = open_page(address=page.input_value("dialog input"), size=TABLET)
    assert teacher.python("play.level.text") == room
    for number, file in enumerate((folder, played), 2):
        choose(teacher.page, file.name, file.read_bytes())
        teacher.page.wait_for_selector(f"#project:text-is('grace-{number}')")
        assert "test_puzzle.py" in teacher.page.inner_text("#held")
        assert teacher.python("(play, find_spec('test_puzzle'))", "from importlib.util import find_spec") == [
            None,
            None,
        ]
        teacher.page.tap("#allow")
        teacher.until(f"play and play.level.text == {room!r}")
    teacher.page.tap("#test")
    assert teacher.page.inner_text("#verdict") == "2 failed"
    teacher.page.tap("#paint")
    teacher.frames(4)
    teacher.stroke(teacher.cell(2, 1))
    teacher.page.wait_for_selector(".cm-line:text-is('#@#$.#')", state="attached")
    teacher.context.close()

    assert b'data-part="studio' not in played.read_bytes().replace(b'[data-part="', b"")
    alone = open_page(address=played)
    assert (alone.python("play.level.text"), alone.page.locator("#studio").count()) == (room, 0)
    assert (
        alone.python("find_spec('ecs_games.frontends.web.studio')", "from importlib.util import find_spec")
        is None
    )
    alone.context.close()
    zipfile.ZipFile(folder).extractall()
    assert "won" in cli("run", "grace", "--moves", "rr").output
    assert teacher.errors + alone.errors == []
