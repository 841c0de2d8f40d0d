"""Read the docstrings and types that the reference and the JSON Schema are both made from."""

import ast
import inspect
import textwrap
from dataclasses import MISSING
from itertools import pairwise
from typing import Any, NamedTuple

from ecs_games.components.description import settings_of


class Setting(NamedTuple):
    name: str
    hint: Any
    required: bool
    default: Any
    about: str


def about(thing: object) -> str:
    """Its own docstring as one paragraph. The signature that a dataclass gives itself is not one."""
    text = thing.__doc__ or ""
    return "" if text.startswith(f"{getattr(thing, '__name__', '')}(") else " ".join(text.split())


def settings_in(cls: type) -> list[Setting]:
    notes = _field_notes(cls)
    return [
        Setting(
            name,
            hint,
            field.is_required,
            None if field.default is MISSING else field.default,
            notes.get(name, ""),
        )
        for name, (field, hint) in settings_of(cls).items()
    ]


def _field_notes(cls: type) -> dict[str, str]:
    """Python drops the string that follows a field, so it is read from the source."""
    definition = ast.parse(textwrap.dedent(inspect.getsource(cls))).body[0]
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): " ".join(str(note.value.value).split())
        for field, note in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign)
        and isinstance(note, ast.Expr)
        and isinstance(note.value, ast.Constant)
    }
