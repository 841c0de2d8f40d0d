"""The decorators that make a class usable as a key in a game file."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, is_dataclass
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Declaration:
    """What a game file may do with a class."""

    name: str
    is_resource: bool
    requires: tuple[type, ...]
    cosmetic: bool


def key_for(cls: type) -> str:
    """The class's name in a game file: `PowerUp` is `power_up`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", cls.__name__).lower()


def declaration_of(cls: object) -> Declaration | None:
    return vars(cls).get("__declaration__") if isinstance(cls, type) else None


def state(default: T) -> T:
    """A field that systems keep up to date, and that a game file cannot set."""
    if isinstance(default, list | dict | set) or hasattr(default, "appendleft"):
        return field(default_factory=type(default), kw_only=True, metadata={"state": True})
    return field(default=default, kw_only=True, metadata={"state": True})


def _declare(cls: Any, is_resource: bool, frozen: bool, requires: tuple[type, ...], cosmetic: bool) -> Any:
    if not (is_dataclass(cls) and "__dataclass_fields__" in vars(cls)):
        cls = dataclass(slots=True, frozen=frozen)(cls)
    cls.__declaration__ = Declaration(key_for(cls), is_resource, requires, cosmetic)
    return cls


@overload
def component(cls: type[T], /) -> type[T]: ...
@overload
def component(
    *, frozen: bool = False, requires: tuple[type, ...] = (), cosmetic: bool = False
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(field_specifiers=(field,))
def component(
    cls: Any = None, /, *, frozen: bool = False, requires: tuple[type, ...] = (), cosmetic: bool = False
) -> Any:
    """Make a class a slotted dataclass that a kind can name.

    Entities share a `frozen` component, which makes it free to spawn and to snapshot.
    A kind that has this component also gets those it `requires`.
    A `cosmetic` one is left out of digests, so changing it spoils no replay.
    """
    if cls is None:
        return lambda cls: _declare(cls, False, frozen, requires, cosmetic)
    return _declare(cls, False, frozen, requires, cosmetic)


@overload
def resource(cls: type[T], /) -> type[T]: ...
@overload
def resource(*, frozen: bool = False, cosmetic: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(field_specifiers=(field,))
def resource(cls: Any = None, /, *, frozen: bool = False, cosmetic: bool = False) -> Any:
    """Like `component`, for data that a world has once. It is a top-level key in a game file."""
    if cls is None:
        return lambda cls: _declare(cls, True, frozen, (), cosmetic)
    return _declare(cls, True, frozen, (), cosmetic)
