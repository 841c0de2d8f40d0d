"""`tags` and `components`: components that a game file declares.

One declaration is one class, in every process.
"""

import copyreg
import keyword
import unicodedata
from functools import cache
from typing import Any

from ecs_games.components.declare import Declaration, component
from ecs_games.core import limits
from ecs_games.loading.language.convert import describe, each_of, table_of
from ecs_games.loading.problems import fault
from ecs_games.loading.toml.nodes import Node

Defaults = tuple[tuple[str, type, object], ...]


class _Declared(type):
    """No module holds such a class, so pickle is told by this type to make it again from its declaration."""


@cache
def declared(name: str, defaults: Defaults) -> type:
    body = {"__module__": "tags", "__annotations__": {field: sort for field, sort, _ in defaults}}
    made: Any = component(_Declared(name, (), body | {field: default for field, _, default in defaults}))
    made.__declaration__, made.__defaults__ = Declaration(name, False, (), False), defaults
    return made  # type: ignore[no-any-return]


def _recipe(made: type) -> Any:
    return declared, (made.__name__, vars(made)["__defaults__"])


copyreg.pickle(_Declared, _recipe)


def tag_named(name: str) -> type:
    return declared(name, ())


def read_component(name: str, nodes: list[Node]) -> type:
    """A level, or a game that extends another, may add fields."""
    fields = {key: item for node in nodes for key, item in table_of(node, f"the component {name}").items()}
    return declared(name, tuple(each_of(fields.items(), lambda pair: _field(*pair))))


def _field(name: str, node: Node) -> tuple[str, type, object]:
    is_word = name.isidentifier() and name[0] != "_" and unicodedata.is_normalized("NFKC", name)
    if not is_word or keyword.iskeyword(name) or name in ("x", "y", "self", "mro"):
        why = "already has a meaning" if is_word else "is not one word that begins with a letter"
        raise fault(node.key_spot, f'the field "{name}" {why}; choose another name', "bad-name")
    value = node.value
    is_number = isinstance(value, int) and abs(value) <= limits.LARGEST_NUMBER
    if not (is_number or (isinstance(value, str) and not value.startswith("$"))):
        remedy = (
            "set a tuned or calculated value in a kind"
            if isinstance(value, str)
            else "for a fraction, count in tenths"
        )
        message = f"a field's default is a whole number, true, false or text, not {describe(node)}; {remedy}"
        raise fault(node.spot, message, "wrong-type")
    return name, type(value), value
