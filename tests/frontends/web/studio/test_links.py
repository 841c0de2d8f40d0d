import base64
import json
import zlib

import pytest

from ecs_games.frontends.web.studio.projects.links import LINK_BYTES, read_link
from ecs_games.frontends.web.studio.projects.names import RefusedError


def link(files=(), **changes):
    held = {"version": 1, "from": "snake", "name": "gift", "file": "game.toml"}
    held |= {"files": {"game.toml": "", **dict(files)}} | changes
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(held).encode())).decode()


def test_a_link_holds_the_game_and_never_replaces_one(tab):
    tab.replace("My game", "Łódź")
    sent = tab.ask("sharing")["link"]
    tab.ask("open_link", sent)
    assert tab.state["project"] == "my-game"
    tab.replace("Łódź", "changed since")
    tab.ask("open_link", sent)
    assert (tab.state["project"], tab.page.play.game.title) == ("my-game-2", "Łódź")
    tab.ask("project", "my-game")
    assert "changed since" in tab.text


def test_a_links_python_is_the_pages_own(tab, open_tab):
    tab.ask("start", "lesson-5-system")
    starter = tab.text
    tab.type(starter + "print('mine')")
    sent = tab.ask("sharing")["link"]
    assert sorted(read_link(sent).texts) == ["game.toml", "levels/halls.txt"]
    assert open_tab(link=sent, elsewhere=True).text == starter


@pytest.mark.parametrize(
    "name", ["evil.py", "evil.PY", "a.txt/../../b.txt", "../up.txt", "/root.txt", "a\\b.txt", "m.tmx.plan.tmp"]
)
def test_a_link_brings_only_data_into_its_own_folder(name):
    with pytest.raises(RefusedError, match="not game files or levels"):
        read_link(link({name: "print(1)"}))


def test_no_text_in_a_link_is_run_as_a_test(open_tab):
    settings = '[pytest]\naddopts = ["--doctest-glob=*.md"]'
    tab = open_tab(link=link({"test_a.txt": ">>> 1\n1", "a.md": ">>> 1\n1", "pytest.toml": settings}))
    assert tab.ask("test")["tests"] == []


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
def test_a_bad_link_is_named_for_what_it_is(open_tab, sent, words):
    tab = open_tab(link=sent)
    assert words in tab.answer["refusal"]
    assert tab.ask("projects")["projects"] == ["my-sokoban"]


def test_a_links_name_cannot_leave_the_studio(open_tab):
    assert open_tab(link=link(name="../../x")).state["project"] == "x"
