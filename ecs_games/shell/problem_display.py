"""Show what is wrong in a game, in words and on the board."""

from dataclasses import replace
from pathlib import PurePath

from ecs_games.loading.problems import Problem, has_errors
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.screen import Line, Mark, Panel, Screen

_MOST_LINES = 4


def with_problems(screen: Screen, problems: list[Problem], play: Playthrough) -> Screen:
    """Errors show at any time, and warnings only before the level that they are about."""
    level = play.level
    if not has_errors(problems):
        here = [each for each in problems if each.spot.file == level.file and each.spot.line in level.lines]
        problems = here if play.state == "preview" else []
    if screen.panel or not problems:
        return screen
    lines = tuple(
        line_for(each, f"{PurePath(each.spot.file).name}:{each.spot.line}:{each.spot.column}: ")
        for each in problems[:_MOST_LINES]
    )
    marks = marks_for([each for each in problems if each.spot.file == level.file])
    return replace(screen, panel=Panel(lines=lines, place="below", columns=90), marks=(*screen.marks, *marks))


def line_for(problem: Problem, prefix: str = "") -> Line:
    return Line(prefix + problem.message, "bad" if problem.severity == "error" else "warn")


def marks_for(problems: list[Problem]) -> list[Mark]:
    return [Mark(each.cell, "red" if each.severity == "error" else "orange") for each in problems if each.cell]


def crash_panel(crash: list[str], for_author: bool = True) -> Panel:
    """A player is spared the source, and gets only what to pass on to the author."""
    if not for_author:
        advice = Line("Something went wrong in this game. You can restart it, or tell its author:")
        report = (Line(line, "dim") for line in crash if not line.startswith("  "))
        return Panel("The game has stopped", (advice, *report), columns=50)
    lines = tuple(Line(line, "bad" if at == 0 else "plain") for at, line in enumerate(crash))
    return Panel("The game has stopped", lines, columns=70)
