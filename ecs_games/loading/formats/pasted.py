"""Text that was copied from a chat or a web page, or that is not in a format for levels at all."""

import re

from ecs_games.loading.file_types import text_format
from ecs_games.loading.formats.declare import LevelFile, NumberedLine

CODE_FENCE = re.compile(r"\s*(```|~~~)\1*[`~]?\s*[\w-]*\s*")


def level_lines(file: LevelFile) -> list[NumberedLine]:
    """The lines that hold levels. Where there are code fences, the words around them are left out."""
    written = [(number, line) for number, line in file.lines if line.strip()][:20]
    if other := text_format("\n".join(line for _, line in written)):
        raise file.fault(f"this is {other[0]}, which is not read here; {other[1]}", written[0][0])
    fences = {
        number
        for number, line in file.lines
        if (found := CODE_FENCE.fullmatch(line)) and found[1][0] not in file.legend.entries
    }
    if len(fences) < 2:
        return [(number, "" if number in fences else line) for number, line in file.lines]
    lines, inside = [], False
    for number, line in file.lines:
        inside ^= number in fences
        lines.append((number, line if inside and number not in fences else ""))
    return lines
