"""The formats in which a level is drawn in the legend's own characters."""

import re

from ecs_games.components import Player
from ecs_games.loading.formats.declare import LevelFile, LevelPlan, NumberedLine, level_format
from ecs_games.loading.formats.level_file import is_comment
from ecs_games.loading.language.legend import Legend


@level_format(paintable=True)
def picture(text: str, file: LevelFile) -> list[LevelPlan]:
    """One picture or several, with comments that start with `;`."""
    return _plans(file, with_notes=False)


@level_format(suffixes=(".xsb", ".sok"), paintable=True)
def xsb(text: str, file: LevelFile) -> list[LevelPlan]:
    """Pictures with titles and notes between them, as Sokoban collections are written."""
    return _plans(file, with_notes=True)


def plan_of(lines: list[NumberedLine], title: str = "") -> LevelPlan:
    return LevelPlan([row for _, row in lines], title, lines=[number for number, _ in lines])


def _plans(file: LevelFile, with_notes: bool) -> list[LevelPlan]:
    found = _find_pictures([(number, line.rstrip()) for number, line in file.lines], file.legend, with_notes)
    # Above a lone picture, a comment is more often a remark than a title.
    return [plan_of(lines, title if len(found) > 1 else "") for title, lines in found]


def _find_pictures(
    body: list[NumberedLine], legend: Legend, with_notes: bool
) -> list[tuple[str, list[NumberedLine]]]:
    """Each picture with its title. Blank lines part two pictures only if each has its own player."""
    blocks: list[tuple[str, list[NumberedLine]]] = []
    title, gap = "", True
    for number, line in body:
        is_note = is_comment(line) or (with_notes and not _is_xsb_row(line, legend))
        if line.strip() and not is_note:
            if gap:
                blocks.append((title, []))
            blocks[-1][1].append((number, line))
            title, gap = "", False
        elif named := re.match(r"\s*title\s*:(.*)", line, re.IGNORECASE):
            # This kind of title follows its picture.
            if blocks and not gap:
                blocks[-1] = (named[1].strip(), blocks[-1][1])
            else:
                title = named[1].strip()
            gap = True
        elif with_notes or not line.strip():
            gap = True
            if line.strip() and not re.match(r"\s*;?\s*\w+\s*:", line):
                title = line.strip("; \t'\"")
        elif gap:
            title = line.strip("; \t")
    players = _first_player_characters(legend)
    if with_notes or (
        len(blocks) > 1 and all(players & set("".join(r for _, r in rows)) for _, rows in blocks)
    ):
        return blocks
    if not blocks:
        return []
    first, last = blocks[0][1][0][0], blocks[-1][1][-1][0]
    return [("", [(number, line) for number, line in body if first <= number <= last and not is_comment(line)])]


def _first_player_characters(legend: Legend) -> set[str]:
    return {
        spelling
        for char, stacks in legend.entries.items()
        for kind in stacks[0]
        for spelling in (char, char.swapcase())
        if legend.canonical(spelling) == char and (player := kind.find(Player)) and player.number == 1
    }


def _is_xsb_row(line: str, legend: Legend) -> bool:
    """A row with a typo in it is still a row, so that the typo is reported and not skipped."""
    marks = line.strip().strip("-_")
    known = sum(char in legend.entries or char == " " for char in marks)
    walled = "#" in marks and (marks[0] in "#*" or marks[-1] in "#*")
    return (walled and 2 * known > len(marks)) or (known == len(marks) and bool(set(marks) & set("#*")))
