"""Rotation: turn a footprint in its box, and kick it clear of what is in the way."""

from functools import lru_cache
from typing import Any

from ecs_games.board.fitting import fits
from ecs_games.components import Cell, Collider, Position, Rotatable
from ecs_games.core.events import Signal
from ecs_games.core.schedule.system import Phase, system
from ecs_games.core.world import World
from ecs_games.systems.blocks.events import Rotated
from ecs_games.systems.grid.presses import Gestures, Heeds

QUARTERS = {"rotate": 1, "up": 1, "rotate_back": 3}


@system(Phase.THINK, needs=Rotatable, before="keep_pace")
def rotation(world: World) -> None:
    """Turn footprints. Emit Rotated, and the signal `rotated`."""
    for action in world.controls.pressed:
        if action not in QUARTERS:
            continue
        for entity, position, collider, rotatable in world.query(Position, Collider, Rotatable):
            rotatable.box = box_size(rotatable, collider)
            quarters = QUARTERS[action]
            if found := try_turn(world, entity, rotatable, collider, *position.cell, rotatable.turn, quarters):
                rotatable.kick, turned, x, y = found
                rotatable.turn = (rotatable.turn + quarters) % 4
                world.add(entity, turned)
                position.cell = (x, y)
                world.emit(Rotated(entity, found[0]))
                world.emit(Signal("rotated"))


def box_size(rotatable: Rotatable, collider: Collider) -> int:
    return rotatable.box or max(map(max, collider.cells)) + 1


def try_turn(
    world: World,
    entity: int,
    rotatable: Rotatable,
    collider: Collider,
    x: int,
    y: int,
    turn: int,
    quarters: int,
) -> tuple[int, Collider, int, int] | None:
    """The number of the first kick that fits, with the footprint and position that it gives."""
    box = box_size(rotatable, collider)
    turned = _turned(collider.body, collider.admits, collider.cells, collider.swaps, box, quarters)
    cells = turned.cells
    if fits(world, entity, (x, y), cells):
        return 0, turned, x, y
    name: Any = f"{turn}>{(turn + quarters) % 4}"
    for kick, (dx, dy) in enumerate(rotatable.kicks.get(name, ()), 1):
        if fits(world, entity, (x + dx, y + dy), cells):
            return kick, turned, x + dx, y + dy
    return None


@lru_cache(maxsize=512)
def _turned(
    body: Any, admits: tuple[str, ...], cells: tuple[Cell, ...], swaps: bool, box: int, quarters: int
) -> Collider:
    """The cells keep their order, so each is still made of the same thing."""
    for _ in range(quarters):
        cells = tuple((box - 1 - y, x) for x, y in cells)
    return Collider(body, admits, cells, swaps)


@Heeds.on(Rotatable)
def rotation_keys(rotatable: Rotatable) -> dict[str, str]:
    return {"up": "rotate"}


@Gestures.on(Rotatable)
def rotation_gestures(rotatable: Rotatable) -> dict[str, str]:
    return {"tap": "up"}
