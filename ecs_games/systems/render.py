"""Render: read the world and yield a Scene. It changes nothing."""

from ecs_games.components import Automaton, Banner, Cell, Hud, Landmarks, Look, Player, Position, Start, Trail
from ecs_games.core.world import World
from ecs_games.scene.appearance import (
    facts_of,
    is_lively,
    layer_of,
    look_of,
    pose_of,
    sprites_of,
    trail_links,
)
from ecs_games.scene.gauges import gauges
from ecs_games.scene.scene import NEIGHBOURS, Patch, Scene, Sprite, Viewport
from ecs_games.systems.life.bitboards import layout_of
from ecs_games.systems.maze.survey import FRUIT_SPOT


def render(world: World, seconds: float | None = None, high_score: int = 0) -> Scene:
    """`seconds` drives animations. It is the world's own time unless a front end has a clock."""
    seconds = world.tick / 60 if seconds is None else seconds
    stage = world.kept(_Stage)
    stage.catch_up(world)
    moving = [sprite for entity in sorted(stage.lively) for sprite in sprites_of(world, entity, seconds)]
    for entity, position, trail in world.query(Position, Trail):
        moving += trail_links(world, entity, position, trail)
    banner = world.find_resource(Banner)
    return Scene(
        world.board.width,
        world.board.height,
        stage.rows,
        tuple(moving),
        gauges(world, high_score),
        banner.text if banner and world.tick < banner.until else "",
        _banner_row(world),
        (world.find_resource(Hud) or Hud()).grid,
        patches(world, Viewport(0, 0, world.board.width, world.board.height)),
    )


def _banner_row(world: World) -> int | None:
    """Where fruit appears, as in the arcade, unless that would hide the player's start."""
    spot = (world.find_resource(Landmarks) or Landmarks()).cells.get(FRUIT_SPOT)
    if spot is None:
        return None
    if all(start.cell[1] != spot[1] for _, start, _ in world.query(Start, Player)):
        return spot[1]
    return spot[1] - 2 if spot[1] >= 2 else spot[1] + 2


def patches(world: World, view: Viewport) -> tuple[Patch, ...]:
    """The parts of the dense grids that are in view, counted from its corner."""
    found = []
    for _, origin, automaton in world.query(Position, Automaton):
        width, height, stride = layout_of(automaton)[:3]
        color = (world.kinds[automaton.of].find(Look) or Look()).color
        for (across, down), bits in automaton.tiles.items():
            x, y = origin.x + across * width - view.x, origin.y + down * height - view.y
            if -width < x < view.width and -height < y < view.height:
                found.append(Patch(x - 1, y - 1, stride, bits, color))
    return tuple(found)


class _Stage:
    """The sprites of what lies still. Only entities that have changed are looked at again."""

    def __init__(self, world: World) -> None:
        self.lively: set[int] = set()
        self.rows: tuple[tuple[Sprite, ...], ...] = ((),) * world.board.height
        self._changed = world.watch("render")
        self._placed: dict[int, tuple[Cell, Look]] = {}
        self._by_row: list[dict[int, Sprite]] = [{} for _ in self.rows]
        self._joining: dict[tuple[Cell, str], int] = {}

    def catch_up(self, world: World) -> None:
        touched_rows: set[int] = set()
        rejoin: set[tuple[Cell, str]] = set()
        for entity in sorted(self._changed):
            before = self._placed.pop(entity, None)
            if before is not None:
                del self._by_row[before[0][1]][entity]
                if self._joining.get((before[0], before[1].shape)) == entity:
                    del self._joining[before[0], before[1].shape]
            after = self._place(world, entity)
            for (x, y), look in filter(None, (before, after)):
                touched_rows.add(y)
                if facts_of(world, look).joins:
                    rejoin.update(((x + dx, y + dy), look.shape) for dx, dy in (*NEIGHBOURS, (0, 0)))
        self._changed.clear()
        for cell, shape in rejoin:
            if (cell, shape) in self._joining:
                self._join(cell, shape)
                touched_rows.add(cell[1])
        if touched_rows:
            rows = list(self.rows)
            for y in touched_rows:
                rows[y] = tuple(self._by_row[y].values())
            self.rows = tuple(rows)

    def _place(self, world: World, entity: int) -> tuple[Cell, Look] | None:
        self.lively.discard(entity)
        position, (look, _) = world.find(entity, Position), look_of(world, entity)
        if position is None or look is None:
            return None
        joins = facts_of(world, look).joins
        if not joins and is_lively(world, entity, look):
            self.lively.add(entity)
            return None
        if position.cell not in world.board:
            return None
        self._by_row[position.y][entity] = Sprite(
            *position.cell, layer_of(world, look), pose_of(world, look), entity
        )
        if joins:
            self._joining[position.cell, look.shape] = entity
        self._placed[entity] = (position.cell, look)
        return self._placed[entity]

    def _join(self, cell: Cell, shape: str) -> None:
        x, y = cell
        near = [((x + dx, y + dy), shape) in self._joining for dx, dy in NEIGHBOURS]
        # A corner shows only between two sides, which leaves 47 different pictures in place of 256.
        near[4:] = [near[4 + side] and near[side] and near[(side + 1) % 4] for side in range(4)]
        entity = self._joining[cell, shape]
        sprite = self._by_row[y][entity]
        joins = sum(present << bit for bit, present in enumerate(near))
        self._by_row[y][entity] = sprite._replace(art=sprite.art._replace(joins=joins))
