"""Fit words into a number of columns."""

from ecs_games.frontends.shared.columns import spread, start_of, wrap
from ecs_games.scene.hud.dialogue import PAGE_COLUMNS
from ecs_games.scene.scene import Log, Speech
from ecs_games.shell.screen import Line, Toolbox


def fit(words: str, columns: int) -> str:
    words = spread(words)
    return words if len(words) <= columns else start_of(words, columns - 2) + ".."[: max(columns, 0)]


def rows_of(words: str, columns: int) -> list[str]:
    """The whole text, wrapped onto as many rows as it takes."""
    return [row for line in words.splitlines() for row in wrap(line, columns) or [""]] or [""]


def speech_rows(speech: Speech, columns: int) -> list[str]:
    """On a narrow screen, rows that were broken only to fit the page are first joined again."""
    text, *rest = rows = speech.text.split("\n")
    for before, row in zip(rows, rest, strict=False):
        was_full = len(before) + 1 + len(row.partition(" ")[0]) > PAGE_COLUMNS
        text += (" " if was_full and columns < PAGE_COLUMNS else "\n") + row
    return rows_of(text, columns)


def page_mark(speech: Speech, how: str = "Enter") -> str:
    return f"{speech.page}/{speech.pages} " * (speech.pages > 1) + f"{how} >"


def log_rows(log: Log, columns: int) -> list[tuple[str, bool]]:
    """Each row, and whether it is of the newest entry. That is always whole, and older ones scroll away."""
    *older, newest = [rows_of(entry, columns) for entry in log.entries] or [[]]
    rows = [(row, False) for entry in older for row in entry] + [(row, True) for row in newest]
    return rows[-max(log.rows, len(newest), 1) :]


def wrap_lines(lines: tuple[Line, ...], columns: int) -> list[Line]:
    rows = []
    for line in lines:
        if line.value:
            value = fit(line.value, max(columns - min(len(line.text), 12) - 1, 3))
            rows.append(Line(fit(line.text, columns - len(value) - 1), line.tone, value))
        else:
            parts = wrap(line.text, columns, "  " * line.hangs)
            rows += [Line(part, line.tone) for part in parts + [""] * (line.rows - len(parts))]
    return rows


def wrap_hint(hint: str, columns: int) -> list[str]:
    """A hint is several phrases with two spaces between them, and breaks only there."""
    rows: list[str] = []
    for phrase in filter(None, spread(hint).split("  ")):
        if rows and len(rows[-1]) + 3 + len(phrase) <= columns:
            rows[-1] += f" · {phrase}"
        else:
            rows += wrap(phrase, columns)
    return rows


def hint_within(hint: str, columns: int, most_rows: int) -> list[str]:
    """Phrases are left out for `…` until it fits. The last stays, as it leads to where they all are listed."""
    *phrases, last = hint.split("  ")
    rows = wrap_hint(hint, columns)
    while len(rows) > most_rows and len(phrases) > 1:
        phrases.pop()
        rows = wrap_hint("  ".join([*phrases, "…", last]), columns)
    return [*rows[: most_rows - 1], fit(" ".join(rows[most_rows - 1 :]), columns)] if rows[most_rows:] else rows


def problem_rows(toolbox: Toolbox, columns: int, room: int) -> list[tuple[list[Line], int]]:
    """The rows of each problem that fits, with its place in the list. A last row leads to the next."""
    problems, shown = toolbox.problems, list[tuple[list[Line], int]]()
    for step in range(len(problems)):
        at, left = (toolbox.first_problem + step) % len(problems), len(problems) - step
        rows, most = wrap_lines(problems[at : at + 1], columns), room - (left > 1)
        if len(rows) > most and step:
            return [*shown, ([Line(f"and {left} more", "dim")], len(problems) + at)] if room > 0 else shown
        if len(rows) > (most := max(most, 1)):
            rows[most - 1 :] = [rows[0]._replace(text=fit(f"{rows[most - 1].text} {rows[most].text}", columns))]
        shown.append((rows, at))
        room -= len(rows)
    return shown


def window_around(selected: int, count: int, room: int) -> range:
    """The items to show of a list that is too long, so that the selected one is among them."""
    first = min(max(selected - room // 2, 0), max(count - room, 0))
    return range(first, min(first + room, count))
