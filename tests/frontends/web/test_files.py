"""The files that a page reads, and those that it says that it saves."""

from pathlib import Path

from ecs_games import load_game

DESKTOP = (1280, 800)
GAME = 'clock = "turn"\nlevels = "1.txt"\nlegend."@" = "hero"\nkinds.hero = { look = "face", player = true }\n'
READER = """
from pathlib import Path
from ecs_games import Phase, system

FIRST = int(Path("mine/data/first.txt").read_text())

@system(Phase.RULES)
def read_on(world):
    if world.tick > 0:
        world.variables["score"] += FIRST + int((Path(__file__).parent / f"data/{world.tick}.txt").read_text())
"""


def press(tab, *keys):
    for key in keys:
        tab.page.keyboard.press(key)
        tab.frames(4)


def test_a_pattern_that_is_saved_is_downloaded(open_page):
    tab = open_page("life", size=DESKTOP)
    with tab.page.expect_download() as download:
        press(tab, "s")
    download.value.save_as(name := download.value.suggested_filename)
    assert tab.python("console.screen().hint") == f"Sent {name} to the browser's downloads"
    life = load_game("life")
    assert life.read_levels(name)[0].width > 1
    assert (name, tab.errors) == ("life-1.rle", [])
    tab.context.close()


def test_a_missing_file_names_include_and_the_crash_is_downloaded_as_a_replay(open_page, write, cli):
    files = {"game.toml": f'include = ["data/1.txt"]\n{GAME}', "reader.py": READER}
    files |= {"1.txt": "@\n", "data/first.txt": "40", "data/1.txt": "2", "data/2.txt": "5"}
    for name, content in files.items():
        write(f"mine/{name}", content)
    tab = open_page("./mine", size=DESKTOP)
    with tab.page.expect_download() as download:
        press(tab, "ArrowRight", "ArrowRight", "ArrowRight")
    crash = tab.python("page.presenter.crash")
    assert tab.python("play.score") == 42
    assert '"2.txt" is not in this page, so name it under `include`' in crash[0]
    assert crash[-1].endswith(f"downloads as a replay: {download.value.suggested_filename}")
    download.value.save_as(Path("crash.json"))
    assert "ok, 3 ticks, playing, score 87" in cli("replay", "crash.json", "--game", "mine", "--verify").output
    tab.context.close()


def test_a_file_that_is_missing_as_the_game_loads_names_include(open_page, write):
    source = """
        import sys, pathlib, ecs_games
        pack = ecs_games.Pack("words")
        (pathlib.Path(__file__).parent / f"{sys.platform == 'emscripten'}.txt").read_text()
    """
    for name, content in {"game.toml": GAME, "1.txt": "@", "words.py": source, "False.txt": ""}.items():
        write(f"mine/{name}", content)
    tab = open_page("./mine", starts=False)
    assert '"True.txt" is not in this page, so name it under `include`' in tab.page.inner_text(
        "#loading.failed"
    )
    tab.context.close()


def test_a_map_sets_the_games_own_components_and_goes_whole_into_a_crash_replay(open_page, write, cli):
    source = """
        from ecs_games import Phase, component, system

        @component
        class Health:
            hp: int = 1

        @system(Phase.RULES)
        def fail(world):
            raise ValueError(f"hp is {[each.hp for _, each in world.query(Health)]}")
    """
    tileset = """<tileset name="t" tilewidth="2" tileheight="2"><tile id="0" type="hero">
        <properties><property name="health.hp" type="int" value="7"/></properties></tile></tileset>"""
    level = """<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" source="../art/t.tsx"/>
        <layer name="all" width="1" height="1"><data encoding="csv">1</data></layer></map>"""
    files = {"mine/game.toml": GAME, "mine/1.txt": "@", "mine/parts.py": source}
    for name, content in (files | {"art/t.tsx": tileset, "maps/far.tmx": level}).items():
        write(name, content)
    tab = open_page("./mine", "--level", "maps/far.tmx", size=DESKTOP)
    with tab.page.expect_download() as download:
        press(tab, "ArrowRight")
    assert "hp is [7]" in tab.python("page.presenter.crash")[0]
    download.value.save_as("crash.json")
    assert "hp is [7]" in cli("replay", "crash.json", "--game", "mine", "--verify").stderr
    tab.context.close()


def test_a_level_that_is_painted_in_a_page_is_kept(open_page, write):
    write("mine/game.toml", GAME + 'legend."#" = "wall"\nkinds.wall.look = "brick"')
    write("mine/1.txt", "@ #")
    tab = open_page("./mine", "--tools", size=DESKTOP)
    press(tab, "Escape")
    tab.page.mouse.click(*tab.item("Edit this level"))
    tab.until("type(page).__name__ == 'EditorPage'")
    press(tab, "Control+s")
    assert tab.python("console.screen().hint").startswith("Saved, and listed")
    tab.page.wait_for_function("Object.keys(localStorage).some((key) => key.endsWith('/1.txt'))")
    tab.context.close()
