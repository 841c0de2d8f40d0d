"""Which of a game's files go into its page. Pages are made without Pyodide."""

import base64
import io
import json
import os
import re
from pathlib import Path

import pytest
from PIL import Image

from ecs_games import load_game
from ecs_games.cli import exporting
from ecs_games.frontends.web.export import engine
from ecs_games.loading import finding

GAME = """
levels = "maps/*"
legend."@" = "hero"
kinds.hero = { look = "face", player = true }
"""
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><tile id="0" type="hero"/></tileset>
<layer name="all" width="1" height="1"><data encoding="csv">1</data></layer></map>"""
TILESET = """<tileset name="t" tilewidth="2" tileheight="2"><image source="{}"/>
<tile id="0" type="hero"/></tileset>"""
HEAD = "from pathlib import Path\nfrom ecs_games import *\nHERE = Path(__file__).parent\n"
SYSTEM = HEAD + "@system(Phase.{})\ndef own(world):\n    {}\n"
PLAIN = {"game.toml", "maps/1.txt"}

needs_links = pytest.mark.skipif(os.name == "nt", reason="links need special rights on Windows")


@pytest.fixture
def export(cli, write, monkeypatch):
    """Writes files in ./mine, exports, and gives the result with the page's files."""
    monkeypatch.setattr(exporting, "_runtime", lambda _: {})
    monkeypatch.setattr(exporting, "engine_parts", lambda *_, **__: {})
    # Taking a game's picture is most of the time that is left. test_covers.py tests that.
    monkeypatch.setattr(exporting, "cover_of", lambda _: None)

    def export(files, *arguments, settings=""):
        for name, content in ({"game.toml": settings + GAME, "maps/1.txt": "@"} | files).items():
            write(f"mine/{name}", content)
        result = cli("export", *(arguments or ["./mine"]), "-o", "mine/page.html")
        if result.exit_code == 0:
            offer = re.search('id="offer">(.*)</script>', Path("mine/page.html").read_text("utf-8"))[1]
            result.files = {name: base64.b64decode(each) for name, each in json.loads(offer)["files"].items()}
            result.own = {name.split("/", 4)[4] for name in result.files if name.startswith("/games/")}
            result.everything = offer.encode() + b"".join(result.files.values())
        return result

    return export


@pytest.mark.parametrize(
    "options", ["", "--index 1", "--index 2", "--level extra.txt", "--level mine/maps/1.txt"]
)
def test_all_its_own_levels_go_in_whichever_is_played(export, write, options):
    write("extra.txt", "@")
    result = export({"maps/2.tmx": MAP, "diary.txt": "secret"}, "./mine", *options.split())
    assert result.own == {*PLAIN, "maps/2.tmx", "maps/2.tmx.plan.tmp", "maps/2.tmx.files.tmp"}


def test_what_only_lies_in_the_folder_stays_out_and_what_goes_in_is_listed(export):
    files = dict.fromkeys([".env", ".git/config", "token.txt", "old.json", "maps/1.txt.bak"], "SECRET")
    files |= dict.fromkeys(["test_mine.py", "_local.py", "keys.py"], "KEY = 'SECRET'")
    files["parts.py"] = SYSTEM.format("RULES", "'token.txt'") + "if __name__ == '__main__':\n    import keys\n"
    files["bot.py"] = "from parts import HERE\nTOKEN = 'SECRET'\ndef agent(play): pass\n"
    files["upload.py"] = HEAD + "import PIL\nT = (HERE / 'token.txt').read_text()\nif __name__ == '__main__': T"
    result = export(files)
    assert result.own == {*PLAIN, "parts.py"}
    assert b"SECRET" not in result.everything
    listed = re.findall(r"^  (.*)  \(\d+ bytes\)$", result.stderr, re.M)
    assert listed == [str(Path("mine", name)) for name in sorted(result.own)]
    assert re.search(r"Left out.*bot\.py.*keys\.py.*upload\.py.*`include`", result.stderr)


@pytest.mark.parametrize(
    "source",
    [
        HEAD + "WORDS = (HERE / 'data' / 'more.txt').read_text()",
        HEAD + "WORDS = [each.read_bytes() for each in HERE.glob('data/m*')]",
        HEAD + "WORDS = open('mine/data/more.txt').close()",
        HEAD + "import sqlite3\nsqlite3.connect(HERE / 'data/more.txt').close()",
        SYSTEM.format("START", "(HERE / 'data/more.txt').read_text()"),
        SYSTEM.format(
            "RULES", "(HERE / 'data/more.txt').read_text(); (HERE / 'data/log.txt').open('a').close()"
        ),
    ],
)
def test_what_the_game_opens_as_it_starts_goes_in(export, source):
    result = export({"words.py": source, "data/more.txt": "words", "data/log.txt": ""})
    assert result.own == {*PLAIN, "words.py", "data/more.txt"}


def test_python_goes_in_if_the_game_may_import_it_or_it_changes_the_games(export):
    files = {
        "parts.py": SYSTEM.format("RULES", "if world.tick > 99: from . import later") + "import table\n",
        "later.py": "try:\n    from numbers_ import SEVEN\nexcept ImportError:\n    pass",
        "numbers_.py": "SEVEN = 7",
        "table.py": "FOES = []",
        "bat.py": "import table\ntable.FOES.append('bat')",
        "coins.py": HEAD + "@component\nclass Coin:\n    worth: int = 1",
    }
    assert export(files | {"tool.py": "from coins import Coin"}).own == {*PLAIN, *files}


READ = "TOKEN = (HERE / 'token.txt').read_text()\n"


@pytest.mark.parametrize(
    "scripts",
    [
        {"upload.py": HEAD + READ + "def upload(): return TOKEN"},
        {"upload.py": HEAD + READ + "class Uploader: pass"},
        {"upload.py": HEAD + READ + "print(len(TOKEN))"},
        {"upload.py": HEAD + READ + "(HERE / 'log.txt').write_text('sent')"},
        {"upload.py": HEAD + READ + "import keys", "keys.py": "KEY = 'SECRET'"},
        {"keys.py": HEAD + READ, "upload.py": "if __name__ == '__main__':\n    import keys"},
        {"upload.py": "from parts import HERE\n" + READ + "if TOKEN: print('sent')"},
        {"upload.py": "import parts, sys\nif '--go' in sys.argv: parts.own('SECRET')"},
        {"bot.py": "import parts\nclass Bot(parts.Foe):\n    key = 'SECRET'"},
    ],
)
def test_a_script_with_no_main_guard_stays_out_with_what_it_reads(export, scripts):
    parts = SYSTEM.format("RULES", "pass") + "class Foe: pass"
    result = export({"parts.py": parts, "token.txt": "SECRET"} | scripts)
    assert result.own == {*PLAIN, "parts.py"}


def test_a_game_that_was_loaded_before_is_watched_again(export):
    files = {"parts.py": SYSTEM.format("RULES", "pass") + "(HERE / 'a.txt').read_text()", "a.txt": ""}
    assert export(files).own == export(files).own == {*PLAIN, *files}


def test_a_file_that_only_reads_data_goes_in_with_a_warning(export):
    source = HEAD + "def load(name): return (HERE / name).read_text()\nWORDS: str = load('more.txt')"
    result = export({"words.py": source, "more.txt": "words"})
    assert result.own == {*PLAIN, "words.py", "more.txt"}
    assert re.search(r"more\.txt:1:1: warning: .* only because words\.py reads it", result.stderr)


@pytest.mark.parametrize(
    "change",
    ["parts.SPEED = 1", "_ = parts.FOES['bats'].append(1)", "parts.Rules.lives += 1", "parts.RULES.lives = 9"],
)
def test_a_file_that_changes_the_games_data_goes_in(export, change):
    data = "SPEED, FOES = 2, {'bats': [1, 2]}\nclass Rules: lives = 3\nRULES = Rules()"
    files = {"parts.py": SYSTEM.format("RULES", "pass") + data, "mod.py": f"import parts\n{change}"}
    assert export(files | {"a_tool.py": "import mod", "tool.py": "import mod"}).own == {*PLAIN, *files}


def test_a_package_goes_in_as_source_and_not_as_bytecode(export, monkeypatch):
    monkeypatch.syspath_prepend(Path("mine").absolute())
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    files = {
        "parts.py": SYSTEM.format("RULES", "import my_lib.sums"),
        "my_lib/sums.py": "",
        "my_lib/not.py": "",
    }
    assert export(files).own == {*PLAIN, "parts.py", "my_lib/sums.py"}


@pytest.mark.parametrize("name", [".env", ".keys/token.txt", "../outside.txt", "link.txt", "env.txt"])
@needs_links
def test_a_private_file_stays_out_though_the_game_opens_it(export, write, name):
    for each in ("mine/.env", "mine/.keys/token.txt", "outside.txt"):
        write(each, "SECRET")
    Path("mine/link.txt").symlink_to("../outside.txt")
    Path("mine/env.txt").symlink_to(".env")
    result = export({"parts.py": SYSTEM.format("RULES", f"(HERE / '{name}').read_text()")})
    assert result.own == {*PLAIN, "parts.py"}
    assert re.search(rf"{Path(name).name}:1:1: warning: .* stays out", result.stderr)


@needs_links
def test_a_private_file_that_is_part_of_the_game_is_refused(export, write):
    assert "begins with a dot" in export({".base.toml": ""}, settings='extends = ".base.toml"').stderr
    Path("mine/parts.py").symlink_to(write("outside.py", SYSTEM.format("RULES", "pass")).absolute())
    assert "is a link to a file outside" in export({}).stderr
    assert not Path("mine/page.html").exists()


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("data/*.txt", {"data/a.txt"}),
        (r"data\\a.txt", {"data/a.txt"}),
        ("data", {"data/a.txt", "data/deep/b [1].txt"}),
        ("data/**", {"data/a.txt", "data/deep/b [1].txt"}),
        ("data/deep/b [1].txt", {"data/deep/b [1].txt"}),
        ("tool.py", {"tool.py"}),
        ("**/*", {"data/a.txt", "data/deep/b [1].txt", "tool.py"}),
        (".env", set()),
        ("data/.*", set()),
    ],
)
@needs_links
def test_include_names_more_files_but_never_a_private_one(export, write, pattern, found):
    files = dict.fromkeys([".env", "data/.key.txt", "data/.git/c.txt", "data/a.txt~", "../out/d.txt"], "SECRET")
    files |= {"data/a.txt": "", "data/deep/b [1].txt": "", "tool.py": ""}
    export(files)
    Path("mine/data/link.txt").symlink_to("../../out/d.txt")
    Path("mine/data/linked").symlink_to("../../out")
    assert export(files, settings=f'include = ["{pattern}"]').own == PLAIN | found


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        ('"../*.txt"', "outside-folder"),
        ('"/etc/*"', "outside-folder"),
        ('"C:/data/*"', "outside-folder"),
        ('"out/*"', "outside-folder"),
        ('"dta/*.txt"', "no-file"),
        ('""', "no-file"),
        ('"maps/**.txt"', "invalid"),
        ("3", "wrong-type"),
    ],
)
@needs_links
def test_a_bad_pattern_is_an_error_at_its_place(export, cli, write, pattern, code):
    write("mine/notes.txt", "")
    Path("mine/out").symlink_to("..")
    result = export({}, settings=f'include = [\n  "notes.txt",\n  {pattern},\n]')
    assert (result.exit_code, "game.toml:3:" in result.stderr) == (1, True)
    [problem] = json.loads(cli("check", "mine", "--json").stdout)[0]["problems"]
    assert (problem["line"], problem["code"]) == (3, code)


def test_a_game_in_one_file_brings_what_it_uses_and_not_its_folders_name(export):
    source = (
        HEAD + "import rows\ngame = Game('dash', levels=rows.ROWS, legend={'@': 'hero'}, include=['b.txt'],"
    )
    files = {"dash.py": source + " kinds={'hero': [Player()]})", "a.txt": "@\n", "b.txt": ""}
    files |= {"rows.py": HEAD + "ROWS = (HERE / 'a.txt').read_text()"}
    result = export(files | {"other.py": SYSTEM.format("RULES", "pass")}, Path("mine/dash.py").absolute())
    assert result.own == set(files)
    assert b"mine" not in result.everything


@pytest.mark.parametrize("is_absolute", [False, True])
@pytest.mark.parametrize(("place", "art"), [("work/2.tmx", "home/alice/art"), ("mine/maps/2.tmx", "mine/art")])
def test_a_map_does_not_say_where_its_tilesets_were(export, write, tmp_path, place, art, is_absolute):
    def way(target, start):
        return Path(tmp_path / target if is_absolute else os.path.relpath(target, start)).as_posix()

    Image.new("RGB", (2, 2), "red").save(png := io.BytesIO(), "PNG")
    write(f"{art}/sheets/t.png", png.getvalue())
    write(f"{art}/t.tsx", TILESET.format(way(f"{art}/sheets/t.png", art)))
    tileset = f'<tileset firstgid="1" source="{way(f"{art}/t.tsx", Path(place).parent)}"/>'
    write(place, re.sub("<tileset.*</tileset>", tileset, MAP))
    result = export({}, "./mine", "--level", tmp_path / place)
    assert b"alice" not in result.everything
    assert tmp_path.name.encode() not in result.everything
    for name, content in result.files.items():
        write(f"page{name}", content)
    [level], problems = load_game("page/games/1/mine").examine(Path("page/levels/2.tmx"))
    assert (problems, png.getvalue() in level.beside.held.values()) == ([], True)


def test_files_that_lie_among_the_shipped_games_stay_out(write, monkeypatch, tmp_path):
    for name in ("g/notes.txt", "g/.git/config", "g/upload.py", "old.json"):
        write(f"shipped/{name}", "")
    write("shipped/g/game.toml", GAME)
    write("shipped/g/maps/1.txt", "@")
    for module in (engine, finding):
        monkeypatch.setattr(module, "SHIPPED", tmp_path / "shipped")
    assert [path.name for path in engine._shipped_files()] == ["game.toml", "1.txt"]


def test_the_studio_is_not_opened_on_a_map(export):
    result = export({"maps/2.tmx": MAP}, "./mine", "--studio", "--level", "mine/maps/2.tmx")
    assert (result.exit_code, "does not edit Tiled maps" in result.stderr) == (2, True)


def test_games_of_one_name_are_told_apart(export, write):
    write("other/mine/game.toml", 'extends = "snake"')
    assert b"origin" not in export({}).everything
    assert len(set(re.findall(rb'"origin": "(\w+)"', export({}, "./mine", "other/mine").everything))) == 2
