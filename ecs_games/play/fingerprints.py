"""Fingerprints of a game, which tell a change to its rules or levels from a comment or new art."""

import ast
import hashlib
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ecs_games.components import Kind
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import fields_of, is_built_in
from ecs_games.core.pack import Part
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.language.blueprint import Blueprint
from ecs_games.loading.text import lines_of
from ecs_games.play.playthrough import level_at, tuning_stage
from ecs_games.rules.effects import verbs
from ecs_games.rules.rulebook import EffectCall, Rulebook

_PRESENTATION_EFFECTS = (verbs.sound, verbs.say, verbs.popup, verbs.burst, verbs.shake, verbs.log)
_PRESENTATION_SETTINGS = (
    *("id", "title", "about", "reword", "shelf", "keys", "sounds", "rank"),
    *("check", "tiled", "level_format", "include"),
)


def short_hash(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest()


class Fingerprints:
    """The fingerprints of one game. Make this as the game is loaded, since its files may change later."""

    def __init__(self, game: Game, levels: list[Level]) -> None:
        self._game, self._levels = game, levels
        texts = [lines_of(text) for text in dict.fromkeys(level.text for level in levels)]
        self.text = short_hash((game.fingerprint, [(level.stem, level.index) for level in levels], texts))
        """Changes with any character of the game file, its Python or its level files."""
        self._sources = [path.read_bytes() for path in _python_files(game)]
        self._by_level: dict[int, dict[str, str]] = {}

    @property
    def has_python(self) -> bool:
        return bool(self._sources)

    @cached_property
    def python(self) -> str:
        """Changes with the game's Python, apart from its comments, docstrings and layout."""
        return short_hash(sorted(map(_without_comments, self._sources)))

    def of_level(self, number: int) -> dict[str, str]:
        """Separate fingerprints of what a level holds, the rules that it is played by, and how it looks."""
        if number not in self._by_level:
            level = level_at(self._levels, number)
            blueprint = self._game.blueprint(level, tuning_stage(self._game, number))
            self._by_level[number] = {
                "layout": layout_fingerprint(level),
                "rules": rules_fingerprint(blueprint),
                "art": _art_fingerprint(level, blueprint),
            }
        return self._by_level[number]


def layout_fingerprint(level: Level) -> str:
    """It covers the picture and the placed entities, which include what a tileset says about each tile."""
    placed = [
        (getattr(each.kind, "name", each.kind), each.cell, _describe_for_play(each.components))
        for each in level.placed
    ]
    return short_hash((level.rows, level.width, level.height, placed))


def rules_fingerprint(blueprint: Blueprint) -> str:
    settings = {
        name: value for name, value in vars(blueprint.settings).items() if name not in _PRESENTATION_SETTINGS
    }
    rulebooks = [each for each in blueprint.resources if isinstance(each, Rulebook)]
    parts = (settings, blueprint.kinds, blueprint.legend.entries, rulebooks)
    return short_hash((_describe(parts), _describe_for_play(blueprint.resources)))


def kinds_fingerprint(blueprint: Blueprint) -> str:
    return short_hash(_describe(blueprint.kinds))


def _art_fingerprint(level: Level, blueprint: Blueprint) -> str:
    """It covers cosmetic components. A save refers to drawings only by name, so those need no fingerprint."""
    in_legend = (kind for stacks in blueprint.legend.entries.values() for stack in stacks for kind in stack)
    holders: list[Any] = [*blueprint.kinds.values(), *in_legend, *level.placed]
    return short_hash([_describe([*filter(is_cosmetic, holder.components)]) for holder in holders])


def is_cosmetic(component: object) -> bool:
    declaration = declaration_of(type(component))
    return declaration is not None and declaration.cosmetic


def _describe_for_play(components: Any) -> list[str]:
    """Cosmetic components are left out."""
    return sorted(_describe(each) for each in components if not is_cosmetic(each))


def _describe(value: Any) -> str:
    """A loaded definition as text that does not depend on how or where it was written."""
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
        return _describe((value.name, value.ancestors, _describe_for_play(value.components), value.formulas))
    if isinstance(value, EffectCall) and value.effect in _PRESENTATION_EFFECTS:
        value = replace(value, arguments={}, computed={}, names=frozenset())
    if is_dataclass(value) and not isinstance(value, type):
        return type(value).__name__ + _describe(_fields_that_matter(value))
    if isinstance(value, type) and is_dataclass(value) and not is_built_in(value):
        return _describe((value.__name__, {each.name: each.default for each in fields_of(value)}))
    return str(getattr(value, "__name__", None) or getattr(value, "name", type(value).__name__))


def _fields_that_matter(instance: Any) -> dict[str, Any]:
    compared = [each for each in fields_of(type(instance)) if each.is_compared]
    values = {each.name: getattr(instance, each.name, None) for each in compared}
    if not is_built_in(type(instance)):
        return values
    # Defaults are left out, so that a field which a later release adds changes no fingerprint.
    # A rule's label is only its file and line.
    kept = (each.name for each in compared if each.name != "label" and values[each.name] != each.default)
    return {name: values[name] for name in kept}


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
