"""What a page shows from its first moment until Python is ready: the game's name, its goal and its picture."""

import base64
import html

from ecs_games.frontends.shared.art import font
from ecs_games.frontends.shared.wording import rows_of
from ecs_games.frontends.web.export.covers import poster
from ecs_games.shell.screen import Cover

_LEAST_COLUMNS, _MOST_COLUMNS, _MOST_PICTURES = 9, 16, 6
_LARGEST_PICTURE, _SMALL_PICTURE = (600, 450), (240, 180)


def loading_screen(title: str, about: str, covers: list[Cover]) -> str:
    """As HTML."""
    size = _LARGEST_PICTURE if len(covers) == 1 else _SMALL_PICTURE
    pictures = "".join(
        f'<img alt="" src="data:image/png;base64,{base64.b64encode(poster(each, *size)).decode()}">'
        for each in covers[:_MOST_PICTURES]
    )
    return (
        f'<h1 id="name">{_in_our_font(title)}</h1>\n'
        f'<p id="about">{html.escape(about)}</p>\n'
        f'<div id="pictures">{pictures}</div>'
    )


def _in_our_font(title: str) -> str:
    """A name with a character that the font lacks is left to the browser."""
    rows = rows_of(title, _MOST_COLUMNS)
    if len(rows) > 3 or any(map(font.lacks, "".join(rows))):
        return html.escape(title)
    columns = max(_LEAST_COLUMNS, *map(len, rows))
    path = "".join(
        "M" + " ".join(f"{left + x:.2f},{down * font.LINE + y:.2f}" for x, y in (stroke[0], *stroke))
        for down, row in enumerate(rows)
        for across, char in enumerate(row)
        for left in [(across + (columns - len(row)) / 2) * font.ADVANCE]
        for stroke in font.strokes(char)
    )
    box = f"-1 -2.5 {columns * font.ADVANCE} {len(rows) * font.LINE + 1}"
    return f'<svg role="img" viewBox="{box}"><title>{html.escape(title)}</title><path d="{path}"/></svg>'
