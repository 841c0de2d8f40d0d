"""The observations `planes` and `fields`: what is on the board, whether or not it is drawn."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecs_games.board.fitting import cells_of
from ecs_games.board.hitboxes import all_boxes
from ecs_games.board.sight import players_view
from ecs_games.components import Cell, Kind, Position, Seen
from ecs_games.components.description import is_built_in
from ecs_games.components.sight import Impression
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.rules.language.fields import scalar_fields
from ecs_games.scene.hooks import MadeOf

Array = NDArray[Any]
LARGEST = 2**31 - 1
BOX_FIELDS = ("x", "y", "vx", "vy", "angle", "width")
"""The fields of a body. They are given in hundredths, since the planes hold whole numbers."""


def own_fields(worlds: list[World]) -> list[str]:
    """The whole-number fields of a game's own components, such as `value.n`."""
    names = (
        f"{name}.{field}"
        for world in worlds
        for name, component in world.component_types.items()
        if not is_built_in(component)
        for field, owner in scalar_fields(component).items()
        if owner.sort in (int, bool)
    )
    return list(dict.fromkeys(names))


class KindPlanes:
    """A plane of 0 and 1 for each kind, and then a plane of values for each field."""

    def __init__(
        self,
        kinds: list[str],
        size: tuple[int, int],
        fields: Sequence[str] | None = None,
        box_fields: Sequence[str] = (),
    ) -> None:
        """`size` is the height and the width. Without `fields`, the planes are bytes."""
        self._index = {name: at for at, name in enumerate(kinds)}
        self._shape = (len(kinds), *size)
        self._fields, self._box_fields = fields, box_fields

    def of(self, world: World) -> Array:
        planes = world.cache.get(self._new_marks).planes(world)
        if self._fields is not None:
            planes = np.concatenate((planes, self._value_planes(world)), dtype=np.int32)
        view = players_view(world)
        return planes if view is None else self._in_the_dark(world, planes, view)

    def _new_marks(self, world: World) -> "_KindMarks":
        return _KindMarks(world, self._index, self._shape)

    def _value_planes(self, world: World) -> Array:
        fields = [_field_values(world, each) for each in self._fields or ()] + _box_values(
            world, self._box_fields
        )
        planes = np.zeros((len(fields), *self._shape[1:]), np.int32)
        for plane, values in zip(planes, fields, strict=True):
            for (x, y), value in values.items():
                if 0 <= y < plane.shape[0] and 0 <= x < plane.shape[1]:
                    plane[y, x] = clamped(value)
        return planes

    def _in_the_dark(self, world: World, planes: Array, view: frozenset[Cell]) -> Array:
        """Out of the players' sight there are only the kinds that they remember."""
        known = np.zeros_like(planes)
        for (x, y), things in remembered_cells(world):
            for thing in things:
                if thing.kind in self._index:
                    known[self._index[thing.kind], y, x] = 1
        for x, y in view:
            known[:, y, x] = planes[:, y, x]
        return known


def remembered_cells(world: World) -> Iterator[tuple[Cell, tuple[Impression, ...]]]:
    for y, row in enumerate((world.resources.find(Seen) or Seen()).rows):
        for x, things in row.items():
            yield (x, y), things


def clamped(value: int) -> int:
    return min(max(value, -LARGEST), LARGEST)


def _field_values(world: World, field: str) -> dict[Cell, int]:
    component_name, name = field.split(".")
    component: type[Any] | None = world.component_types.get(component_name)
    rows = world.query(Position, component) if component else ()
    return {position.cell: getattr(part, name) or 0 for _, position, part in rows}


def _box_values(world: World, fields: Sequence[str]) -> list[dict[Cell, int]]:
    boxes = {world.get(entity, Position).cell: box for entity, box in all_boxes(world).items()}
    return [{cell: round(100 * getattr(box, field)) for cell, box in boxes.items()} for field in fields]


class _KindMarks:
    """The kinds' planes of one world, kept in its cache. Only entities that have changed are marked again."""

    def __init__(self, world: World, index: dict[str, int], shape: tuple[int, int, int]) -> None:
        self._index, self._shape = index, shape
        self._changes = world.entities.watch()
        # These two are the planes laid flat: how many entities mark each place, and whether any does.
        self._counts = [0] * math.prod(shape)
        self._bits = bytearray(len(self._counts))
        self._marked: dict[int, list[int]] = {}
        """The places that each entity marks."""

    def planes(self, world: World) -> Array:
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
        members = [(cell, crowd.kind) for crowd in crowds(world).values() for cell in crowd.cells]
        for at in self._offsets(members):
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
