"""`into`: rewrite the cells of a match."""

from ecs_games.board.angles import sign
from ecs_games.board.floor import is_ground
from ecs_games.board.placing import note_if_crowded
from ecs_games.components import Cell, Position
from ecs_games.core.errors import GameError
from ecs_games.core.events import Moved
from ecs_games.core.world import World
from ecs_games.rules.firing import Bound, Firing, bind
from ecs_games.rules.patterns.matching import Match, kind_named
from ecs_games.rules.patterns.pattern import Pattern
from ecs_games.rules.turns import Turn


def rewrite(firing: Firing, match: Match, result: Pattern) -> dict[str, Bound]:
    """Remove what was matched and is not in the result, and move or make what is. Return the new names."""
    world, results = firing.world, {square[:2]: square.words for square in result.squares}
    found_at = {entity: cell for _, cell, found in match.filled for entity in found if entity}
    named = {
        name: entity
        for square, _, found in match.filled
        for word, entity in zip(square.words, found, strict=True)
        for name in (word.name, word.text if word.sort == "named" else "")
    }
    removed: dict[int, None] = {}
    kept: set[int | None] = set()
    moves, new = [], []
    for square, cell, found in match.filled:
        words, old = results[square[:2]], list(zip(square.words, found, strict=True))
        if any(word.sort == "any" for word in words):
            continue
        for word, entity in old:
            gone = world.at(*cell) if word.sort == "any" else [entity] if entity else []
            removed |= {each: None for each in gone if word.sort == "thing" or not is_ground(world, each)}
        for sort, text, name in words:
            same = [
                entity
                for word, entity in old
                if (word.name == text if sort == "named" else word == (sort, text, name))
            ]
            if same:
                kept.update(same)
            elif sort == "named" and (mover := named[text]):
                kept.add(mover)
                moves.append((mover, found_at[mover], cell))
            elif sort == "thing" and cell in world.board:
                new.append((text, cell, name))
            elif sort == "like" and cell in world.board and (kind := kind_named(firing, text, match.filled)):
                new.append((kind, cell, name))
    for entity in removed:
        if entity not in kept:
            world.despawn(entity)
    for entity, start, end in moves:
        _move(world, entity, start, end)
    made = {_make(world, kind, cell): name for kind, cell, name in new}
    for entity in (*(entity for entity, _, _ in moves), *made):
        note_if_crowded(world, entity, only_solid=True)
    if moves or made:
        world.cache.get(Turn).has_moved = True
    return {name: bind(world, entity, None) for entity, name in made.items() if name}


def cells_used(match: Match, result: Pattern) -> list[Cell]:
    """The cells that no later match may use. `any`, and a `self` that stays, do not use theirs up."""
    results = {square[:2]: square.words for square in result.squares}
    return [
        cell
        for square, cell, _ in match.filled
        if not all(
            word.sort == "any" or (word.sort == "named" and word in square.words)
            for word in results[square[:2]]
        )
    ]


def _move(world: World, entity: int, start: Cell, end: Cell) -> None:
    position = world.find(entity, Position)
    if position and start != end and end in world.board:
        dx, dy = end[0] - start[0], end[1] - start[1]
        before, position.cell = position.cell, (position.x + dx, position.y + dy)
        world.emit(Moved(entity, before, position.cell, (sign(dx), sign(dy))))


def _make(world: World, kind: str, cell: Cell) -> int:
    if kind not in world.kinds:
        raise GameError(
            f"{kind} is a component, and only a kind can be made; to move one, name it, as in a:{kind}"
        )
    return world.place(kind, *cell)
