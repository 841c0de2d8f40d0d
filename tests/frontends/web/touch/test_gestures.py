"""Gestures on the shipped games, from the page's events to the game's commands."""

import math

import pytest

from ecs_games.components import Body, Player, Position
from ecs_games.core.hooks import crowds


def player(phone, component=Position):
    world = phone.play.world
    return world.get(next(iter(world.entities.having(Player))), component)


@pytest.mark.parametrize(
    ("points", "ways"),
    [
        ([(0, 0), (15, 0)], []),
        ([(0, 0), (30, 0), (60, 0), (200, 0)], ["right"]),
        ([(0, 0), (30, 0), (30, -40), (-10, -40)], ["right", "up", "left"]),
        ([(0, 0), (30, 5), (45, 30)], ["right"]),
    ],
    ids=["too short", "one long one", "turns", "a thumb's arc"],
)
def test_a_finger_steers_round_corners(phone, points, ways):
    phone = phone("pacman")
    phone.stroke(*((100 + x, 400 + y) for x, y in points))
    assert phone.pressed == ways


def test_one_curved_swipe_is_one_move(phone):
    phone = phone("2048")
    phone.stroke(*((100 + 120 * math.sin(at / 5), 280 + 120 * math.cos(at / 5)) for at in range(14)))
    phone.stroke((200, 400), (200, 300))
    assert phone.pressed == ["right", "up"]


@pytest.mark.parametrize("game", ["tetris", "pocket"])
@pytest.mark.parametrize("frames", [1, 20], ids=["quickly", "slowly"])
def test_a_piece_follows_a_drag_and_turns_on_a_tap(phone, game, frames):
    phone = phone(game)
    start, cell = player(phone).x, phone.cell_size
    phone.stroke((180, 300), (180 - 2 * cell, 310), frames=frames)
    phone.wait(0.2)
    assert player(phone).x == start - 2
    phone.stroke((180, 300))
    phone.wait(0.1)
    assert phone.pressed == ["left", "left", "up"]


def test_a_flick_drops_straight_and_a_slow_drag_only_lowers(phone):
    phone = phone("tetris")
    phone.stroke((180, 200), (186, 200 + 3.2 * phone.cell_size), frames=30)
    assert phone.pressed == ["down"] * 3
    phone.stroke((180, 200), (215, 380), frames=5)
    phone.wait(0.3)
    assert [each for each in phone.pressed if each != "down"] == ["drop"]
    assert phone.pressed[-1] == "drop"
    phone.stroke((180, 380), (180, 250), frames=4)
    phone.wait(0.1)
    assert phone.pressed[-1] == "hold"


def test_a_finger_that_began_on_one_piece_does_not_drop_the_next(phone):
    phone = phone("tetris")
    phone.stroke((180, 200), (150, 200), lifts=False)
    phone.console.tap("space")
    phone.wait(0.5)
    phone.finger("move", (150, 300))
    phone.finger("up", (150, 400))
    phone.wait(0.1)
    assert phone.pressed == ["left", "drop"]


@pytest.mark.parametrize(("game", "component", "near"), [("breakout", Body, 0.35), ("invaders", Position, 0.6)])
@pytest.mark.slow_except("invaders-Position-0.6")
@pytest.mark.slow
def test_a_paddle_comes_to_rest_at_the_finger(phone, game, component, near):
    phone = phone(game)
    phone.finger("down", (180, 520))
    for column in (5, 20.4, 19, 8.5):
        phone.finger("move", (phone.cell(column, 0)[0], 520))
        phone.wait(1.5 if component is Position else 0.9)
        presses = len(phone.pressed)
        phone.wait(0.1)
        assert abs(player(phone, component).x - column) <= near
        assert len(phone.pressed) == presses
    assert set(phone.pressed) == {"left", "right"}


def test_a_tap_serves_and_a_second_finger_fires(phone):
    breakout = phone("breakout")
    breakout.stroke((40, 500))
    breakout.wait(0.1)
    assert breakout.pressed == ["serve"]
    invaders = phone("invaders")
    invaders.stroke((180, 500), (100, 500), lifts=False)
    invaders.finger("down", (250, 300), 1)
    invaders.wait(0.1)
    assert set(invaders.play.world.controls.held) == {"left", "fire"}


def own_game(write, player, more=""):
    kind = f'kinds.hero = {{ look = "face", {player} }}'
    levels = 'levels = """\n.....\n..@..\n.....\n"""'
    return write("own/game.toml", f'{levels}\nlegend = {{ "@" = "hero", "." = [] }}\n{kind}\n{more}').parent


@pytest.mark.parametrize(
    ("hero", "stroke", "buttons"),
    [
        ('player.ways = ["up", "down"]', "follow", []),
        ('player.ways = ["left", "right"], body = true', "follow", []),
        ('player.ways = ["left", "right"], body.gravity = 20', "swipe", ["left", "right"]),
        ('player.ways = ["left", "right"], falls = true', "swipe", ["left", "right"]),
        ('player.control = "steer", velocity = 4', "steer", []),
    ],
)
def test_the_gestures_of_any_game_come_from_its_components(phone, write, hero, stroke, buttons):
    phone = phone(own_game(write, hero))
    assert (phone.console.touch().stroke, list(phone.buttons)) == (stroke, ["Pause", *buttons])


def test_in_a_game_of_one_action_any_touch_is_that_action_at_once(phone, write):
    rules = 'keys.flap = "space"\nrules = [{ action = "flap", do = "score +1" }]'
    phone = phone(own_game(write, "player.ways = []", rules))
    phone.finger("down", (100, 300))
    phone.wait(0.05)
    assert phone.play.score == 1


def test_one_thumb_thrusts_and_fires(phone):
    phone = phone("asteroids")
    phone.finger("down", phone.button("Thrust"))
    for label, held in (("Thrust", {"up"}), ("Both", {"up", "fire"}), ("Fire", {"fire"})):
        phone.finger("move", phone.button(label))
        phone.wait(0.05)
        assert set(phone.play.world.controls.held) == held


def test_a_thumb_that_slides_off_one_action_does_not_press_the_next(phone):
    phone = phone("tetris")
    phone.stroke(phone.button("Rotate back"), phone.button("Hard drop"), frames=4)
    assert phone.pressed == ["rotate_back"]


@pytest.mark.parametrize(
    ("game", "offset", "ways"),
    [
        ("caverns", (10, -16), {"up"}),
        ("caverns", (14, -12), {"right"}),
        ("caverns", (25, -55), {"up"}),
        ("caverns", (50, -50), {"up", "right"}),
        ("crossing", (48, -50), {"up"}),
    ],
)
def test_a_pad_presses_two_ways_only_in_its_corner_and_for_a_free_body(phone, game, offset, ways):
    phone = phone(game)
    phone.finger("down", (phone.button("up")[0] + offset[0], phone.button("left")[1] + offset[1]))
    phone.wait(0.05)
    assert set(phone.play.world.controls.held) == ways


def test_a_shaky_tap_is_a_click_where_it_came_down(phone):
    phone = phone("mines")
    x, y = phone.cell(3.4, 3)
    phone.stroke((x, y), (x + 8, y))
    phone.wait(0.05)
    assert phone.pressed == ["@3,3"]


def test_a_long_press_counts_once_and_before_it_lifts(phone):
    phone = phone("mines")
    phone.finger("down", phone.cell(2, 2))
    phone.wait(1)
    assert phone.pressed == ["@2,2,right"]
    phone.finger("up", phone.cell(2, 2))
    phone.stroke(phone.cell(4, 4), phone.cell(6, 4))
    phone.wait(0.05)
    assert phone.pressed == ["@2,2,right"]


def test_a_drag_swaps_after_a_rest(phone):
    phone = phone("gems")
    phone.finger("down", phone.cell(2, 2))
    phone.wait(1)
    phone.finger("move", phone.cell(3, 2))
    assert phone.pressed == ["@2,2>3,2"]


def test_a_late_second_finger_does_not_take_over_a_drag(phone):
    phone = phone("gems")
    phone.stroke(phone.cell(2, 2), phone.cell(2.4, 2), frames=45, lifts=False)
    phone.finger("down", phone.cell(6, 6), 1)
    phone.finger("move", phone.cell(6, 5), 1)
    phone.finger("move", phone.cell(3, 2))
    assert phone.pressed == ["@2,2>3,2"]


def test_a_disc_drops_where_a_slide_ends(phone):
    phone = phone("four")
    phone.stroke(phone.cell(1, 3), phone.cell(5, 2), frames=40, lifts=False)
    assert (phone.play.world.controls.pointer, phone.pressed) == ((5, 2), [])
    phone.finger("up", phone.cell(5, 2))
    assert phone.pressed == ["@5,2"]


@pytest.mark.parametrize("size", [(360, 640), (780, 280)], ids=str)
@pytest.mark.slow_except("(360, 640)")
@pytest.mark.slow
def test_a_large_board_never_moves_under_a_press(phone, size):
    phone = phone("mines", size, level=3)
    board = phone.frame.board
    spot = (board.rect.right - 10) / 2, (board.rect.bottom - 10) / 2
    for _ in range(2):
        phone.finger("down", spot)
        phone.wait(0.6)
        phone.finger("up", spot)
    assert phone.frame.board.corner == board.corner
    assert phone.pressed == ["@{},{},right".format(*phone.cell_at(spot))] * 2


def test_a_large_board_pans_by_the_pixel_glides_and_stops_at_its_edge(phone):
    phone = phone("mines", level=3)
    before = phone.frame.board.corner[0]
    phone.stroke((200, 300), (167, 300), frames=3, lifts=False)
    assert phone.frame.board.corner[0] == before - 2 * 33
    phone.finger("up", (160, 300))
    phone.wait(0.1)
    assert phone.frame.board.corner[0] < before - 2 * 50
    phone.stroke((200, 300))
    for _ in range(3):
        phone.stroke((340, 300), (20, 300))
    assert phone.cell(29.5, 0)[0] == phone.frame.board.rect.right / 2
    assert phone.pressed == []


def test_a_pinch_zooms_about_the_fingers_and_out_to_the_whole_board(phone):
    phone = phone("mines", level=3)
    cell, middle = phone.cell_size, phone.cell_at((110, 310))
    phone.pinch((70, 310), (150, 310), (50, 310), (170, 310))
    assert (phone.cell_size, phone.cell_at((110, 310))) == (pytest.approx(1.5 * cell, abs=0.5), middle)
    phone.pinch((20, 300), (340, 300), (170, 300), (190, 300))
    assert (phone.frame.board.scene.view, phone.pressed) == (None, [])


def alive(phone):
    return {cell for crowd in crowds(phone.play.world).values() for cell in crowd.cells}


def test_life_is_drawn_on_by_one_finger_and_moved_by_two(phone):
    phone = phone("life")
    before = alive(phone)
    assert phone.cell_size >= 24
    phone.stroke((100, 120), (130, 120), lifts=False)
    assert alive(phone) > before
    phone.finger("down", (230, 120), 1)
    phone.finger("move", (281, 137), 1)
    phone.finger("up", (130, 120))
    phone.finger("move", (291, 150), 1)
    phone.wait(0.2)
    phone.finger("up", (291, 150), 1)
    assert (alive(phone), phone.cell_size > 30) == (before, True)
    phone.stroke((100, 100))
    assert alive(phone) - before == {phone.cell_at((100, 100))}


def test_the_inspector_scrolls_a_notch_for_each_finger_width(phone, monkeypatch):
    phone, pointers = phone("sokoban"), []
    phone.console.tap("f3")
    phone.send()
    monkeypatch.setattr(phone.game, "pointer", pointers.append)
    phone.stroke((100, 500), (100, 400))
    assert [(each.kind, each.secondary) for each in pointers] == [("scroll", True)] * 2
