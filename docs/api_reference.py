"""The text of docs/api.md, from the signatures and docstrings in the code. `make_reference.py` writes it."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import pairwise
from types import ModuleType
from typing import Any

import ecs_games
from ecs_games import Game, World, board, effects, pytest_plugin, testing
from ecs_games.components.declare import declaration_of, key_for

_OPENING = """\
# Python reference

This page lists the functions and classes that you can import from `ecs_games`. [Python](python.md) explains how
they fit together, and the [game file reference](reference.md#components) lists the fields of each component.
`python docs/make_reference.py` makes this page from the docstrings.

[Game](#game) · [World](#world) · [Effects](#effects) · [The board](#the-board) · [Functions](#functions) ·
[Events](#events) · [Classes](#classes) · [Playthrough](#playthrough) · [Canvas](#canvas) · [Pen](#pen) ·
[Firing](#firing) · [Dice](#dice) · [Testing](#testing)

| In a signature | Means |
|---|---|
| `int` or `Mover`, for an entity | The entity's number |
| `Cell`, `Direction` | A pair `(x, y)`, and a pair `(dx, dy)` such as `UP` |
| `Selector` | A component class, the name of a kind, component or tag, or a tuple of those |
| `Targets` | An entity, a list of entities, or a `Selector` |
| `Location` | A cell, an entity, or the name of a [place](reference.md#places) |
| `Way` | Directions, written as in a rule's [`way`](reference.md#rules) |
| `Named` | A system, or its name |
| `Answer` | What `solve` found: its `result`, the `actions` of a solution, and the `states` searched |
| `Color`, `Ink` | A colour's name, `"#rrggbb"` or `(red, green, blue)` |"""
# The engine uses more of these classes than a game may rely on, and whatever the manual shows is a promise.
_PUBLIC_MEMBERS = {
    "Playthrough": (
        "world status score state listeners actions step restart legal_actions after trying position_key mark "
        "snapshot restore clone"
    ),
    "Canvas": "where rect circle line text sprite view seconds banner_row headroom overlays sprites",
    "Pen": "color light dark faint gray on_light_board disc box square polygon stroke pie blob",
    "Pose": "frame facing joins size",
    "Firing": "world entity other cell cells",
}
_PUBLIC_PARAMETERS = {
    "Playthrough": "game * seed first",
    "Gauge": "label text",
    "Kind": "name",
    "LevelPlan": "picture title size placed lines",
    "LevelFile": "",
    "LoadError": "",
}
_EVENTS = "Moved Blocked Touched Respawned Rotated Locked Fired Cancelled Signal Cue Flaw StateChanged"
_FIXTURES = ("world", "world_from", "play", "replay")


def tree_of(thing: Any) -> Any:
    """The source has annotations as they were written, and is the same on every Python."""
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def prose(text: str | None) -> str:
    return " ".join((text or "").split())


def parameters(function: ast.FunctionDef) -> str:
    text = ast.unparse(function.args).removeprefix("self").removeprefix(", ")
    return text.replace("'", '"').replace("=", " = ")


def entry(signature: str, text: str | None) -> str:
    """A backslash breaks the line. The studio would show `<br>` as it is written."""
    paragraphs = map(prose, text.split("\n\n")) if text else ()
    return "\\\n  ".join([f"- `{signature}`", *paragraphs])


def function_entry(function: ast.FunctionDef) -> str:
    result = ast.unparse(function.returns).replace("'", '"') if function.returns else "None"
    if is_decorated(function, "property"):
        return entry(f"{function.name}: {result}", ast.get_docstring(function))
    arrow = "" if result == "None" else f" -> {result}"
    return entry(f"{function.name}({parameters(function)}){arrow}", ast.get_docstring(function))


def methods(cls: type) -> dict[str, ast.FunctionDef]:
    """Of several with one name, such as overloads, the last is the real one. A setter is not."""
    found = (each for each in tree_of(cls).body if isinstance(each, ast.FunctionDef))
    return {each.name: each for each in found if not is_decorated(each, ".setter")}


def is_decorated(function: ast.FunctionDef, word: str) -> bool:
    return any(word in ast.unparse(each) for each in function.decorator_list)


def attributes(cls: type) -> dict[str, tuple[str, str]]:
    """The declaration and the docstring of each field, and of each attribute that `__init__` sets."""
    statements = [*tree_of(cls).body, *getattr(methods(cls).get("__init__"), "body", ())]
    found = {}
    for statement, following in pairwise([*statements, ast.Pass()]):
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            declared = ast.unparse(statement).partition("=")[0].strip().removeprefix("self.")
            is_explained = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            found[declared.partition(":")[0]] = (
                declared,
                ast.literal_eval(following.value) if is_explained else "",
            )
    return found


def members(cls: type) -> Iterator[str]:
    yield prose(cls.__doc__)
    fields = attributes(cls)
    entries = {name: entry(*field) for name, field in fields.items() if field[1]}
    entries |= {name: function_entry(each) for name, each in methods(cls).items()}
    public = _PUBLIC_MEMBERS.get(cls.__name__, "").split() or [name for name in entries if name[0] != "_"]
    if cls.__name__ in _PUBLIC_PARAMETERS:
        yield f"`{constructor(cls)}`"
    yield "\n".join(entries.get(name) or entry(*fields[name]) for name in public)


def field_parameter(field: ast.AnnAssign) -> str:
    """A dataclass's field as a caller sees it, with no `field(...)` or `Annotated`. Empty if it is internal."""
    name, hint, default = ast.unparse(field.target), field.annotation, field.value
    if isinstance(hint, ast.Subscript) and ast.unparse(hint.value) == "Annotated":
        hint = next(ast.iter_child_nodes(hint.slice))
    options = {}
    if isinstance(default, ast.Call) and ast.unparse(default.func) == "field":
        options = {each.arg: each.value for each in default.keywords}
        factory = options.get("default_factory")
        default = ast.Call(factory, [], []) if factory else options.get("default")
    if name.startswith("_") or "init" in options:
        return ""
    return f"{name}: {ast.unparse(hint)}" + (f" = {ast.unparse(default)}" if default else "")


def init_parameters(function: ast.FunctionDef) -> list[str]:
    """Each as it is written. Only a comma that is outside all brackets ends one."""
    return re.split(r", (?![^\[(]*[\])])", parameters(function))


def constructor(cls: type) -> str:
    """The call that makes one, or only its name if a game never does."""
    init = methods(cls).get("__init__")
    fields = (field_parameter(each) for each in tree_of(cls).body if isinstance(each, ast.AnnAssign))
    listed = init_parameters(init) if init else list(filter(None, fields))
    is_made = bool(listed) or is_dataclass(cls)
    if cls.__name__ in _PUBLIC_PARAMETERS:
        public = _PUBLIC_PARAMETERS[cls.__name__].split()
        listed, is_made = [each for each in listed if each.partition(":")[0] in public], bool(public)
    signature = ", ".join(listed).replace("'", '"')
    return f"{cls.__name__}({signature})" if is_made else cls.__name__


def class_entry(cls: type) -> str:
    return entry(constructor(cls), ast.get_docstring(tree_of(cls)))


def functions_in(module: ModuleType) -> str:
    things = (getattr(module, name) for name in sorted(module.__all__))
    return "\n".join(function_entry(tree_of(each)) for each in things if inspect.isfunction(each))


def game_keywords() -> str:
    arguments = methods(Game)["__init__"].args.kwonlyargs
    types = {each.arg: ast.unparse(each.annotation or ast.Constant(None)) for each in arguments}
    rows = (
        f"| `{name}` | `{text.removesuffix(' | None').replace('|', 'or').replace('built_in.', '')}` |"
        for name, text in types.items()
    )
    return "\n".join(["| Keyword | Type |", "|---|---|", *rows]).replace("'", '"')


def sections() -> Iterator[str]:
    offered = {name: getattr(ecs_games, name) for name in sorted(ecs_games.__all__)}
    elsewhere = {"Game", "World", "Dice", *_PUBLIC_MEMBERS, *_EVENTS.split()}
    classes = [each for name, each in offered.items() if isinstance(each, type) and name not in elsewhere]
    yield _OPENING
    yield from ("## Game", prose(Game.__doc__))
    yield "A `Test` takes the world and returns True or False. A `Table` is a dict, as in TOML."
    yield game_keywords()
    yield from ("## World", *members(World))
    yield "[Python](python.md#the-world) lists its other attributes, such as `variables` and `controls`."
    yield from ("## Effects", "`from ecs_games import effects`", prose(effects.__doc__), functions_in(effects))
    yield from ("## The board", "`from ecs_games import board`", prose(board.__doc__), functions_in(board))
    yield from ("## Functions", functions_in(ecs_games))
    yield from ("## Events", "Read these with `world.events(Type)`, and send them with `world.emit`.")
    yield "\n".join(class_entry(offered[name]) for name in _EVENTS.split())
    yield from ("## Classes", "\n".join(class_entry(each) for each in classes if not declaration_of(each)))
    declared = filter(declaration_of, classes)
    components = (f"[`{each.__name__}`](reference.md#{anchor(each)})" for each in declared)
    yield f"Components: {', '.join(components)}. All the others are in `ecs_games.components`."
    yield f"Constants: {', '.join(f'`{name}`' for name in offered if name.isupper() and name != 'AI')}."
    for name in (*_PUBLIC_MEMBERS, "Dice"):
        yield from (f"## {name}", *members(offered[name]))
    yield from ("## Testing", "The fixtures, whose types are `World`, `WorldFrom`, `Play` and `Replay`:")
    trees = ast.parse(inspect.getsource(pytest_plugin)).body
    fixtures = (each for each in trees if isinstance(each, ast.FunctionDef) and each.name in _FIXTURES)
    yield "\n".join(entry(each.name, ast.get_docstring(each)) for each in fixtures)
    yield from ("In `ecs_games.testing`:", functions_in(testing), "### TestGame", *members(testing.TestGame))


def anchor(component: type) -> str:
    has_fields = any(isinstance(each, ast.AnnAssign) for each in tree_of(component).body)
    return key_for(component) if has_fields else "components-without-fields"


def page() -> str:
    return "\n\n".join(sections()) + "\n"
