import pytest

from ecs_games.shell.editing.regions import Area

ROOM = "#######\n#P    #\n#     #\n#     #\n#######\n"


def inside(editor):
    return "|".join(row.cells[1:-1] for row in editor.document.draft.rows[1:-1])


@pytest.mark.parametrize(
    ("tool", "picture"),
    [
        ("Draw", "P....|    .|    ."),
        ("Line", "P.   |  .. |    ."),
        ("Box", "P....| .  .| ...."),
        ("Block", "P....| ....| ...."),
        ("Fill", "P....|.....|....."),
    ],
)
def test_each_tool_paints_one_stroke_that_is_undone_as_one(edit, finger, tool, picture):
    editor = edit(ROOM)
    finger.tap(tool, ".")
    finger.drag((2, 1), (5, 1), (5, 3))
    assert inside(editor) == picture
    finger.tap("Undo")
    assert editor.document.draft.text == ROOM
    finger.tap("Redo")
    assert inside(editor) == picture


def test_a_shape_that_is_dragged_back_leaves_no_trace(edit, finger):
    editor = edit(ROOM)
    finger.tap("Block")
    finger.drag((3, 2), (1, 1), (4, 2))
    assert inside(editor) == "P    |  ## |     "


def test_a_stroke_that_overshoots_the_board_reaches_its_edge(edit, finger):
    editor = edit(ROOM)
    finger.tap("Line", " ")
    laid = finger.laid()
    x, y = laid.board.point(3, 2)
    finger.stroke(laid, (x, y), (laid.board.rect.right + 30, y))
    assert editor.document.draft.rows[2].cells == "#"


def test_there_is_one_player_whatever_the_tool(edit, finger):
    editor = edit(ROOM)
    finger.tap("Mirror", "Block", "P")
    finger.drag((2, 1), (5, 3))
    assert inside(editor) == "     |     |    P"
    finger.tap("Fill")
    finger.drag((2, 2))
    assert inside(editor) == "     | P   |     "


def test_fill_takes_two_spellings_of_a_wall_as_one(edit, finger):
    editor = edit("#%#%#\n#P  %\n#####\n")
    finger.tap("Fill", "-")
    finger.drag((0, 0))
    assert editor.document.draft.text == "-----\n-P  -\n-----\n"


def test_spread_keeps_out_of_the_house_and_of_sealed_pockets(edit, finger):
    editor = edit("#########\n#P o  # #\n# #-# ###\n# #G# ###\n# # # ###\n#########\n")
    finger.tap(".", "Spread")
    assert inside(editor) == "P.o..# |.#-#.##|.#G#.##|.# #.##"


def test_spread_says_when_there_is_no_player(console, edit, finger):
    edit(ROOM.replace("P", " "))
    finger.tap(".", "Spread")
    assert console.screen().hint.startswith("Draw the player first")


def test_the_eyedropper_goes_back_to_the_tool_before(edit, finger):
    editor = edit(ROOM.replace("P ", "Po"))
    finger.tap("Line", "Pick")
    finger.drag((2, 1))
    finger.drag((1, 3), (3, 3))
    assert inside(editor) == "Po   |     |ooo  "


def test_a_selection_that_is_moved_twice_uncovers_what_it_hid(edit, finger):
    editor = edit("#######\n#Po   #\n#.....#\n#     #\n#######\n")
    finger.tap("Select")
    finger.drag((1, 1), (2, 1))
    finger.drag((1, 1), (3, 2))
    assert inside(editor) == "     |..Po.|     "
    finger.drag((3, 2), (4, 3))
    assert (inside(editor), editor.tools.selection) == ("     |.....|   Po", Area(4, 3, 2, 1))


def test_a_selection_pushed_off_the_board_comes_back_whole(edit, finger):
    editor = edit("#######\n#Po.  #\n#######\n")
    finger.tap("Select")
    finger.drag((1, 1), (3, 1))
    finger.drag((3, 1), (0, 1))
    finger.drag((0, 1), (5, 1))
    assert editor.document.draft.rows[1].cells == "#  Po.#"


def test_cut_copy_and_paste(edit, finger):
    editor = edit(ROOM.replace("P   ", "Po.o"))
    finger.tap("Select")
    finger.drag((2, 1), (4, 1))
    finger.tap("Copy", "Paste")
    finger.drag((2, 2), (4, 2))
    assert inside(editor) == "Po.o |  o.o|     "
    finger.tap("Cut", "Paste")
    finger.drag((2, 3))
    assert inside(editor) == "Po.o |     |o.o  "


def test_the_keys_draw_a_shape_with_a_press_at_each_end_and_escape_takes_it_back(console, edit):
    editor = edit(ROOM)
    console.type("b right right down space right down space right")
    assert inside(editor) == "P##  | ##  |     "
    console.type("space down right escape")
    assert (inside(editor), console.pages) == ("P##  | ##  |     ", [editor])


def press(console, char):
    console.tap(char.lower())
    console.character(char)


@pytest.mark.parametrize(
    ("typed", "brush", "tool"),
    [("o", "o", "draw"), ("p", "P", "draw"), ("F", "F", "draw"), ("f", "#", "fill"), ("3%", "#", "draw")],
)
def test_typing_a_legend_character_picks_its_brush(console, edit, typed, brush, tool):
    editor = edit(ROOM)
    for char in typed:
        press(console, char)
    assert (editor.document.brushes[editor.tools.brush], editor.tools.tool) == (brush, tool)


def test_a_command_whose_letter_is_a_brush_is_on_shift_and_on_ctrl(console, edit):
    editor = edit('+++\nlegend.s = "pellet"\n+++\n' + ROOM)
    for save in (lambda: press(console, "S"), lambda: console.tap("ctrl", "s")):
        console.type("right backspace")
        press(console, "s")
        assert (editor.document.unsaved, "Shift+S save" in console.screen().hint) == (True, True)
        save()
        assert not editor.document.unsaved


def test_a_stroke_ends_when_the_mouse_comes_back_with_no_button_down(console, edit):
    editor = edit(ROOM)
    console.point("press", (2, 2))
    console.point("move", (4, 2))
    assert (inside(editor), editor.tools.is_down) == ("P    | #   |     ", False)
