"""Editing, running and testing a project's Python."""

import sys
import time

import pytest

from ecs_games.frontends.web.studio.messages import for_studio
from ecs_games.frontends.web.studio.running import watchdog
from ecs_games.loading.finding import SHIPPED

SYSTEM = "from ecs_games import system\n\n@system()\ndef mine(world):\n    {}\n"


@pytest.fixture
def run(tab):
    def run(line):
        tab.ask("add_file", "mine.py")
        tab.type(SYSTEM.format(line))
        tab.keys("right")
        tab.frame(0.1)

    return run


def test_python_reloads_and_prints(tab, run):
    run("print('one')")
    assert set(tab.state["output"].split()) == {"one"}
    run("print('two')")
    assert set(tab.state["output"].split()) == {"two"}


@pytest.mark.parametrize(
    ("line", "words"),
    [("1 / 0", "ZeroDivisionError"), ("raise SystemExit", "SystemExit"), ("(", "SyntaxError")],
)
def test_an_error_names_its_line_and_no_folder(tab, run, line, words):
    run(line)
    first = tab.state["output"].split("\n")[0]
    assert (first.startswith("mine.py:5"), words in first) == (True, True), first
    run("pass")
    assert (tab.state["output"], tab.problems, tab.page.play.world.tick > 0) == ("", [], True)


def test_tests_see_each_edit_and_show_the_picture(tab):
    tab.ask("start", "python")
    assert {each["outcome"] for each in tab.ask("test")["tests"]} == {"passed"}
    tab.replace("world.despawn(coin)", "print('kept'); world.despawn(_)")
    failed = next(each for each in tab.ask("test")["tests"] if each["name"] == "test_the_last_coin_wins")
    assert all(words in failed["text"] for words in ("test_game.py:", "the pictures differ", "Printed:\nkept"))


@pytest.mark.parametrize("name", ["test_a.py", "conftest.py"])
def test_a_test_file_that_cannot_be_imported_is_shown(tab, name):
    tab.ask("add_file", name)
    tab.type("\n1 / 0")
    [row] = tab.ask("test")["tests"]
    assert (row["outcome"], f"\n{name}:2" in f"\n{row['text']}") == ("failed", True)


def test_an_agent_can_be_watched(tab):
    tab.ask("add_file", "mine.py")
    tab.type("def agent(play):\n    return 'left'")
    assert tab.state["isAgent"]
    tab.ask("watch")
    for _ in range(30):
        tab.frame(0.1)
    assert tab.page.play.world.cell_of(tab.page.play.world.every("hero")[0])[0] < 7


def test_python_that_froze_its_tab_waits_after_a_reload(tab, open_tab, run, monkeypatch):
    run("pass")
    assert open_tab().state["held"] == ""
    later = time.time() + 10
    monkeypatch.setattr(time, "time", lambda: later)
    after = open_tab()
    assert ("when its tab stopped" in after.state["held"], after.text) == (True, tab.text)
    name = after.state["project"]
    after.ask("level_name")
    assert after.studio.opened.loader.game is None
    after.ask("copy_project", name, "copy")
    assert after.state["held"]
    after.ask("project", name)
    after.ask("allow")
    assert after.reloaded().state["held"] == ""


def test_the_watchdog_times_each_call_by_itself(monkeypatch):
    dog, clock = watchdog.Watchdog("/project"), iter(range(1000))
    monkeypatch.setattr(watchdog, "time", type("Clock", (), {"monotonic": clock.__next__}))

    def call(file, seconds):
        exec(
            compile(f"for _ in range({seconds}): look(sys._getframe())", file, "exec"),
            {"look": dog.check, "sys": sys},
        )

    for file, seconds in [("/project/a.py", 3)] * 3 + [("/engine/a.py", 50), ("/project/test_a.py", 15)]:
        call(file, seconds)
    with pytest.raises(watchdog.EndlessLoopError, match="after 3 seconds"):
        call("/project/a.py", 5)


def test_the_trace_says_why_a_rule_did_not_fire(tab):
    rules = (
        '[{ event = "start", do = "score +1" },\n{ who = "hero", moves = true, if = "score > 5", do = "win" }]'
    )
    tab.ask("trace", True)
    tab.replace("rules = []", f"rules = {rules}")
    tab.keys("right")
    for _ in range(3):
        tab.frame(0.1)
    (fired, start), (moved, why) = tab.state["trace"]
    assert (fired, moved, start) == (True, False, "tick 0: game.toml:9 fired")
    assert "game.toml:10" in why
    assert why.endswith("score > 5: score is 1")


@pytest.mark.parametrize(
    ("message", "plain"),
    [
        ("it is a replay; open it with: ecs-games replay FILE", "it is a replay"),
        ("there is no level 9; give a lower --index; or add one", "there is no level 9; or add one"),
        ('no kind "--wall"; did you mean "--wal"?', 'no kind "--wall"; did you mean "--wal"?'),
        (f"/home/a.py:3 and {SHIPPED.as_posix()}/snake/game.toml:4", "a.py:3 and snake/game.toml:4"),
    ],
)
def test_a_message_names_no_command_or_folder_of_a_desktop(message, plain):
    assert for_studio(message, "/home") == plain
