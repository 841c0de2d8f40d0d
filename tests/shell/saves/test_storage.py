import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from ecs_games.play import filesystem
from ecs_games.shell.saves.preferences import Preferences
from ecs_games.shell.saves.scores import Scores, table_key
from ecs_games.shell.saves.storage import config_folder, data_folder


def values(scores, key="game"):
    return [entry.value for entry in scores.table(key)]


def failing(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


def test_the_top_ten_are_kept_for_each_table():
    for value in range(12):
        Scores(pytest.fail).enter("game", value, "A")
        Scores(pytest.fail).enter("sprint", value, "A", fewest=True)
    scores = Scores(pytest.fail)
    assert (values(scores), values(scores, "sprint")) == (list(range(11, 1, -1)), list(range(10)))


@pytest.mark.slow
def test_running_games_lose_none_of_each_others_scores():
    program = """if True:
        import sys
        from ecs_games.shell.saves.scores import Scores
        scores = Scores(sys.exit)
        for table in range(30):
            scores.enter(str(table), int(sys.argv[1]), "A")
    """
    games = [subprocess.Popen([sys.executable, "-c", program, str(number)]) for number in range(3)]
    assert [game.wait() for game in games] == [0] * 3
    assert all(values(Scores(pytest.fail), str(n)) == [2, 1, 0] for n in range(30))


@pytest.mark.parametrize(
    "content", [b"", b'{"version": 1, "tab', b"[1]", b'{"version": 1, "tables": {"game": [3]}}', b"\0\xff\0"]
)
def test_a_damaged_file_is_kept_with_one_warning(write, content):
    write("home/scores.json", content)
    warnings = []
    Scores(warnings.append).enter("game", 5, "A")
    assert (len(warnings), Path("home/scores.json.damaged").read_bytes()) == (1, content)
    assert values(Scores(pytest.fail)) == [5]


def test_a_file_from_a_newer_version_is_left_untouched(write):
    path, warnings = write("home/preferences.json", '{"version": 99, "volume": "loud"}'), []
    preferences = Preferences(warnings.append)
    preferences["volume"] = 2
    assert (preferences["volume"], len(warnings), json.loads(path.read_text())["volume"]) == (2, 1, "loud")


def test_a_read_only_folder_does_not_stop_play(monkeypatch):
    for name in ("mkdir", "open"):
        monkeypatch.setattr(Path, name, failing(errno.EROFS))
    warnings = []
    scores = Scores(warnings.append)
    scores.enter("game", 1, "A"), scores.enter("game", 2, "A")
    assert (values(scores), len(warnings)) == ([2, 1], 1)


@pytest.fixture
def full_disk(monkeypatch):
    """Call it to make room again."""
    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    return lambda: monkeypatch.setattr(os, "fsync", fsync)


def test_a_failed_save_is_said_at_once_and_tried_again(launch, mygame, full_disk):
    sitting = launch(mygame(), "right")
    assert "could not be saved: No space left" in sitting.screen().hint
    sitting.press("m right . right .")
    full_disk()
    assert "after all" in sitting.press(".").screen().hint
    again = launch("./mygame").go_on()
    assert (again.play.score, again.marks, again.preferences["mute"]) == (20, ["solved", ""], True)


def test_a_best_that_is_not_saved_says_so_and_is_tried_again_on_quitting(launch, mygame, full_disk):
    sitting = launch(mygame(), "right right . right right right right .")
    assert [line.text for line in sitting.screen().panel.lines][:2] == [
        "A new record!",
        "It could not be saved",
    ]
    key = table_key(sitting.play)
    full_disk()
    Scores(pytest.fail).enter(key, 5, "ANOTHER WINDOW")
    sitting.quit()
    assert values(Scores(pytest.fail), key) == [20, 5]


def test_a_file_that_cannot_be_read_for_a_while_is_left_alone_and_loses_nothing(monkeypatch):
    Scores(pytest.fail).enter("game", 1, "A")
    warnings = []
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", failing(errno.EACCES))
        scores = Scores(warnings.append)
        scores.enter("game", 2, "A")
    assert ["could not be read" in warnings[0], "Trying again" in warnings[1], values(scores)] == [1, 1, [2]]
    scores.file.retry()
    assert (values(Scores(pytest.fail)), list(Path("home").glob("*.damaged"))) == ([2, 1], [])


def test_a_second_damaged_file_does_not_replace_the_first(write):
    for text in ("first", "second"):
        write("home/scores.json", text)
        Scores(lambda _: None)
    assert [path.read_text() for path in sorted(Path("home").glob("*.damaged*"))] == ["first", "second"]


def test_a_damaged_file_that_cannot_be_moved_is_not_written_over(write, monkeypatch):
    path, warnings = write("home/scores.json", "damaged"), []
    monkeypatch.setattr(Path, "rename", failing(errno.EACCES))
    Scores(warnings.append).enter("game", 1, "A")
    assert (path.read_text(), "cannot be moved" in warnings[0], len(warnings)) == ("damaged", True, 1)


def test_a_page_puts_each_change_in_the_browsers_storage_or_says_why_not(monkeypatch):
    stored, warnings = {}, []

    def store(path, content):
        if len(content) > 100:
            return "it is full"
        stored[Path(path).name] = json.loads(content)
        return ""

    monkeypatch.setattr(filesystem, "browser", filesystem.Browser(Path.cwd(), pytest.fail, store=store))
    preferences = Preferences(warnings.append)
    preferences["volume"], preferences["name"] = 2, "A" * 100
    assert stored == {"preferences.json": {"version": 1, "volume": 2}}
    assert warnings == ["your settings could not be saved: it is full. Trying again"]


def test_with_no_home_set_files_go_in_the_platforms_folders(monkeypatch):
    monkeypatch.delenv("ECS_GAMES_HOME")
    expected = (
        platformdirs.user_config_path("ecs-games", False),
        platformdirs.user_data_path("ecs-games", False),
    )
    assert (config_folder(), data_folder()) == expected
