"""Take a game's picture: let it play itself for a little, and frame where most is going on."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from ecs_games.components import Cell, Player, Position
from ecs_games.core.world import World
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.camera.view import View, clamp
from ecs_games.scene.frame import draw_frame
from ecs_games.scene.scene import Pose, Sprite
from ecs_games.scene.shapes.solids import wall
from ecs_games.shell.screen import Cover
from ecs_games.shell.shelf.preview import pace_of, step_unattended
from ecs_games.shell.watched_game import WatchedGame

_SECONDS, _SECONDS_WITH_BOT, _SECONDS_A_SLICE = 4, 9, 1 / 3
_FRAME, _LARGEST_WHOLE = (12, 9), (15, 11)
_MOST_SPRITES, _MIDDLES_TRIED = 5000, 24
_RARITY_POWER, _PLAYER_BONUS = 0.7, 1.3


def take_cover(watched: WatchedGame) -> Iterator[Cover | None]:
    """It yields None between slices of the work, and comes out the same each time."""
    play, dice = Playthrough(watched.game, watched.levels[:1], seed=1), random.Random(1)
    pace, lives = pace_of(play), play.world.variables["lives"]
    ticks = max(round(pace * _SECONDS_A_SLICE), 1)
    best = _framed(play.world)
    for done in range(round((_SECONDS_WITH_BOT if play.has_bot else _SECONDS) * pace / ticks)):
        yield None
        for _ in range(ticks):
            step_unattended(play, dice)
        if play.world.status != "playing" or play.world.variables["lives"] < lives:
            break
        if done % 3 == 0 and (shot := _framed(play.world))[0] >= best[0]:
            best = shot
    yield best[1]


def _framed(world: World) -> tuple[float, Cover]:
    """A cover of the world as it is, with a score for how much there is to see in it."""
    scene = draw_frame(world)
    dense = (
        Sprite(x, y, 0, Pose.of(wall, patch.color))
        for patch in scene.patches
        for x, y in islice(patch.cells(), _MOST_SPRITES)
    )
    bounds = scene.shown
    sprites = [each for each in (*dense, *scene.sprites()) if bounds.shows(each.x, each.y)][-_MOST_SPRITES:]
    is_small = bounds.width <= _LARGEST_WHOLE[0] and bounds.height <= _LARGEST_WHOLE[1]
    worth, players = _worth_of_cells(sprites), [at.cell for _, at, _ in world.query(Position, Player)[:2]]
    total, focus = (
        (sum(worth.values()), bounds) if is_small or not worth else _liveliest(worth, players, bounds)
    )
    return total, Cover(tuple(sprites), scene.overlays, bounds, focus, dark=scene.dark)


def _worth_of_cells(sprites: list[Sprite]) -> dict[Cell, float]:
    """The rarer and larger a picture is, the more it counts: one ghost is worth many pellets."""
    counts = Counter((each.art.shape, each.art.color, each.art.text) for each in sprites)
    worth: dict[Cell, float] = defaultdict(float)
    for each in sprites:
        rarity = counts[each.art.shape, each.art.color, each.art.text] ** -_RARITY_POWER
        worth[round(each.x), round(each.y)] += rarity * min(each.art.size, 3)
    return worth


def _liveliest(worth: dict[Cell, float], players: list[Cell], bounds: View) -> tuple[float, View]:
    width, height = min(_FRAME[0], bounds.width), min(_FRAME[1], bounds.height)

    def around(x: float, y: float) -> View:
        left = clamp(x - (width - 1) / 2, bounds.left, bounds.left + bounds.width - width)
        top = clamp(y - (height - 1) / 2, bounds.top, bounds.top + bounds.height - height)
        return View(left, top, width, height)

    def held_by(view: View) -> dict[Cell, float]:
        xs, ys = (range(round(start), round(start) + size) for start, size in (view[::2], view[1::2]))
        return {(x, y): worth[x, y] for x in xs for y in ys if (x, y) in worth}

    def liveliness(held: dict[Cell, float]) -> float:
        return sum(held.values()) * (_PLAYER_BONUS if any(cell in held for cell in players) else 1)

    best = sorted(worth, key=worth.__getitem__)[-_MIDDLES_TRIED:]
    near_players = ((x + dx, y + dy) for x, y in players for dx in (-4, 0, 4) for dy in (-3, 0, 3))
    held = max((held_by(around(*cell)) for cell in (*best, *near_players)), key=liveliness)
    xs, ys = zip(*(held or best), strict=True)
    return liveliness(held), around((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
