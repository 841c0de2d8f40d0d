"""The benchmarks that need a display."""

import os
import tempfile
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from measuring import Work
from ours import mid_game

from ecs_games import Kind, Position
from ecs_games.frontends.window import open_window
from ecs_games.shell.console import Console
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame

_HOME = tempfile.TemporaryDirectory()
os.environ["ECS_GAMES_HOME"] = _HOME.name

_FIELD = """
levels = "level.txt"
camera = { follows = "hero", size = [20, 12] }
legend = { "#" = "wall", "." = "dot", "*" = "spark", g = "ghost", "@" = "hero" }
kinds.wall.look = "wall slate"
kinds.dot.look = "circle white 0.3"
kinds.spark.look = { shape = "star", blink = 2 }
kinds.ghost = { look = "ghost red", velocity = "left 4" }
kinds.hero = { look = "face sky", player = true }
"""


@cache
def _window() -> tuple[Console, Any]:
    console = Console()
    return console, open_window(console, "benchmark")


def our_frame() -> Work:
    """Making the Scene, laying it out and drawing it. The tick before it is timed too."""
    console, window = _window()
    page = game_page(console, WatchedGame("pacman"), seed=0)
    console.open(page)
    page.play.world, page.play.state = mid_game().world, "playing"

    def frame() -> None:
        page.play.step()
        if page.play.status != "playing":
            page.play.restart(0)
        window.current_view.on_draw()

    return frame


def camera_frame(side: int) -> Work:
    """A frame as the view scrolls. Everywhere, one cell in twenty is animated, and another has just moved.

    Moving them is the tick's work, so they are only reported as changed, which is all that a frame sees of it.
    """
    console, window = _window()
    rows = ["".join("#  . *  .  #  g  .  "[(x + 7 * y) % 20] for x in range(side)) for y in range(side)]
    folder = Path(_HOME.name, f"field{side}")
    folder.mkdir(exist_ok=True)
    (folder / "level.txt").write_text("@" + "\n".join(rows)[1:])
    (folder / "game.toml").write_text(_FIELD)
    page = game_page(console, WatchedGame(folder), seed=0)
    world, page.play.state = page.play.world, "playing"
    hero = world.get(world.every("hero")[0], Position)
    page.screen()
    changes = world.entities.changes
    changes.edited(world.every("ghost"))
    # The rest stay reported, since no frame ever asks about them.
    in_reach = [ghost for ghost in world.every("ghost") if max(world.get(ghost, Position).cell) < 40]
    frames = count()

    def frame() -> None:
        console.pages[:] = [page]
        # Ten cells a second, to and fro.
        hero.x, hero.y = 8 + abs(next(frames) // 6 % 28 - 14), 15
        changes.edited(in_reach)
        page.idle(1 / 60)
        window.current_view.on_draw()

    return frame


def draw_calls() -> Work:
    _, window = _window()
    import arcade

    things = [(kind.name, *at.cell) for _, kind, at in mid_game().world.query(Kind, Position)]

    def frame() -> None:
        window.clear()
        for name, x, y in things:
            if name == "wall":
                arcade.draw_lbwh_rectangle_filled(22 * x, 738 - 22 * y, 22, 22, arcade.color.BLUE)
            else:
                arcade.draw_circle_filled(
                    22 * x + 11, 749 - 22 * y, 3 if name == "pellet" else 10, arcade.color.WHITE
                )

    return frame
