"""Any game as a Gymnasium environment. It needs the `gym` extra."""

from pathlib import Path
from typing import Any, Literal

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError('ecs_games.gym needs Gymnasium; install it with: pip install "ecs-games[gym]"') from error

from ecs_games.board.fitting import cells_of
from ecs_games.board.hitboxes import all_boxes, box_of_kind, kind_moves_freely
from ecs_games.board.sight import players_view
from ecs_games.components import Board, Cell, Kind, Position, Seen
from ecs_games.components.description import is_built_in
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.loading.finding import shipped_games
from ecs_games.loading.game import Game
from ecs_games.loading.loader import load_game
from ecs_games.play.decisions import has_won, presses_for
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.opponent import opponent_commands
from ecs_games.rules.language.fields import homes_in
from ecs_games.scene.frame import draw_frame
from ecs_games.scene.hooks import MadeOf
from ecs_games.shell.screen import Screen

__all__ = ["GameEnv"]

Picture = NDArray[Any]
_FRAME_PIXELS, _TURNS_PER_SECOND = 200, 4
_LARGEST = 2**31 - 1
_BOX_FIELDS = ("x", "y", "vx", "vy", "angle", "width")
"""These are in hundredths, since the planes hold whole numbers."""


class GameEnv(gymnasium.Env[Picture, int]):
    """Action 0 does nothing, and the others tap `actions[n]`. The reward is the score gained.

    With `observation="planes"`, plane `n` has a 1 in each cell that holds one of `kinds[n]`.
    With `"fields"`, those are followed by a plane for each of `fields`, which holds its value in each cell.
    Each step runs `frame_skip` ticks: by default 4, or 1 where a tick is a turn.
    With `episode="level"`, an episode ends when its level is won. `clicks` adds the pointer's commands to the
    actions. `win_reward` is added for each level that is won, and taken off when the game is lost.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 15}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str | Path,
        *,
        level: int = 1,
        observation: Literal["planes", "fields", "rgb"] = "planes",
        frame_skip: int | None = None,
        render_mode: str | None = None,
        episode: Literal["game", "level"] = "game",
        clicks: bool | None = None,
        win_reward: float = 0,
    ) -> None:
        loaded = load_game(game)
        if observation not in ("planes", "fields", "rgb") or render_mode not in (None, "rgb_array"):
            raise ValueError(
                'observation is "planes", "fields" or "rgb", and render_mode is "rgb_array" or None'
            )
        if level < 1 or (frame_skip is not None and frame_skip < 1):
            raise ValueError("level and frame_skip count from 1")
        if episode not in ("game", "level"):
            raise ValueError('episode is "game" or "level"')
        self._is_one_level, self._win_reward = episode == "level", win_reward
        self._minds_wins = bool(self._is_one_level or win_reward)
        self.playthrough = play = Playthrough(loaded, first=level)
        self.render_mode = render_mode
        self.frame_skip = frame_skip or (4 if play.world.rate > 1 else 1)
        clock = loaded.settings.clock
        pace = play.world.rate if clock == "real" else _TURNS_PER_SECOND if clock == "turn" else clock
        self.metadata = self.metadata | {"render_fps": pace / self.frame_skip}
        levels = [] if loaded.settings.after_win == "stop" else play.levels
        worlds = [play.world, *(loaded.world(each, started=False) for each in levels)]
        self.kinds = list(dict.fromkeys(name for world in worlds for name in world.kinds))
        # Smaller levels are padded, since a space has one shape.
        sides = max(world.board.height for world in worlds), max(world.board.width for world in worlds)
        inputs = inputs_of(play)
        if clicks and not inputs.pointer:
            raise ValueError(f"{loaded.name} takes no clicks; leave out clicks=True")
        has_clicks = inputs.only_pointer if clicks is None else clicks
        self.actions = [
            "",
            *play.actions,
            *(inputs.pointer_commands(Board(*sides[::-1])) if has_clicks else ()),
        ]
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))  # type: ignore[assignment]
        self._planes = _Planes(self.kinds, *sides) if observation != "rgb" else None
        self._own_fields, self._has_fields = _own_fields(worlds), observation == "fields"
        kinds = [(world, kind) for world in worlds for kind in world.kinds.values()]
        self._holds_keys = any(kind_moves_freely(kind) for _, kind in kinds)
        self._box_fields = _BOX_FIELDS if any(box_of_kind(world, kind) for world, kind in kinds) else ()
        self.fields = [*self._own_fields, *(f"body.{name}" for name in self._box_fields)]
        self._frame_size: tuple[int, int] | None = None
        seen = self._see()
        least, most = (-_LARGEST, _LARGEST) if self._has_fields else (0, 1 if self._planes else 255)
        self.observation_space = gymnasium.spaces.Box(least, most, seen.shape, seen.dtype.type)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Picture, dict[str, Any]]:
        super().reset(seed=seed)
        self.playthrough.restart(int(self.np_random.integers(2**63)) if seed is None else seed)
        while first := opponent_commands(self.playthrough):
            self.playthrough.step(*first)
        return self._see(), self.playthrough.world.variables.copy()

    def step(self, action: int) -> tuple[Picture, float, bool, bool, dict[str, Any]]:
        play = self.playthrough
        if not 0 <= action < len(self.actions):
            raise ValueError(f"there is no action {action}; use 0 to {len(self.actions) - 1}")
        before = play.score
        play.step(*presses_for(play.world, self.actions[action], holds=self._holds_keys))
        for _ in range(self.frame_skip - 1):
            if self._minds_wins and has_won(play, play.number):
                break
            play.step()
        while reply := opponent_commands(play):
            play.step(*reply)
        is_won, status = self._minds_wins and has_won(play, play.number), play.status
        is_over = status != "playing" or (is_won and self._is_one_level)
        if play.between_levels and not is_over:
            play.next_level()
        bonus = self._win_reward * (is_won - (status == "lost"))
        return self._see(), float(play.score - before + bonus), is_over, False, play.world.variables.copy()

    def action_masks(self) -> Picture:
        """For each action, whether it is among the playthrough's `legal_actions`."""
        legal = {*self.playthrough.legal_actions()} or {""}
        return np.array([action in legal for action in self.actions])

    def render(self) -> Any:
        return self._frame() if self.render_mode else None

    def _see(self) -> Picture:
        world = self.playthrough.world
        seen = self._planes.of(world) if self._planes else self._frame()
        if self._has_fields:
            own = [_field_values(world, field) for field in self._own_fields]
            seen = _with_values(seen, own + _box_values(world, self._box_fields))
        return _as_known(seen, world, self.kinds) if self._planes else seen

    def _frame(self) -> Picture:
        from ecs_games.frontends.image.still import paint, size_for

        scene = draw_frame(self.playthrough.world)
        self._frame_size = self._frame_size or size_for(scene, _FRAME_PIXELS)
        return np.array(paint(Screen(scene), self._frame_size))


def _as_known(planes: Picture, world: World, kinds: list[str]) -> Picture:
    """Out of the players' sight there are only the kinds that they remember."""
    if (view := players_view(world)) is None:
        return planes
    known = np.zeros_like(planes)
    for y, row in enumerate((world.resources.find(Seen) or Seen()).rows):
        for x, things in row.items():
            for thing in things:
                if thing.kind in kinds:
                    known[kinds.index(thing.kind), y, x] = 1
    for x, y in view:
        known[:, y, x] = planes[:, y, x]
    return known


def _own_fields(worlds: list[World]) -> list[str]:
    """The whole-number fields of a game's own components, spelt as `value.n` is."""
    names = (
        f"{name}.{field}"
        for world in worlds
        for name, component in world.component_types.items()
        if not is_built_in(component)
        for field, home in homes_in(component).items()
        if home.sort in (int, bool)
    )
    return list(dict.fromkeys(names))


def _field_values(world: World, spelt: str) -> dict[Cell, int]:
    name, field = spelt.split(".")
    component: type[Any] | None = world.component_types.get(name)
    rows = world.query(Position, component) if component else ()
    return {position.cell: getattr(part, field) or 0 for _, position, part in rows}


def _box_values(world: World, fields: tuple[str, ...]) -> list[dict[Cell, int]]:
    boxes = {world.get(entity, Position).cell: box for entity, box in all_boxes(world).items()}
    return [{cell: round(100 * getattr(box, field)) for cell, box in boxes.items()} for field in fields]


def _with_values(planes: Picture, fields: list[dict[Cell, int]]) -> Picture:
    """Add a plane for each field, which holds its value in each cell."""
    added = np.zeros((len(fields), *planes.shape[1:]), np.int32)
    for plane, values in zip(added, fields, strict=True):
        for (x, y), value in values.items():
            if 0 <= y < plane.shape[0] and 0 <= x < plane.shape[1]:
                plane[y, x] = min(max(value, -_LARGEST), _LARGEST)
    return np.concatenate((planes, added), dtype=np.int32)


class _Planes:
    """Only the entities that have changed since the last look are marked again."""

    def __init__(self, kinds: list[str], height: int, width: int) -> None:
        self._index = {name: at for at, name in enumerate(kinds)}
        self._shape = (len(kinds), height, width)
        self._world: World | None = None

    def __getstate__(self) -> dict[str, Any]:
        # A copy's world tells its changes to nobody, so the copy must look at it afresh.
        return vars(self) | {"_world": None, "_changes": None}

    def of(self, world: World) -> Picture:
        if world is not self._world:
            self._world, self._changes = world, world.entities.watch()
            self._counts = [0] * (self._shape[0] * self._shape[1] * self._shape[2])
            self._bits = bytearray(len(self._counts))
            self._marked: dict[int, list[int]] = {}
        counts, bits = self._counts, self._bits
        for entity in self._changes.take():
            for at in self._marked.pop(entity, ()):
                counts[at] -= 1
                bits[at] = counts[at] > 0
            if places := self._places(world, entity):
                self._marked[entity] = places
                for at in places:
                    counts[at] += 1
                    bits[at] = 1
        seen = bits.copy()
        for at in self._offsets(
            [(cell, crowd.kind) for crowd in crowds(world).values() for cell in crowd.cells]
        ):
            seen[at] = 1
        return np.ndarray(self._shape, np.uint8, seen)

    def _places(self, world: World, entity: int) -> list[int]:
        kind = world.find(entity, Kind)
        if kind is None or not world.has(entity, Position):
            return []
        cells = cells_of(world, entity)
        things = [(cell, kind.name) for cell in cells]
        # It shows as itself, and also as what it is made of.
        for made_of in MadeOf.of(world, entity):
            things += zip(cells, made_of(world, entity), strict=False)
        return self._offsets(things)

    def _offsets(self, things: list[tuple[Cell, str]]) -> list[int]:
        index, (_, height, width) = self._index, self._shape
        return [
            (index[name] * height + y) * width + x
            for (x, y), name in things
            if 0 <= x < width and 0 <= y < height and name in index
        ]


gymnasium.register("ecs_games/Game-v0", "ecs_games.gym:GameEnv")
for _name in shipped_games():
    gymnasium.register(f"ecs_games/{_name}-v0", "ecs_games.gym:GameEnv", kwargs={"game": _name})
