"""The sprites of static entities, cached from frame to frame."""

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
from ecs_games.scene.animation.look_changes import LookWatcher, has_computed_look
from ecs_games.scene.hooks import Fidgets, MadeOf, SpriteStyle
from ecs_games.scene.poses import layer_of, look_of, pose_of, shape_of, words_on
from ecs_games.scene.scene import NEIGHBOURS, Row, Sprite, without_loose_corners

_AROUND = (*NEIGHBOURS, (0, 0))
_DYNAMIC = (Velocity, Pushable, Falls, Tumbling, Attached)
# Changes out of view wait until they come into it. Removed entities never do, so the backlog has a limit.
_LONGEST_BACKLOG = 10_000


def scenery_of(world: World) -> "Scenery":
    scenery = world.cache.get(Scenery)
    scenery.catch_up(world)
    return scenery


def is_tabletop(world: World) -> bool:
    """Whether the game has patterns or labels. Ask through `world.cache`."""
    if any(kind.find(Sight) and kind.find(Player) for kind in world.kinds.values()):
        # To show a turn a stage at a time would give away what happens in the dark.
        return False
    book = world.resources.find(Rulebook)
    has_patterns = book is not None and any(rule.search for rule in book.rules)
    return has_patterns or any(kind.find(Label) for kind in world.kinds.values())


def piece_of(world: World, entity: int) -> Sprite | None:
    """The sprite of an entity that fills one cell, and that only rules move."""
    position, (look, _) = world.find(entity, Position), look_of(world, entity)
    if position is None or look is None or footprint(world, entity) != ONE_CELL:
        return None
    if shape_of(world, look).joins or _may_move(world, entity):
        return None
    return _static_sprite(world, entity, position.cell, look)


def _static_sprite(world: World, entity: int, cell: Cell, look: Look) -> Sprite:
    pose = pose_of(world, look)
    if words := words_on(world, entity):
        pose = pose._replace(text=words, ink=look.ink)
    return Sprite(*cell, layer_of(world, look, entity), pose, entity, angle=look.angle or None)


def is_dynamic(world: World, entity: int, look: Look) -> bool:
    """Whether its sprites can change from one frame to the next with no change to the world's structure."""
    if footprint(world, entity) != ONE_CELL:
        return True
    if shape_of(world, look).joins:
        return False
    animated = look.blink > 0 or pose_of(world, look).drawing.frames > 1
    hooked = bool(Fidgets.of(world, entity) or MadeOf.of(world, entity) or SpriteStyle.of(world, entity))
    return animated or _depends_on_ground(world, entity) or hooked or _may_move(world, entity)


def _may_move(world: World, entity: int) -> bool:
    return any(world.has(entity, each) for each in _DYNAMIC + world.entities.moving_types)


def _depends_on_ground(world: World, entity: int) -> bool:
    return any(name in world.kinds for name in (world.find(entity, Looks) or Looks()).when)


class _Appearance(NamedTuple):
    look: Look
    joins: bool
    sprite: Sprite | None
    """None for one that is dynamic."""


def _appearance_of(world: World, entity: int, cell: Cell) -> _Appearance | None:
    look, _ = look_of(world, entity)
    if look is None:
        return None
    joins = shape_of(world, look).joins
    sprite = None if is_dynamic(world, entity, look) else _static_sprite(world, entity, cell, look)
    return _Appearance(look, joins, sprite)


class Scenery:
    """Only entities that have changed are looked at again. The `dynamic` ones are drawn afresh each frame."""

    def __init__(self, world: World) -> None:
        self.dynamic: set[int] = set()
        self.rows: tuple[Row, ...] = ((),) * world.board.height
        self._changes = world.entities.watch()
        self._placed: dict[int, tuple[Cell, Look, bool]] = {}
        self._by_row: list[dict[int, Sprite]] = [{} for _ in self.rows]
        self._look_watcher = LookWatcher()
        self._joining: dict[tuple[Cell, str], int] = {}

    def catch_up(self, world: World, only: set[int] | None = None) -> None:
        """Given `only`, changes to any other entity wait until it is asked about."""
        changed = self._changes.pending()
        if len(changed) > 2 * len(world.entities.having(Position)) + _LONGEST_BACKLOG:
            only = None
        if watched := self._look_watcher.records.keys():
            self._look_watcher.version += bool(changed)
            wanted = watched if only is None else watched & only
            changed.update(self._look_watcher.changed(world, wanted - changed))
        self.apply_changes(world, only)

    def sprite_of(self, entity: int) -> Sprite | None:
        placed = self._placed.get(entity)
        return self._by_row[placed[0][1]][entity] if placed else None

    def apply_changes(self, world: World, only: set[int] | None = None) -> None:
        changed = self._changes.pending()
        if not changed:
            return
        self._look_watcher.version += 1
        touched_rows: set[int] = set()
        alike: dict[tuple[int, ...], _Appearance | None] = {}
        rejoin: set[tuple[Cell, str]] = set()
        due = sorted(changed if only is None else changed & only)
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
        changed.difference_update(due)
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
        self, world: World, entity: int, alike: dict[tuple[int, ...], _Appearance | None]
    ) -> tuple[Cell, Look, bool] | None:
        self.dynamic.discard(entity)
        self._look_watcher.records.pop(entity, None)
        if (cell := world.cell_of(entity)) is None:
            return None
        # Entities that share all their components look alike, unless that depends on where they are.
        shared = tuple(
            [id(each) for each in world.entities.components(entity).values() if type(each) is not Position]
        )
        if shared in alike:
            appearance = alike[shared]
        else:
            appearance = _appearance_of(world, entity, cell)
            if has_computed_look(world, entity):
                self._look_watcher.watch(world, entity)
            elif not _depends_on_ground(world, entity):
                alike[shared] = appearance
        if appearance is None:
            return None
        if appearance.sprite is None:
            self.dynamic.add(entity)
            return None
        if cell not in world.board:
            return None
        _, _, layer, art, _, _, angle = appearance.sprite
        self._by_row[cell[1]][entity] = Sprite(*cell, layer, art, entity, None, angle)
        if appearance.joins:
            self._joining[cell, appearance.look.shape] = entity
        placed = self._placed[entity] = (cell, appearance.look, appearance.joins)
        return placed

    def _join(self, world: World, cell: Cell, shape: str) -> None:
        (x, y), entity = cell, self._joining[cell, shape]
        sprite = self._by_row[y][entity]
        # A game's own tiles are terrain, so they also join whatever lies beyond the board's edge.
        runs_off, joining, joins = isinstance(sprite.art.drawing, Drawing), self._joining, 0
        for bit, (dx, dy) in enumerate(NEIGHBOURS):
            beside = x + dx, y + dy
            if (beside, shape) in joining or (runs_off and beside not in world.board):
                joins |= 1 << bit
        joins = without_loose_corners(joins)
        if joins != sprite.art.joins:
            art = sprite.art._replace(joins=joins)
            self._by_row[y][entity] = Sprite(x, y, sprite.layer, art, entity, None, sprite.angle)
