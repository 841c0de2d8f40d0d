from collections import Counter

import pytest

from ecs_games import Moved, load_game
from ecs_games.components import Trail

OPEN = "o>" + " " * 200 + "\n*"


@pytest.mark.parametrize(("score", "seconds"), [(0, 0.15), (20, 0.11), (45, 0.06), (300, 0.06)])
def test_it_moves_from_the_start_and_speeds_up_with_the_score(play, score, seconds):
    game = play("snake", OPEN)
    game.world.variables["score"] = score
    game.tick(round(seconds * 60 * 50))
    assert len(game.events(Moved)) == 50


def test_a_level_can_fix_the_pace(play):
    game = play("snake", "+++\ntuning = { step_seconds = 0.3, step_change = 0 }\n+++\n" + OPEN)
    game.world.variables["score"] = 40
    game.tick(180)
    assert game.cell("head") == (11, 0)


def test_two_quick_turns_are_both_taken(play):
    game = play("snake", "*    \n oo> ")
    game.press("up", "left")
    game.step(2)
    assert (game.picture, game.status) == ("* <o\n   o", "playing")


def test_a_reversal_is_ignored(play):
    game = play("snake", "o>  *")
    game.press("left")
    game.step()
    assert game.picture == " o> *"


@pytest.mark.parametrize(("growth", "status"), [(0, "playing"), (1, "lost")])
def test_four_can_circle_a_square_unless_it_grows(play, growth, status):
    game = play("snake", "o> \noo*")
    game.moves("dlur" * 2)
    game.world.get(game.entity("head"), Trail).growth = growth
    game.moves("d")
    assert game.status == status


def test_eating_scores_and_grows(play):
    game = play("snake", "o>*     ")
    game.step()
    assert (game.score, game.world.count("segment"), game.world.count("food")) == (1, 2, 1)


@pytest.mark.parametrize(("drawing", "status"), [("* o>#", "lost"), (" *o>", "playing")])
def test_a_wall_kills_and_an_open_edge_wraps(play, drawing, status):
    game = play("snake", drawing)
    game.step()
    assert game.status == status


def test_eating_the_last_free_cell_wins(play):
    game = play("snake", "#####\n#o>*#\n#ooo#\n#####")
    game.step()
    assert game.status == "won"


def test_food_falls_evenly_on_the_free_cells_and_never_on_the_snake():
    game = load_game("snake")
    [level], _ = game.parse_levels("#####\n#o> #\n#o  #\n#####", "tiny")
    worlds = (game.world(level, seed=seed) for seed in range(600))
    places = Counter(next(c for c, e in w.space.occupants.items() if w.matches(e[0], "food")) for w in worlds)
    assert set(places) == {(3, 1), (2, 2), (3, 2)}
    assert min(places.values()) > 160


def test_food_finds_the_one_free_cell_of_a_large_board(play):
    game = play("snake", "o" * 900 + "> #")
    assert game.cell("food") == (901, 0)


def test_the_bot_grows_long(play):
    game = play("snake")
    game.until(lambda: game.score == 30, 10_000, bot=True)
