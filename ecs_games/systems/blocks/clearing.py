"""What rows and matches share: blocks flash, the dealer waits, and then they vanish and are counted."""

from collections.abc import Iterable

from ecs_games.components import Block, Cell, Clearing, Dealer, Look, Matches, Position, Rows
from ecs_games.core.events import Cue, Signal
from ecs_games.core.world import World
from ecs_games.rules.effects.gifts import give_component


def set_dealer_waiting(world: World, waiting: bool) -> None:
    if dealer := world.resources.find(Dealer):
        dealer.waiting = waiting


def begin_clearing(world: World, rules: Rows | Matches, cells: Iterable[Cell]) -> None:
    for cell in cells:
        for block in world.at(*cell, Block):
            give_component(world, block, "clearing")
    rules.left = max(world.ticks(rules.seconds), 1)
    set_dealer_waiting(world, True)
    world.emit(Signal("cleared"))


def vanish(world: World) -> list[Cell]:
    cells = []
    for block, position, _ in world.query(Position, Clearing):
        cells.append(position.cell)
        world.emit(Cue("burst", (world.find(block, Look) or Look()).color, position.cell))
        world.despawn(block)
    return cells


def count_up(world: World, rules: Rows | Matches, cleared: int) -> None:
    variables = world.variables
    total = variables[rules.counts] = variables.get(rules.counts, 0) + cleared
    if rules.per_level and total // rules.per_level >= variables["level"]:
        variables.renumber_level(total // rules.per_level + 1)
        world.emit(Signal("level_up"))


def announce(world: World, phrases: list[str], row: int) -> None:
    """One above another, over the middle of the board."""
    top = max(row - len(phrases), 1)
    for at, phrase in enumerate(phrases, top):
        world.emit(Cue("popup", phrase, (world.board.width // 2, at)))
