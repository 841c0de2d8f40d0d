import base64
import json
import zlib
from pathlib import Path

import pytest

from ecs_games.frontends.web.projects import LINK_BYTES, Projects, RefusedError
from ecs_games.loading.finding import shipped_games


@pytest.fixture
def projects():
    return Projects(Path("studio"), shipped_games())


def link(files=(), **changes):
    held = {"version": 1, "from": "snake", "name": "gift", "file": "game.toml"}
    held |= {"files": {"game.toml": "", **dict(files)}} | changes
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(held).encode())).decode()


def test_a_link_holds_the_game_and_never_replaces_one(projects):
    mine = projects.start_from("sokoban")
    mine.write("notes.txt", "Łódź")
    sent = mine.link("notes.txt")
    assert projects.from_link(sent)[0].name == "my-sokoban"
    mine.write("notes.txt", "changed since")
    theirs, file = projects.from_link(sent)
    assert (theirs.name, theirs.texts()[file]) == ("my-sokoban-2", "Łódź")
    assert mine.texts()[file] == "changed since"


@pytest.mark.parametrize(
    "name", ["evil.py", "evil.PY", "a.txt/../../b.txt", "../up.txt", "/root.txt", "a\\b.txt", "m.tmx.plan.tmp"]
)
def test_a_link_brings_only_data_into_its_own_folder(projects, name):
    with pytest.raises(RefusedError, match="not game files or levels"):
        projects.from_link(link({name: "print(1)"}))
    assert not Path("studio").exists()


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        (link()[:-12], "not whole"),
        ("ünreadable", "not whole"),
        (link({"a.txt": 7}), "not whole"),
        (link(version=2), "newer studio"),
        (link({"a.txt": "#" * LINK_BYTES}), "more than 1,000,000 bytes"),
        (link({"a.txt": "", "a.txt/b.txt": ""}), "a file and a folder alike"),
    ],
    ids=range(6),
)
def test_a_bad_link_is_named_for_what_it_is(projects, sent, words):
    with pytest.raises(RefusedError, match=words):
        projects.from_link(sent)
    assert projects.all() == []


def test_a_links_name_cannot_leave_the_studio(projects):
    assert projects.from_link(link(name="../../x"))[0].folder == Path("studio/x")
