import re
from pathlib import Path

import pytest

from ecs_games import Body, Position
from ecs_games.loading.finding import shipped_games
from ecs_games.play.scripts import parse_script
from ecs_games.systems import render

ROUTE = Path(__file__).with_name("caverns_route.txt")
"""An `--input` script, which must be played afresh if the caves or the jump change."""


def cave(play, *rows):
    game = play("caverns", "\n".join([*rows, "#" * len(rows[0])]))
    game.tick(5)
    return game


@pytest.mark.slow
def test_it_can_be_won_with_every_gem_and_no_fall(play):
    game, visits = play("caverns"), []
    script = parse_script(ROUTE.read_text("utf-8"), game.playthrough.actions)
    for tick in range(max(script) + 120):
        game.press(*script.get(tick, ()))
        game.tick()
        if [game.level] != visits[-1:]:
            visits.append(game.level)
    assert (game.status, visits, game.value("falls"), game.value("keys")) == ("won", [1, 2, 3, 2, 4], 0, 0)
    folder = shipped_games()["caverns"].parent
    drawn = sum(file.read_text("utf-8").rpartition("+++")[2].count("*") for file in folder.glob("levels/*.txt"))
    promised = re.search(r"\{gems\}/(\d+)", (folder / "game.toml").read_text("utf-8"))[1]
    assert game.value("gems") == drawn == int(promised)


@pytest.mark.parametrize(("foe", "falls", "left"), [("s", 0, 0), ("b", 0, 0), ("u", 1, 1), ("^", 1, 0)])
def test_only_what_is_soft_can_be_landed_on(play, foe, falls, left):
    game = cave(play, "#@#", "# #", "# #", f"#{foe}#")
    game.tick(30)
    assert (game.value("falls"), game.value("foe")) == (falls, left)


def test_walking_into_a_slime_sends_him_to_the_last_lantern(play):
    game = cave(play, "#@ i i      s#")
    game.hold("right"), game.until("falls == 1", 200), game.release("right")
    game.tick(40)
    assert (game.cell("hero"), game.cell("beacon"), game.value("slime")) == ((5, 0), (5, 0), 1)
    assert game.value("hero is not hidden")


@pytest.mark.parametrize(("floor", "stops_at"), [("#@  G #", 3), ("#@k G #", 5)])
def test_a_gate_takes_a_key(play, floor, stops_at):
    game = cave(play, floor)
    game.hold("right"), game.tick(60)
    assert (game.cell("hero")[0], game.value("keys")) == (stops_at, 0)


def test_up_reads_a_sign(play):
    game = play("caverns")
    game.hold("right"), game.until("hero.x == 6", 60), game.release("right")
    assert not render(game.world).speech
    game.press("up"), game.tick()
    assert "Space jumps" in str(render(game.world).speech)


def test_a_cave_is_found_as_it_was_left(play):
    game = play("caverns", level=2)

    def take_the_door():
        hero = game.world.get(game.entity("hero"), Body)
        hero.x, hero.y = min(game.world.get(door, Position).cell for door in game.world.every("door"))
        game.tick(5), game.press("up"), game.tick(5)

    game.hold("right"), game.until("hero.x == 9", 60), game.hold("jump"), game.until("gems == 1", 60)
    game.release("right"), game.release("jump")
    gems = game.value("gem")
    take_the_door()
    assert game.level == 1
    take_the_door()
    assert (game.level, game.value("gem"), game.value("gems")) == (2, gems, 1)


def test_a_lantern_is_lit_by_jumping_over_it(play):
    game = cave(play, *["#       #"] * 4, "#@  i   #")
    game.hold("right"), game.hold("jump"), game.until("hero.x == 4", 60)
    assert game.cell("hero")[1] < 3
    game.tick(2)
    assert game.cell("beacon") == (4, 4)
