"""What a class's fields are. Copies, digests, saves, position keys, the loader and the schema all ask here."""

import dataclasses
from collections.abc import Callable
from functools import cached_property
from typing import Any, get_type_hints

MISSING: Any = dataclasses.MISSING


class FieldInfo:
    """One field of a component, a resource or any other dataclass."""

    def __init__(self, field: dataclasses.Field[Any]) -> None:
        self.name = field.name
        self.annotation = field.type
        self.default: Any = field.default
        self.default_factory: Callable[[], Any] | None = (
            None if field.default_factory is dataclasses.MISSING else field.default_factory
        )
        self.is_required = self.default is MISSING and self.default_factory is None
        self.is_state = bool(field.metadata.get("state"))
        """Declared with `state()`: systems keep it up to date."""
        self.is_setting = field.init and not self.is_state
        """A game file may set it."""
        self.is_in_short_form = not field.metadata.get("named_only")
        """A game file may set it by a bare word, as `size` is in `look = "star gold 2"`."""
        self.is_shared = bool(field.metadata.get("shared"))
        """A table that nobody writes to, which copies may therefore share."""
        self.fallback: str | None = field.metadata.get("fallback")
        """The attribute that a rule reads in its place while it is None."""
        self.is_printed = field.repr
        self.is_compared = field.compare
        """It counts in `==`, and so in a digest."""

    def new_default(self) -> Any:
        return self.default_factory() if self.default_factory else self.default


class Description:
    """A dataclass. Get one with `describe`."""

    def __init__(self, cls: Any) -> None:
        self.cls = cls
        self.fields = tuple(FieldInfo(each) for each in dataclasses.fields(cls))
        self.names = tuple(each.name for each in self.fields)
        self.shared = tuple(each.name for each in self.fields if each.is_shared)
        self.unshared = tuple(each.name for each in self.fields if not each.is_shared)
        self.is_frozen: bool = cls.__dataclass_params__.frozen
        self.is_built_in = is_built_in(cls)
        slots = {name for each in cls.__mro__ for name in vars(each).get("__slots__", ())}
        self.has_only_fields = not cls.__dictoffset__ and slots == set(self.names)
        """An instance can hold nothing but its fields."""

    @cached_property
    def settings(self) -> dict[str, tuple[FieldInfo, Any]]:
        """The fields that a game file may set, with their types."""
        return {each.name: (each, self.hints[each.name]) for each in self.fields if each.is_setting}

    @cached_property
    def hints(self) -> dict[str, Any]:
        """The type of each field. It raises NameError if an annotation names something that is not there."""
        return get_type_hints(self.cls, include_extras=True)

    @cached_property
    def known_hints(self) -> dict[str, Any]:
        """The same, but such an annotation is left as it was written."""
        try:
            return self.hints
        except (NameError, AttributeError, TypeError, SyntaxError):
            return {each.name: each.annotation for each in self.fields}


def describe(cls: type) -> Description:
    """It is kept on the class, so that it goes when a reloaded game's old classes do."""
    description: Description | None = cls.__dict__.get("__description__")
    if description is None:
        description = cls.__description__ = Description(cls)  # type: ignore[attr-defined]
    return description


def fields_of(cls: type) -> tuple[FieldInfo, ...]:
    """A class that is no dataclass has none."""
    return describe(cls).fields if dataclasses.is_dataclass(cls) else ()


def settings_of(cls: type) -> dict[str, tuple[FieldInfo, Any]]:
    return describe(cls).settings


def is_built_in(thing: object) -> bool:
    """Whether a class or a function is the framework's, and not a game's own."""
    return str(getattr(thing, "__module__", "")).startswith("ecs_games.")
