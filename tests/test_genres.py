"""import-linter keeps general code from a genre's modules. This keeps it from their components too."""

import ast
from pathlib import Path

import ecs_games
from ecs_games import systems
from ecs_games.components import blocks, bodies, foraging, life, maze, snake
from ecs_games.core.pack import STANDARD
from ecs_games.core.schedule.system import System

PACKAGE = Path(ecs_games.__file__).parent
GENRES = (blocks, bodies, foraging, life, maze, snake)
MAY_KNOW = (
    *("components/", "api.py", "systems/__init__.py", "systems/ghost_targeting.py"),
    *("board/bodies/", "loading/formats/life/", "shell/pages/workbench.py"),
    "loading/game.py",  # Its typed keywords list every standard resource.
    "shell/shelf/attract.py",  # A small game of Snake, behind the menu.
    *(f"systems/{Path(genre.__file__).stem}/" for genre in GENRES),
)


def names_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("ecs_games"):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.Attribute):
            yield node.attr


def test_general_code_names_no_genres_component():
    classes = {
        name
        for genre in GENRES
        for name, thing in vars(genre).items()
        if isinstance(thing, type) and thing.__module__ == genre.__name__
    }
    knowing = {
        path.relative_to(PACKAGE).as_posix(): found
        for path in PACKAGE.rglob("*.py")
        if (found := classes.intersection(names_in(path)))
    }
    assert "Hunter" in knowing["systems/ghost_targeting.py"]
    assert {file: found for file, found in knowing.items() if not file.startswith(MAY_KNOW)} == {}


def test_every_built_in_system_can_be_imported_as_the_reference_says():
    assert [each.name for each in STANDARD.all(System) if getattr(systems, each.name, None) is not each] == []
