"""A JSON Schema for `game.toml`, so that editors can complete it. `check` remains the judge of a file."""

import json
from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ecs_games.components.palette import COLORS
from ecs_games.components.values import DIRECTIONS, Between, Meaning, Selector
from ecs_games.core.pack import STANDARD
from ecs_games.loading.language.arguments import usage
from ecs_games.loading.language.assets import Art
from ecs_games.loading.language.describing import about, settings_in
from ecs_games.loading.language.rule_tables import RULE_HINTS, RULE_KEYS
from ecs_games.loading.language.settings import STRUCTURES, Settings
from ecs_games.rules.rulebook import Effect
from ecs_games.scene.shapes.shape import nameable_shapes

Schema = dict[str, Any]
_TEXT: Schema = {"type": "string"}
_SUGGESTED: dict[object, list[str]] = {
    Meaning.COLOR: list(COLORS),
    Meaning.SHAPE: list(nameable_shapes(STANDARD)),
}


@cache
def schema_text() -> str:
    """One line for each definition, which keeps it short and its changes readable."""
    schema = _schema()
    parts = []
    for key, value in schema.items():
        if isinstance(value, dict):
            lines = (f"  {json.dumps(name)}: {json.dumps(item)}" for name, item in value.items())
            parts.append(f" {json.dumps(key)}: {{\n" + ",\n".join(lines) + "\n }")
        else:
            parts.append(f" {json.dumps(key)}: {json.dumps(value)}")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _schema() -> Schema:
    """A game's Python and its tags add keys at the top and in kinds, so those two tables stay open."""
    structures = {
        "levels": _one_or_more(_TEXT),
        "endless": _TEXT,
        "extends": _one_or_more(_TEXT),
        "borrow": _one_or_more(_TEXT),
        "legend": {"type": "object"},
        "kinds": {"type": "object", "additionalProperties": _named("kind")},
        "rules": _one_or_more(_named("rule")),
        "win": _either(_one_or_more(_TEXT), {"const": False}),
        "lose": _either(_one_or_more(_TEXT), {"const": False}),
        "components": {"type": "object", "additionalProperties": {"type": "object"}},
        "steps": {"type": "object", "additionalProperties": _one_or_more(_named("rule"))},
        "tuning": {"type": "object"},
        "art": {"type": "object", "additionalProperties": _of_class(Art)},
    }
    do = _one_or_more(_TEXT | {"examples": [usage(effect) for effect in STANDARD.named(Effect).values()]})
    loose = {"do": do, "else": do, "moves": _either({"const": True}, _TEXT)}
    loose |= dict.fromkeys(("when", "if", "unless", "way"), _one_or_more(_TEXT))
    loose |= {
        "match": _TEXT,
        "into": {"type": ["string", "array", "object"]},
        "repeat": {"type": ["boolean", "integer", "string"]},
    }
    rule = {
        key: {"description": text} | (loose.get(key) or _of_type(RULE_HINTS.get(key, Selector)))
        for key, text in RULE_KEYS.items()
    }
    components = {name: _named(f"component_{name}") for name in STANDARD.components}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An ecs-games game file",
        "type": "object",
        "properties": _without_expressions(_fields(Settings))
        | {key: {"description": STRUCTURES[key]} | each for key, each in structures.items()}
        | {name: _of_class(cls) for name, cls in STANDARD.resources.items()},
        "definitions": {
            "tuned": _TEXT | {"pattern": r"^\$\w+$"},
            "spelled_number": _TEXT | {"pattern": r"^(\$\w+|[-+]?[0-9./]+)$"},
            "expression": _TEXT | {"description": "A fraction, a tuning value or an expression."},
            "rule": {"type": "object", "properties": rule, "additionalProperties": False},
            "kind": {"type": "object", "properties": {"extends": _one_or_more(_TEXT)} | components},
        }
        | {f"component_{name}": _of_class(cls) for name, cls in STANDARD.components.items()},
    }


def _named(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _without_expressions(schema: Schema) -> Schema:
    """Settings are read before there is a world to work anything out in."""
    return dict(json.loads(json.dumps(schema).replace("definitions/expression", "definitions/spelled_number")))


def _either(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def _one_or_more(item: Schema) -> Schema:
    return _either(item, {"type": "array", "items": item})


def _fields(cls: type) -> Schema:
    return {each.name: {"description": each.about} | _of_type(each.hint) for each in settings_in(cls)}


def _of_class(cls: type) -> Schema:
    settings = settings_in(cls)
    table = {"type": "object", "properties": _fields(cls), "additionalProperties": False}
    short: list[Schema] = [{"type": ["boolean", "string", "number", "array"] if settings else "boolean"}]
    if len(settings) == 1 and get_origin(settings[0].hint) is dict:
        short.append({"type": "object"})
    return {"description": about(cls)} | _either(table, *short)


def _of_type(hint: Any) -> Schema:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _annotated(*arguments[:2])
    if origin in (Union, UnionType):
        return _either(*(_of_type(each) for each in arguments if each is not NoneType))
    if origin is Literal:
        return _either({"enum": list(arguments)}, _named("tuned"))
    if origin is tuple and ... in arguments:
        return _either(_of_type(arguments[0]), {"type": "array", "items": _of_type(arguments[0])})
    if origin is tuple:
        return _either(
            {"type": "array", "minItems": len(arguments), "maxItems": len(arguments)}, _named("tuned")
        )
    if origin is dict:
        return _either({"type": "object", "additionalProperties": _of_type(arguments[1])}, _named("tuned"))
    if isinstance(hint, type) and is_dataclass(hint):
        return _of_class(hint)
    if hint in (int, float):
        return _either({"type": "integer" if hint is int else "number"}, _named("expression"))
    return _either({"type": "boolean"}, _named("tuned")) if hint is bool else _TEXT


def _annotated(base: Any, note: object) -> Schema:
    if isinstance(note, Between):
        number, spelled = _of_type(base)["anyOf"]
        return _either(number | {"minimum": note.least, "maximum": note.most}, spelled)
    if note is Meaning.DIRECTION:
        return _either({"enum": list(DIRECTIONS)}, _named("tuned"))
    if note is Meaning.SELECTOR:
        return _one_or_more(_TEXT)
    if note is Meaning.FOOTPRINT:
        return {"type": ["string", "array"]}
    return _TEXT | ({"examples": _SUGGESTED[note]} if note in _SUGGESTED else {})
