"""The names that a game's own Python reads. Unlike a rule, a system does not declare them."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from ecs_games.core.pack import Part
from ecs_games.core.schedule.system import Phase, System
from ecs_games.core.world import World
from ecs_games.loading.game import Game

ANY_VARIABLE = "any variable"
"""Stands among the words when the source does not say which variables are read."""
_LOOKING_ON = ("shape", "gauge", "bot", "level format", "level_format", "RENDER")


def words_in_python(world: World, game: Game) -> frozenset[str] | None:
    """None if it has no Python that takes part in a tick."""
    everything = [*world.schedule.systems, *(part for parts in world.pack.parts.values() for part in parts)]
    own = [part for part in everything if not part.built_in and _takes_part(part)]
    if not own:
        return None
    files = {Path(part.source[0]) for part in own} | {path for path in game.files if path.suffix == ".py"}
    try:
        return frozenset().union(*(_words_in(path.read_bytes()) for path in files))
    except (OSError, SyntaxError, ValueError):
        # It was typed at a prompt, or has been saved since, so it may read anything.
        return frozenset((ANY_VARIABLE, "facing", "start"))


def _takes_part(part: Part) -> bool:
    return part.phase is not Phase.RENDER if isinstance(part, System) else part.sort not in _LOOKING_ON


@lru_cache(maxsize=32)
def _words_in(source: bytes) -> frozenset[str]:
    return frozenset(_read_by(ast.parse(source)))


def _read_by(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Subscript(ast.Attribute(attr="variables"), ast.Constant(str(name)), context):
            # `variables["moves"] += 1` only counts.
            yield from [name] if isinstance(context, ast.Load) else ()
            return
        case ast.FunctionDef(decorator_list=[first, *_]) if not set(_read_by(first)).isdisjoint(_LOOKING_ON):
            return
        case ast.Expr(ast.Constant()):
            return
        case ast.Attribute(attr="variables"):
            yield ANY_VARIABLE
        case ast.Attribute(attr=name, ctx=ast.Load()) | ast.Name(name) | ast.alias(name):
            yield name
        case ast.Constant(str(text)):
            yield from re.findall(r"\w+", text)
    for child in ast.iter_child_nodes(node):
        yield from _read_by(child)
