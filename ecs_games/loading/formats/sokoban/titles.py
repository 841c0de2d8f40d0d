"""Give each level of a collection its title, from the notes before it or after it."""

import re

from ecs_games.loading.formats.pictures import TITLE
from ecs_games.loading.formats.sokoban.notation import is_moves

_PROPERTY = re.compile(r"[\s;]*(\w+|comment[-_ ]end|date [a-z ]+|best [a-z ]+|solution\W.*)\s*:|\s*::", re.I)


def titles_from(notes: list[list[str]]) -> list[str]:
    """`notes` are the lines before each level, and then those after the last."""
    named = _named_titles(notes)
    if len(named) == 1:
        # Above a lone picture, a plain line is more often a remark than a title.
        return named
    return [one or other for one, other in zip(named, _title_lines(notes), strict=True)]


def _named_titles(notes: list[list[str]]) -> list[str]:
    """`Title:` belongs to the level that it touches. If that is both or neither, the file's others decide."""
    count = len(notes) - 1
    before, after = [""] * count, [""] * count
    they_follow = any(map(TITLE.match, notes[-1])) or not any(map(TITLE.match, notes[0]))
    for gap, lines in enumerate(notes):
        blanks = [at for at, line in enumerate(lines) if not line.strip()]
        for at, line in enumerate(lines):
            if not (found := TITLE.match(line)):
                continue
            touches_above, touches_below = not blanks or at < blanks[0], not blanks or at > blanks[-1]
            follows = they_follow if touches_above == touches_below else touches_above
            if gap and (follows or gap == count):
                after[gap - 1] = after[gap - 1] or found[1].strip()
            elif gap or touches_below or not they_follow:
                before[gap] = found[1].strip()
    return [one or other for one, other in zip(after, before, strict=True)]


def _title_lines(notes: list[list[str]]) -> list[str]:
    """The last plain line before each level, or the first one after, in a file that always has it there."""
    split = [_split_at_blank(lines) for lines in notes[1:-1]]
    under = [_plain(lines) for lines in (*(first for first, _ in split), _split_at_blank([*notes[-1], ""])[0])]
    above = [_plain(lines) for lines in (notes[0], *(rest for _, rest in split))]
    if all(under) and not any(above[1:]):
        return [lines[0] for lines in under]
    # By the standard, a line that is alone between two levels is the second one's title.
    alone = [[], *(_plain(lines) if sum(map(bool, lines)) == 1 else [] for lines in notes[1:-1])]
    return [(lines or other or [""])[-1] for lines, other in zip(above, alone, strict=True)]


def _split_at_blank(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines before the first blank one, which belong to the level above, and the rest."""
    blank = lines.index("") if "" in lines else 0
    return lines[:blank], lines[blank:]


def _plain(lines: list[str]) -> list[str]:
    """The lines that could be a title. The line above a solution is that solution's title, and is left out."""
    found: list[str] = []
    for line in lines:
        if is_moves(line.strip()):
            found = []
        elif any(map(str.isalnum, line)) and not _PROPERTY.match(line):
            found.append(re.sub(r"^([#*=-]{2,}|#(?= )) *(.*?)[ #*=-]*$", r"\2", line.strip("; \t'\"")))
    return found
