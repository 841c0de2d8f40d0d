import pytest

from ecs_games.play.agents import Agent


def think(console, page):
    console.type("n")
    while page.hinter.words.startswith("Thinking"):
        console.wait(1 / 60)
    return console.screen()


def test_hints_lead_to_the_end_and_the_run_is_not_ranked(console, start):
    page = start("sokoban")
    assert "N hint" in console.screen().hint
    for left, cell in ("2 moves to go  Off the score table", (3, 2)), ("1 move to go", (4, 2)):
        screen = think(console, page)
        assert (screen.hint, [mark.cell for mark in screen.marks]) == (f"Hint: right  {left}", [cell])
        console.type("right")
        assert not console.screen().marks
    assert (page.play.world.status, page.session.run.ranking.counts) == ("won", False)


def test_it_says_when_the_level_is_lost_and_forgets_that_on_undo(console, start):
    page = start("sokoban")
    console.type("up right down")
    assert "cannot be won from here" in think(console, page).hint
    console.type("z")
    assert think(console, page).hint.startswith("Hint: left")


def test_moving_on_stops_the_thinking(console, start):
    page = start("sokoban", first=10)
    console.type("n")
    assert console.screen().hint.startswith("Thinking")
    console.type("up")
    assert ("N hint" in console.screen().hint, page.session.run.ranking.counts) == (True, True)


@pytest.mark.parametrize("game", ["snake", "2048"])
def test_only_a_puzzle_offers_one(console, start, game):
    start(game)
    assert "hint" not in console.screen().hint


def test_the_computer_replies_and_undo_takes_back_both_moves(console, start):
    world = start("four", first=2).play.world
    console.click(3, 0), console.click(4, 0)
    assert world.count("disc") == 1
    console.wait(3)
    assert (world.count("disc"), world.variables["turn"]) == (2, 0)
    console.type("z"), console.wait(2)
    assert world.count("disc") == 0


def test_an_agent_takes_its_turns_unasked_and_is_not_ranked(console, start):
    page = start("sokoban", bot=Agent(lambda play: "right"))
    assert console.screen().hint == "Your agent is playing  Esc menu"
    console.wait(1)
    assert (page.play.inputs, page.session.run.ranking.counts) == ([(0, ("right",)), (1, ("right",))], False)
