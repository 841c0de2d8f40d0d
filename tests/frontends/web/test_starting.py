"""Pages of one's own games, in the places where pages are opened."""

import io
import wave

from PIL import Image

from ecs_games.frontends.shared import synth

GAME = """
title = "</script><b>Łódź & co"
clock = "turn"
levels = "maps/*"
win = "no coin"
legend = { "@" = "hero", "c" = "coin" }
kinds.hero = { look = "hero.png", player = true }
kinds.coin.look = "star"
rules = [{ who = "hero", touches = "coin", do = ["remove other", "sound squeak.wav"] }]
"""
BONUS = """
import statistics
from ecs_games import Phase, system

@system(Phase.RULES)
def bonus(world):
    world.variables["score"] += statistics.median([1, 7, 9])
"""
MAP = """<map orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="../tiles.png"/>
<tile id="0" type="hero"/><tile id="1" type="coin"/></tileset>
<layer name="all" width="3" height="1"><data encoding="csv">1,2,3</data></layer></map>"""
SPY = """window.heard = [];
AudioBufferSourceNode.prototype.start = function () { heard.push(this.buffer.duration); };"""
RED, GREEN = (255, 0, 0), (0, 255, 0)


def png(size, color):
    Image.new("RGB", size, color).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def color_at(tab, x, y):
    left, top = tab.cell(x, y)
    shot = tab.page.screenshot(clip={"x": left, "y": top, "width": 1, "height": 1})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def test_a_game_brings_its_python_art_sound_and_maps_and_keeps_its_progress(open_page, write):
    squeak = synth.effect("eat")
    files = {"game.toml": GAME, "bonus.py": BONUS, "maps/1.txt": "@c", "maps/2.tmx": MAP, "diary.txt": "secret"}
    files |= {"hero.png": png((4, 4), RED), "tiles.png": png((6, 2), GREEN), "squeak.wav": squeak}
    for name, content in files.items():
        write(f"mine/{name}", content)
    tab = open_page("./mine", before=SPY)
    assert tab.page.title() == "</script><b>Łódź & co"
    assert tab.page.locator("b").count() == 0
    assert "diary" not in tab.page.text_content("#offer")
    assert color_at(tab, 0, 0) == RED
    # A page has no sound until a finger has lifted from it.
    tab.stroke(tab.button("Undo"))
    tab.stroke(tab.button("right"))
    assert tab.python("play.score") == 7
    with wave.open(io.BytesIO(squeak)) as sound:
        seconds = sound.getnframes() / sound.getframerate()
    tab.page.wait_for_function(f"window.heard?.some((each) => Math.abs(each - {seconds}) < 0.001)")
    tab.until("type(page).__name__ == 'ResultPage'")
    tab.wait_for_menu()
    tab.stroke(tab.item("Next"))
    tab.until("play.level.file.endswith('.tmx')")
    tab.page.wait_for_timeout(500)
    assert (tab.showing, color_at(tab, 2, 0)) == ("GamePage", GREEN)
    tab.python("None", "console.preferences['theme'] = 'light'")
    tab.page.reload()
    tab.wait_for_start()
    assert tab.python("console.preferences['theme']") == "light"
    assert tab.python("console.screen().panel.items[0].label") == "Continue"
    assert tab.errors == []
    tab.context.close()


def test_a_maze_of_ones_own_plays_in_a_sandboxed_frame_with_no_storage(open_page, write, cli):
    cli("generate", "pacman", "--seed", 3, "--size", "21x21", "-o", "maze.txt")
    cli("export", "pacman", "--level", "maze.txt", "-o", "game.html")
    host = write(
        "host.html", '<iframe sandbox="allow-scripts" src="game.html" width="800" height="600"></iframe>'
    )
    tab = open_page(address=host, size=(1280, 800))
    assert tab.frame.evaluate("(() => { try { return !localStorage; } catch { return true; } })()")
    assert tab.python("play.world.board.width") == 21
    tab.page.mouse.click(400, 300)
    tab.page.keyboard.press("ArrowLeft")
    tab.until("play.score > 0")
    assert tab.errors == []
    tab.context.close()


def test_an_old_browser_is_told_so(open_page):
    tab = open_page("snake", before="delete window.DecompressionStream", starts=False)
    assert "too old" in tab.page.inner_text("#loading.failed")


def test_the_name_and_the_picture_come_before_python(open_page):
    never = "DecompressionStream = class { readable = new ReadableStream; writable = new WritableStream }"
    page = open_page("snake", before=never, starts=False).page
    assert page.get_by_role("heading", name="Snake").is_visible()
    assert page.evaluate("document.querySelector('#pictures img').naturalWidth") > 300
    assert 0.3 < page.evaluate("document.getElementById('progress').value") < 0.5
    assert page.content().index('id="pictures"') < page.content().index("data-part")
    page.context.close()
