import pytest

from ecs_games import load_game

PACMAN = load_game("pacman")
MAZE = ("#######", "#P. o.#", " .#G#.", "#######")
NUMBERS = [[1, 1, 1, 1, 1], [1, 10, 0, -1, 1], [1, 1, 1, 1, 1]]
LEGEND = '+++\nlegend = { 1 = "wall", 10 = "pacman", 0 = "pellet", -1 = "blinky" }\n+++\n'


def sheet(separator, cell="{}", start="", end=""):
    return "".join(
        start + separator.join(cell.format(c.strip()) for c in row.ljust(7)) + end + "\r\n" for row in MAZE
    )


@pytest.mark.parametrize("name", ["m.csv", "m.txt"])
@pytest.mark.parametrize(
    "text",
    [
        *map(sheet, ",;\t"),
        sheet(",", '"{}"'),
        sheet(", "),
        sheet(";", end=";;;") + ";;;;;;;;;\n",
        ";;;;;;;;\n" + sheet(";", start=";;"),
        "sep=;\n" + sheet(";"),
        "My maze,,,,,,\n,,,,,,\n" + sheet(","),
        "; a remark\n" + sheet(";"),
        "A,B,C,D,E,F,G\n" + sheet(","),
        ",0,1,2,3,4,5,6\n" + "".join(f"{y},{row}\n" for y, row in enumerate(sheet(",").splitlines())),
        '+++,,,,,,\n"title = ""A, b""",,,,,,\n+++,,,,,,\n' + sheet(","),
    ],
)
def test_a_sheet_is_the_maze_that_it_shows(text, name):
    [level], problems = PACMAN.examine_text(text, name)
    assert (level.rows, problems) == (MAZE, [])


@pytest.mark.parametrize(
    "body",
    [
        *("\n".join(gap.join(map(str, row)) for row in NUMBERS) for gap in (" ", ",", ";", "\t", ", ")),
        "\n".join("".join(f"{cell:3}" for cell in row) for row in NUMBERS),
        "\n".join(",".join(f"{cell:.1f}" for cell in row) for row in NUMBERS),
        "maze = [\n" + "".join(f"    {row},\n" for row in NUMBERS) + "]\n",
    ],
)
def test_numbers_are_cells(body):
    [level], problems = PACMAN.examine_text(LEGEND + body, "m.txt")
    world = PACMAN.world(level, started=False)
    assert [world.count(kind) for kind in ("wall", "pacman", "pellet", "blinky")] == [12, 1, 1, 1]
    assert (level.width, problems) == (5, [])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('+++\nlegend."," = "pellet"\n+++\n#,P,#\n#,G,#', ("#,P,#", "#,G,#")),
        ('+++\nlegend." " = "pellet"\n+++\n1 2 3\n4 1 2', ("1 2 3", "4 1 2")),
        ("11 22 33\n44 11 22", ("11 22 33", "44 11 22")),
        ("; 1\n; 2;3;4\n#P.G#", ("#P.G#",)),
    ],
)
def test_a_picture_that_only_looks_like_a_sheet_is_still_a_picture(text, rows):
    assert PACMAN.parse_levels(text, "m.txt")[0][0].rows == rows


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("o", "Q", '2:8: error: unknown character "Q"'),
        ("o", "pill", '2:8: error: a cell holds one character or number, and not "pill"'),
        ("o", "P", "2:8: error: pacman is drawn 2 times, first on line 2, column 3"),
    ],
)
def test_a_fault_is_shown_at_its_column_in_the_file(old, new, start):
    [problem] = PACMAN.examine_text(sheet(",").replace(old, new), "m.csv")[1]
    assert str(problem).startswith(f"m.csv:{start}")


def spaced(gap=" ", margin=""):
    return "".join(margin + gap.join(row) + "\n" for row in ("#######", "#P. o.#", "#.#G#.#", "#######"))


@pytest.mark.parametrize("text", [spaced(), spaced("  "), spaced(margin="   "), "; mine\n" + spaced()])
def test_a_maze_with_spaces_between_its_cells(text):
    [level], problems = PACMAN.examine_text(text, "m.txt")
    assert (level.rows, problems) == (("#######", "#P. o.#", "#.#G#.#", "#######"), [])


def test_a_fault_among_spaces_is_shown_at_its_own_column():
    [problem] = PACMAN.examine_text(spaced().replace("o", "Q"), "m.txt")[1]
    assert (problem.spot.line, problem.spot.column, problem.cell) == (2, 9, (4, 1))


def test_a_spaced_maze_with_a_cell_out_of_line_is_named_for_what_it_is():
    problems = PACMAN.examine_text(spaced().replace("P .", "P. "), "m.txt")[1]
    assert [each.spot[1:] for each in problems if "separated by spaces" in each.message] == [(2, 4)]


def test_a_level_that_is_only_airy_keeps_its_spaces():
    rows = ("# # # #", "", "P . . G", "# # # #")
    assert PACMAN.parse_levels("\n".join(rows), "m.txt")[0][0].rows == rows
