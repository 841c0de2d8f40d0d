"""A Sokoban collection in XML: a `<Level Id="title">` for each level, with an `<L>` for each row."""

from xml.parsers import expat

from ecs_games.loading.formats.declare import LevelFile
from ecs_games.loading.formats.sheets import Row
from ecs_games.loading.formats.sokoban.notation import Notation


def read_slc(file: LevelFile) -> list[tuple[str, list[Row]]]:
    """The rows of each level, with its title."""
    lines = file.lines[next(at for at, (_, line) in enumerate(file.lines) if line.strip()) :]
    text = "\n".join(line for _, line in lines)
    levels: list[tuple[str, list[Row]]] = []
    pieces: list[tuple[str, int]] = []
    # The text is already decoded, so the encoding that it declares no longer holds.
    notation, parser = Notation(file), expat.ParserCreate("utf-8")

    def line_number() -> int:
        return lines[0][0] + parser.CurrentLineNumber - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        pieces.clear()
        if tag.lower() == "level":
            levels.append((attributes.get("Id", attributes.get("id", "")).strip(), []))

    def end(tag: str) -> None:
        if tag.lower() != "l" or not levels:
            return
        first = pieces[0][1] if pieces else parser.CurrentColumnNumber
        for row in notation.rows_of(line_number(), "".join(piece for piece, _ in pieces).strip("\n").rstrip()):
            columns = row.columns or range(1, len(row.cells) + 2)
            levels[-1][1].append(row._replace(columns=[first + column for column in columns]))

    def refuse_entity(*_: object) -> None:
        raise file.fault("this XML defines an entity, which is not read; write its text out", line_number())

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda piece: pieces.append((piece, parser.CurrentColumnNumber))
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text.lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        remedy = "write & as &amp;, and check that the file is whole"
        message = f"this is not well-formed XML: {expat.ErrorString(error.code)}; {remedy}"
        raise file.fault(message, lines[0][0] + error.lineno - 1, error.offset + 1) from None
    return [(title, rows) for title, rows in levels if rows]
