import pytest

from ecs_games import Game, Playthrough
from ecs_games.scene.hud.stopwatch import Stopwatch
from ecs_games.shell.saves.ranking import Ranking
from ecs_games.shell.saves.scores import Scores, formatted_table, table_key


def best(sitting):
    return next(gauge.text for gauge in sitting.screen().scene.gauges if gauge.label == "BEST")


@pytest.mark.parametrize(("keys", "cause"), [("right z", "an undo"), ("right right . right r", "a restart")])
def test_leaving_the_table_is_said_at_once_and_only_once(launch, mygame, keys, cause):
    sitting = launch(mygame(), keys)
    assert sitting.screen().hint == f"After {cause}, this game is off the score table"
    assert "score table" not in sitting.press(". . . right z").screen().hint


def test_so_is_a_rewind(launch):
    assert "After a rewind" in launch("pacman", "left . backspace").screen().hint


def test_a_game_with_no_score_says_nothing(launch):
    sitting = launch("four")
    sitting.click(0, 1)
    assert "score table" not in sitting.press("z").screen().hint


def test_best_follows_the_score_only_while_the_run_counts(launch, mygame):
    sitting = launch(mygame())
    sitting.scores.enter(table_key(sitting.play), 4, "ANN")
    assert best(sitting.press("r right .")) == "10"
    assert best(sitting.press("z right")) == best(sitting.press(".")) == "4"


def test_a_best_that_was_entered_stands_after_an_undo(launch, mygame):
    assert best(launch(mygame(), "right right . right right right right . z z z z .")) == "20"


@pytest.mark.parametrize(
    ("clock", "rank", "verdict", "table"),
    [
        ("real", "fewest time", "Time 0:00.05", "1"),
        (2, "fewest time", "Time 0:01.50", "1"),
        ("turn", "fewest time", "Time 1:01.25", "1/seconds"),
        ("turn", "fewest moves_made", "Moves made 3", "1"),
    ],
)
def test_a_won_level_is_entered_ahead_of_a_slower_one_and_shown_in_its_units(clock, rank, verdict, table):
    rules = [{"action": "up", "do": "moves_made +1"}, {"when": "moves_made == 3", "do": "win"}]
    game = Game("race", clock=clock, rank=rank, size=[2, 2], variables={"moves_made": 0}, rules=rules)
    play, scores = Playthrough(game), Scores(pytest.fail)
    ranking = Ranking(play, scores, pytest.fail, eligible=True)
    scores.enter(table_key(play), 9999, "SLOW", fewest=True)
    for _ in range(3):
        assert ranking.verdict() == ""
        play.step("up")
    play.world.cache.get(Stopwatch).real_seconds = 61.25
    ranking.enter("?")
    ranking.sign("ANN")
    (first, shown), (second, _) = formatted_table(Scores(pytest.fail), game, play.level)
    assert (ranking.verdict(), shown, first, second.name) == (
        verdict,
        verdict.split()[-1],
        ranking.entry,
        "SLOW",
    )
    assert (first.name, table_key(play).partition("\n")[0].split("/", 2)[2]) == ("ANN", table)


@pytest.mark.parametrize(
    ("rank", "eligible", "counts"), [("fewest", True, True), ("most", True, False), ("fewest", False, False)]
)
def test_only_a_persons_next_puzzle_is_ranked_again_after_an_undo(rank, eligible, counts):
    play = Playthrough(Game("short", size=[1, 1], rank=rank))
    ranking = Ranking(play, Scores(pytest.fail), lambda _: None, eligible)
    ranking.disqualify("After an undo")
    ranking.begin_level()
    assert ranking.counts == counts
