"""Turn the arguments of `Game` into the tables that a game file gives, so that one loader checks both."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, ValuesView
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from pathlib import PurePath
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ecs_games.components import Look, Player, Position
from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import FieldInfo, describe, is_built_in, settings_of
from ecs_games.components.values import Between, Meaning, PartName
from ecs_games.core.pack import Part
from ecs_games.core.printing import name_for
from ecs_games.loading.problems import Problem, Spot, fault, no_such
from ecs_games.loading.python.call_site import Site
from ecs_games.loading.python.discovery import belongs_to_framework
from ecs_games.loading.python.functions import GAUGE_KEYS, allow_pickling, gauge_counting, part_for
from ecs_games.loading.python.kind_changes import Change, Extends, Without
from ecs_games.loading.python.validation import not_declared
from ecs_games.loading.toml.nodes import Instance, Node, PythonList

_DATA = ""
"""The key for a value inside a game's own data, where a function is not turned into a part."""
_KEYED_BY_ANYTHING = (_DATA, "when", "looks")


class Translator:
    def __init__(self, owner: str) -> None:
        """`owner` begins the names that are made up for functions, so that no two games share one."""
        self.found: list[object] = []
        """The classes and parts that the values mention, which the game must therefore have."""
        self.warnings: list[Problem] = []
        self._owner = re.sub(r"\W", "_", owner)
        self._parts: dict[tuple[int, str], Part] = {}
        self._named = 0
        """How many functions have been replaced by names so far."""

    def table(self, arguments: Mapping[str, Any], call: Site) -> dict[str, Node]:
        kinds = self.kinds(arguments.get("kinds", {}), call.argument("kinds"))
        table = {"kinds": kinds}
        for key, value in arguments.items():
            site = call.argument(key)
            if key == "legend":
                table[key] = self._each(value, site, partial(self._cell, kinds=kinds.value))
            elif key == "levels":
                table[key] = self._levels(value, site)
            elif key != "kinds":
                table[key] = self.value(value, site, key)
        return table

    def kinds(self, kinds: object, site: Site) -> Node:
        return self._each(kinds, site, self._kind)

    def value(self, value: Any, site: Site, key: str) -> Node:
        """`key` is the nearest key above the value. It decides what a function there stands for."""
        if isinstance(value, Mapping):
            self.warnings += site.repeated_keys()
            entries = {}
            for at, (name, item) in enumerate(value.items()):
                entry = site.entry(name, at, len(value))
                if key not in _KEYED_BY_ANYTHING:
                    _check_key(name, entry)
                inner = name if key and isinstance(name, str) else key
                spelt = str(name) if isinstance(name, int) else self._word(name, entry, key)
                entries[spelt] = self.value(item, entry, inner)
            return _node(entries, site)
        if isinstance(value, list | tuple | set | frozenset):
            items = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
            nodes = (self.value(each, site.item(at, len(items)), key) for at, each in enumerate(items))
            return _node(PythonList(nodes), site)
        if isinstance(value, Change):
            return _node(self._change(value, site), site)
        if declaration_of(type(value)):
            return _node(self._instance(value, site), site)
        if key and is_dataclass(type(value)) and is_built_in(type(value)) and not isinstance(value, Part):
            return _node(self._fields(type(value), _changed(value), site), site)
        return _node(self._word(value, site, key), site)

    def _find(self, *things: object) -> None:
        declared = (each for each in things if isinstance(each, Part) or declaration_of(each))
        self.found += [each for each in declared if not belongs_to_framework(each)]

    def _word(self, value: Any, site: Site, key: str) -> Any:
        """A part is known by its name. A class stays a class, since a kind may have the same name."""
        if isinstance(value, type):
            self._find(value)
            value = gauge_counting(value) if key in GAUGE_KEYS else value
        elif key and callable(value) and not isinstance(value, Part):
            value = self._part_for(value, site, key) or value
        if key and isinstance(value, Part):
            self._find(value)
            self._named += 1
            return value.name
        return value.as_posix() if key and isinstance(value, PurePath) else value

    def _part_for(self, function: Callable[..., Any], site: Site, key: str) -> Part | None:
        if (id(function), key) not in self._parts:
            own_name = re.sub(r"\W", "", getattr(function, "__name__", "function"))
            try:
                part = part_for(function, key, f"{own_name}_of_{self._owner}_{len(self._parts) + 1}")
            except (TypeError, ValueError) as error:
                raise fault(site.spot, str(error), "wrong-type") from None
            if part is None:
                return None
            self._parts[id(function), key] = part
            allow_pickling(part, function)
        return self._parts[id(function), key]

    def _each(self, table: object, site: Site, translate: Callable[[Any, Site], Node]) -> Node:
        if not isinstance(table, Mapping):
            raise fault(site.spot, f"this takes a dict, and not {table!r:.40}", "wrong-type")
        self.warnings += site.repeated_keys()
        entries = {}
        for at, (name, item) in enumerate(table.items()):
            entry = site.entry(name, at, len(table))
            _check_key(name, entry)
            entries[str(name)] = translate(item, entry)
        return _node(entries, site)

    def _levels(self, levels: Any, site: Site) -> Node:
        if isinstance(levels, str) and "\n" in levels:
            return Node(levels, site.above_picture(), site.key_spot)
        if isinstance(levels, str) or not isinstance(levels, Iterable):
            return self.value(levels, site, "levels")
        listed = list(levels)
        return _node([self._levels(each, site.item(at, len(listed))) for at, each in enumerate(listed)], site)

    # Components

    def _instance(self, made: Any, site: Site) -> Instance:
        cls, settings = type(made), _settings(made, site)
        self._find(cls)
        instance = Instance(cls, {}, _state(made, settings) | settings)
        for name in _changed(made):
            named = self._named
            instance.fields.update(self._fields(cls, {name: settings[name]}, site))
            if self._named != named and is_built_in(cls):
                del instance.values[name]
        return instance

    def _fields(self, cls: type, values: Mapping[str, Any], site: Site, first: int = 0) -> dict[str, Node]:
        """`first` is how many arguments come before the fields."""
        order = {name: first + at for at, name in enumerate(settings_of(cls))}
        return {
            name: self.value(value, site.argument(name, order.get(name)), name if is_built_in(cls) else _DATA)
            for name, value in values.items()
            if is_built_in(cls) or _needs_checking(value, settings_of(cls)[name][1])
        }

    def _change(self, change: Change, site: Site) -> Instance:
        cls, names = change.component, list(settings_of(change.component))
        values = dict(zip(names, change.arguments, strict=False))
        if len(values) < len(change.arguments) or not values.keys().isdisjoint(change.fields):
            raise fault(site.spot, f"{cls.__name__} takes {', '.join(names) or 'nothing'}, each once")
        for name in change.fields.keys() - names:
            raise no_such(site.argument(name).key_spot, f"{cls.__name__} field", name, names)
        values |= change.fields
        return Instance(cls, self._fields(cls, values, site, first=1), {} if is_built_in(cls) else values)

    def _kind(self, kind: Any, site: Site) -> Node:
        if isinstance(kind, Mapping):
            self._find(*kind)
            named = {key_for(key) if isinstance(key, type) else key: value for key, value in kind.items()}
            return self.value(named, site, "kinds")
        if isinstance(kind, str | bool | int | float):
            return _node(kind, site)
        table: dict[str, Node] = {}
        whole: set[type] = set()
        for at, (each, where) in enumerate(_listed(kind, site)):
            if isinstance(each, Extends):
                parents = table.setdefault("extends", _node([], where)).value
                parents += self.value(each.kinds, where, "extends").value
                continue
            cls = each.component if isinstance(each, Change | Without) else type(each)
            _check_component(each, cls, where.spot)
            self._find(cls)
            if isinstance(each, Change | Without):
                instance = (
                    self._change(each, where) if isinstance(each, Change) else Instance(cls, {}, {}, True)
                )
            elif cls in whole:
                name = cls.__name__
                raise fault(
                    where.spot, f"{name} is here twice; keep one, or write Change({name}, ...) for this"
                )
            else:
                instance = self._instance(each, where)
                whole.add(cls)
            table[str(at)] = _node(instance, where)
        return _node(table, site)

    def _cell(self, entry: Any, site: Site, kinds: dict[str, Node]) -> Node:
        """What a character of the legend stands for. Components make a kind, which is added to `kinds`."""
        if isinstance(entry, Mapping):
            if list(entry) == ["cycle"]:
                turns = _listed(entry["cycle"], site.entry("cycle", 0, 1))
                return _node({"cycle": _node([self._cell(*each, kinds) for each in turns], site)}, site)
            return self._kind(entry, site)
        if isinstance(entry, str):
            return _node(entry, site)
        listed = _listed(entry, site)
        are_kinds = [isinstance(each, str | Mapping | list | tuple) for each, _ in listed]
        if all(are_kinds):
            return _node([self._cell(*each, kinds) for each in listed], site)
        if any(are_kinds):
            remedy = 'to add to a kind, write Extends("name"); to stack two things, give each its own list'
            raise fault(site.spot, f"this mixes kinds with components; {remedy}")
        kind = self._kind([each for each, _ in listed], site)
        if "extends" in kind.value and len(kind.value["extends"].value) == 1:
            [parent] = kind.value.pop("extends").value
            return _node({"kind": parent} | kind.value, site)
        stem = name = _kind_name([each for each, _ in listed])
        while name in kinds:
            name = f"{stem}{int(name.removeprefix(stem) or 1) + 1}"
        kinds[name] = kind
        return _node(name, site)


def _node(value: object, site: Site) -> Node:
    return Node(value, site.spot, site.key_spot)


def _check_key(key: object, site: Site) -> None:
    if not isinstance(key, str | int):
        raise fault(site.key_spot, f"each key here is a name in quotes, and not {key!r:.40}", "wrong-type")


def _listed(value: Any, site: Site) -> list[tuple[Any, Site]]:
    """One thing may stand for a list of one."""
    if not isinstance(value, list | tuple | Iterator | ValuesView):
        return [(value, site)]
    items = list(value)
    return [(each, site.item(at, len(items))) for at, each in enumerate(items)]


def _check_component(given: object, cls: type, spot: Spot) -> None:
    declaration = declaration_of(cls)
    if isinstance(given, type):
        raise fault(
            spot, f"{given.__name__} is a class; a component is an instance, so write {given.__name__}()"
        )
    if cls is Position:
        raise fault(spot, "a kind has no position: each entity gets its own from the level's picture")
    if declaration and declaration.is_resource:
        raise fault(spot, f"{cls.__name__} is a resource, which a world has once; move it to parts=[...]")
    if isinstance(given, str):
        raise fault(spot, f'a name is not a component; to start from a kind, write Extends("{given}")')
    if declaration is None and (is_built_in(cls) or cls.__module__ == "builtins"):
        raise fault(spot, f"{given!r:.40} is not a component; list such things as Look() and Player()")
    if declaration is None:
        raise not_declared(cls, "component", spot)


def _kind_name(listed: Sequence[object]) -> str:
    """It has a capital, so that it hides no component's name, as a kind called `coin` would."""
    components = {type(each): each for each in listed if declaration_of(type(each))}
    look = components.get(Look)
    if isinstance(look, Look) and Player not in components and all(map(is_built_in, components)):
        name = str(getattr(look.shape, "name", look.shape))
    else:
        name = name_for(components)
    name = re.sub(r"\W|^\d+", "", name) or "entity"
    return name[0].upper() + name[1:]


def _settings(made: object, site: Site) -> dict[str, Any]:
    try:
        return {name: getattr(made, name) for name in settings_of(type(made))}
    except NameError as error:
        raise fault(site.spot, f"the annotations of {type(made).__name__} cannot be read: {error}") from None


def _changed(made: object) -> dict[str, Any]:
    """The settings that are not at their defaults."""
    fields = ((each, getattr(made, each.name)) for each in describe(type(made)).fields if each.is_setting)
    return {each.name: value for each, value in fields if not _is_default(each, value)}


def _is_default(field: FieldInfo, value: object) -> bool:
    return not field.is_required and _same(value, field.new_default())


def _state(made: object, settings: dict[str, Any]) -> dict[str, Any]:
    """The `state` fields that it was given, leaving out those that follow from its settings."""
    names = [each.name for each in describe(type(made)).fields if each.is_state]
    plain = type(made)(**settings) if names else made
    return {name: getattr(made, name) for name in names if not _same(getattr(made, name), getattr(plain, name))}


def _needs_checking(value: object, hint: Any) -> bool:
    """For a field of a game's own class, whose numbers may be of any size."""
    return _can_be_checked(hint) and not (type(hint) is type and isinstance(value, hint))


def _can_be_checked(hint: Any) -> bool:
    """Whether a file could set a field of this type. A game's own component may hold anything else too."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return isinstance(arguments[1], Meaning | Between | PartName)
    if origin in (Union, UnionType, tuple, list, set, frozenset, dict):
        return bool(arguments) and all(each is ... or _can_be_checked(each) for each in arguments)
    if isinstance(hint, type) and (issubclass(hint, Enum) or (is_built_in(hint) and declaration_of(hint))):
        return True
    return origin is Literal or hint in (int, float, bool, str, NoneType)


def _same(one: object, other: object) -> bool:
    with suppress(ValueError):  # An array does not say whether it is equal.
        return one is other or (type(one) is type(other) and bool(one == other))
    return False
