"""Whatever is drawn and saved opens again as it was drawn, and the rest of its file is as it was."""

import random
import re
from functools import cache
from pathlib import Path

import pytest

from ecs_games import Game, LoadError, load_game
from ecs_games.loading.formats import LevelPlan, level_format
from ecs_games.loading.text import read_text
from ecs_games.shell.editing.files import library
from ecs_games.shell.editing.files.document import Document

MAZE, OTHER_MAZE = "#######\n#P..o.#\n#.#G#.#\n#######\n", "#####\n#G.P#\n#####\n"
PUZZLE, OTHER_PUZZLE = "  ####\n###  #\n#@$ .#\n######\n", "#####\n#.$@#\n#####\n"
FRONT = '+++\ntitle = "Caf\u00e9"  # mine\n+++\n'
NUMBERS = '+++\nlegend = { 1 = "wall", 10 = "pacman", 0 = [], 7 = "pellet" }\n+++\n'
HEART = "\u2764\ufe0f"
XML = "".join(
    f'<Level Id="{title}">\n' + "".join(f" <L>{row}</L>\n" for row in picture.splitlines()) + "</Level>\n"
    for title, picture in (("One", PUZZLE), ("Two", OTHER_PUZZLE))
)
FIELD = {
    "legend": {"@": "hero", "$": "coin", "+": "star"},
    "kinds": {"hero": {"player": True}, "coin": {}, "star": {}},
}


@level_format(suffixes=".rooms", paintable=True)
def rooms(text, file):
    """A game's own format, which knows nothing of markers: a line of = parts two levels."""
    plans = [[]]
    for number, line in file.lines:
        if line.startswith("="):
            plans.append([])
        elif line.strip():
            plans[-1].append((number, line.rstrip()))
    return [LevelPlan([row for _, row in each], lines=[at for at, _ in each]) for each in plans if each]


@cache
def game_named(name):
    return Game("field", levels="@$\n", parts=[rooms], **FIELD) if name == "field" else load_game(name)


def sheet(picture, separator=",", margin=""):
    return "".join(margin + separator.join(map(str.strip, row)) + "\n" for row in picture.splitlines())


def numbers(before="", gap=", ", after=""):
    rows = [[1, 1, 1, 1, 1], [1, 10, 7, 0, 1], [1, 7, 7, 7, 1], [1, 1, 1, 1, 1]]
    return "".join(before + gap.join(map(str, row)) + after + "\n" for row in rows)


FILES = {
    "plain.txt": ("pacman", MAZE),
    "spaced.txt": ("pacman", "".join(" ".join(row) + "\n" for row in MAZE.splitlines())),
    "no-last-newline.txt": ("pacman", MAZE.rstrip()),
    "dos.txt": ("pacman", MAZE.rstrip().replace("\n", "\r\n") + "\x1a"),
    "front-matter.txt": ("pacman", FRONT + "; above\n" + MAZE.replace("#.#G", "; among\n#.#G") + "; below\n"),
    "utf-16.txt": ("pacman", (FRONT + MAZE).replace("\n", "\r\n").encode("utf-16")),
    "cp1252.txt": ("pacman", (FRONT + MAZE).encode("cp1252")),
    "several.txt": ("pacman", f"{FRONT}; One\n{MAZE}\n; Two\n{OTHER_MAZE}\n\n; Three\n{MAZE}"),
    "pasted.txt": ("pacman", f"Here it is:\n```text\n{MAZE}```\nHave fun\n"),
    "emoji.txt": ("pacman", f'+++\nlegend."{HEART}" = "wall"\n+++\n' + MAZE.replace("#", HEART)),
    "sized.txt": ("pacman", "+++\nsize = [9, 6]\n+++\n" + MAZE),
    "no-walls.txt": ("field", "$  +\n @\n\n+ $\n"),
    "one-row.txt": ("field", "+@+\n"),
    "one.xsb": ("sokoban", PUZZLE),
    "titles-above.xsb": ("sokoban", f"; 1\n\n{PUZZLE}\n; 2\n\n{OTHER_PUZZLE}\n; 3\n\n{PUZZLE}"),
    "bare-titles.xsb": ("sokoban", f"1\n{PUZZLE}2\n{OTHER_PUZZLE}-----\n{PUZZLE}"),
    "notes.sok": (
        "sokoban",
        f"########\n\nTitle: Set\n\n{PUZZLE}Title: One\nAuthor: me\nComment:\n###\nComment-End:\n\n"
        f"{OTHER_PUZZLE}Title: Two\n\nSolution\nlLrlr\n",
    ),
    "run-lengths.sok": ("sokoban", "One\n2-4#|3#2-#|#pb-.#|6#\n\nTwo\n5#\n#.bp#\n5#"),
    "xml.slc": ("sokoban", f"<SokobanLevels><LevelCollection>\n{XML}</LevelCollection></SokobanLevels>\n"),
    "commas.csv": ("pacman", sheet(MAZE)),
    "tabs.txt": ("pacman", FRONT + sheet(MAZE, "\t")),
    "margin.csv": ("pacman", ";;;;;;;;\n" + sheet(MAZE, ";", margin=";;")),
    "headings.csv": (
        "pacman",
        ",A,B,C,D,E,F,G\n" + "".join(f"{y},{row}\n" for y, row in enumerate(sheet(MAZE).splitlines())),
    ),
    "several.csv": ("sokoban", f"; One\n{sheet(PUZZLE)},,,,,\n; Two\n{sheet(OTHER_PUZZLE)}"),
    "several-with-margin.csv": ("pacman", sheet(MAZE, margin=",") + "\n" + sheet(OTHER_MAZE, margin=",")),
    "numbers.txt": ("pacman", NUMBERS + numbers(gap=" ")),
    "list.txt": ("pacman", NUMBERS + "maze = [\n" + numbers("    [", after="],") + "]\n"),
    "own-format.rooms": ("field", "$ +\n @\n===\n@$\n$$\n"),
    "game.toml": (
        "game.toml",
        f'extends = "pacman"\nlevels = ["""\n{MAZE}""", """\n{FRONT}{OTHER_MAZE}"""]\n',
    ),
}
MAY_BE_REFUSED = {"own-format.rooms", "list.txt"}
"""The one has no way to write an empty row, and in the other only numbers can stand between the brackets."""


def edit_at_random(document, dice):
    (width, height), floor = document.size, document.brushes[0]
    x, y = dice.randrange(width), dice.randrange(height)
    everywhere = [(across, down) for down in range(height) for across in range(width)]
    edge_x, edge_y = dice.choice([0, x, width - 1]), dice.choice([0, y, height - 1])
    places = [
        [(x, y)],
        [cell for cell in everywhere if cell[1] == edge_y],
        [cell for cell in everywhere if cell[0] == edge_x],
        [cell for cell in everywhere if document.is_player(document.char_at(cell))],
        dice.sample(everywhere, dice.randrange(len(everywhere) + 1)),
        everywhere,
    ]
    document.begin_change()
    if (choice := dice.random()) < 0.15:
        document.resize(*dice.choice([(1, 0), (-1, 0), (0, 1), (0, -1)]))
    elif choice < 0.2:
        document.undo()
    else:
        [cells] = dice.choices(places, [4, 5, 4, 2, 2, 1])
        document.paint(cells, dice.choice([floor, dice.choice(document.brushes)]))


def kinds_of(char, legend):
    stacks = legend.entries.get(legend.canonical(char), ((),))
    return [[kind.name for kind in stack] for stack in stacks]


def shown(document):
    width, height = document.size
    return [[kinds_of(document.char_at((x, y)), document.legend) for x in range(width)] for y in range(height)]


def played(game, level):
    width, legend = max(map(len, level.rows)), game.blueprint(level).legend
    return [[kinds_of(char, legend) for char in row.ljust(width)] for row in level.rows]


def all_but_rows(level):
    """Every line of its file but its own rows and its markers, with their line ends."""
    lines = enumerate(level.text.removesuffix("\x1a").splitlines(keepends=True), 1)
    return [line for at, line in lines if at not in level.lines and not re.match("; (begin|end) level", line)]


def edit_save_and_reopen(game, level, dice):
    """Two sittings of random edits. It gives the refusal, if a save was refused."""
    source = Path(level.file).read_bytes()
    document = library.document_for(game, level)
    assert shown(document) == played(game, level)
    document.path.parent.mkdir(parents=True, exist_ok=True)
    document.save()
    assert Path(level.file).read_bytes() == source
    for _ in range(2):
        path, at = document.path, document.index - 1
        content, before = path.read_bytes(), game.parse_levels(read_text(path), str(path))[0]
        for _ in range(dice.randint(1, 5)):
            edit_at_random(document, dice)
        drawn = shown(document)
        try:
            document.save()
        except LoadError as error:
            assert (path.read_bytes(), shown(document), document.unsaved) == (content, drawn, True)
            return str(error)
        after, problems = game.parse_levels(read_text(path), str(path))
        assert [each for each in problems if each.severity == "error"] == []
        assert [each.title for each in after] == [each.title for each in before]
        old, new = before.pop(at), after.pop(at)
        assert [each.rows for each in after] == [each.rows for each in before]
        assert all_but_rows(new) == all_but_rows(old)
        document = Document(game, path, document.index)
        assert shown(document) == played(game, new) == drawn
    return None


@pytest.mark.parametrize("name", FILES)
def test_random_edits_reopen_as_they_were_drawn(write, name, tries):
    game_name, content = FILES[name]
    content = content if isinstance(content, bytes) else content.encode()
    path = write(name, content)
    game = load_game(path) if game_name == name else game_named(game_name)
    levels, refusals = game.levels if game_name == name else game.read_levels(path), []
    # Where most edits are refused, it takes more of them to meet one that is not.
    tries = max(tries, 25) if name in MAY_BE_REFUSED else tries
    for seed in range(tries):
        dice = random.Random(f"{name} {seed}")
        write(name, content)
        refusals += filter(None, [edit_save_and_reopen(game, dice.choice(levels), dice)])
    assert len(refusals) < tries if name in MAY_BE_REFUSED else refusals == []


def erased(write, name, text, cells, game="pacman", index=1):
    document = Document(game_named(game), write(name, text), index)
    document.paint(cells, " ")
    document.save()
    return document.path.read_text()


def test_an_empty_row_of_a_sokoban_level_is_written_as_other_programs_read_it(write):
    saved = erased(write, "a.xsb", PUZZLE, [(x, 1) for x in range(6)], "sokoban")
    assert saved == "  ####\n------\n#@$ .#\n######\n"


def test_a_maze_has_markers_only_while_it_has_no_player(write):
    both = f"{OTHER_MAZE}\n{MAZE}"
    marked = f"; begin level (5 wide)\n#####\n#G. #\n#####\n; end level\n\n{MAZE}"
    assert erased(write, "m.txt", both, [(3, 1)]) == marked
    document = Document(game_named("pacman"), Path("m.txt"))
    document.paint([(3, 1)], "P")
    document.save()
    assert Path("m.txt").read_text() == both


def test_a_first_row_of_plus_signs_is_not_taken_for_front_matter(write):
    saved = erased(write, "m.txt", "+++$\n @ $\n", [(3, 0)], "field")
    assert game_named("field").read_levels("m.txt")[0].rows == ("+++ ", " @ $"), saved


def test_a_refusal_names_its_cause(write):
    with pytest.raises(LoadError, match="it would open as 2x1; draw something in each empty row"):
        erased(write, "a.rooms", "$$\n@$\n", [(0, 0), (1, 0)], "field")


def test_a_file_that_would_be_read_in_another_encoding_becomes_utf_8(write):
    legend = {"\u00c3": "coin", "\u00a9": "star", "@": "hero"}
    game = Game("marks", levels="@\n", legend=legend, kinds=FIELD["kinds"])
    document = Document(game, write("m.txt", "\u00c3@@\n".encode("cp1252")))
    document.paint([(1, 0)], "\u00a9")
    document.save()
    assert game.read_levels("m.txt")[0].rows == ("\u00c3\u00a9@",)
