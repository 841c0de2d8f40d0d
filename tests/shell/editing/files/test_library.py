from pathlib import Path

import pytest

from ecs_games.shell.editing.files import library
from ecs_games.shell.pages import main_menu
from ecs_games.shell.pages.opening import open_editor

LEFT_HALF = """
##############
#.........####
#.###.###.####
#o###.###.....
#.###.######.#
#.....######.#
###.#.........
###.#.###.####
###.#.###.####
###.......####
###.#####.####
###.#####.....
###.#####.###-
..........#   
###.##.##.# GG
###.##.##.#   
###.##.##.####
#......##.....
#.####.#####.#
#.####.#####.#
#.####.......#
#....#.##.####
####.#.##.####
####...##.....
####.#######.#
#o...#######.#
#.##.........#
#.##.####.####
#.##.####.####
#.............
##############
"""


@pytest.fixture
def menu(console, monkeypatch):
    monkeypatch.setattr(main_menu, "game_names", lambda: ["pacman", "four"])
    console.open(main_menu.MainMenu(console))


def test_a_full_maze_is_made_from_the_menu_in_under_forty_strokes(console, menu, finger, games):
    """Every tap counts, on menus and buttons too."""
    finger.tap("Editor", "Pac-Man", "New level", "Mirror", "Fill")
    finger.drag((1, 1))
    finger.tap("Draw", " ")
    finger.drag((5, 1), (1, 1), (1, 5), (5, 5), (5, 1), (9, 1), (9, 3), (13, 3), (12, 3), (12, 6))
    finger.drag((13, 6), (5, 6), (5, 5), (5, 9), (9, 9), (9, 6), (9, 17), (13, 17))
    finger.drag((3, 5), (3, 9), (5, 9), (3, 9), (3, 17))
    finger.drag((0, 13), (9, 13), (9, 11), (13, 11))
    finger.drag((6, 17), (1, 17), (1, 21), (4, 21), (4, 23), (6, 23), (6, 13))
    finger.drag((6, 20), (12, 20), (12, 17))
    finger.drag((9, 20), (9, 23), (13, 23), (12, 23), (12, 26), (4, 26))
    finger.drag((4, 23), (4, 29), (1, 29), (1, 25), (4, 25))
    finger.drag((4, 29), (13, 29), (9, 29), (9, 26))
    finger.tap("Block")
    finger.drag((11, 13), (13, 15))
    finger.tap("Line", "-")
    finger.drag((13, 12))
    finger.tap("G")
    finger.drag((12, 14), (15, 14))
    finger.tap("P")
    finger.drag((13, 23))
    finger.tap("o")
    finger.drag((1, 3))
    finger.drag((1, 25))
    finger.tap(".", "Spread", "Save")
    assert finger.strokes == 32
    [level], problems = games("pacman").examine(library.saved_levels(games("pacman"))["My Level 1"])
    wanted = [half + half[::-1] for half in LEFT_HALF.strip("\n").split("\n")]
    wanted[23] = wanted[23][:13] + "P" + wanted[23][14:]
    assert (list(level.rows), problems) == (wanted, [])
    finger.tap("Close", "Back", "Back", "Pac-Man", "My Level 1")
    assert console.pages[-1].play.level.rows == level.rows


def test_a_shipped_level_is_edited_from_pause_as_a_copy(console, start, games):
    page = start("sokoban")
    shipped = Path(page.play.level.file).read_bytes()
    console.type("escape")
    console.choose("Edit this level")
    console.type("right down space s escape")
    [path] = library.saved_levels(games("sokoban")).values()
    assert path.read_text() == "#######\n##    #\n# @$ .#\n#     #\n#######\n"
    assert (Path(page.play.level.file).read_bytes(), console.screen().panel.title) == (shipped, "Paused")


def test_a_level_of_ones_own_is_edited_in_place_and_the_game_takes_it_up_afterwards(console, start):
    page = start("pacman", "######\n#P..G#\n######\n")
    console.type("escape")
    console.choose("Edit this level")
    console.type("right right down backspace s")
    console.wait(0.5)
    assert console.screen().toolbox
    console.type("escape")
    console.wait(0.5)
    assert (console.pages, page.play.world.count("pellet")) == ([page], 1)


def test_quitting_asks_and_then_closes_the_menu_too(console, menu, finger):
    finger.tap("Editor", "Pac-Man", "Courtyard")
    finger.drag((1, 1))
    console.quit()
    finger.tap("Save and quit")
    assert console.pages == []


def test_a_copy_with_errors_opens_in_the_editor(console, menu, finger, games):
    library.folder_of(games("pacman")).mkdir(parents=True)
    (library.folder_of(games("pacman")) / "bad.txt").write_text("####\n#..#\n####\n")
    finger.tap("Pac-Man")
    console.type("up up")
    console.wait(0.05)
    finger.tap("Bad")
    console.wait(0.2)
    assert "there is no pacman" in console.screen().toolbox.problems[0].text


def test_each_copy_of_a_linked_room_keeps_its_doors(console, games):
    game = games("caverns")
    for _ in range(2):
        open_editor(console, lambda: library.document_for(game, game.levels[1]))
        console.type("space backspace ctrl+s")
    console.wait(0.2)
    assert console.pages[-1].checker.problems == []
    assert list(library.saved_levels(game)) == ["Toadstool Hollow", "Toadstool Hollow 2"]
    console.type("enter")
    levels = console.pages[-1].play.levels
    assert ([level.stem for level in levels], levels[1].rows[0][0]) == (
        [each.stem for each in game.levels],
        " ",
    )


@pytest.mark.parametrize(("name", "first_row"), [("sokoban", "#" * 11), ("crossing", None)])
def test_a_new_level_is_a_room_only_in_a_game_of_rooms(games, name, first_row):
    game = games(name)
    assert library.new_document(game, game.levels[0]).level().rows[0] == (first_row or game.levels[0].rows[0])


def test_a_door_that_is_painted_leads_into_the_rest_of_the_world(console, games):
    game = games("caverns")
    open_editor(console, lambda: library.document_for(game, game.levels[0]))
    console.pages[0].document.put({(2, 12): "D", (3, 12): "@"})
    console.type("enter")
    console.key_down("left")
    console.wait(0.15)
    console.key_up("left")
    console.type("up")
    console.wait(1)
    assert console.pages[-1].play.level.title == "Toadstool Hollow"
    console.type("escape")
    assert console.screen().toolbox
