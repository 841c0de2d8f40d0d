"""Write settings as the lines of front matter."""

import json
import re
from collections.abc import Mapping
from typing import Any

_LONGEST_LINE = 100


def toml_lines(table: Mapping[str, Any], within: str = "") -> list[str]:
    """A table that is too long for one line has a line for each of its keys."""
    lines = []
    for key, value in table.items():
        line = f"{within}{_key(key)} = {_value(value)}"
        is_long = isinstance(value, dict) and value and not within and len(line) > _LONGEST_LINE
        lines += toml_lines(value, f"{_key(key)}.") if is_long else [line]
    return lines


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
