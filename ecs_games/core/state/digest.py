"""A short fingerprint of a state, equal on every Python version and under every hash seed."""

import hashlib
from collections import deque
from collections.abc import Iterable
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

from ecs_games.components.declare import declaration_of
from ecs_games.components.description import describe
from ecs_games.core.errors import GameError


def fingerprint(header: object, groups: Iterable[tuple[int, Iterable[object]]]) -> str:
    """Hash the header, then each entity's components in an order that does not depend on history."""
    digest = hashlib.blake2b(_spell(header).encode(), digest_size=8)
    shared: dict[int, str] = {}
    for entity, components in groups:
        words = []
        for component in components:
            word = shared.get(id(component))
            if word is None:
                word = shared[id(component)] = spell_component(component)
            if word:
                words.append(word)
        digest.update(f"{entity}{''.join(sorted(words))}".encode())
    return digest.hexdigest()


def spell_component(component: object) -> str:
    declaration = declaration_of(type(component))
    if declaration and declaration.cosmetic:
        return ""
    try:
        return _spell(component)
    except (TypeError, RecursionError) as error:
        raise GameError(f"the component {type(component).__name__} cannot be captured ({error})") from None


def _spell(value: Any) -> str:
    if type(value) is int:
        # Hexadecimal has no limit on length, and a dense grid is one huge number.
        return f"{value:x}"
    if value is None or isinstance(value, bool | float | str | bytes):
        return ascii(value)
    if isinstance(value, tuple | list | deque):
        return f"[{','.join(map(_spell, value))}]"
    if isinstance(value, set | frozenset):
        return f"{{{','.join(sorted(map(_spell, value)))}}}"
    if isinstance(value, dict):
        return f"{{{','.join(sorted(map(_spell, value.items())))}}}"
    if isinstance(value, Enum):
        return value.name
    name = type(value).__name__
    if is_dataclass(value) and not isinstance(value, type):
        # A field at its default is left out, so that a later release can add one and keep old digests.
        items = ((each, getattr(value, each.name)) for each in describe(type(value)).fields if each.is_compared)
        spelled = (
            f"{each.name}={_spell(item)}"
            for each, item in items
            if type(item) is not type(each.default) or item != each.default
        )
        return f"{name}({','.join(spelled)})"
    if callable(value):
        return str(getattr(value, "__qualname__", name))
    if hasattr(value, "tobytes"):
        return str(value.tobytes().hex())
    return f"{name}{_spell(value.__reduce_ex__(4)[1:3])}"
