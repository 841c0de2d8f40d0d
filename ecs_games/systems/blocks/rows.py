"""Rows: score each piece that locks, and clear the rows that it fills."""

from collections.abc import Iterable

from ecs_games.board.fitting import footprint, room_below
from ecs_games.components import Block, Cell, Dealer, Falling, Position, Rows
from ecs_games.core.events import Signal
from ecs_games.core.schedule.system import Phase, Restructured, system
from ecs_games.core.world import World
from ecs_games.systems.blocks.clearing import announce, begin_clearing, count_up, set_dealer_waiting, vanish
from ecs_games.systems.blocks.events import Locked


@system(Phase.RULES, needs=Rows, on=Restructured)
def clear_rows(world: World) -> None:
    """Clear and score rows. Emit the signals `cleared`, `difficult`, `spin_cleared` and `level_up`."""
    rules = world.resource(Rows)
    if rules.left:
        rules.left -= 1
        if not rules.left:
            _close_up(world, rules)
    dealt = world.resources.find(Dealer) is not None
    for locked in world.events(Locked) or (() if dealt else _laid_without_a_piece(world, rules)):
        full = _full_rows(world, locked.cells)
        if full or locked.spin:
            _score(world, rules, locked, full)
        if full:
            begin_clearing(world, rules, [(x, y) for y in full for x in range(world.board.width)])
        else:
            rules.combo = -1
    if rules.left or not dealt:
        world.schedule.stay_awake()


def _full_rows(world: World, cells: Iterable[Cell]) -> list[int]:
    """Of the rows that these cells are in."""
    solids, full = world.space.solids, []
    for y in sorted({y for _, y in cells}):
        for x in range(world.board.width):
            if (x, y) not in solids:
                break
        else:
            full.append(y)
    return full


def _laid_without_a_piece(world: World, rules: Rows) -> list[Locked]:
    """With no dealer, blocks get into a row by falling, by a push or by a rule."""
    if rules.left or world.query(Falling, Block):
        return []
    cells = [position.cell for _, position, _ in world.query(Position, Block)]
    full = _full_rows(world, cells)
    return [Locked("", tuple(cell for cell in cells if cell[1] in full))] if full else []


def _close_up(world: World, rules: Rows) -> None:
    gone = {y for _, y in vanish(world)}
    for block, position, _ in sorted(world.query(Position, Block), key=lambda row: -row[1].y):
        if rows := sum(row > position.y for row in gone):
            # In a well that narrows, a block stops on the wall.
            position.y += min(rows, room_below(world, block, position.cell, footprint(world, block)))
    count_up(world, rules, len(gone))
    set_dealer_waiting(world, False)


def _score(world: World, rules: Rows, locked: Locked, full: list[int]) -> None:
    count = len(full)
    table = {"full": rules.spin_points, "mini": rules.mini_points or rules.spin_points, "": ()}[locked.spin]
    points = _nth(table, count) if table else _nth(rules.points, count - 1)
    name = [f"{'MINI ' * (locked.spin == 'mini')}{locked.kind.upper()}-SPIN"] if table else []
    phrases = [" ".join([*name, *rules.names[:count][-1:]])]
    if count:
        difficult = bool(table) or count >= rules.difficult
        chained = difficult and rules.was_difficult and rules.back_to_back > 1
        rules.was_difficult, rules.combo = difficult, rules.combo + 1
        if chained:
            points = int(points * rules.back_to_back)
            phrases.insert(0, "BACK-TO-BACK")
        if rules.combo and rules.combo_points:
            points += rules.combo * rules.combo_points
            phrases.append(f"COMBO {rules.combo}")
        if rules.perfect_points and all(at.y in full for _, at, _ in world.query(Position, Block)):
            best = rules.perfect_back_to_back if chained and count >= rules.difficult else 0
            points += best or _nth(rules.perfect_points, count - 1)
            phrases.append("PERFECT CLEAR")
        for signal in ["difficult"] * difficult + ["spin_cleared"] * bool(table):
            world.emit(Signal(signal))
    points *= world.variables["level"]
    world.variables["score"] += points
    if points:
        announce(world, [*filter(None, phrases), f"+{points}"], min(y for _, y in locked.cells))


def _nth(table: tuple[int, ...], index: int) -> int:
    """The last value goes on for ever."""
    return table[min(index, len(table) - 1)] if table and index >= 0 else 0
