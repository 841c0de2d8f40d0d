"""Replay files. tests/shell/test_replay.py has recording in live play, and playback."""

import json
from pathlib import Path

import pytest

from ecs_games import LoadError, Playthrough, load_game
from ecs_games.core import limits
from ecs_games.play.replay import can_be_replayed, open_replay, save_replay

GAME = """
clock = "turn"
legend = { "@" = "hero", E = "exit" }
kinds = { hero.player = true, exit = {} }
rules = [{ who = "hero", touches = "exit", do = "win" }]
"""
FILE = Path("run.json")


@pytest.fixture
def record(write):
    def record(moves, levels='levels = ["@E\\n", "@ E\\n"]', unfinished_tick=False, **options):
        write("g/game.toml", levels + GAME)
        play = Playthrough("./g", **options)
        play.digests = {}
        for move in moves.split():
            play.step(move)
        save_replay(play, FILE, unfinished_tick)
        return play

    return record


def reopened(**changes):
    FILE.write_text(json.dumps(json.loads(FILE.read_text()) | changes))
    return open_replay(FILE, "./g")


def difference(**changes):
    replay = reopened(**changes)
    return replay.difference(replay.start())


def test_a_replay_begins_as_its_game_did(record):
    record("left", seed=5, first=2, room=(7, 6))
    replay = reopened()
    play = replay.start()
    assert (play.seed, play.number, play.room, len(play.levels)) == (5, 2, (7, 6), 2)
    assert (replay.game_changed, replay.engine_changed) == (False, False)


def test_a_game_with_a_generator_and_no_levels_is_replayed(record, write):
    write(
        "g/rooms.py",
        """
        from ecs_games import generator
        @generator(size=(9, 1), least=(1, 1))
        def hall(dice, width, height):
            return ["@" + " " * (2 + dice.below(5)) + "E"]
        """,
    )
    record("right", levels='generator = "hall"')
    assert difference() is None


def test_it_verifies_on_either_side_of_a_change_of_level(record):
    play = record("right")
    assert (play.between_levels, difference(), can_be_replayed(play)) == (True, None, True)
    play.next_level()
    save_replay(play, FILE)
    assert (difference(), can_be_replayed(play)) == (None, True)


def test_a_game_that_its_commands_do_not_lead_to_cannot_be_replayed(record):
    play = record("left left", seed=3, first=2)
    assert can_be_replayed(play)
    play.world.variables["score"] += 1
    assert not can_be_replayed(play)


def test_a_replay_of_a_crash_runs_on_into_its_tick(record):
    record("left", unfinished_tick=True)
    replay = reopened()
    assert (replay.difference(play := replay.start()), play.world.tick) == (None, 2)


def test_a_difference_is_placed_between_two_digests(record):
    digests = {str(tick): digest for tick, digest in record("left " * 45).digests.items()}
    assert "between ticks 0 and 20; look for a system" in difference(digests=digests | {"20": "0"})
    assert "between ticks 20 and 40" in difference(digests=digests | {"40": "0"})
    assert "between ticks 40 and 45" in difference(digests=digests, digest="0")


def test_a_game_that_ends_early_differs(record):
    record("right right right")
    assert difference() is None
    assert "between ticks 0 and 4" in difference(ticks=4)


LEVEL = {"file": "a.txt", "text": "@E\n", "play": [1]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "another"}, "not a replay"),
        ({"version": "1"}, "not a replay"),
        ({"first": 0}, '"first" is missing or wrong'),
        ({"first": 10**9}, '"first"'),
        ({"ticks": -1}, '"ticks"'),
        ({"ticks": limits.REPLAY_TICKS + 1}, "over the limit"),
        *(({"room": room}, '"room"') for room in ([3], [0, 3], [3, "3"], [3, 5000])),
        *(({"levels": each}, '"levels"') for each in ([], [3], [LEVEL] * (limits.LEVELS + 1))),
        *(({"levels": [LEVEL | each]}, '"levels"') for each in ({"play": []}, {"play": [True]}, {"text": 3})),
        *(({"levels": [LEVEL | {"play": [index]}]}, "does not hold") for index in (0, 2)),
        ({"levels": [LEVEL | {"text": "@?E\n"}]}, r"run.json \(a.txt\):1:2"),
        ({"levels": [LEVEL | {"text": ""}]}, "no picture"),
        ({"levels": [LEVEL | {"beside": {"a.tsx": 0}}]}, '"files"'),
        ({"files": ["not base64!"]}, '"files"'),
        ({"input": "0:fly"}, "input does not fit"),
    ],
)
def test_a_damaged_replay_says_what_is_wrong(record, change, words):
    record("")
    with pytest.raises(LoadError, match=words) as caught:
        reopened(**change)
    assert str(caught.value).startswith("run.json")


def test_a_replay_at_the_edge_of_each_limit_opens(record):
    record("")
    assert reopened(ticks=0, room=[1, 1]).room == (1, 1)
    assert reopened(ticks=limits.REPLAY_TICKS).ticks == limits.REPLAY_TICKS


def test_a_replay_that_is_cut_short_says_where(record):
    record("")
    FILE.write_text("\n".join(FILE.read_text().splitlines()[:3]))
    with pytest.raises(LoadError, match=r"run.json:3:\d+: error: this is not a whole replay"):
        open_replay(FILE, "./g")


def test_a_replay_holds_its_last_digest_and_may_use_a_levels_own_keys(record):
    play = record("dig", levels="levels = [\"+++\\nkeys.dig = 'x'\\n+++\\n@E\\n\"]")
    assert (reopened().digest, reopened().script) == (play.world.digest(), {0: ("dig",)})


def test_a_replay_of_a_shipped_game_ignores_a_folder_of_that_name(write):
    save_replay(Playthrough("sokoban"), FILE)
    write("sokoban/game.toml", "size = [1, 1]")
    assert open_replay(FILE).game.shipped


def test_a_replay_may_be_larger_than_other_files(record):
    record("left")
    FILE.write_text(FILE.read_text() + " " * limits.FILE_BYTES)
    assert open_replay(FILE, "./g").ticks == 1


def test_only_an_image_that_does_not_fit_is_left_out(record, monkeypatch):
    play, png = record(""), b"\x89PNG\r\n\x1a\n"
    play.levels[0].beside.held.update({"a.png": png * 3, "b.png": png, "c.png": png, "d.tsx": b"x" * 99})
    monkeypatch.setattr("ecs_games.play.replay._MOST_IMAGE_BYTES", len(png) * 3)
    save_replay(play, FILE)
    assert json.loads(FILE.read_text())["levels"][0]["beside"] == {"b.png": 0, "c.png": 0, "d.tsx": 1}


def test_levels_of_one_file_share_its_text_and_keep_their_order():
    game = load_game("sokoban")
    save_replay(Playthrough(game, [game.levels[2], game.levels[0]]), FILE)
    assert [each["play"] for each in json.loads(FILE.read_text())["levels"]] == [[3, 1]]
    assert [each.title for each in open_replay(FILE).start().levels] == ["Round the Pillar", "First Push"]
