"""The observations `planes` and `fields`: what is on the board, whether or not it is drawn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_games.board.fitting import cells_of
from ecs_games.board.hitboxes import all_boxes
from ecs_games.board.sight import players_view
from ecs_games.components import Cell, Kind, Position, Seen
from ecs_games.components.description import is_built_in
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.rules.language.fields import homes_in
from ecs_games.scene.hooks import MadeOf

Picture = NDArray[Any]
LARGEST = 2**31 - 1
BOX_FIELDS = ("x", "y", "vx", "vy", "angle", "width")
"""These are in hundredths, since the planes hold whole numbers."""


def as_known(planes: Picture, world: World, kinds: list[str]) -> Picture:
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


def own_fields(worlds: list[World]) -> list[str]:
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


def field_values(world: World, spelt: str) -> dict[Cell, int]:
    name, field = spelt.split(".")
    component: type[Any] | None = world.component_types.get(name)
    rows = world.query(Position, component) if component else ()
    return {position.cell: getattr(part, field) or 0 for _, position, part in rows}


def box_values(world: World, fields: tuple[str, ...]) -> list[dict[Cell, int]]:
    boxes = {world.get(entity, Position).cell: box for entity, box in all_boxes(world).items()}
    return [{cell: round(100 * getattr(box, field)) for cell, box in boxes.items()} for field in fields]


def with_values(planes: Picture, fields: list[dict[Cell, int]]) -> Picture:
    """Add a plane for each field, which holds its value in each cell."""
    added = np.zeros((len(fields), *planes.shape[1:]), np.int32)
    for plane, values in zip(added, fields, strict=True):
        for (x, y), value in values.items():
            if 0 <= y < plane.shape[0] and 0 <= x < plane.shape[1]:
                plane[y, x] = min(max(value, -LARGEST), LARGEST)
    return np.concatenate((planes, added), dtype=np.int32)


class KindPlanes:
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
