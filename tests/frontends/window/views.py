"""Views in a plain arcade window. test_window.py runs this file under a display."""

from dataclasses import replace

import arcade
import pytest
from PIL import ImageChops

from ecs_games import Game, Player, Pose, shape
from ecs_games.frontends.image.still import paint
from ecs_games.scene.scene import Circle, Label, Rectangle, Segment, Sprite
from ecs_games.view import GameView

GREEN = (0, 255, 0)


class Quitter(GameView):
    quits = 0

    def on_quit(self):
        self.quits += 1


@pytest.fixture
def window():
    window = arcade.Window(640, 480)
    yield window
    window.close()


def show(window, *arguments, **options):
    window.show_view(view := Quitter(*arguments, **options))
    return view


def press(view, *symbols):
    for symbol in symbols:
        view.on_key_press(symbol, 0)
        view.on_key_release(symbol, 0)
        view.on_update(1 / 60)


def change_scenes(view, monkeypatch, change):
    plain = view._page.screen
    monkeypatch.setattr(view._page, "screen", lambda: replace(plain(), scene=change(plain().scene)))


def differing_pixels(view):
    view.on_draw()
    picture = paint(view._console.screen(), view.window.get_size())
    return sum(ImageChops.difference(arcade.get_image().convert("RGB"), picture).convert("L").histogram()[24:])


def test_it_takes_a_seed_a_level_a_folder_or_a_game(window, write):
    view = show(window, "sokoban", seed=7, level=3)
    assert (view.playthrough.seed, view.playthrough.number, view.cell_size > 10) == (7, 3, True)
    folder = write("mine/game.toml", 'extends = "sokoban"').parent
    assert show(window, folder, level=write("one.txt", "#####\n#@$.#\n#####")).world.board.width == 5
    game = Game("own", levels="@ \n", legend={"@": "hero"}, kinds={"hero": [Player()]})
    assert show(window, game).playthrough.game is game
    with pytest.raises(ValueError, match="there is no level 99"):
        GameView("sokoban", level=99)


def test_arcade_draws_in_window_coordinates_whatever_camera_came_before(window):
    view = show(window, "sokoban")
    for _ in range(2):
        assert differing_pixels(view) < 40
        arcade.draw_lbwh_rectangle_filled(0, 0, 4, 4, GREEN)
        arcade.draw_lbwh_rectangle_filled(636, 476, 4, 4, GREEN)
        assert [arcade.get_pixel(x, y)[:3] == GREEN for x, y in ((1, 1), (638, 478), (6, 6))] == [
            True,
            True,
            False,
        ]
        corner = arcade.LBWH(0, 0, 100, 100)
        arcade.Camera2D(viewport=corner, position=(900, 900), zoom=3, scissor=corner).use()


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_click_lands_in_the_cell_that_to_window_names(window, monkeypatch, ratio):
    monkeypatch.setattr(window, "get_framebuffer_size", lambda: (640 * ratio, 480 * ratio))
    view = show(window, "sokoban")
    view.on_draw()
    x, y = view.to_window(3.9, 1.1)
    view.on_mouse_press(x, y, 1, 0)
    view.on_mouse_release(x, y, 1, 0)
    assert view.playthrough.inputs == [(0, ("@3,1",))]
    assert view.to_window(4.9, 2.1) == pytest.approx((x + view.cell_size, y - view.cell_size))


def test_to_window_follows_a_panned_view(window):
    view = show(window, "life")
    before = view.to_window(0, 0)
    press(view, arcade.key.RIGHT)
    view.on_draw()
    assert view.to_window(0, 0)[0] < before[0]


def test_a_quit_is_announced_once_and_showing_it_again_starts_afresh(window):
    view = show(window, "sokoban")
    press(view, arcade.key.RIGHT, arcade.key.ESCAPE, arcade.key.Q, arcade.key.Q)
    view.on_draw()
    assert (view.quits, view.world.tick, view.cell_size) == (1, 1, 0)
    window.show_view(view)
    assert view.world.tick == 0


def test_another_view_pauses_it(window):
    view = show(window, "pacman")
    press(view, arcade.key.LEFT)
    window.show_view(arcade.View())
    assert view.playthrough.state == "paused"


def test_closing_is_held_up_only_by_unsaved_work(window):
    assert show(window, "life").on_close() is False
    view = show(window, "life")
    press(view, arcade.key.C)
    assert view.on_close() is True


def test_overlays_match_the_picture_and_leave_the_atlas_alone(window, monkeypatch):
    view, sizes = show(window, "sokoban"), [0.0]

    def overlaid(scene):
        size = sizes[-1]
        bar, line = Rectangle(0, -0.3, size, 0.15, "red"), Segment(0, 0, size, 2, "#00ff00", 0.2)
        return replace(
            scene, overlays=(bar, line, Circle(3, 2, size / 3, "sky"), Label(3, 2, "Hi", "red", size / 4))
        )

    change_scenes(view, monkeypatch, overlaid)
    view.on_draw()
    before = len(view._renderer._textures)
    for step in range(150):
        sizes.append(step / 50)
        view.on_draw()
    assert len(view._renderer._textures) - before < 40
    assert differing_pixels(view) < 400


def test_a_shape_that_raises_stops_the_game_and_spoils_no_later_frame(window, monkeypatch, capsys):
    view, bad = show(window, "sokoban"), Sprite(0, 0, 1, Pose.of(shape(lambda *_: 1 / 0), "red"))
    view.on_draw()
    with monkeypatch.context() as patch:
        change_scenes(view, patch, lambda scene: replace(scene, rows=((bad,),)) if scene.rows else scene)
        view.on_draw()
    press(view, arcade.key.R)
    assert "views.py" in capsys.readouterr().err.partition("error: ZeroDivisionError")[0]
    assert differing_pixels(view) < 40
