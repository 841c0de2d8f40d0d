import errno
import json
import os

import pytest

from ecs_games import Game, Playthrough
from ecs_games.play.savegame import SaveWriter, unpack
from ecs_games.scene.hud.stopwatch import Stopwatch
from ecs_games.shell.saves.autosave import Autosave
from ecs_games.shell.saves.progress import Progress
from ecs_games.shell.saves.slot import LoadedGame

GAME = Game("dots", clock="turn", size=[5, 5], rules=[{"click": "anything", "do": "score +1"}])
WRITER = SaveWriter(GAME, GAME.levels)


def reopened(warn=pytest.fail):
    return Progress("dots", warn).slot("")


def played(*commands):
    play = Playthrough(GAME)
    for command in commands:
        play.step(command)
    return play


def save(slot, run, *commands, cursor=None, replacing=""):
    return slot.save(LoadedGame(played(*commands), run, cursor), WRITER, True, False, replacing)


def test_the_clock_the_cursor_and_the_run_are_kept():
    play = played("@1,2")
    play.world.cache.get(Stopwatch).real_seconds = 61.234
    reopened().save(LoadedGame(play, "run", (3, 4)), WRITER, True, False, "")
    loaded = reopened().load(GAME, GAME.levels)
    assert (loaded[1:], loaded.play.score) == (("run", (3, 4), True), 1)
    assert (loaded.play.world.cache.get(Stopwatch).real_seconds, reopened().saved["level"]) == (
        61.234,
        "Level 1",
    )


@pytest.mark.parametrize(
    ("last", "cursor"), [("@1,2", (1, 2)), ("@2,3,right", (2, 3)), ("@1,1>1,4", (1, 4)), ("up", (4, 0))]
)
def test_with_no_cursor_it_goes_to_the_last_click(last, cursor):
    save(reopened(), "run", "@0,3", "@4,0", last)
    assert reopened().load(GAME, GAME.levels).cursor == cursor


def test_another_run_is_replaced_or_forgotten_only_when_it_is_named():
    mine, theirs = reopened(), reopened()
    assert (save(mine, "mine"), mine.load(GAME, GAME.levels).run) == (True, "mine")
    assert (save(theirs, "theirs"), save(theirs, "theirs", replacing="mine")) == (False, True)
    mine.forget("mine")
    assert (mine.claim_rank("mine"), reopened().saved["run"]) == (False, "theirs")
    assert [reopened().claim_rank("theirs") for _ in range(2)] == [True, False]
    theirs.forget("another", "theirs")
    assert reopened().load(GAME, GAME.levels) is None


@pytest.mark.parametrize(
    "wrong", [{"state": "AAAA"}, {"milliseconds": -1}, {"milliseconds": 10**12}, {"run": 3}], ids=str
)
def test_a_damaged_save_is_reported_and_does_not_block_the_next(wrong):
    save(slot := reopened(), "old")
    slot.file.path.write_text(json.dumps({"version": 1, "place": slot.saved | wrong}))
    warnings = []
    slot = reopened(warnings.append)
    assert (slot.saved, "damaged" in warnings[0], save(slot, "new")) == (None, True, True)


def test_a_game_that_ended_while_the_disk_was_full_does_not_block_the_next(monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space")

    save(slot := reopened(lambda _: None), "ended")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        slot.forget("ended")
        assert save(slot, "next")
    slot.file.retry()
    assert reopened().saved["run"] == "next"


def test_an_autosave_is_due_two_seconds_after_the_last_if_anything_has_changed():
    autosave = Autosave(reopened(), WRITER, pytest.fail)
    assert not autosave.is_due(0)
    autosave.note_change()
    assert autosave.is_due(0)
    autosave.save(played("@1,1"), False, (2, 2))
    assert (reopened().saved["ranked"], reopened().saved["cursor"]) == (False, [2, 2])
    autosave.note_change()
    assert [autosave.is_due(1), autosave.is_due(0.5), autosave.is_due(0.5)] == [False, False, True]
    autosave.save(played("@1,1"), False, None)
    assert not autosave.is_due(9)
    autosave.note_change()
    autosave.forget()
    assert (autosave.is_due(9), reopened().saved) == (False, None)


def test_leave_to_replace_a_save_outlasts_a_reload():
    save(reopened(), "old")
    before, after = (Autosave(reopened(), WRITER, pytest.fail) for _ in range(2))
    before.allow_replacing()
    after.carry_on_from(before)
    after.save(played(), True, None)
    assert reopened().saved["run"] == before.run


def test_a_game_that_cannot_be_saved_says_why_once(monkeypatch):
    warnings = []
    autosave = Autosave(reopened(), WRITER, warnings.append)
    monkeypatch.setattr("ecs_games.play.savegame._MOST_PACKED", 100)
    for _ in range(2):
        autosave.save(played(), True, None)
    assert (warnings, reopened().saved) == (["this game is not being saved, because it is too large"], None)


def test_a_game_that_ends_before_it_is_saved_still_clears_the_save_that_it_replaces():
    save(reopened(), "old")
    autosave = Autosave(reopened(), WRITER, pytest.fail)
    autosave.allow_replacing()
    autosave.forget()
    assert reopened().saved is None


def test_a_save_is_whole_unless_a_quick_one_is_asked_for_and_says_if_it_no_longer_fits():
    autosave = Autosave(reopened(), WRITER, pytest.fail)
    autosave.save(play := played("@1,1"), True, None, quick=True)
    assert unpack(reopened().saved["state"])["digest"] is None
    autosave.save(play, True, None)
    assert unpack(reopened().saved["state"])["digest"] == play.world.digest()
    other = Game("dots", clock="turn", size=[6, 6])
    assert reopened().load(other, other.levels).is_exact is False
