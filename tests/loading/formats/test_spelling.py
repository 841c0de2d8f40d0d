import pytest

from ecs_games import LoadError, load_game
from ecs_games.shell.editing.checker import problems_of
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.library import document_for

NUMBERS = '+++\nlegend = { 1 = "wall", 10 = "pacman", 0 = [], 7 = "pellet" }\n+++\n'
HEART = "\u2764\ufe0f"
EMOJI = f'+++\nlegend."{HEART}" = "wall"\n+++\n'
XML = "<SokobanLevels><Level Id='A'><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>"


@pytest.mark.parametrize(
    ("game", "before", "after"),
    [
        ("pacman", "#,#,#,#\r\n#,P,.,#\r\n#,#,#,#", "#,#,#,#\r\n#,P,#,#\r\n#,#,#,#"),
        ("pacman", ";;;;\n;#;#;#;#\n;#;P;;\n;#;#;#;#\n", ";;;;\n;#;#;#;#\n;#;P;#;\n;#;#;#;#\n"),
        ("pacman", NUMBERS + "[[1, 1, 1, 1],\n [1, 10, 7, 0]]", NUMBERS + "[[1, 1, 1, 1],\n [1, 10, 1, 0]]"),
        ("pacman", f"{EMOJI}{HEART * 4}\n{HEART}P..\n", f"{EMOJI}{HEART * 4}\n{HEART}P{HEART}.\n"),
        ("pacman", "```\n####\n#P.#\n```\n", "```\n####\n#P##\n```\n"),
        ("sokoban", "6#\n#p-b.#\n6#\n", "6#\n#@#$.#\n6#\n"),
        ("sokoban", "One\n6#|#@-$.#|6#", "One\n######\n#@#$.#\n######"),
    ],
)
def test_the_editor_writes_a_row_as_its_file_does(write, game, before, after):
    path = write("m.txt", before.encode())
    document = Document(load_game(game), path)
    document.paint([(2, 1)], document.char_at((0, 0)))
    document.save()
    assert path.read_bytes().decode() == after


def test_a_sheet_can_be_resized_and_its_problems_are_at_their_cells(write):
    document = Document(load_game("pacman"), write("m.csv", "#,#,#,#,#\n#,P,#,.,#\n#,#,#,#,#\n"))
    assert (3, 1) in [each.cell for each in problems_of(document)]
    document.resize(0, 1)
    assert document.draft.text == "#,#,#,#,#\n#,P,#,.,#\n#,,#,,#\n#,#,#,#,#\n"


def test_a_cell_that_cannot_be_read_is_not_painted_away(write):
    with pytest.raises(LoadError, match='not "pill"'):
        Document(load_game("pacman"), write("m.csv", "#,#,#\nP,pill,#\n"))


def test_a_level_in_xml_is_edited_as_a_copy(write):
    game, path = load_game("sokoban"), write("a.slc", XML)
    with pytest.raises(LoadError, match="cannot paint a level in XML"):
        Document(game, path)
    copy = document_for(game, game.read_levels(path)[0])
    assert (copy.path.name, copy.draft.text) == ("a.txt", "#####\n#@$.#\n#####\n")
