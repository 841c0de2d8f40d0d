"""The text of docs/api.md, from the signatures and docstrings in the code. `make_reference.py` writes it."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import pairwise
from types import ModuleType
from typing import Any

import ecs_games
from ecs_games import Canvas, Dice, Game, Playthrough, World, board, effects, pytest_plugin, testing
from ecs_games.components.declare import declaration_of, key_for

_OPENING = """\
# Python reference

Every name that `ecs_games` exports. [Python](python.md) explains how they fit together, and the fields of each
component are in [the game file reference](reference.md#components).
`python docs/make_reference.py` makes this page from the docstrings.

[Game](#game) · [World](#world) · [Effects](#effects) · [The board](#the-board) · [Functions](#functions) ·
[Classes](#classes) · [Canvas](#canvas) · [Dice](#dice) · [Playthrough](#playthrough) · [Testing](#testing)"""
_WITH_MEMBERS = (Game, World, Canvas, Dice, Playthrough)
_FIXTURES = ("world", "world_from", "play", "replay")


def tree_of(thing: Any) -> Any:
    """The source has annotations as they were written, and is the same on every Python."""
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def prose(text: str | None) -> str:
    return " ".join((text or "").split())


def parameters(function: ast.FunctionDef) -> str:
    return ast.unparse(function.args).removeprefix("self").removeprefix(", ").replace("'", '"')


def entry(signature: str, text: str | None) -> str:
    return f"- `{signature}`" + (f"<br>{prose(text)}" if text else "")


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


def attributes(cls: type) -> Iterator[str]:
    """Those that `__init__` sets and explains."""
    for statement, note in pairwise(getattr(methods(cls).get("__init__"), "body", ())):
        if isinstance(statement, ast.Assign | ast.AnnAssign) and isinstance(note, ast.Expr):
            name = ast.unparse(statement).partition("=")[0].strip().removeprefix("self.")
            if isinstance(note.value, ast.Constant) and not name.startswith("_"):
                yield entry(name, str(note.value.value))


def members(cls: type) -> Iterator[str]:
    yield prose(cls.__doc__)
    public = (each for name, each in methods(cls).items() if not name.startswith("_"))
    yield "\n".join([*attributes(cls), *map(function_entry, public)])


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
    return f"{name}: {ast.unparse(hint)}" + (f"={ast.unparse(default)}" if default else "")


def class_entry(cls: type) -> str:
    tree = tree_of(cls)
    fields = (field_parameter(each) for each in tree.body if isinstance(each, ast.AnnAssign))
    signature = ", ".join(filter(None, fields)).replace("'", '"')
    if "__init__" in methods(cls):
        signature = parameters(methods(cls)["__init__"])
    is_made = signature or is_dataclass(cls)
    return entry(f"{cls.__name__}({signature})" if is_made else cls.__name__, ast.get_docstring(tree))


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
    classes = [each for each in offered.values() if isinstance(each, type) and each not in _WITH_MEMBERS]
    yield _OPENING
    yield from ("## Game", prose(Game.__doc__))
    yield "A `Test` takes the world and returns True or False. A `Table` is a dict, as in TOML."
    yield game_keywords()
    yield from ("## World", *members(World))
    yield from ("## Effects", "`from ecs_games import effects`", prose(effects.__doc__), functions_in(effects))
    yield from ("## The board", "`from ecs_games import board`", prose(board.__doc__), functions_in(board))
    yield from ("## Functions", functions_in(ecs_games))
    yield from ("## Classes", "\n".join(class_entry(each) for each in classes if not declaration_of(each)))
    declared = filter(declaration_of, classes)
    components = (f"[`{each.__name__}`](reference.md#{anchor(each)})" for each in declared)
    yield f"Components: {', '.join(components)}. All the others are in `ecs_games.components`."
    yield f"Constants: {', '.join(f'`{name}`' for name in offered if name.isupper() and name != 'AI')}."
    for cls in _WITH_MEMBERS[2:]:
        yield from (f"## {cls.__name__}", *members(cls))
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
