"""Notice a Sokoban file that is drawn in other characters, and work out the legend that it needs."""

import json
import re
from collections import Counter
from itertools import groupby, product

from ecs_games.loading.formats.declare import LevelFile, NumberedLine
from ecs_games.loading.formats.sokoban.notation import LETTERS
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.problems import Problem, Spot

_WALL, _FLOOR = "#", " "
_OFTEN_WRITTEN_AS = {
    "@": "@PpSsMmKkAaRr&",
    "$": "$BbCcOo0*&📦",
    ".": ".GgTtXxDdOo^🎯",
    "*": "*XxVv%&",
    "+": "+",
    _FLOOR: ".0Ee,",
}
"""For each standard character, what other programs have for it, the likeliest first."""
_UNLIKELY = 30
_MOST_GUESSED, _FIRST_LEVELS = 6, 4
_BORDER = re.compile(r"[ _-]*([^\s;_-])\1\1(?:\1|[ _-])*")


def check_legend(lines: list[NumberedLine], file: LevelFile) -> None:
    """Report an error, with a legend to paste, if another legend makes a valid puzzle of each picture."""
    legend = file.legend
    wall = next((line.strip(" _-")[0] for _, line in lines if _is_border(line, legend)), None)
    if wall is None or not all(char in legend.entries for char in "#@$.*+"):
        return
    pictures = _pictures(lines, wall)
    counts = _sample(pictures)
    drawn = {char for each in counts for char in each} - {wall}
    meanings = {char: _standard(char, legend) for char in drawn}
    is_run_length = wall == _WALL and not drawn.isdisjoint("23456789|(") and not drawn.isdisjoint("$b")
    if not counts or is_run_length or (legend.is_wall(wall) and _are_valid(counts, meanings)):
        return
    guess = _guess(counts, meanings, legend)
    if guess is None or not (wanted := ({} if legend.is_wall(wall) else {wall: _WALL}) | guess):
        return
    entries = ", ".join(f"{_toml(char)} = {_kinds(meaning, legend)}" for char, meaning in wanted.items())
    message = (
        "this level is drawn in another legend; say what each character is, between two lines of +++ "
        f"at the top: legend = {{ {entries} }}; that is a guess, and [] is floor"
    )
    if not all(map(legend.canonical, wanted)):
        raise file.fault(message, pictures[0][0][0], code="unknown-legend")
    # It may instead be a level that is half drawn, which the editor must be able to open.
    for (number, _), *_ in pictures:
        file.warnings[Problem(Spot(file.name, number), message, cell=(0, 0), code="unknown-legend")] = None


def _sample(pictures: list[list[NumberedLine]]) -> list[Counter[str]]:
    """How often each character is in the first few pictures, and in any other that brings a new one."""
    counts, seen = list[Counter[str]](), set[str]()
    for picture in pictures:
        text = "".join(line.strip() for _, line in picture)
        if len(counts) < _FIRST_LEVELS or not seen.issuperset(text):
            counts.append(Counter(text))
            seen.update(text)
    return counts


def _is_border(line: str, legend: Legend) -> bool:
    """A line of `*` or `=` only decorates the notes."""
    found = _BORDER.fullmatch(line)
    return (
        found is not None
        and found[1] not in "*=~:"
        and (legend.is_wall(found[1]) or not legend.canonical(found[1]))
    )


def _pictures(lines: list[NumberedLine], wall: str) -> list[list[NumberedLine]]:
    def is_row(each: NumberedLine) -> bool:
        marks = each[1].strip(" _-.0")
        return len(marks) > 1 and marks[0] == marks[-1] == wall

    runs = (list(run) for is_picture, run in groupby(lines, is_row) if is_picture)
    return [run for run in runs if len(run) > 2 and any(line.strip(wall + " _-") for _, line in run)]


def _standard(char: str, legend: Legend) -> str | None:
    """The standard character that means what this one does, or None if it means nothing."""
    if (known := legend.canonical(char)) is None:
        return LETTERS.get(char)

    def names(each: str) -> set[str]:
        return {kind.name for kind in legend.entries.get(each, ((),))[0]}

    return next((each for each in "@$.*+" if names(each) == names(known)), _FLOOR)


def _are_valid(counts: list[Counter[str]], meanings: dict[str, str | None]) -> bool:
    """Whether each picture has one player, and as many crates as goals."""
    if None in meanings.values():
        return False
    for count in counts:
        total = Counter[str | None]()
        for char, meaning in meanings.items():
            total[meaning] += count[char]
        if total["@"] + total["+"] != 1 or total["$"] != total["."] + total["+"] or not total["$"] + total["*"]:
            return False
    return True


def _guess(
    counts: list[Counter[str]], meanings: dict[str, str | None], legend: Legend
) -> dict[str, str] | None:
    """The likeliest meanings for the doubtful characters, or None if there is only a typo."""
    unknown = [char for char in meanings if not legend.canonical(char)]
    choices = {
        char: [each for each in _OFTEN_WRITTEN_AS if each not in meanings or each in ". *+"] for char in unknown
    }
    if "." in meanings and unknown and _FLOOR not in meanings:
        choices["."] = [".", _FLOOR]
    if "*" in meanings and "$" not in meanings:
        choices["*"] = ["*", "$"]
    if len(choices) > _MOST_GUESSED:
        return None
    chars = sorted(choices)
    guesses = (dict(zip(chars, each, strict=True)) for each in product(*(choices[char] for char in chars)))
    valid = (
        each for each in guesses if len(set(each.values())) == len(each) and _are_valid(counts, meanings | each)
    )
    best = min(valid, key=_unlikeliness, default=None)
    changed = {char: meaning for char, meaning in (best or {}).items() if char != meaning}
    # One character that only stands in for a missing goal or some floor is more likely a typo.
    is_typo = len(changed) == 1 and (_FLOOR in changed.values() or set(changed.values()) <= meanings.keys())
    return None if best is None or is_typo else changed


def _unlikeliness(guess: dict[str, str]) -> int:
    places = (_OFTEN_WRITTEN_AS[meaning].find(char) for char, meaning in guess.items())
    rare = sum(meaning in "*+" for char, meaning in guess.items() if char != meaning)
    return sum(place if place >= 0 else _UNLIKELY for place in places) + rare


def _kinds(standard: str, legend: Legend) -> str:
    names = [kind.name for kind in legend.entries.get(standard, ((),))[0]]
    return _toml(names[0] if len(names) == 1 else names)


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
