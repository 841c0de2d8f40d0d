import base64
import io
import json
import zipfile
from pathlib import Path

import pytest

from ecs_games.frontends.web.studio.projects.importing import MOST_BYTES
from ecs_games.frontends.web.studio.sharing import zipped

MARK = 'print("it ran")\n'
GAME = {"game.toml": b'extends = "sokoban"\nlevels = "a.txt"', "a.txt": b"#####\n#@$.#\n#####\n"}


@pytest.mark.parametrize("group", ["New", "Lessons", "Examples"])
@pytest.mark.slow_except("New")
def test_every_starter_but_the_shipped_games_plays(tab, group):
    starters = tab.ask("projects")["starters"]
    assert {each[1] for each in starters} == {"New", "Lessons", "Examples", "Games"}
    for origin in (each[0] for each in starters if each[1] == group):
        tab.ask("start", origin)
        assert (tab.state["problems"], tab.state["held"], tab.page.play.world.tick) == ([], "", 0), origin


def test_projects_are_named_copied_and_deleted(tab):
    tab.replace("My game", "First")
    tab.ask("copy_project", "my-game", "second")
    tab.replace("First", "Second")
    assert "already" in tab.ask("rename_project", "second", "my game")["refusal"]
    tab.ask("delete_project", "my-sokoban")
    tab.ask("delete_project", "second")
    assert (tab.ask("projects")["projects"], tab.page.play.game.title) == (["my-game"], "First")
    tab.ask("delete_project", "my-game")
    assert tab.state["project"] == "my-sokoban"


@pytest.mark.parametrize("text", ["", "#@?#", "+++\ntitle = \n+++\n#@#"])
def test_an_empty_or_broken_level_does_not_stop_the_others(tab, text):
    tab.ask("add_level", "0-first")
    tab.type(text)
    tab = tab.reloaded()
    assert {file for file, _ in tab.problems} == {"levels/0-first.txt"}
    tab.ask("file", "game.toml")
    assert [level.file for level in tab.page.play.levels] == ["levels/1.txt"]
    tab.ask("delete_file", "levels/0-first.txt")
    assert tab.problems == []


@pytest.mark.parametrize("name", ["../up.txt", ".from", "GAME.toml", "game.toml/a.txt", "a:b.py", "", "a.exe"])
def test_a_name_that_will_not_do_is_refused(tab, name):
    assert tab.ask("add_file", name)["refusal"]
    assert tab.state["files"] == ["game.toml", "levels/1.txt"]


def test_a_project_with_no_files_left_can_be_begun_again(tab):
    for name in tab.state["files"]:
        tab.ask("delete_file", name)
    tab = tab.reloaded()
    assert "add a file called game.toml" in tab.state["problems"][0][-1]
    tab.ask("add_file", "game.toml")
    tab.type('extends = "sokoban"\ntitle = "Again"')
    assert tab.page.play.game.title == "Again"


def test_a_teachers_new_page_opens_on_its_own_game(tab, open_tab, teachers_game):
    first = open_tab(teachers_game, session=tab.session)
    first.type(first.text + "# mine")
    assert open_tab(teachers_game).text.endswith("# mine")
    Path(teachers_game).write_text('extends = "sokoban"\ntitle = "Week 2"')
    second = open_tab(teachers_game)
    assert (second.state["project"], second.page.play.game.title) == ("my-class-2", "Week 2")
    assert open_tab().state["project"] == "my-game"


def test_a_page_with_a_level_opens_on_it(open_tab, write):
    level = write("room.txt", "######\n#@ $.#\n######\n").absolute()
    tab = open_tab("sokoban", level)
    assert (tab.text, tab.page.play.level.width, tab.state["problems"]) == (level.read_text(), 6, [])


def test_a_folder_and_a_page_open_in_another_browser(tab, open_tab):
    tab.ask("add_level", "Łódź")
    files = tab.studio.opened.project.files
    offer = json.dumps(tab.ask("page")["offer"])
    for handed_in in (
        {"ada (1).zip": base64.b64decode(tab.ask("folder")["zip"])},
        {f"work/my-game/{name}": each for name, each in files.items()},
        {"ada.html": f'<script type="application/json" id="offer">{offer}</script>'},
    ):
        other = open_tab(elsewhere=True)
        other.open(handed_in)
        assert (other.state["project"], other.studio.opened.project.files) == ("my-game", files)
    assert other.state["file"] == "levels/Łódź.txt"


def test_a_folder_opens_as_a_mac_or_windows_saves_it(tab):
    litter = {".DS_Store": b"\0", "../__MACOSX/x/._game.toml": b"\0", "__pycache__/a.pyc": b"\0"}
    tab.open({"x.zip": zipped("x", GAME | litter | {"a.txt": "#####\r\n#@$.#\r\n#####\r\n".encode("utf-16")})})
    tab.ask("file", "a.txt")
    assert (tab.state["files"], tab.text, tab.state["held"]) == (
        ["game.toml", "a.txt"],
        GAME["a.txt"].decode(),
        "",
    )


def large_zip():
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game.toml", b" " * (MOST_BYTES + 1))
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.zip", lambda: zipped("a", GAME)[:-30], "damaged"),
        ("a.zip", lambda: zipped("a", {"notes.txt": b""}), "not a game"),
        ("a.zip", lambda: zipped("a", GAME | {"b?.txt": b""}), "cannot have"),
        ("a.zip", lambda: zipped("a", {"b/game.toml": b"", "c/game.toml": b""}), "one at a time"),
        ("a.zip", large_zip, "over the limit"),
        ("a.html", lambda: b"<p>Hello", "not a page that ecs-games made"),
        ("a.jpg", lambda: b"", "cannot be added"),
    ],
)
def test_a_file_that_cannot_be_opened_changes_nothing(tab, storage, name, content, words):
    before = dict(storage)
    assert words in tab.open({name: content()})["refusal"]
    assert storage == before


def test_added_files_replace_nothing(tab):
    tab.open({"1.txt": "#@#\n", "beep.wav": b"RIFF"})
    assert tab.state["files"] == ["game.toml", "beep.wav", "levels/1-2.txt", "levels/1.txt"]


def by_zip(tab):
    tab.open({"a.zip": zipped("a", GAME | {"mark.py": MARK.encode()})})


def by_dropping(tab):
    tab.open({"mark.py": MARK})


def by_renaming(tab):
    tab.open({"mark.md": MARK})
    tab.ask("rename_file", "mark.md", "mark.py")


@pytest.mark.parametrize("bring", [by_zip, by_dropping, by_renaming])
def test_python_from_a_file_runs_only_after_the_question(tab, capsys, bring):
    bring(tab)
    tab.ask("level_name")
    assert "may not load" in tab.ask("sharing")["warning"]
    assert tab.ask("test")["refusal"]
    tab.ask("copy_project", tab.state["project"], "copy")
    tab = tab.reloaded()
    assert ("mark.py" in tab.state["held"], tab.state["output"], capsys.readouterr().out) == (True, "", "")
    tab.ask("allow")
    assert (tab.state["output"], tab.reloaded().state["held"]) == ("it ran\n", "")


def test_sharing_says_what_is_shared_and_warns_if_it_does_not_load(tab):
    tab.ask("add_file", "mine.py")
    tab.ask("write", "def broken(:", settle=False)
    said = tab.ask("sharing")
    assert [name for name, _ in said["files"]] == ["game.toml", "levels/1.txt", "mine.py"]
    assert (said["notInLink"], "mine.py, line 1" in said["warning"]) == (["mine.py"], True)
    tab.ask("start", "python")
    said = tab.ask("sharing")
    assert (said["link"], "never carries Python" in said["noLink"], said["warning"]) == ("", True, "")


def test_work_and_a_link_from_the_second_release_open(open_tab, storage):
    release = Path(__file__).parents[3] / "formats/0.2.0"
    storage.update(stored := json.loads((release / "studio-storage.json").read_bytes()))
    tab = open_tab("pacman")
    assert (tab.state["project"], tab.text) == ("my-sokoban", "; Łódź\n######\n#@ $.#\n######\n")
    assert tab.page.play.level.width == 6
    tab.ask("open_link", (release / "link.txt").read_text("utf-8").strip())
    assert (tab.ask("projects")["projects"], tab.state["file"]) == (["my-sokoban", "Łódź"], "yard.txt")
    assert (tab.problems, stored.items() <= storage.items()) == ([], True)


def test_a_game_that_is_named_after_its_folder_goes_on_under_any_name(tab):
    tab.open(
        {"a.zip": zipped("hall", {"hall.py": b'import ecs_games\ngame = ecs_games.Game("x", size=[3, 3])'})}
    )
    tab.ask("allow")
    tab.ask("rename_project", "hall", "ada")
    tab.ask("copy_project", "ada", "grace")
    assert (tab.state["file"], tab.page.play.world.board.width) == ("hall.py", 3)
    handed_in = zipfile.ZipFile(io.BytesIO(base64.b64decode(tab.ask("folder")["zip"])))
    assert handed_in.namelist() == ["hall/hall.py"]
