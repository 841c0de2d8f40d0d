"""Fingerprints of a game, which tell a change to its rules or levels from a comment or new art."""

import ast
import hashlib
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ecs_games.components import Kind
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import is_built_in
from ecs_games.core.pack import Part
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.text import lines_of
from ecs_games.play.playthrough import level_at, tuning_stage
from ecs_games.rules.effects import verbs
from ecs_games.rules.rulebook import Rulebook, Step

_PRESENTATION_EFFECTS = (verbs.sound, verbs.say, verbs.popup, verbs.burst, verbs.shake, verbs.log)
_PRESENTATION_SETTINGS = (
    *("id", "title", "about", "reword", "shelf", "keys", "check", "rank", "tiled", "level_format", "sounds"),
    "include",
)


def short_hash(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest()


class Fingerprints:
    """One version of a game. Make it when the game is loaded, since its files may change afterwards."""

    def __init__(self, game: Game, levels: list[Level]) -> None:
        self._game, self._levels = game, levels
        texts = [lines_of(text) for text in dict.fromkeys(level.text for level in levels)]
        self.text = short_hash((game.fingerprint, [(level.stem, level.index) for level in levels], texts))
        """Changes with any character of the game file, its Python or its level files."""
        self._sources = [path.read_bytes() for path in _python_files(game)]
        self._known: dict[int, dict[str, str]] = {}

    @property
    def has_python(self) -> bool:
        return bool(self._sources)

    @cached_property
    def python(self) -> str:
        """Changes with the game's Python, apart from its comments, docstrings and layout."""
        return short_hash(sorted(map(_without_comments, self._sources)))

    def of_level(self, number: int) -> dict[str, str]:
        """Separate fingerprints of what a level holds, the rules that it is played by, and how it looks."""
        if number not in self._known:
            level = level_at(self._levels, number)
            blueprint = self._game.blueprint(level, tuning_stage(self._game, number))
            self._known[number] = {
                "layout": layout_fingerprint(level),
                "rules": rules_fingerprint(blueprint),
                "art": _art_fingerprint(level, blueprint),
            }
        return self._known[number]


def layout_fingerprint(level: Level) -> str:
    """What a tileset says of a tile is in `placed`, so it is a part of the level."""
    placed = [
        (each.kind if isinstance(each.kind, str) else each.kind.name, each.cell, _rules_in(each.components))
        for each in level.placed
    ]
    return short_hash((level.rows, level.width, level.height, placed))


def rules_fingerprint(blueprint: Blueprint) -> str:
    settings = {
        name: value for name, value in vars(blueprint.settings).items() if name not in _PRESENTATION_SETTINGS
    }
    rulebooks = [each for each in blueprint.resources if isinstance(each, Rulebook)]
    parts = (settings, blueprint.kinds, blueprint.legend.entries, rulebooks)
    return short_hash((_describe(parts), _rules_in(blueprint.resources)))


def _art_fingerprint(level: Level, blueprint: Blueprint) -> str:
    """The looks that entities hold. Drawings are only named by them, so a save never has a stale one."""
    in_legend = (kind for stacks in blueprint.legend.entries.values() for stack in stacks for kind in stack)
    holders: list[Any] = [*blueprint.kinds.values(), *in_legend, *level.placed]
    return short_hash([_describe([*filter(is_cosmetic, holder.components)]) for holder in holders])


def is_cosmetic(component: object) -> bool:
    declaration = declaration_of(type(component))
    return declaration is not None and declaration.cosmetic


def _rules_in(components: Any) -> list[str]:
    return sorted(_describe(each) for each in components if not is_cosmetic(each))


def _describe(value: Any) -> str:
    """A loaded definition in words that do not depend on how or where it was written."""
    if value is None or isinstance(value, int | float | str | bytes):
        return ascii(value)
    if isinstance(value, tuple | list | deque):
        return f"[{','.join(map(_describe, value))}]"
    if isinstance(value, set | frozenset | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return f"{{{','.join(sorted(map(_describe, items)))}}}"
    if isinstance(value, Part):
        return value.name
    if isinstance(value, Kind):
        return _describe((value.name, value.ancestors, _rules_in(value.components), value.formulas))
    if isinstance(value, Step) and value.effect in _PRESENTATION_EFFECTS:
        value = replace(value, arguments={}, late={}, names=frozenset())
    if isinstance(value, type) and is_dataclass(value) and not is_built_in(value):
        return _describe((value.__name__, {each.name: each.default for each in fields(value)}))
    if is_dataclass(value) and not isinstance(value, type):
        # A rule's label is its file and line.
        skipped = ("label",) if is_built_in(type(value)) else ()
        own = {each.name: getattr(value, each.name, None) for each in fields(value) if each.compare}
        return type(value).__name__ + _describe({name: own[name] for name in own if name not in skipped})
    return str(getattr(value, "__name__", None) or getattr(value, "name", type(value).__name__))


def _python_files(game: Game) -> set[Path]:
    """A Game that is made in Python has no files of its own, so its parts say where they were written."""
    parts = [part for sort in game.blueprint().pack.parts.values() for part in sort]
    paths = {*game.files, *(Path(each.source[0]) for each in parts if not each.built_in)}
    return {path.resolve() for path in paths if path.suffix == ".py" and path.is_file()}


def _without_comments(source: bytes) -> str:
    with suppress(SyntaxError, ValueError):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(body := getattr(node, "body", None), list):
                body[:] = [each for each in body if not _is_docstring(each)]
        return ast.unparse(tree)
    return ascii(source)


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
