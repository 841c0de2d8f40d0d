"""Write reference.md, api.md and game.schema.json from the code. A test fails when they are stale."""

import json
import runpy
from collections.abc import Iterator
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.palette import COLORS, SOUNDS
from ecs_games.components.values import DIRECTIONS, Between, Cell, Meaning, PartName
from ecs_games.core.pack import STANDARD
from ecs_games.core.schedule.ordering import arrange
from ecs_games.core.schedule.system import System
from ecs_games.loading.language.arguments import parameters_of, usage
from ecs_games.loading.language.assets import Art
from ecs_games.loading.language.describing import about, settings_in
from ecs_games.loading.language.keys import KEY_NAMES
from ecs_games.loading.language.rule_tables import RULE_KEYS
from ecs_games.loading.language.schema import schema_text
from ecs_games.loading.language.settings import STRUCTURES, Check, Rank, Rewording, Settings, Shelving, Tiled
from ecs_games.rules.firing import Place
from ecs_games.rules.rulebook import Effect
from ecs_games.scene.hud.gauges import GaugeReader
from ecs_games.scene.shapes.shape import nameable_shapes

_PLAIN = {int: "whole number", float: "number", bool: "true or false", str: "text"}
_WIDE_RANGE = 1000
_OPENING = """\
# Game file reference

Every key, effect and name that a game file can use. [Game files](games.md) explains the syntax, including
[expressions](games.md#expressions-and-conditions).
`python docs/make_reference.py` makes this page and [the JSON Schema](game.schema.json) from the code.

[Settings](#settings) · [Components](#components) · [Resources](#resources) · [Rules](#rules) ·
[Effects](#effects) · [Places](#places) · [Gauges](#gauges) ·
[Shapes, colours, sounds and keys](#shapes-colours-sounds-and-keys) ·
[Systems and signals](#systems-and-signals)
"""


def type_words(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated and isinstance(note := arguments[1], Between):
        narrow = note.most < _WIDE_RANGE
        return f"{note.least:g} to {note.most:g}" if narrow else type_words(arguments[0])
    if origin is Annotated:
        return str(arguments[1].sort if isinstance(note, PartName) else note.value)
    if origin in (Union, UnionType):
        return " or ".join(type_words(each) for each in arguments if each is not NoneType)
    if origin is Literal:
        return ", ".join(f"`{each}`" for each in arguments)
    if origin is tuple:
        return f"list of {type_words(arguments[0])}" if ... in arguments else "`[x, y]`"
    if origin is dict:
        inner = type_words(arguments[1])
        return f"table of ({inner})" if " or table" in inner else f"table of {inner}"
    return f"[{key_for(hint)}](#{key_for(hint)})" if is_dataclass(hint) else _PLAIN[hint]


def default_words(hint: Any, value: Any) -> str:
    names = {direction: name for name, direction in DIRECTIONS.items()}
    if value in (None, (), "") or is_dataclass(value):
        return ""
    if Meaning.DIRECTION in get_args(hint):
        value = names[value]
    elif get_origin(hint) is tuple and hint != Cell and Meaning.DIRECTION in get_args(get_args(hint)[0]):
        value = [names[each] for each in value]
    return f"`{round(value, 3):g}`" if isinstance(value, float) else f"`{json.dumps(value)}`"


def table(*rows: tuple[str, ...]) -> Iterator[str]:
    heading, *body = (" | ".join(("", *(cell.replace("|", "\\|") for cell in row), "")).strip() for row in rows)
    yield "\n".join((heading, "|---" * len(rows[0]) + "|", *body))


def fields(cls: type) -> Iterator[str]:
    rows = [
        (
            f"`{s.name}`",
            type_words(s.hint),
            "required" if s.required else default_words(s.hint, s.default),
            s.about,
        )
        for s in settings_in(cls)
    ]
    yield from table(("Field", "Type", "Default", "Meaning"), *rows) if rows else ()


def section(cls: type) -> Iterator[str]:
    declaration = declaration_of(cls)
    brings = " and ".join(f"`{key_for(each)}`" for each in (declaration.required() if declaration else ()))
    yield f"### {key_for(cls)}"
    yield about(cls) + (f" It also adds {brings}." if brings else "")
    yield from fields(cls)


def effect_row(effect: Any) -> tuple[str, str]:
    choices = [
        f"{'WAY' if word == 'heading' else word.upper()} is {type_words(slot.hint)}."
        for word, slot in parameters_of(effect).items()
        if "Literal" in str(slot.hint)
    ]
    return f"`{usage(effect)}`", " ".join([about(effect.function), *choices])


def listed(names: Any) -> str:
    return " ".join(f"`{name}`" for name in names)


def switch_of(system: System) -> str:
    """What a game file cannot name is no help here."""
    name = key_for(system.needs) if system.needs else ""
    return f"`{name}`" if name in STANDARD.components or name in STANDARD.resources else ""


def reference() -> Iterator[str]:
    yield _OPENING.strip()
    yield "## Settings"
    yield from table(("Key", "Meaning"), *((f"`{key}`", text) for key, text in STRUCTURES.items()))
    yield from fields(Settings)
    for cls in (Check, Rank, Rewording, Shelving, Tiled, Art):
        yield from section(cls)
    yield "## Components"
    yield (
        "Give a component to a [kind](games.md#kinds). In Python, each is a class in `ecs_games.components`, "
        "so `in_tunnel` is `InTunnel`."
    )
    tags = {name: cls for name, cls in sorted(STANDARD.components.items()) if not settings_in(cls)}
    for name, cls in sorted(STANDARD.components.items()):
        yield from section(cls) if name not in tags else ()
    yield "### Components without fields"
    yield from table(("Component", "Meaning"), *((f"`{name}`", about(cls)) for name, cls in tags.items()))
    yield "## Resources"
    yield "A resource belongs to the whole world, which has at most one of each. Set it as a top-level key."
    for cls in dict(sorted(STANDARD.resources.items())).values():
        yield from section(cls)
    yield "## Rules"
    yield from table(("Key", "Meaning"), *((f"`{key}`", text) for key, text in RULE_KEYS.items()))
    yield "## Effects"
    yield "WHO is `self`, `other`, or everything of a kind or with a component. The default is `self`."
    yield "An expression can stand for a number, in brackets if it has spaces. A time or count under 0 is 0."
    change = (
        "`VARIABLE +N`, `-N`, `*N`, `/N`, `%N`, `= N`",
        "Change a variable, or a field such as `self.hp`, by an expression.",
    )
    yield from table(("Effect", "Meaning"), change, *map(effect_row, STANDARD.named(Effect).values()))
    yield "## Places"
    yield (
        "A PLACE is one of these, a cell such as `(width - 1, 3)`, "
        "a name in `landmarks`, or a kind, which means each cell that holds one."
    )
    yield from table(
        ("Place", "Meaning"),
        *((f"`{name}`", about(each.function)) for name, each in STANDARD.named(Place).items()),
    )
    yield "## Gauges"
    yield "A gauge is an item in `hud`: a variable, a kind's count, `high_score`, or one of these."
    yield from table(
        ("Gauge", "Meaning"),
        *((f"`{name}`", about(each.function)) for name, each in STANDARD.named(GaugeReader).items()),
    )
    yield "## Shapes, colours, sounds and keys"
    yield "![Every shape](images/shapes.png)"
    shapes = nameable_shapes(STANDARD)
    yield f"Ground shapes, which lie under all else: {listed(n for n, facts in shapes.items() if facts.ground)}"
    yield f"Other shapes: {listed(n for n, facts in shapes.items() if not facts.ground)}"
    yield f"Colours: {listed(COLORS)}, or `#rrggbb`"
    yield f"Directions: {listed(DIRECTIONS)}"
    yield f"Sounds: {listed(SOUNDS)}"
    yield f"Keys: letters, digits, {listed(name for name in KEY_NAMES if len(name) > 1)}"
    yield "## Systems and signals"
    yield "These are the built-in systems, in running order. Import them from `ecs_games.systems`."
    yield "A rule's `event` can name any signal below, or [`arrived`](adventures.md#going-to-another-level)."
    rows = [
        (
            each.phase.name,
            f"`{each.name}`",
            switch_of(each),
            about(each.function),
        )
        for each in arrange(STANDARD.all(System))
    ]
    yield from table(("Phase", "System", "Switched on by", "What it does"), *rows)


def pages() -> dict[str, str]:
    api = runpy.run_path(str(Path(__file__).with_name("api_reference.py")))["page"]()
    return {"reference.md": "\n\n".join(reference()) + "\n", "game.schema.json": schema_text(), "api.md": api}


if __name__ == "__main__":
    for name, text in pages().items():
        (Path(__file__).parent / name).write_text(text, encoding="utf-8", newline="\n")
