from dataclasses import replace

import pytest

from ecs_games import Playthrough
from ecs_games.scene.hud.banner import clear_row
from ecs_games.scene.poses import GROUND_LAYER
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.playing.visual_effects import VisualEffects
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.systems import render


@pytest.mark.parametrize("name", ["invaders", "breakout", "snake", "asteroids", "crossing", "tetris"])
def test_ready_hides_nothing(console, name):
    console.open(game_page(console, WatchedGame(name), seed=1))
    scene = console.screen().scene
    near = [each for each in scene.sprites() if abs(each.x - (scene.width - 1) / 2) < 3]
    assert scene.banner == "READY!"
    assert not [each for each in near if each.layer > GROUND_LAYER and abs(each.y - scene.banner_row) < 1]


def test_words_hold_still_while_things_move_beneath():
    effects, scene = VisualEffects(), replace(render(Playthrough("snake").world), banner="GO")
    row = effects.screen_of(scene).scene.banner_row
    crowded = replace(scene, moving=tuple(each._replace(x=scene.width / 2, y=row) for each in scene.moving))
    assert clear_row(crowded) != row == effects.screen_of(crowded).scene.banner_row
