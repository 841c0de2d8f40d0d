"""Combine two changes to one text, made in two tabs."""

from difflib import SequenceMatcher


def merged(base: str, mine: str, theirs: str) -> str:
    """Where both have changed the same line, both lines are kept."""
    if theirs in (base, mine):
        return mine
    lines = base.split("\n")
    result: list[str] = []
    done = 0
    for start, end, replacement in sorted(_edits(lines, mine) | _edits(lines, theirs)):
        result += [*lines[done:start], *replacement]
        done = max(done, end)
    return "\n".join(result + lines[done:])


def _edits(lines: list[str], text: str) -> set[tuple[int, int, tuple[str, ...]]]:
    changed = text.split("\n")
    opcodes = SequenceMatcher(None, lines, changed).get_opcodes()
    return {(start, end, tuple(changed[a:b])) for tag, start, end, a, b in opcodes if tag != "equal"}
