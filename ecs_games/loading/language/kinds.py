"""`[kinds]`: named lists of components, which may extend one another."""

from pathlib import PurePath
from typing import Any

from ecs_games.components import Ground, Kind, Look
from ecs_games.components.declare import declaration_of, key_for
from ecs_games.components.description import settings_of
from ecs_games.components.palette import GROUND_SHAPES
from ecs_games.core import limits
from ecs_games.core.pack import STANDARD
from ecs_games.loading.language.arguments import read_expression
from ecs_games.loading.language.convert import Converter, each_of, gather, is_number, list_of, table_of
from ecs_games.loading.language.settings import STRUCTURES, Settings
from ecs_games.loading.problems import Spot, fault, no_such
from ecs_games.loading.python.validation import not_declared
from ecs_games.loading.toml.nodes import Instance, Node
from ecs_games.rules.effects.variables import Formula
from ecs_games.rules.language.fields import Field, field_named, scalar_fields

FieldsByType = dict[type, tuple[dict[str, Any], Spot]]
"""For each component, the fields that have been set so far, and where."""


def merge(chosen: FieldsByType, cls: type, node: Node, converter: Converter) -> None:
    """Add a node's fields to those that are set already. `false` removes the component."""
    if node.value is False or (isinstance(node.value, Instance) and node.value.is_removed):
        chosen.pop(cls, None)
        return
    merged = dict(chosen[cls][0]) if cls in chosen else {}
    for name, value in converter.fields(node, cls).items():
        before = merged.get(name)
        merged[name] = before | value if isinstance(before, dict) and isinstance(value, dict) else value
    chosen[cls] = (merged, node.key_spot)


def _refuse_setting(key: str, node: Node) -> None:
    if key in STRUCTURES or key in settings_of(Settings) or key in STANDARD.resources:
        remedy = "move it above the first [table] of the file"
        raise fault(node.key_spot, f"{key} is a setting of the game, and here it is under the kinds; {remedy}")


class KindMaker:
    def __init__(self, definitions: dict[str, list[Node]], converter: Converter) -> None:
        """A kind has several definitions when a game or a level adds to one that it was given."""
        self._definitions = definitions
        self._converter = converter
        self._lineages: dict[str, list[str]] = {}

    def make(self, name: str, changes: dict[str, Node] | None = None) -> Kind:
        lineage = self._lineage(name, ())
        nodes = tuple(node for each in lineage for node in self._definitions[each])
        key = (tuple(lineage), nodes, tuple((changes or {}).items()))
        return self._converter.once(key, self._make, name, lineage, changes)

    def _make(self, name: str, lineage: list[str], changes: dict[str, Node] | None) -> Kind:
        tables = [self._table(node) for each in lineage for node in self._definitions[each]]
        chosen: FieldsByType = {}
        entries = [
            entry for table in (*tables, changes or {}) for entry in table.items() if entry[0] != "extends"
        ]
        formulas: dict[tuple[type, str], Formula] = {}
        each_of(entries, lambda entry: self._merge(chosen, formulas, self._type(*entry), entry[1]))
        written = {cls: tuple(fields) for cls, (fields, _) in chosen.items()}
        self._add_required(chosen)
        shape = chosen[Look][0].get("shape") if Look in chosen else None
        if shape in GROUND_SHAPES and not any(self._type(*entry) is Ground for entry in entries):
            chosen[Ground] = ({}, chosen[Look][1])
        components = each_of(chosen.items(), lambda item: self._converter.build(item[0], *item[1]))
        return Kind(name, tuple(components), tuple(lineage[:-1]), written, tuple(formulas.values()))

    def _merge(
        self, chosen: FieldsByType, formulas: dict[tuple[type, str], Formula], cls: type, node: Node
    ) -> None:
        """A number may be an expression, which is evaluated for each entity as it is made."""
        plain, found = _split_formulas(node, cls, self._converter)
        merge(chosen, cls, plain, self._converter)
        replaced = (
            self._converter.fields(plain, cls)
            if cls in chosen
            else [name for each, name in formulas if each is cls]
        )
        for name in replaced:
            formulas.pop((cls, name), None)
        formulas |= {(cls, each.field.name): each for each in found}

    def _table(self, node: Node) -> dict[str, Node]:
        for name in () if isinstance(node.value, dict) else self._definitions:
            if node in self._definitions[name]:
                _refuse_setting(name, node)
        return table_of(node, "a kind")

    def _type(self, key: str, node: Node) -> type:
        if isinstance(node.value, Instance) and key.isdecimal():
            return node.value.cls  # It is from a list, and the key is its place there.
        components = self._converter.names.components
        if key == "position":
            raise fault(
                node.key_spot, "a kind has no position: each entity gets its own from the level's picture"
            )
        if key not in components:
            if cls := self._converter.names.undeclared.get(key):
                raise not_declared(cls, "component", node.key_spot)
            field = field_named(key, components)
            holders = [owner.component for owner in field.owners] if field else []
            holders = [cls for cls in holders if (field and field.is_own) or key in settings_of(cls)]
            # Several components may have a field of this name, and so may the game as a whole.
            if len(holders) != 1:
                _refuse_setting(key, node)
            if holders:
                owner = key_for(holders[0])
                raise fault(node.key_spot, f"{key} is a field of {owner}; write {owner}.{key}", "unknown-name")
            raise no_such(node.key_spot, "component", key, components, ", or declare it in tags or components")
        return components[key]

    def _lineage(self, name: str, path: tuple[str, ...]) -> list[str]:
        """Its ancestors, furthest first, and then itself."""
        if name not in self._lineages:
            found = [
                table["extends"]
                for node in self._definitions[name]
                if "extends" in (table := self._table(node))
            ]
            parents = [parent for node in found for parent in list_of(node)]
            lines = gather((lambda p=p: self._parent_line(p, (*path, name))) for p in parents)
            self._lineages[name] = list(dict.fromkeys([*(each for line in lines for each in line), name]))
        return self._lineages[name]

    def _parent_line(self, parent: Node, path: tuple[str, ...]) -> list[str]:
        name = self._converter.value(parent, str)
        if name not in self._definitions:
            raise no_such(parent.spot, "kind", name, self._definitions)
        if name in path:
            raise fault(
                parent.spot,
                f'the kind "{name}" would extend itself; take one extends out of the circle',
                "circle",
            )
        if len(path) > limits.NESTING:
            raise fault(
                parent.spot, f"kinds extend one another over {limits.NESTING} deep; flatten them", "over-limit"
            )
        return self._lineage(name, path)

    def _add_required(self, chosen: FieldsByType) -> None:
        queue = list(chosen)
        for cls in queue:
            declaration = declaration_of(cls)
            for required, implied in (declaration.required() if declaration else {}).items():
                queue += [] if required in chosen else [required]
                fields, spot = chosen.get(required, ({}, chosen[cls][1]))
                chosen[required] = (implied | fields, spot)


def _split_formulas(node: Node, cls: type, converter: Converter) -> tuple[Node, list[Formula]]:
    """Take out the fields that are expressions, such as `n = "2 + roll(3)"`, and put numbers in their place."""
    try:
        settings, owners = settings_of(cls), scalar_fields(cls)
    except NameError:
        return node, []
    if isinstance(node.value, dict):
        table = node.value
    else:
        # With several fields, the short form tells its words apart by their types, so none is an expression.
        table = dict.fromkeys(settings, node) if len(settings) == 1 else {}
    formulas, stand_ins = [], {}
    for name, item in table.items():
        owner = owners.get(name) if name in settings else None
        if owner and owner.sort is not str and isinstance(item.value, str) and not is_number(item):
            expression = read_expression(
                item, converter, bound=("self",), own_fields=True, exact=owner.sort is float
            )
            label = f"{PurePath(item.spot.file).name}:{item.spot.line}"
            formulas.append(Formula(Field(name, (owner,)), expression, label))
            default = settings[name][0].default
            fallback = owner.sort(owner.range.least if owner.range else 0)
            stand_ins[name] = item.holding(default if isinstance(default, int | float) else fallback)
    return node.holding(table | stand_ins) if formulas else node, formulas
