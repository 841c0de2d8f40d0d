import io
import json
import os
from pathlib import Path

import pytest
from PIL import Image

from ecs_games import generate_level, load_game
from ecs_games.cli import exporting, headless

GAME = 'levels = "levels/*.txt"\nlegend."@" = "hero"\nkinds.hero = { look = "face", player = true }\n'
COMMANDS = {
    "record": "run sokoban --moves r --record",
    "play": "play sokoban --record",
    "png": "run sokoban --moves r --png",
    "gif": "run sokoban --moves r --gif",
    "level": "generate pacman --size 15x15 -o",
    "page": "export snake -o",
}


@pytest.fixture
def make(cli, shown, monkeypatch):
    """Runs the command that writes a sort of file. Pages are made without Pyodide."""
    monkeypatch.setattr(exporting, "_runtime", lambda _: {})
    monkeypatch.setattr(exporting, "engine_parts", lambda *_, **__: {})
    return lambda sort, *more: cli(*COMMANDS[sort].split(), *more)


def picture(kind):
    Image.new("RGB", (4, 4), "red").save(content := io.BytesIO(), kind)
    return content.getvalue()


def is_refused(result, path, content):
    return (result.exit_code, "--force" in result.stderr, path.read_bytes()) == (1, True, content)


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("m.txt", "would be lost"),
        ("alias.txt", "would be lost"),
        ("g/levels/../game.toml", "would be lost"),
        ("g/levels/1.txt", "would be lost"),
        ("g/own.py", "would be lost"),
        ("agent.py", "would be lost"),
        ("g --force", "is a folder"),
        ("nowhere/out.json --force", "folder does not exist"),
        ("m.txt/out.json", "folder does not exist"),
        ("./first.png --force", "two outputs"),
    ],
)
def test_an_output_is_refused_with_the_reason_before_play(cli, write, monkeypatch, output, reason):
    files = {"g/game.toml": GAME, "g/levels/1.txt": "@\n", "g/own.py": "", "m.txt": "@ \n", "agent.py": "pass"}
    for name, text in files.items():
        write(name, text)
    os.link("m.txt", "alias.txt")
    monkeypatch.delattr(headless, "Playthrough")
    result = cli(*f"run g --level m.txt --agent agent.py --png first.png --record {output}".split())
    assert (result.exit_code, reason in result.stderr) == (1, True)
    assert {name: Path(name).read_text() for name in files} == files


@pytest.mark.parametrize(
    ("sort", "name", "content"),
    [
        ("record", "data.json", b'{"format": "mine", "note": "ecs-games replay"}'),
        ("record", "list.json", b"[1, 2]"),
        ("play", "sprite.png", picture("PNG")),
        ("png", "sprite.png", picture("PNG")),
        ("gif", "sprite.gif", picture("GIF")),
        ("level", "maze.txt", b"#####\n#P.G#\n#####\n"),
        ("page", "index.html", b"<html><body>Made with ecs-games<script></script>\n</body>\n</html>\n"),
    ],
)
def test_a_users_own_file_is_replaced_only_by_force(make, write, sort, name, content):
    path = write(name, content)
    assert is_refused(make(sort, name), path, content)
    assert make(sort, name, "--force").exit_code == 0
    assert path.read_bytes() != content or sort == "play"


@pytest.mark.parametrize("sort", ["record", "png", "gif", "level", "page"])
def test_an_output_replaces_its_own_sort_under_any_name_and_no_other(make, write, sort):
    assert make(sort, write("empty", "")).exit_code == 0
    path = Path("empty").rename("renamed.dat")
    content = path.read_bytes()
    for other in COMMANDS.keys() - {sort, "play"}:
        assert is_refused(make(other, path), path, content)
    assert make(sort, path).exit_code == 0


@pytest.mark.parametrize("sort", ["png", "gif", "level", "page"])
@pytest.mark.parametrize("at", [0.5, 1])
def test_an_output_that_was_edited_is_the_users_own(make, write, sort, at):
    make(sort, "out")
    content = bytearray(Path("out").read_bytes())
    content.insert(int(len(content) * at), ord("#"))
    assert is_refused(make(sort, write("out", bytes(content))), Path("out"), content)


@pytest.mark.parametrize("sort", ["png", "gif"])
def test_a_sealed_picture_is_still_a_sound_one(make, sort):
    make(sort, "out")
    with Image.open("out") as image:
        image.verify()
    with Image.open("out") as image:
        image.seek(getattr(image, "n_frames", 1) - 1)
        assert image.convert("RGB").getbbox()


def test_a_generated_file_holds_only_the_level_and_may_change_its_line_ends(make, write):
    make("level", "maze.txt", "--seed", 3)
    assert Path("maze.txt").read_text() == generate_level(load_game("pacman"), 3, (15, 15))
    write("maze.txt", Path("maze.txt").read_bytes().replace(b"\n", b"\r\n"))
    assert make("level", "maze.txt").exit_code == 0


def test_a_level_from_another_machine_is_replaced_only_by_itself(make, write):
    content = generate_level(load_game("pacman"), 3, (15, 15)).encode()
    assert is_refused(make("level", path := write("maze.txt", content), "--seed", 4), path, content)
    assert make("level", path, "--seed", 3).exit_code == 0


@pytest.mark.parametrize("old", ["0.1.0/replays/snake.json", "0.2.0/replays/gems.json"])
def test_a_replay_of_an_earlier_release_is_replaced_however_it_is_saved(make, write, old):
    data = json.loads((Path(__file__).parents[1] / "formats" / old).read_text())
    path = write("run.json", json.dumps(data, sort_keys=True).encode("utf-16"))
    assert make("record", path).exit_code == 0
    assert json.loads(path.read_text())["game"] == "sokoban"


def test_a_page_from_before_seals_is_replaced(make, write):
    make("page", "old.html")
    *lines, _, last = Path("old.html").read_bytes().splitlines(keepends=True)
    assert make("page", write("old.html", b"".join([*lines, last]))).exit_code == 0


def test_new_replaces_files_only_by_force(cli, write):
    path, notes = write("mine/game.toml", "# mine"), write("mine/notes.txt", "notes")
    assert is_refused(cli("new", "mine"), path, b"# mine")
    assert cli("new", "mine", "--force").exit_code == cli("check", "mine").exit_code == 0
    assert notes.read_text() == "notes"
