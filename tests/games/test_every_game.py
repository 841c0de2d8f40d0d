import os
import random
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecs_games import Body, Collider, Playthrough, Position, load_game
from ecs_games.components import Trail
from ecs_games.loading.finding import shipped_games

ROOT = Path(__file__).parents[2]
GAMES = list(shipped_games())
CLICKED = ("four", "gems", "mines")
INVARIANTS = {
    "2048": lambda w: w.count("tile") == len({w.get(tile, Position).cell for tile in w.every("tile")}) >= 2,
    "asteroids": lambda w: w.count("ship") == 1 and w.count("bullet") <= 4,
    "breakout": lambda w: (
        w.count("paddle") == 1 and w.count("attached") <= 1 and (w.count("ball") or w.schedule.frozen)
    ),
    "mines": lambda w: (
        w.count("cover") + w.count("open") + w.count("blast") == 81 and w.count("mine") in (0, 10)
    ),
    "dungeon": lambda w: (
        w.count("hero") == 1
        and w.count("crown" if "crown" in w.kinds else "stairs") <= 1
        and w.count("sword") <= 1
    ),
    "four": lambda w: w.status != "playing" or w.count("disc") % 2 == w.variables["turn"],
    "gems": lambda w: w.count("gem") == 64 and not w.count("lined"),
    "pacman": lambda w: w.count("ghost") == 4 and w.count("dot") + w.variables["dots"] == 244,
    "snake": lambda w: w.count("segment") == len(w.query(Trail)[0][1].segments) and w.count("food") == 1,
    "tetris": lambda w: w.count("piece") <= 1 and (w.count("block") + 10 * w.variables["lines"]) % 4 == 0,
    "pocket": lambda w: w.count("piece") <= 1 and not (w.count("piece") and w.count("clearing")),
    "life": lambda w: 0 <= w.variables["generation"] <= w.tick,
    "sokoban": lambda w: w.count("crate") == w.count("goal") and w.variables["pushes"] <= w.variables["moves"],
    "crossing": lambda w: w.count("frog") == 1 and w.count("pad") + w.count("sitter") == 3,
    "caverns": lambda w: w.count("hero") == 1 and w.count("beacon") <= 1 and w.variables["keys"] in (0, 1),
    "invaders": lambda w: w.count("laser") <= 1 and w.count("cannon") == 1,
}


def random_commands(play, seed, ticks):
    dice = random.Random(seed)
    commands = [sign + action for action in play.actions for sign in ("", "", "+", "-")]
    if play.game.name in CLICKED:
        near = [(x, y, x + 1) for x in range(7) for y in range(7)]
        commands = [f"@{x},{y}{end}" for x, y, to in near for end in ("", ",right", f">{to},{y}")]
    return [[dice.choice(commands)] * (dice.random() < 0.3) for _ in range(ticks)]


def test_the_shipped_games_are_data():
    assert sorted(INVARIANTS) == GAMES
    assert not [file for path in shipped_games().values() for file in path.parent.rglob("*.py")]


@pytest.mark.parametrize("name", GAMES)
def test_every_level_is_free_of_faults_and_warnings(name):
    levels, problems = load_game(name).examine_all()
    assert levels
    assert problems == []


def test_game_files_and_levels_fit_in_100_columns():
    paths = [*ROOT.glob("levels/**/*.*"), *ROOT.glob("examples/**/*.toml"), *ROOT.glob("examples/**/*.txt")]
    assert len(paths) > len(GAMES)
    too_wide = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > 100
    ]
    assert too_wide == []


@pytest.mark.parametrize("name", GAMES)
def test_only_art_and_tuning_are_kept_outside_the_game_file(name):
    game_file = shipped_games()[name]
    for path in set(game_file.parent.rglob("*.toml")) - {game_file}:
        assert set(tomllib.loads(path.read_text("utf-8"))) <= {"art", "tuning"}, path


@pytest.mark.slow_except("pacman", "sokoban", "caverns")
@pytest.mark.parametrize("name", GAMES)
def test_a_copy_made_by_new_passes_check(cli, name):
    assert cli("new", "copy", "--from", name).exit_code == 0
    result = cli("check", "copy")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_random_play_keeps_the_invariants(name):
    play = Playthrough(name, seed=3)
    for tick, commands in enumerate(
        random_commands(play, 3, 300 if name in ("life", "dungeon", "2048", *CLICKED) else 4000)
    ):
        play.restart(tick) if play.state == "over" else play.step(*commands)
        world = play.world
        assert INVARIANTS[name](world), tick
        assert all(len(solids) == 1 for solids in world.space.solids.values()), tick
        for player in world.every("player"):
            if world.has(player, Body):
                continue
            x, y = world.get(player, Position).cell
            cells = [(x + dx, y + dy) for dx, dy in (world.find(player, Collider) or Collider()).cells]
            assert all(world.space.solids.get(cell, (player,)) == (player,) for cell in cells), tick


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=6)
@given(seed=st.integers(0, 2**32), stop=st.integers(0, 500))
@pytest.mark.slow_except("sokoban")
def test_snapshot_restore_and_continue_equals_never_having_stopped(name, seed, stop):
    play = Playthrough(name, seed=seed)
    script = random_commands(
        play, seed, stop // (10 if name in ("life", "dungeon", "2048", *CLICKED) else 1) + 150
    )

    def digest_after(play, commands):
        for each in commands:
            play.step(*each)
        return play.world.digest()

    digest_after(play, script[:-150])
    moment, twin = play.snapshot(), play.clone()
    digest_after(play, random_commands(play, seed + 1, 200))
    play.restore(moment)
    straight = digest_after(Playthrough(name, seed=seed), script)
    assert digest_after(play, script[-150:]) == digest_after(twin, script[-150:]) == straight


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow_except("sokoban")
def test_a_restart_equals_a_new_game(name):
    used = Playthrough(name)
    for seed in (5, 6, 7):
        used.restart(seed)
        new = Playthrough(name, seed=seed)
        for commands in random_commands(new, seed, 200):
            used.step(*commands), new.step(*commands)
        assert used.world.digest() == new.world.digest()


@pytest.mark.slow
def test_the_simulation_is_the_same_under_any_hash_seed_and_needs_no_arcade():
    program = f"""if True:
        import sys, ecs_games, ecs_games.testing
        for name in {GAMES}:
            play = ecs_games.Playthrough(name, seed=9)
            for tick in range(400):
                play.step(*play.bot_commands() or play.actions[tick % 7 :][:1])
            print(play.world.digest())
        assert "arcade" not in sys.modules and "pyglet" not in sys.modules
    """
    runs = [
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": s})
        for s in "12"
    ]
    assert runs[0] == runs[1] != b""
