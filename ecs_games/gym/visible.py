"""The default observation: what a player can see, as planes of whole numbers.

It goes by how each entity is drawn now, and never by its components, so it cannot give away what is hidden.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ecs_games.board.fitting import cells_of
from ecs_games.board.heading import facing
from ecs_games.board.hitboxes import box_of
from ecs_games.board.sight import players_view
from ecs_games.components import (
    STILL,
    Bar,
    Cell,
    Hidden,
    Kind,
    Label,
    Look,
    Looks,
    Player,
    Pushable,
    Velocity,
)
from ecs_games.components.sight import Impression
from ecs_games.components.values import DIRECTIONS
from ecs_games.core.hooks import crowds
from ecs_games.core.world import World
from ecs_games.frontends.shared.art.raster import raster
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.gym.hud import code_of, hud_numbers
from ecs_games.gym.planes import Array, clamped, remembered_cells
from ecs_games.scene.hooks import MadeOf
from ecs_games.scene.hud.bars import measure
from ecs_games.scene.poses import layer_of, look_of, pose_of, words_on
from ecs_games.scene.scene import Pose

_WAYS = {way: number for number, way in enumerate(dict.fromkeys([STILL, *DIRECTIONS.values()]))}
_SAMPLE_PIXELS, _COVERING_SHARE = 16, 0.6


class Sighting(NamedTuple):
    """One thing in one cell."""

    layer: int
    entity: int
    kinds: tuple[int, ...]
    """The planes in which it is a 1."""
    values: tuple[int, ...]
    """For the planes that follow those of the kinds."""
    is_cover: bool = False
    """It hides what is under it."""


class _Drawn:
    """The planes of one world as they were last filled in. It is kept in that world's cache."""

    def __init__(self, world: World, shape: tuple[int, ...]) -> None:
        self.changes = world.entities.watch()
        self.planes = np.zeros(shape, np.int32)
        self.by_entity: dict[int, dict[Cell, Sighting]] = {}
        self.by_cell: dict[Cell, dict[int, Sighting]] = {}
        self.volatile: set[int] = set()
        """The entities that must be looked at every time."""


class VisiblePlanes:
    """Only the cells in which something has changed are filled in again."""

    def __init__(self, worlds: list[World], kinds: list[str], box_fields: tuple[str, ...], size: Cell) -> None:
        """`size` is the height and the width."""
        self._index, self._box_fields = {name: at for at, name in enumerate(kinds)}, box_fields
        self._hud = list(dict.fromkeys(name for world in worlds for name in hud_numbers(world)))
        self.names = [*kinds, "look", "label", "bar", "facing", *(f"body.{name}" for name in box_fields)]
        self._shape = (len(self.names) + len(self._hud), *size)
        self.names += [f"hud.{name}" for name in self._hud]
        every_kind = [kind for world in worlds for kind in world.kinds.values()]
        every_kind.sort(key=lambda kind: kind.find(Look) is None)
        looks = [(kind.find(Look), kind) for kind in every_kind]
        looks += [(look, kind) for kind in every_kind for look in _other_looks(kind)]
        self._numbers = {look: at for at, look in enumerate(dict.fromkeys(look for look, _ in looks), 1)}
        # A game with no looks, or one that draws by its own Python, may show anything.
        draws_itself = any(not each.built_in for each in worlds[0].schedule.render_systems)
        self._goes_by_looks = any(look for look, _ in looks) and not draws_itself
        still = [(look, kind) for look, kind in reversed(looks) if not kind.find(Velocity)]
        self._disguises = dict(still) if self._goes_by_looks else {}
        """For each look, the first stationary kind that can have it. Any other such kind counts as that one."""

    def _new_drawn(self, world: World) -> _Drawn:
        return _Drawn(world, self._shape)

    def of(self, world: World) -> Array:
        drawn = world.cache.get(self._new_drawn)
        for cell in self._catch_up(world, drawn):
            self._fill(drawn.planes, cell, drawn.by_cell[cell].values())
        planes = drawn.planes.copy()
        for crowd in crowds(world).values():
            if crowd.kind in self._index and (cells := [each for each in crowd.cells if each in world.board]):
                columns, rows = zip(*cells, strict=True)
                planes[self._index[crowd.kind], rows, columns] = 1
        if (view := players_view(world)) is not None:
            planes = self._in_the_dark(world, planes, view)
        if self._hud:
            numbers = hud_numbers(world)
            values = [clamped(numbers.get(name, 0)) for name in self._hud]
            planes[-len(values) :] = np.array(values)[:, None, None]
        return planes

    def _catch_up(self, world: World, drawn: _Drawn) -> set[Cell]:
        """Return the cells that look different."""
        edited = drawn.changes.take()
        drawn.volatile -= edited
        drawn.volatile.update([each for each in edited if _is_volatile(world, each)])
        changed: set[Cell] = set()
        for entity in edited | drawn.volatile:
            before, now = drawn.by_entity.pop(entity, {}), self._sightings(world, entity)
            if now:
                drawn.by_entity[entity] = now
            if now != before:
                for cell in before:
                    del drawn.by_cell[cell][entity]
                for cell, sighting in now.items():
                    drawn.by_cell.setdefault(cell, {})[entity] = sighting
                changed.update(before, now)
        return changed

    def _sightings(self, world: World, entity: int) -> dict[Cell, Sighting]:
        if world.cell_of(entity) is None:
            return {}
        components, (look, _) = world.entities.components(entity), look_of(world, entity)
        is_unseen = Hidden in components or (self._goes_by_looks and Player not in components)
        if look is None and is_unseen:
            return {}
        velocity, bar, words = components.get(Velocity), components.get(Bar), words_on(world, entity)
        box = box_of(world, entity) if self._box_fields else None
        kinds, look_number = self._as_shown(components.get(Kind), look, moves=velocity is not None)
        values = (
            look_number,
            clamped(code_of(words)) if words else 0,
            clamped(measure(world, bar, entity)[0]) if bar else 0,
            _WAYS.get(facing(velocity), 0) if velocity else 0,
            *(clamped(round(100 * getattr(box, name))) for name in self._box_fields if box),
        )
        # What moves hides nothing for long.
        stays = velocity is None and Pushable not in components
        is_cover = stays and look is not None and _is_cover(pose_of(world, look))
        sighting = Sighting(layer_of(world, look, entity) if look else 0, entity, kinds, values, is_cover)
        found = dict.fromkeys(cells := cells_of(world, entity), sighting)
        # It shows as itself, and also as what it is made of.
        for made_of in MadeOf.of(world, entity):
            for cell, name in zip(cells, made_of(world, entity), strict=False):
                found[cell] = sighting._replace(kinds=(*kinds, *self._planes_of(name)))
        return found

    def _as_shown(self, kind: Kind | None, look: Look | None, moves: bool) -> tuple[tuple[int, ...], int]:
        """The plane of the kind that it seems to be, and its look's number, which is 0 for that kind's own."""
        kind = kind if moves or look is None else self._disguises.get(look, kind)
        planes = self._planes_of(kind.name) if kind else ()
        if look is None or (kind and kind.find(Look) == look):
            return planes, 0
        return planes, self._numbers.get(look) or code_of(repr(look))

    def _planes_of(self, kind: str) -> tuple[int, ...]:
        return (self._index[kind],) if kind in self._index else ()

    def _fill(self, planes: Array, cell: Cell, sightings: Iterable[Sighting]) -> None:
        """From the top down, as far as a cover. Where two have a value for one plane, the upper counts."""
        x, y = cell
        if not (0 <= x < self._shape[2] and 0 <= y < self._shape[1]):
            return
        column = planes[:, y, x]
        column.fill(0)
        for sighting in sorted(sightings, reverse=True):
            for plane in sighting.kinds:
                column[plane] = 1
            for plane, value in enumerate(sighting.values, len(self._index)):
                if value and not column[plane]:
                    column[plane] = value
            if sighting.is_cover:
                break

    def _in_the_dark(self, world: World, planes: Array, view: frozenset[Cell]) -> Array:
        """Out of the players' sight there is only what they remember."""
        known = np.zeros_like(planes)
        for cell, things in remembered_cells(world):
            if cell not in view:
                self._fill(known, cell, self._remembered(world, things))
        for x, y in view:
            known[:, y, x] = planes[:, y, x]
        return known

    def _remembered(self, world: World, things: tuple[Impression, ...]) -> Iterator[Sighting]:
        for age, thing in enumerate(things):
            if thing.look or not self._goes_by_looks:
                kinds, look_number = self._as_shown(world.kinds.get(thing.kind), thing.look, moves=False)
                is_cover = thing.look is not None and _is_cover(pose_of(world, thing.look))
                yield Sighting(thing.layer, age, kinds, (look_number,), is_cover)


def _is_volatile(world: World, entity: int) -> bool:
    """Whether it can come to look different without the world's log of changes recording it."""
    components = world.entities.components(entity)
    if not components.keys().isdisjoint((Label, Bar, Velocity, *world.entities.moving_types)):
        return True
    looks = components.get(Looks)
    return looks is not None and not all(
        state in world.component_types and state not in world.kinds and isinstance(entry, Look)
        for state, entry in looks.when.items()
    )


def _other_looks(kind: Kind) -> Iterator[Look]:
    for entry in (kind.find(Looks) or Looks()).when.values():
        yield from entry.values() if isinstance(entry, dict) else [entry]


@lru_cache(maxsize=256)
def _is_cover(pose: Pose) -> bool:
    """Whether it is painted over the middle of its cell, and over most of the rest."""
    opacity = np.array(raster(pose, _SAMPLE_PIXELS, THEMES["dark"]).getchannel("A")) > 250
    middle = opacity[len(opacity) // 2, len(opacity) // 2]
    return bool(middle and opacity.sum() >= _COVERING_SHARE * _SAMPLE_PIXELS**2)
