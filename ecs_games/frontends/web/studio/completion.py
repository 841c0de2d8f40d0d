"""The names that could come next in a file. Their docs are the reference's, as `export/studio` read them."""

import re
from typing import Any, NamedTuple

from ecs_games.components.description import is_built_in
from ecs_games.frontends.web.studio.projects.names import suffix_of
from ecs_games.frontends.web.studio.toml_context import Context, context_at_end
from ecs_games.loading.game import Game

_ACTING_KEYS = ("do", "else")
_LOOK_KEYS = ("look", "looks")
_PROSE_KEYS = ("title", "about", "id", "levels", "endless", "borrow", "include", "pixels", "image")

Names = dict[str, dict[str, str]]
"""For each sort of name, such as "effect", the names and their docs."""


class Suggestion(NamedTuple):
    name: str
    sort: str
    about: str = ""


class Completer:
    def __init__(self, vocabulary: dict[str, Any]) -> None:
        self._names: Names = vocabulary["names"]
        self._fields: Names = vocabulary["fields"]
        """For each component, resource and table of settings, its fields and their docs."""
        self._choices: dict[str, list[str]] = vocabulary["choices"]
        """By a field such as "ai.mode"."""

    def suggest(self, file: str, before: str, game: Game | None) -> list[Suggestion]:
        """`before` is the file's text up to the cursor. The editor keeps those that fit the word so far."""
        own = _own_names(game)
        if suffix_of(file) == ".py":
            return self._in_python(before.rpartition("\n")[2], own)
        if suffix_of(file) != ".toml":
            # Of a level, only the front matter has names in it.
            if not before.startswith("+++\n") or "\n+++" in before:
                return []
            before = before.removeprefix("+++\n")
        if (context := context_at_end(before)) is None:
            return []
        return self._keys(context.path, own) if context.is_key else self._values(context, own)

    def _of(self, *sorts: str, own: Names | None = None) -> list[Suggestion]:
        tables = ((sort, self._names.get(sort, {}) | (own or {}).get(sort, {})) for sort in sorts)
        return [Suggestion(name, sort, about) for sort, table in tables for name, about in table.items()]

    def _keys(self, path: tuple[str, ...], own: Names) -> list[Suggestion]:
        match path:
            case ():
                return self._of("setting", "resource")
            case ("kinds",):
                return self._of("kind", own=own)
            case ("kinds", _):
                return [*self._of("component", own=own), Suggestion("extends", "key", "Begin as another kind.")]
            case ("rules",) | ("steps", _):
                return self._of("rule key")
            case ("kinds", _, "looks", _):
                table = "look"
            case ("kinds", _, table) | (table,) | ("art" as table, _):
                pass
            case _:
                return []
        return [Suggestion(name, "field", about) for name, about in self._fields.get(table, {}).items()]

    def _values(self, context: Context, own: Names) -> list[Suggestion]:
        path, key = context.path, "".join(context.path[-1:])
        if context.string is None or key in _PROSE_KEYS:
            return []
        earlier = context.string.split(" ")[:-1]
        if key in _ACTING_KEYS:
            if not earlier:
                return self._of("effect", "variable", own=own)
            sorts = {"sound": ["sound"], "burst": ["colour"], "say": [], "tell": [], "log": []}
            return self._of(*sorts.get(earlier[0], ["kind", "component", "place", "variable"]), own=own)
        if key in ("color", "shape"):
            return self._of("colour" if key == "color" else "shape", own=own)
        if key in _LOOK_KEYS or path[-2:-1] == ("looks",):
            return self._of("colour") if earlier else self._of("shape", "colour", own=own)
        # A component's value may be given with no field's name, as in ai = "chase".
        fields = (".".join(path[-2:]), *(f"{key}.{name}" for name in self._fields.get(key, {})))
        choices = {choice: field for field in fields[::-1] for choice in self._choices.get(field, ())}
        if choices:
            return [Suggestion(name, *self._about_field(field)) for name, field in choices.items()]
        if path[:1] == ("legend",) or key == "extends":
            return self._of("game" if path == ("extends",) else "kind", own=own)
        return self._of("kind", "component", "variable", own=own)

    def _about_field(self, field: str) -> tuple[str, str]:
        table, _, name = field.rpartition(".")
        return name, self._fields[table][name] if table else self._names["setting"][name]

    def _in_python(self, line: str, own: Names) -> list[Suggestion]:
        code = re.sub(r"\"[^\"]*\"|'[^']*'", "", line)
        if '"' in code or "'" in code:
            return self._of("kind", "shape", "colour", "sound", own=own)
        if "#" in code:
            return []
        if member := re.search(r"(\w*)\.\w*$", code):
            return [each._replace(sort="") for each in self._of(f"{member[1].lower()}.")]
        return [each._replace(sort="") for each in self._of("python")]


def _own_names(game: Game | None) -> Names:
    if game is None:
        return {}
    blueprint = game.blueprint()
    types = blueprint.component_types.items()
    kinds = {
        name: ", ".join(type(each).__name__ for each in kind.components)
        for name, kind in blueprint.kinds.items()
    }
    art = {
        name: "One of this game's drawings." for table in game.layers.tables for name in _keys_of(table, "art")
    }
    return {
        "kind": {
            name: f"A kind of this game, with {parts or 'no components'}." for name, parts in kinds.items()
        },
        "component": {name: cls.__doc__ or "" for name, cls in types if not is_built_in(cls)},
        "variable": dict.fromkeys(("score", "lives", "level", *game.settings.variables), "A variable."),
        "shape": art,
    }


def _keys_of(table: dict[str, Any], key: str) -> list[str]:
    return list(table[key].value) if key in table and isinstance(table[key].value, dict) else []
