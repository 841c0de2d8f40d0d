import re

import pytest

from ecs_games.scene.camera.view import Display
from ecs_games.shell.screen import Pointer

POCKETS = "#" * 28 + "\n#P G" + "#." * 11 + "##\n" + ("#" * 28 + "\n") * 27 + "#." + "#" * 26 + "\n" + "#" * 28


@pytest.mark.parametrize("size", [(1100, 760), (390, 844), (844, 390), (1170, 2532), (240, 240)])
def test_neither_problems_nor_words_move_the_board_or_the_buttons(console, edit, finger, size):
    editor, finger.size = edit(POCKETS), size
    before = finger.laid()
    console.wait(0.2)
    finger.tap("Mirror", "Select", "4")
    finger.drag((5, 5))
    console.notify("a long notice " * 20)
    after, count = finger.laid(), len(console.screen().toolbox.buttons) + len(editor.document.brushes)
    assert (after.board.rect, after.items[:count]) == (before.board.rect, before.items)
    assert all(rect.within(rect._make((0, 0, *size))) == rect for rect, _ in after.items)
    assert len(after.items) > count


def test_pacman_fits_a_terminal_of_80_by_24_where_a_click_on_a_problem_goes_to_it(console, edit, terminal):
    editor = edit(POCKETS)
    console.wait(0.2)
    laid = terminal.laid()
    assert (laid.too_small, laid.board[2:]) == (False, (28, 20))
    last = len(console.screen().toolbox.buttons) + len(editor.document.brushes) + 11
    while last not in (shown := terminal.laid()).buttons.values():
        terminal.stroke(shown, terminal.place_of_item(shown, max(shown.buttons.values())))
    terminal.stroke(shown, terminal.place_of_item(shown, last))
    assert (editor.cursor, terminal.laid().board) == ((1, 29), laid.board)
    terminal.tap(" ")
    terminal.drag((1, 29))
    console.wait(0.2)
    assert console.screen().toolbox.status.text == "11 problems"


def test_a_command_that_can_never_apply_has_no_button_and_its_key_says_why(console, edit):
    edit(POCKETS)
    captions = [button.caption for button in console.screen().toolbox.buttons]
    assert ("Solve" in captions, captions[-1]) == (False, "Export")
    console.type("w")
    assert console.screen().hint == "Only a game of turns can be solved"
    console.in_terminal = True
    assert "Zoom" not in [button.caption for button in console.screen().toolbox.buttons]


def test_on_a_touch_screen_no_hint_names_a_key_or_a_mouse_button(console, edit):
    console.by_touch = True
    edit(POCKETS)
    console.wait(0.2)
    hints, toolbox = [console.screen().hint], console.screen().toolbox
    for item in range(len(toolbox.buttons) + len(toolbox.brushes) + 2 * len(toolbox.problems)):
        console.pointer(Pointer("move", item=item))
        hints.append(console.screen().hint)
    assert hints[:2] == ["Wall  Draw: drag to paint", "Play: try the level, saved or not"]
    assert [hint for hint in hints if re.search(r"(?i)right-|click|\benter\b|\(", hint)] == []


def test_a_key_goes_from_problem_to_problem(console, edit):
    editor = edit(POCKETS)
    console.wait(0.2)
    console.type("f8 f8")
    assert editor.cursor == (7, 1)


def test_the_level_is_not_checked_during_a_stroke(console, edit):
    editor = edit("#######\n#P..G.#\n#######\n")
    console.wait(0.2)
    console.point("press", (2, 1))
    console.wait(1)
    assert (editor.checker.problems, console.screen().toolbox.status.text) == ([], "Checking")
    console.point("release", (2, 1))
    console.wait(0.2)
    assert editor.checker.problems[0].cell == (3, 1)


def test_a_finger_zooms_pans_resizes_plays_and_comes_back(console, edit, finger):
    console.display = Display((40, 32), (20, 12))
    editor = edit("#" * 28 + "\n#P.G" + "#" * 24 + "\n" + ("#" * 28 + "\n") * 29)
    finger.tap("Zoom", "Pan")
    finger.drag((10, 10), (4, 7))
    console.wait(1)
    assert (console.screen().scene.view, editor.document.unsaved) == ((6, 3, 14, 14), False)
    finger.tap("Narrow", "Short", "Play")
    assert console.pages[-1].play.world.board.width == 27
    finger.tap("Back to the editor", "Close", "Quit without saving")
    assert console.pages == []


def test_every_brush_of_a_long_legend_can_be_reached(console, edit, finger):
    chars = [chr(0x3B1 + at) for at in range(24)]
    entries = "".join(
        f'legend."{char}" = {{ kind = "wall", look = "block #0000{at + 16:x}" }}\n'
        for at, char in enumerate(chars)
    )
    editor = edit(f"+++\n{entries}+++\n####\n#P.#\n####\n")
    finger.tap("...", chars[-1])
    assert editor.document.brushes[editor.tools.brush] == chars[-1]


def test_pointing_at_a_button_names_it_and_its_key(console, edit):
    edit(POCKETS)
    console.pointer(Pointer("move", item=7))
    assert console.screen().hint.startswith("Box (R): ")


def test_a_large_level_is_checked_only_after_a_longer_rest(console, edit):
    editor = edit("\n".join(["#" * 200] * 200))
    for _ in range(5):
        console.wait(0.2)
        console.point("move", (1, 1))
    assert not editor.checker.up_to_date
    console.wait(0.5)
    assert editor.checker.up_to_date


def test_only_the_level_in_hand_is_checked(console, edit):
    edit("#####\n#@$.#\n#####\n\n#####\n#@$$#\n#####\n", "sokoban", "a.xsb")
    console.wait(0.2)
    assert console.screen().toolbox.status.text == "No problems"


def test_a_bar_shows_which_part_of_a_wide_level_is_in_view(console, edit):
    console.display = Display((40, 32), (20, 12))
    edit(("#" * 80 + "\n") * 5)
    console.screen()
    console.type("right " * 80)
    [bar] = console.screen().scene.overlays
    assert (bar.x1, bar.x2) == (75, 80)
