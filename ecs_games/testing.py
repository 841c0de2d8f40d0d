"""The testing kit. Installing ecs-games gives pytest the fixtures `world`, `world_from`, `play` and `replay`.

It needs no display, and each test gets worlds of its own.
"""

import itertools
import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar

from ecs_games.components import Dialogue, Kind, MessageLog, Position
from ecs_games.components.values import Selector, selector_name
from ecs_games.core.world import Status, World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.keys import check_command
from ecs_games.loading.levels.lint import flaws
from ecs_games.loading.levels.world_as_text import draw
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, has_errors
from ecs_games.loading.python.functions import required_parameters
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.replay import open_replay
from ecs_games.play.scripts import by_moves, parse_moves, player_stepped
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.conditions import Condition
from ecs_games.rules.python_api import run_step
from ecs_games.rules.tracing.trace import Trace
from ecs_games.scene.frame import draw_frame

__all__ = ["Play", "Replay", "TestGame", "WorldFrom", "picture"]

T = TypeVar("T")
GameName = Game | str | Path
Goal = str | Callable[..., object]
_LONGEST_STEP = 600
_TRACE_ROWS = 2000
"""Kept of what the rules do, to show if the test fails."""


class Picture(str):
    """A board as text. It equals a string that shows the same.

    Only a string that begins with a line end, as in triple quotes, may lose its indentation. That is counted
    from the closing quotes in steps of two or four spaces, and any spaces left over are floor.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and _rows(self) in _readings(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(_rows(self)))


def _rows(text: str) -> list[str]:
    rows = [row.rstrip() for row in text.split("\n")]
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _readings(text: str) -> list[list[str]]:
    # A Picture that begins with a line end has an empty top row, and no indentation.
    if not text.startswith("\n") or isinstance(text, Picture):
        return [_rows(text)]
    rows, bare = text.split("\n"), textwrap.dedent(text).split("\n")
    margin = next((row.removesuffix(rest) for row, rest in zip(rows, bare, strict=True) if rest), "")
    past_quotes = "" if bare[-1] else margin[len(rows[-1]) :]
    left_over = (len(past_quotes) - len(past_quotes.rstrip(" "))) % 4
    # Two spaces may be floor, or the indentation of a narrower style.
    floors = (2, 0) if left_over == 2 else (left_over,)
    return [*(_rows("\n".join(" " * floor + row for row in bare[1:])) for floor in floors), _rows(text)]


def side_by_side(got: Picture, wanted: str) -> list[str]:
    """With the rows that differ marked, by the reading of `wanted` that is nearest."""
    readings = (list(itertools.zip_longest(_rows(got), rows, fillvalue="")) for rows in _readings(wanted))
    pairs = min(readings, key=lambda pairs: sum(mine != theirs for mine, theirs in pairs))
    width = max(len("got"), *(len(row) for row, _ in pairs))
    lines = [f"{'>' if mine != theirs else ' '} {mine:{width}}   {theirs}" for mine, theirs in pairs]
    return ["the pictures differ", f"  {'got':{width}}   expected", *lines]


def picture(world: World) -> Picture:
    """The world as text, in the characters of its game's legend."""
    return Picture("\n".join(row.rstrip() for row in draw(world)))


def _level(game: Game, picture: str) -> Level:
    """Only what cannot be read is refused. A test's picture need not be a whole level."""
    in_triple_quotes = picture.startswith("\n")
    text = textwrap.dedent(picture)[1:] if in_triple_quotes else picture
    levels, problems = game.parse_levels(text.removesuffix("\n"), "picture", as_drawn=True)
    problems += [] if problems else flaws(game.world(levels[0]), levels[0])
    if has_errors(problems):
        raise LoadError(problems)
    return levels[0]


def make_world(
    picture: str,
    game: GameName | None = None,
    *,
    kinds: Mapping[str, Any] | None = None,
    seed: int = 0,
    level: int = 1,
    **settings: Any,
) -> World:
    """A world from a picture: in a game's legend, or with `kinds` giving each character's components."""
    if game is None:
        legend, named = dict(kinds or {}), {}
        for char, bundle in legend.items():
            # A legend takes a list of components as it is, but a table only by a kind's name.
            if isinstance(bundle, Mapping) or not bundle:
                legend[char] = name = f"kind_{ord(char)}"
                named[name] = bundle
        made_up = Game("test", legend=legend, kinds=named, **settings)
        laid_out = made_up.world(_level(made_up, picture), seed=seed, number=level)
        # The system under test belongs to some other game, whose actions and art are not known here.
        laid_out.schedule.actions = ()
        laid_out.events.trace = Trace(_TRACE_ROWS)
        return laid_out
    if kinds or settings:
        raise TypeError("give a game or kinds, not both; to change a game, put front matter in the picture")
    game = load_game(game)
    world = game.world(_level(game, picture), seed=seed, number=level)
    world.events.trace = Trace(_TRACE_ROWS)
    return world


class TestGame:
    """A whole game, with all its systems and rules, under a test's control."""

    __test__ = False

    def __init__(self, playthrough: Playthrough) -> None:
        self.playthrough = playthrough
        self._commands: list[str] = []
        self._events: list[object] = []
        playthrough.listeners.append(self._events.append)

    @property
    def world(self) -> World:
        return self.playthrough.world

    @property
    def picture(self) -> Picture:
        return picture(self.world)

    @property
    def status(self) -> Status:
        return self.playthrough.status

    @property
    def score(self) -> int:
        return self.world.variables["score"]

    @property
    def lives(self) -> int:
        return self.world.variables["lives"]

    @property
    def level(self) -> int:
        return self.world.variables["level"]

    @property
    def banner(self) -> str:
        """What `say` is showing."""
        return draw_frame(self.world).banner

    @property
    def told(self) -> str:
        """The text that `tell` is showing. The next tick closes the box."""
        return "\n".join((self.world.resources.find(Dialogue) or Dialogue()).texts)

    @property
    def log(self) -> list[str]:
        """The message log, oldest first."""
        return list((self.world.resources.find(MessageLog) or MessageLog()).entries)

    def press(self, *actions: str) -> None:
        """Tap these actions on the next tick."""
        for action in actions:
            check_command(action, self.playthrough.actions)
        self._commands += actions

    def hold(self, action: str) -> None:
        """Hold an action down from the next tick, until it is released."""
        self.press(f"+{action}")

    def release(self, action: str) -> None:
        self.press(f"-{action}")

    def click(self, x: int, y: int, button: Literal["left", "right"] = "left") -> None:
        """Click a cell on the next tick."""
        self.press(f"@{x},{y}" + ("" if button == "left" else f",{button}"))

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        """Drag from one cell to another on the next tick."""
        self.press(f"@{start[0]},{start[1]}>{end[0]},{end[1]}")

    def run(
        self, step: str, way: str | None = None, *, entity: int | None = None, settle: bool = False
    ) -> None:
        """Run one of the game's `[steps]` alone, with no tick.

        `way` stands for the input, and `entity` is `self`.
        """
        run_step(self.world, step, way, entity, settle)

    def value(self, expression: str) -> float:
        """The current value of an expression, as in `game.value("sum(tile.n)")`."""
        value = self.playthrough.level.compiler.condition(expression).value(Firing(self.world))
        return value if isinstance(value, float) else int(value)

    def tick(self, ticks: int = 1) -> None:
        """Run this many ticks. After a win, it goes on to the next level."""
        for _ in range(ticks):
            commands, self._commands = self._commands, []
            self.playthrough.step(*commands)
            if self.playthrough.between_levels:
                self.playthrough.next_level()

    def step(self, steps: int = 1) -> None:
        """Run until a player has moved by a cell or been blocked, or for one turn of a turn-based game."""
        for _ in range(steps):
            self._step()

    def _step(self) -> None:
        world = self.world
        self.tick()
        self.until(lambda: world.rate == 1 or world.status != "playing" or player_stepped(world), _LONGEST_STEP)

    def moves(self, lurd: str) -> None:
        """Make each of these moves, such as `"2rdl"`, at the pace of a held key."""
        for commands in by_moves(self.playthrough, parse_moves(lurd)):
            self.press(*commands)
            self.tick()

    def until(self, condition: Goal, most: int = 100_000, *, bot: bool = False) -> int:
        """Run until a condition such as `"no coin"` holds, or until a function returns True.

        The function may take the world. This returns the ticks that it took, and fails after `most`.
        """
        holds = self._test_for(condition)
        for ticks in range(most + 1):
            if holds():
                return ticks
            if self.status != "playing" or ticks == most:
                break
            self.press(*(self.playthrough.bot_commands() if bot else ()))
            self.tick()
        raise AssertionError(f"it did not happen in {ticks} ticks; the game is {self.status}:\n{self.picture}")

    def _test_for(self, condition: Any) -> Callable[[], object]:
        if isinstance(condition, str):
            parsed = self.playthrough.level.compiler.condition(condition)
            return lambda: parsed.holds(Firing(self.world))
        if isinstance(condition, Condition):
            return lambda: condition.inside(self.world, Firing(self.world))
        takes_world = required_parameters(condition) > 0
        return lambda: condition(self.world) if takes_world else condition()

    def events(self, event_type: type[T]) -> list[T]:
        """All the events of this type so far."""
        return [event for event in self._events if isinstance(event, event_type)]

    def entity(self, selector: Selector) -> int:
        """The only entity of this kind, or with this component."""
        found = self.world.every(selector)
        if len(found) != 1:
            raise AssertionError(
                f"there are {len(found)} of {selector_name(selector)}, not one:\n{self.picture}"
            )
        return found[0]

    def cell(self, selector: Selector) -> tuple[int, int]:
        """The cell of the only such entity."""
        return self.world.get(self.entity(selector), Position).cell

    def kinds_at(self, x: int, y: int) -> list[str]:
        """The kinds of all that is in a cell, oldest first."""
        return [self.world.get(entity, Kind).name for entity in self.world.at(x, y, Kind)]

    def __repr__(self) -> str:
        return f"<TestGame {self.playthrough.game.name}, {self.status} at tick {self.world.tick}>"


class WorldFrom(Protocol):
    """The type of the fixture `world_from`."""

    def __call__(self, picture: str, game: GameName | None = None, **options: Any) -> World: ...


class Play(Protocol):
    """The type of the fixture `play`."""

    def __call__(
        self, game: GameName, picture: str | None = None, *, seed: int = 0, level: int = 1
    ) -> TestGame: ...


class Replay(Protocol):
    """The type of the fixture `replay`."""

    def __call__(
        self, file: str | Path, game: GameName | None = None, *, ticks: int | None = None
    ) -> TestGame: ...


def start_game(game: GameName, picture: str | None, seed: int, level: int) -> TestGame:
    loaded = load_game(game)
    levels = [_level(loaded, picture)] if picture is not None else None
    return TestGame(Playthrough(loaded, levels, seed=seed, first=level, trace=Trace(_TRACE_ROWS)))


def play_recording(file: Path, game: GameName | None, ticks: int | None) -> TestGame:
    recording = open_replay(file, game)
    if ticks is not None and ticks > recording.ticks:
        raise ValueError(f"this replay ends at tick {recording.ticks}; go on from there with game.tick()")
    played = TestGame(recording.start())
    played.playthrough.trace = played.world.events.trace = Trace(_TRACE_ROWS)
    while played.world.tick != ticks and recording.step(played.playthrough):
        pass
    return played
