"""Work is never lost: by undo, by a reload, by another tab, or by storage that is full."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs_games.frontends.web.studio.projects import history
from ecs_games.frontends.web.studio.projects.history import TYPING, History
from ecs_games.frontends.web.studio.projects.storage import merged

LEVEL = "levels/1.txt"


def test_undo_stays_in_its_own_file(tab):
    game = tab.text
    tab.type("")
    tab.ask("file", LEVEL)
    level = tab.text
    tab.ask("undo")
    assert tab.text == level
    tab.ask("file", "game.toml")
    tab.ask("undo")
    assert tab.text == game


def test_undo_and_redo_survive_a_reload_and_a_new_name(tab):
    tab.ask("file", LEVEL)
    texts = [tab.text, "#@#\n", "#@ 🙂 #\n"]
    for text in texts[1:]:
        tab.type(text)
    tab.ask("undo")
    tab.ask("rename_file", LEVEL, "first")
    tab.ask("rename_project", "my-game", "Ada's game")
    tab = tab.reloaded()
    assert (tab.state["project"], tab.state["file"], tab.text) == ("Ada-s-game", "levels/first.txt", texts[1])
    assert tab.ask("earlier", 0)["text"] == texts[0]
    tab.ask("redo")
    assert tab.text == texts[2]


@given(st.lists(st.text("ab\n🙂", max_size=6), min_size=2, max_size=8))
def test_a_history_gives_back_every_text(texts):
    kept = History(texts[0])
    for second, text in enumerate(texts[1:]):
        kept.change(text, TYPING, 2 * second)
        kept = History(text, kept.to_json())
    assert list(kept.earlier_texts()) == texts[-2::-1]
    for way, expected in ((kept.undo, texts[-2::-1]), (kept.redo, texts[1:])):
        assert [way() or kept.text for _ in expected] == expected


def test_a_run_of_keys_is_one_step_but_a_deletion_is_its_own():
    kept = History("")
    for at, text in enumerate(["a", "ab", "abc", "", "x"]):
        kept.change(text, TYPING, at / 10)
    assert list(kept.earlier_texts()) == ["abc", ""]


def test_a_long_history_drops_its_oldest_steps_and_never_its_last(monkeypatch):
    monkeypatch.setattr(history, "MOST_CHARACTERS", 5)
    kept = History("aaa")
    for at, text in enumerate(["bbb", "c" * 9, "d"]):
        kept.change(text, "Painting", at)
    assert list(kept.earlier_texts()) == ["c" * 9]


def test_a_history_of_another_text_is_not_used():
    kept = History("a")
    kept.change("ab", TYPING, 0)
    assert History("changed by an older studio", kept.to_json()).undos == []


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("a\nX\nc", "a\nY\nc", "a\nX\nY\nc"),
    ],
)
def test_two_changes_to_one_text_are_both_kept(mine, theirs, both):
    assert merged("a\nb\nc", mine, theirs) == merged("a\nb\nc", theirs, mine) == both


def test_typing_goes_to_the_file_that_the_editor_shows(tab):
    tab.studio.opened.open(LEVEL)
    tab.type("# late")
    assert "@" in tab.text
    assert tab.studio.opened.project.text("game.toml") == "# late"


@pytest.mark.parametrize("has_heard", [True, False])
def test_a_stroke_keeps_what_another_tab_typed(tab, open_tab, has_heard):
    tab.ask("file", LEVEL)
    other = open_tab()
    tab.ask("paint")
    other.replace("#      @      #", "#  @       #  #")
    if has_heard:
        tab.ask("refresh", settle=False)
    tab.erase((1, 0))
    tab.erase((2, 0))
    other.ask("refresh")
    rows = other.text.split("\n")
    assert (rows[0], rows[4], tab.text) == ("#  ############", "#  @       #  #", other.text)


def test_each_tab_has_fresh_problems_and_reloads_on_its_own_project(tab, open_tab):
    other = open_tab()
    tab.replace('"wall slate"', '"wal slate"')
    other.ask("refresh")
    assert other.problems == tab.problems == [("game.toml", 13)]
    tab.ask("undo")
    other.ask("refresh")
    assert other.problems == []
    other.ask("start", "example-bombs")
    assert (tab.reloaded().state["project"], other.reloaded().state["project"]) == ("my-game", "my-bombs")


def test_a_tab_is_told_when_its_project_is_deleted(tab, open_tab):
    open_tab().ask("delete_project", "my-game")
    tab.ask("refresh")
    assert (tab.state["project"], "in another tab" in tab.state["notice"]) == ("my-sokoban", True)


def test_full_storage_is_said_and_the_work_is_kept_once_there_is_room(tab, storage):
    storage.fill()
    text = tab.text + "# more\n" * 20
    tab.type(text)
    tab.ask("project", "my-sokoban")
    tab.ask("project", "my-game")
    assert (tab.state["unsaved"], tab.text) == ("it is full", text)
    tab.ask("delete_project", "my-sokoban")
    tab.ask("retry")
    assert (tab.state["unsaved"], tab.reloaded().text) == ("", text)


def test_work_that_waited_for_room_keeps_another_tabs(tab, open_tab, storage):
    other = open_tab()
    storage.fill()
    tab.type(tab.text + "# mine" * 20)
    storage.room += 10_000
    other.replace("My game", "Theirs")
    tab.ask("retry")
    assert ("Theirs" in tab.text, "# mine" in tab.text, tab.reloaded().text) == (True, True, tab.text)


def test_a_history_makes_way_for_a_file(tab, storage):
    game = tab.text
    tab.type(game + "#" * 500)
    tab.type(game)
    storage.fill()
    tab.type(game + "# short")
    assert (tab.state["unsaved"], tab.reloaded().text) == ("", game + "# short")


def test_a_new_name_that_does_not_fit_changes_nothing(tab, storage):
    storage.fill()
    before = dict(storage)
    assert "it is full" in tab.ask("rename_project", "my-game", "a-much-longer-name")["refusal"]
    assert (storage, tab.state["project"]) == (before, "my-game")


def test_with_no_storage_at_all_it_works_and_says_so(open_tab, storage):
    storage.room = 0
    tab = open_tab()
    tab.replace("Sokoban", "Crates")
    assert (tab.page.play.game.title, tab.state["unsaved"]) == ("Crates", "it is full")
