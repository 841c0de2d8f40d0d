from ecs_games.shell.editing import solve_task

PUZZLE = "#######\n#@ $ .#\n#######\n"


def search(console, editor):
    while console.pages[-1] is editor and console.screen().hint.startswith("Solving"):
        console.advance(1 / 60)


def test_one_tap_solves_the_draft_and_plays_the_solution(console, edit, finger):
    editor = edit(PUZZLE, "sokoban", "a.xsb")
    finger.tap("@")
    finger.drag((2, 1))
    finger.tap("Solve")
    search(console, editor)
    console.wait(1.5)
    assert console.screen().title.startswith("Solved in 2 moves")
    assert console.pages[-1].play.world.status == "won"
    finger.tap("Back to the editor")
    assert console.pages == [editor]


def test_a_level_that_cannot_be_won_says_so(console, edit):
    editor = edit(PUZZLE.replace("@ $ .", "$ @ ."), "sokoban", "a.xsb")
    console.type("w")
    search(console, editor)
    assert (console.pages, console.screen().hint[:16]) == ([editor], "It cannot be won")


def test_escape_or_a_stroke_ends_the_search(console, edit, monkeypatch):
    monkeypatch.setattr(solve_task, "_SLICE_SECONDS", 0)
    editor = edit(PUZZLE, "sokoban", "a.xsb")
    for key in ("escape", "backspace"):
        console.type("w")
        assert console.screen().hint.startswith("Solving")
        console.type(key)
        console.wait(1)
        assert (console.pages, console.screen().hint.startswith("Solving")) == ([editor], False)


def test_a_game_in_real_time_is_not_solved(console, edit):
    edit("#####\n#P.G#\n#####\n")
    console.type("w")
    assert console.screen().hint == "Only a game of turns can be solved"
