"""Our side of each benchmark. Each function sets up, and gives one unit of work to repeat."""

import itertools
import random
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import esper
from measuring import Work

from ecs_games import Game, Playthrough, Position, World, load_game
from ecs_games.components import Trail

T = TypeVar("T")
TETRIS_MOVES = ("left", "right", "rotate", "rotate_back", "down", "drop")
SCRATCH = tempfile.TemporaryDirectory()
_SNAKE_SIDE = 400


@dataclass(slots=True)
class Place:
    x: float = 0.0


@dataclass(slots=True)
class Motion:
    dx: float = 1.0


def at_random(options: Sequence[T]) -> Iterator[T]:
    """Drawn beforehand, so that neither side is timed on the drawing."""
    return itertools.cycle(random.Random(1).choices(options, k=100_003))


def level_file(name: str, text: str) -> Path:
    path = Path(SCRATCH.name) / name
    path.write_text(text)
    return path


def _stepping(play: Playthrough, actions: Sequence[str], longest: int = -1) -> Work:
    presses, seeds = at_random(actions), itertools.count()

    def step() -> None:
        play.step(next(presses))
        if play.state == "over" or play.world.tick == longest:
            play.restart(next(seeds))

    return step


def random_ticks(game: str, longest: int = -1) -> Work:
    """It restarts when the game is over, or after the `longest` run, since some games never end."""
    play = Playthrough(game)
    return _stepping(play, play.actions, longest)


def pacman_round() -> Work:
    tick = random_ticks("pacman")
    return lambda: [tick() for _ in range(8)]


def tetris_move() -> Work:
    return _stepping(Playthrough("tetris"), TETRIS_MOVES)


def tetris_piece() -> Work:
    return _stepping(Playthrough("tetris"), ["drop"])


def gym_step(game: str | Game) -> Work:
    from ecs_games.gym import GameEnv

    env = GameEnv(game, frame_skip=1)
    env.reset(seed=0)
    actions = at_random(range(len(env.actions)))
    return lambda: env.step(next(actions))[2] and env.reset()


def _quick_snake(side: int) -> Game:
    """The shipped game, with a step on every tick."""
    tuning = {"step_seconds": "1/60", "step_change": 0}
    return Game("quick", extends="snake", levels=["oo>\n"], size=[side, side], tuning=tuning)


def snake_gym_step() -> Work:
    return gym_step(_quick_snake(16))


def snake_step(length: int) -> Work:
    """It winds over a torus. Every tenth step it eats, and loses its tail again to keep its length."""
    play = Playthrough(_quick_snake(_SNAKE_SIDE))
    world = play.world
    [(_, head, trail)] = world.query(Position, Trail)
    turns = itertools.cycle([("down",), ("right",)] + [()] * (_SNAKE_SIDE - 2))
    trail.growth = length - 3
    while trail.growth and play.status == "playing":
        play.step(*next(turns))

    def step() -> None:
        turn = next(turns)
        if world.tick % 10 == 0 and not turn:
            world.get(world.every("food")[0], Position).cell = ((head.x + 1) % _SNAKE_SIDE, head.y)
        play.step(*turn)
        if len(trail.segments) >= length:
            world.despawn(trail.segments.pop())
        if play.status != "playing":
            raise RuntimeError("the snake has died, so this measures nothing")

    return step


def life_generation() -> Work:
    game = load_game("life")
    play = Playthrough(
        game, game.read_levels(level_file("torus.rle", "x = 0, y = 0, rule = B3/S23:T512,512\n!"))
    )
    play.step("fill")
    return play.step


def churn() -> Work:
    world = World()
    for _ in range(10_000):
        world.spawn(Place(), Motion())

    def work() -> None:
        world.despawn(world.spawn(Place(), Motion()) - 10_000)
        for _, place, motion in world.query(Place, Motion):
            place.x += motion.dx

    return work


def plain_create(entities: int) -> Work:
    """A tick in which a system makes an entity through esper. It is then despawned, to keep the size."""
    made: list[int] = []
    world = World(systems=[lambda _: made.append(esper.create_entity(Position(), Motion()))])
    for at in range(entities):
        world.spawn(Position(at % 100, 1 + at // 100), Motion())

    def work() -> None:
        world.step()
        world.despawn(made.pop())

    return work


def generate_maze(width: int, height: int) -> Work:
    """The example's rules, on a board of this size."""
    text = (Path(__file__).parent.parent / "examples/maze/game.toml").read_text()
    game = Game("maze", **tomllib.loads(text) | {"size": [width, height]})
    seeds = itertools.count()
    return lambda: Playthrough(game, seed=next(seeds))


def colliding_balls(count: int) -> Work:
    """A tick of solid round bodies, with four cells of room for each."""
    side, body = round((4 * count) ** 0.5), {"round": True, "bounce": 1, "launch": 6, "angle": "roll(360)"}
    deal = {"event": "start", "match": "empty", "pick": "one", "repeat": count, "into": "ball"}
    kinds = {"ball": {"body": body, "collider": "solid"}}
    return Playthrough(Game("balls", size=[side, side], edges="bounce", rules=[deal], kinds=kinds)).step


def _maze(times: int) -> Path:
    """The first maze, with corridors of pellets added below it."""
    rows = list(load_game("pacman").levels[0].rows)
    if times > 1:
        rows[-1] = "#." + rows[-1][2:]
        for y in range(len(rows), 31 * times - 1):
            rows.append("#" + "".join("." if y % 3 == 1 or x % 5 == 1 else "#" for x in range(1, 27)) + "#")
        rows.append("#" * 28)
    return level_file(f"maze{times}.txt", "\n".join(rows))


def maze_tick(times: int) -> Work:
    game = load_game("pacman")
    play = Playthrough(game, game.read_levels(_maze(times)))
    return _stepping(play, play.actions)


def mid_game() -> Playthrough:
    play = Playthrough("pacman")
    while play.world.tick < 600:
        play.step(*play.bot_commands())
    return play


def clone() -> Work:
    return mid_game().clone


def snapshot() -> Work:
    """A pellet is moved before each, so that there is a change to be found."""
    world = mid_game().world
    pellet = world.get(world.every("pellet")[0], Position)

    def work() -> None:
        pellet.x ^= 1
        world.snapshot()

    return work
