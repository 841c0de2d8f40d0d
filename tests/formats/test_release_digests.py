"""A digest spells class names, and the fields that are not at their defaults, so old replays depend on those.

Run as a program, this prints the record of the ecs_games that it imports.
"""

import dataclasses
import functools
import importlib
import json
import re
from pathlib import Path

import pytest

import ecs_games

RECORDS = sorted(Path(__file__).parent.glob("*/digests.json"))
PACKAGE = Path(ecs_games.__file__).parent
UNDECLARED = ("Dealt", "Floor", "Given", "Kind", "Position", "Postponed", "RuleMemory", "Start")
ALWAYS, COSMETIC = "always spelled", "cosmetic"


def read_sources():
    """Read, and not imported, since importing the window needs OpenGL. No state is of a front end's classes."""
    paths = {path: path.relative_to(PACKAGE.parent).with_suffix("").parts for path in PACKAGE.rglob("*.py")}
    modules = {".".join(parts).removesuffix(".__init__"): path for path, parts in paths.items()}
    return {module: path.read_text("utf-8") for module, path in modules.items() if ".frontends." not in module}


@functools.cache
def modules_by_class():
    homes = {}
    for module, text in read_sources().items():
        for name in re.findall(r"\nclass (\w+)", text):
            homes.setdefault(name, []).append(module)
    return homes


def class_called(name):
    """A class may move to any module, since only its name is spelled."""
    found = [getattr(importlib.import_module(each), name) for each in modules_by_class().get(name, ())]
    found = list(filter(dataclasses.is_dataclass, found))
    assert len(found) == 1, f"there should be one dataclass called {name}, and there are {found}"
    return found[0]


def spelling(cls):
    if getattr(vars(cls).get("__declaration__"), "cosmetic", False):
        return COSMETIC
    # A field with a default factory is spelled even when it is empty.
    return {
        each.name: ALWAYS if each.default is dataclasses.MISSING else repr(each.default)
        for each in dataclasses.fields(cls)
        if each.compare
    }


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.parent.name)
def test_each_class_is_spelled_as_it_was_released(record):
    released, now = json.loads(record.read_text("utf-8")), {}
    for name, old in released.items():
        now[name] = new = spelling(class_called(name))
        if COSMETIC not in (old, new):
            # As lists, since the order is spelled too. A new field is unseen while it is at a plain default.
            released[name] = list(old.items())
            now[name] = [(key, default) for key, default in new.items() if key in old or default == ALWAYS]
    assert now == released


if __name__ == "__main__":
    texts = read_sources()
    declared = re.findall(r"^@(?:component|resource)\b.*\nclass (\w+)", "\n".join(texts.values()), re.M)
    # A Roamer lives only behind the menu, which is never recorded.
    chosen = sorted({*declared, *UNDECLARED} - {"Roamer"})
    lines = (f' "{name}": {json.dumps(spelling(class_called(name)))}' for name in chosen)
    print("{\n" + ",\n".join(lines) + "\n}")
