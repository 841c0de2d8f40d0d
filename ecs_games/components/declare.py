"""The decorators that make a class usable as a key in a game file."""

import copy
import re
from collections.abc import Callable, Hashable
from dataclasses import FrozenInstanceError, dataclass, field, is_dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar, dataclass_transform, overload

from ecs_games.components.description import describe
from ecs_games.components.printing import print_fields

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Declaration:
    """What a game file may do with a class."""

    name: str
    is_resource: bool
    requires: tuple[object, ...]
    cosmetic: bool
    steers: bool = False
    moves: bool = False

    def required(self) -> dict[type, dict[str, Any]]:
        """The components that come with it, each with the fields that it starts with."""
        return {
            each if isinstance(each, type) else type(each): {} if isinstance(each, type) else _settings(each)
            for each in self.requires
        }


def _settings(example: Any) -> dict[str, Any]:
    values = (
        (each, getattr(example, each.name)) for each in describe(type(example)).fields if not each.is_state
    )
    return {each.name: value for each, value in values if value != each.default}


def key_for(cls: type) -> str:
    """The class's name in a game file: `PowerUp` is `power_up`."""
    return _snake_case(cls.__name__)


@lru_cache(maxsize=1024)
def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def declaration_of(cls: object) -> Declaration | None:
    return vars(cls).get("__declaration__") if isinstance(cls, type) else None


def state(default: T) -> T:
    """A field that systems keep up to date, and that a game file cannot set.

    Each instance gets its own copy of the default.
    """
    if isinstance(default, Hashable) and copy.deepcopy(default) == default:
        return field(default=default, kw_only=True, metadata={"state": True})
    return field(default_factory=partial(copy.deepcopy, default), kw_only=True, metadata={"state": True})


def _declare(cls: Any, frozen: bool, **facts: Any) -> Any:
    if not (is_dataclass(cls) and "__dataclass_fields__" in vars(cls)):
        if "__repr__" not in vars(cls):
            cls.__repr__ = print_fields
        cls = dataclass(slots=True, frozen=frozen)(cls)
        if frozen:
            cls.__setattr__ = _refuse_change
    cls.__declaration__ = Declaration(key_for(cls), **facts)
    return cls


def _refuse_change(self: object, name: str, value: object) -> None:
    give = "set_resource(" if vars(type(self))["__declaration__"].is_resource else "add(entity, "
    remedy = f"give a changed copy, as in world.{give}dataclasses.replace(old, {name}={value!r}))"
    raise FrozenInstanceError(f"a {type(self).__name__} is frozen, since it is shared; {remedy}")


@overload
def component(cls: type[T], /) -> type[T]: ...
@overload
def component(
    *,
    frozen: bool = False,
    requires: tuple[object, ...] = (),
    cosmetic: bool = False,
    steers: bool = False,
    moves: bool = False,
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(field_specifiers=(field,))
def component(
    cls: Any = None,
    /,
    *,
    frozen: bool = False,
    requires: tuple[object, ...] = (),
    cosmetic: bool = False,
    steers: bool = False,
    moves: bool = False,
) -> Any:
    """Declare a component. The class becomes a slotted dataclass that a kind can name.

    Entities share a `frozen` component, which makes it free to spawn and to snapshot.
    A kind that has this component also gets those it `requires`: classes, or examples such as `AI("target")`.
    A `cosmetic` one is left out of digests, so changing it spoils no replay.
    With `steers`, the built-in `steering` skips its entities, so that your own system can steer them.
    With `moves`, `movement` and `player_input` skip them in the same way.
    """
    declare = partial(
        _declare,
        frozen=frozen,
        is_resource=False,
        requires=requires,
        cosmetic=cosmetic,
        steers=steers,
        moves=moves,
    )
    return declare if cls is None else declare(cls)


@overload
def resource(cls: type[T], /) -> type[T]: ...
@overload
def resource(*, frozen: bool = False, cosmetic: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(field_specifiers=(field,))
def resource(cls: Any = None, /, *, frozen: bool = False, cosmetic: bool = False) -> Any:
    """Declare a resource: like a component, but belonging to the whole world.

    It is a top-level key in a game file.
    """
    declare = partial(_declare, frozen=frozen, is_resource=True, requires=(), cosmetic=cosmetic)
    return declare if cls is None else declare(cls)
