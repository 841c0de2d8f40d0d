"""Make the pictures in docs/images. It needs no display."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner
from PIL import Image

from ecs_games import generate_level, load_game
from ecs_games.cli import commands
from ecs_games.core.pack import STANDARD
from ecs_games.frontends.image.still import paint
from ecs_games.scene.scene import Pose, Scene, Sprite
from ecs_games.scene.shapes.shape import nameable_shapes
from ecs_games.shell.console import Console
from ecs_games.shell.editing.editor import EditorPage
from ecs_games.shell.editing.files.library import document_for
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.main_menu import MainMenu
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.pages.title import TitlePage
from ecs_games.shell.screen import Pointer, Popup, Screen
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.systems import render

DOCS = Path(__file__).parent
IMAGES = DOCS / "images"
HOPS = "24:up 36:up 48:up 60:up 72:up 84:right 96:right 108:up 120:right "
HOPS += "132:right 144:right 156:right 168:right 180:left 192:right 204:left 216:up 228:up 240:up"
DIGS = "10:@4,4 50:@1,0,right 70:@1,1 90:@0,0 110:@0,1 130:@0,2,right 150:@1,2 170:@2,2,right 190:@8,4,right "
DIGS += "210:@8,5 230:@0,6 250:@1,6,right 270:@8,6,right 290:@0,7 310:@1,7 330:@2,7 350:@3,7,right"
DROPS = " ".join(f"{turn}:@{column},3" for turn, column in enumerate("23344545505"))
RALLY = "20:serve 104:+left 108:-left 202:+left 227:-left 353:+right 356:-right"
SHOTS = "0:+fire 40:+left 75:-left 150:+right 215:-right 320:+left 350:-left"
FLIGHT = "0:+fire 20:+right 130:-right 150:+up 180:-up 190:+left 300:-left 310:+up 335:-up 340:+right"
LEAPS = "15:+right 50:+jump 70:-jump 82:+jump 105:-jump 118:+jump 145:-jump 194:+jump 214:-jump"
GALLERY = {
    "pacman": ["--bot", "--ticks", "540"],
    "snake": ["--index", "3", "--bot", "--ticks", "900"],
    "tetris": ["--bot", "--ticks", "540"],
    "pocket": ["--bot", "--ticks", "540"],
    "life": ["--ticks", "90"],
    "sokoban": ["--index", "4", "--moves", "rDLLLulldRddrrrrUUllLrrrddlllluUddrrUdrruulLLuL"],
    "crossing": ["--ticks", "297", "--input", HOPS],
    "invaders": ["--ticks", "420", "--input", SHOTS],
    "breakout": ["--seed", "4", "--ticks", "780", "--input", RALLY],
    "asteroids": ["--ticks", "420", "--input", FLIGHT],
    "dungeon": ["--index", "2", "--moves", "uuuuuuuuuuuuullulllldddddlldlll"],
    "caverns": ["--ticks", "250", "--input", LEAPS],
    "2048": ["--moves", "6(ldrd)"],
    "mines": ["--ticks", "380", "--input", DIGS],
    "four": ["--input", DROPS],
    "gems": ["--input", "0:@2,2>3,2 1:@0,7>1,7 2:@1,1>2,1"],
}


def save(image: Image.Image, name: str) -> None:
    image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def opened(watched: WatchedGame, **options: object) -> tuple[Console, GamePage]:
    console = Console()
    console.open(page := game_page(console, watched, seed=1, saved=False, **options))
    return console, page


def screenshot() -> None:
    console, page = opened(WatchedGame("pacman"))
    page.loop.controller.bot = True
    while (
        page.play.world.count("waiting") or page.play.world.count("frightened") or page.play.world.tick < 1100
    ):
        console.advance(1 / 60)
    while not any(
        sprite.art.shape == "chomper" and sprite.art.frame == 2 for sprite in console.screen().scene.moving
    ):
        console.advance(1 / 60)
    # The picture is of what a player sees, with the keys at the bottom.
    page.loop.controller.bot = False
    save(paint(console.screen(), (1000, 720)), "screenshot.png")


def inspector(folder: Path) -> None:
    text = (DOCS / "testing.md").read_text("utf-8").partition("file=twist/game.toml")[2].partition("```")[0]
    (folder / "twist.toml").write_text(text)
    console, _ = opened(WatchedGame(folder / "twist.toml"))
    console.tap("i")
    console.pointer(Pointer("press", cell=(4, 1)))
    for key in ("up", *["f6"] * 22):
        console.tap(key)
    save(paint(console.screen(), (1100, 680)), "inspector.png")


def menu() -> None:
    console = Console()
    console.open(MainMenu(console, list(GALLERY)))
    while not all(item.widget.cover for item in console.screen().panel.items if item.widget):
        console.advance(1 / 60)
    save(paint(console.screen(), (1100, 720)), "menu.png")


def title() -> None:
    console = Console()
    console.open(TitlePage(console, WatchedGame("pacman")))
    for _ in range(240):
        console.advance(1 / 60)
    save(paint(console.screen(), (1000, 720)), "title.png")


def editor() -> None:
    game, console = load_game("pacman"), Console()
    console.open(EditorPage(console, document_for(game, game.levels[0])))
    for key in "mb":
        console.tap(key)
    for kind, cell in (("press", (1, 26)), ("press", (3, 28)), ("drag", (4, 29)), ("release", (4, 29))):
        console.pointer(Pointer(kind, cell=cell))
    for _ in range(3):
        console.advance(0.1)
    save(paint(console.screen(), (1000, 720)), "editor.png")


def shapes() -> None:
    known = nameable_shapes(STANDARD)
    places = {shape: (at % 8 * 2 + 0.5, at // 8 * 2 + 0.3) for at, shape in enumerate(known)}
    sprites = tuple(Sprite(x, y, 0, Pose.of(known[shape], "sky")) for shape, (x, y) in places.items())
    labels = tuple(
        Popup(x, y + 0.8 + 0.45 * at, word)
        for shape, (x, y) in places.items()
        for at, word in enumerate(shape.replace("_", " _").split())
    )
    scene = Scene(16, -(-len(known) // 8) * 2, (), sprites)
    save(paint(Screen(scene, popups=labels), (820, 20 + 50 * scene.height)), "shapes.png")


def generated() -> None:
    game, sheet = load_game("pacman"), Image.new("RGB", (4 * 300, 2 * 330))
    for seed in range(8):
        [level], _ = game.parse_levels(generate_level(game, seed), "maze.txt")
        scene = replace(render(game.world(level)), gauges=())
        picture = paint(Screen(scene), (600, 660)).resize((300, 330), Image.Resampling.LANCZOS)
        sheet.paste(picture, (seed % 4 * 300, seed // 4 * 330))
    save(sheet, "generated.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ECS_GAMES_HOME"] = scratch
        screenshot()
        menu()
        title()
        inspector(Path(scratch))
        editor()
        shapes()
        generated()
    for game, options in GALLERY.items():
        done = CliRunner().invoke(
            commands, ["run", game, *options, "--gif", str(IMAGES / f"{game}.gif"), "--force"]
        )
        print(game, done.output.splitlines()[-1])
