"""The sprites of what lies still, kept from frame to frame."""

from typing import NamedTuple

from ecs_games.board.fitting import footprint
from ecs_games.components import (
    Attached,
    Cell,
    Drawing,
    Falls,
    Label,
    Look,
    Looks,
    Player,
    Position,
    Pushable,
    Sight,
    Tumbling,
    Velocity,
)
from ecs_games.core.space import ONE_CELL
from ecs_games.core.world import World
from ecs_games.rules.rulebook import Rulebook
from ecs_games.scene.animation.look_changes import Guises, is_fickle
from ecs_games.scene.hooks import Fidgets, MadeOf, SpriteStyle
from ecs_games.scene.poses import facts_of, layer_of, look_of, pose_of, words_on
from ecs_games.scene.scene import NEIGHBOURS, Sprite

_AROUND = (*NEIGHBOURS, (0, 0))
_LIVELY = (Velocity, Pushable, Falls, Tumbling, Attached)
# What is removed out of view is never asked about, so now and then all are looked at.
_MOST_FORGOTTEN = 10_000


def scenery_of(world: World) -> "Scenery":
    scenery = world.kept(Scenery)
    scenery.catch_up(world)
    return scenery


def is_tabletop(world: World) -> bool:
    """Whether the game has patterns or labels. Ask through `world.kept`."""
    if any(kind.find(Sight) and kind.find(Player) for kind in world.kinds.values()):
        # To show a turn a stage at a time would give away what happens in the dark.
        return False
    book = world.find_resource(Rulebook)
    has_patterns = book is not None and any(rule.search for rule in book.rules)
    return has_patterns or any(kind.find(Label) for kind in world.kinds.values())


def piece_of(world: World, entity: int) -> Sprite | None:
    """The sprite of an entity that fills one cell, and that only rules move."""
    position, (look, _) = world.find(entity, Position), look_of(world, entity)
    if position is None or look is None or footprint(world, entity) != ONE_CELL:
        return None
    if facts_of(world, look).joins or _may_move(world, entity):
        return None
    return _still_sprite(world, entity, position.cell, look)


def _still_sprite(world: World, entity: int, cell: Cell, look: Look) -> Sprite:
    pose = pose_of(world, look)
    if words := words_on(world, entity):
        pose = pose._replace(text=words, ink=look.ink)
    return Sprite(*cell, layer_of(world, look, entity), pose, entity)


def _is_lively(world: World, entity: int, look: Look) -> bool:
    """Whether its sprites can change from one frame to the next with no change to the world's structure."""
    animated = look.blink > 0 or pose_of(world, look).drawing.frames > 1
    hooked = bool(Fidgets.of(world, entity) or MadeOf.of(world, entity) or SpriteStyle.of(world, entity))
    return animated or _minds_ground(world, entity) or hooked or _may_move(world, entity)


def _may_move(world: World, entity: int) -> bool:
    return any(world.has(entity, each) for each in _LIVELY + world.moving_types)


def _minds_ground(world: World, entity: int) -> bool:
    return any(name in world.kinds for name in (world.find(entity, Looks) or Looks()).when)


class _Likeness(NamedTuple):
    look: Look
    joins: bool
    sprite: Sprite | None
    """None for one that is lively."""


def _likeness_of(world: World, entity: int, cell: Cell) -> _Likeness | None:
    look, _ = look_of(world, entity)
    if look is None:
        return None
    joins = facts_of(world, look).joins
    is_lively = footprint(world, entity) != ONE_CELL or (not joins and _is_lively(world, entity, look))
    return _Likeness(look, joins, None if is_lively else _still_sprite(world, entity, cell, look))


class Scenery:
    """Only entities that have changed are looked at again.

    The `lively` ones are left to be drawn each frame.
    """

    def __init__(self, world: World) -> None:
        self.lively: set[int] = set()
        self.rows: tuple[tuple[Sprite, ...], ...] = ((),) * world.board.height
        self._changed = world.watch("render")
        self._placed: dict[int, tuple[Cell, Look, bool]] = {}
        self._by_row: list[dict[int, Sprite]] = [{} for _ in self.rows]
        self._guises = Guises()
        self._joining: dict[tuple[Cell, str], int] = {}

    def catch_up(self, world: World, only: set[int] | None = None) -> None:
        """Given `only`, changes to any other entity wait until it is asked about."""
        if len(self._changed) > 2 * len(world.holders(Position)) + _MOST_FORGOTTEN:
            only = None
        if fickle := self._guises.sightings.keys():
            self._guises.era += bool(self._changed)
            wanted = fickle if only is None else fickle & only
            self._changed.update(self._guises.altered(world, wanted - self._changed))
        self.take_in_changes(world, only)

    def sprite_of(self, entity: int) -> Sprite | None:
        placed = self._placed.get(entity)
        return self._by_row[placed[0][1]][entity] if placed else None

    def take_in_changes(self, world: World, only: set[int] | None = None) -> None:
        if not self._changed:
            return
        self._guises.era += 1
        touched_rows: set[int] = set()
        alike: dict[int, tuple[object, _Likeness | None]] = {}
        rejoin: set[tuple[Cell, str]] = set()
        due = sorted(self._changed if only is None else self._changed & only)
        for entity in due:
            before = self._placed.pop(entity, None)
            if before is not None:
                del self._by_row[before[0][1]][entity]
                if self._joining.get((before[0], before[1].shape)) == entity:
                    del self._joining[before[0], before[1].shape]
            after = self._place(world, entity, alike)
            for (x, y), look, joins in filter(None, (before, after)):
                touched_rows.add(y)
                if joins:
                    rejoin.update([((x + dx, y + dy), look.shape) for dx, dy in _AROUND])
        self._changed.clear() if only is None else self._changed.difference_update(due)
        for cell, shape in rejoin:
            if (cell, shape) in self._joining:
                self._join(world, cell, shape)
                touched_rows.add(cell[1])
        if touched_rows:
            rows = list(self.rows)
            for y in touched_rows:
                rows[y] = tuple(self._by_row[y].values())
            self.rows = tuple(rows)

    def _place(
        self, world: World, entity: int, alike: dict[int, tuple[object, _Likeness | None]]
    ) -> tuple[Cell, Look, bool] | None:
        self.lively.discard(entity)
        self._guises.sightings.pop(entity, None)
        if (cell := world.cell_of(entity)) is None:
            return None
        # Those that share a table look alike, unless that depends on where they are.
        table = world.bridge.tables[entity]
        if id(table) in alike:
            likeness = alike[id(table)][1]
        else:
            likeness = _likeness_of(world, entity, cell)
            if is_fickle(world, entity):
                self._guises.note(world, entity)
            elif not _minds_ground(world, entity):
                alike[id(table)] = table, likeness
        if likeness is None:
            return None
        if likeness.sprite is None:
            self.lively.add(entity)
            return None
        if cell not in world.board:
            return None
        self._by_row[cell[1]][entity] = Sprite(*cell, likeness.sprite.layer, likeness.sprite.art, entity)
        if likeness.joins:
            self._joining[cell, likeness.look.shape] = entity
        placed = self._placed[entity] = (cell, likeness.look, likeness.joins)
        return placed

    def _join(self, world: World, cell: Cell, shape: str) -> None:
        (x, y), entity = cell, self._joining[cell, shape]
        sprite = self._by_row[y][entity]
        # A game's own tiles are its land, which goes on beyond the board.
        runs_off, joining, joins = isinstance(sprite.art.drawing, Drawing), self._joining, 0
        for bit, (dx, dy) in enumerate(NEIGHBOURS):
            beside = x + dx, y + dy
            if (beside, shape) in joining or (runs_off and beside not in world.board):
                joins |= 1 << bit
        # A corner shows only between two sides, which leaves 47 different pictures in place of 256.
        sides = joins & 15
        joins &= sides | (sides & (sides >> 1 | sides << 3)) << 4
        if joins != sprite.art.joins:
            self._by_row[y][entity] = Sprite(x, y, sprite.layer, sprite.art._replace(joins=joins), entity)
