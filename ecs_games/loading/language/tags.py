"""`tags`: components with no fields. One name is one class, in every game and every process."""

import copyreg
from functools import cache
from typing import Any

from ecs_games.components.declare import Declaration, component


class _TagType(type):
    """No module holds a tag, so pickle is told by this type to make it again from its name."""


@cache
def tag_named(name: str) -> _TagType:
    tag: Any = component(_TagType(name, (), {"__module__": "tags"}))
    tag.__declaration__ = Declaration(name, False, (), False)
    return tag  # type: ignore[no-any-return]


copyreg.pickle(_TagType, lambda tag: (tag_named, (tag.__name__,)))
