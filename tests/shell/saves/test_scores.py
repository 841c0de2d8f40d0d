import json
from pathlib import Path

import pytest

from ecs_games import Game, Playthrough, load_game
from ecs_games.play import filesystem
from ecs_games.shell.saves.scores import Scores, level_table_key, result, table_key

SOKOBAN, ROOM = load_game("sokoban"), "#######\n#@$  .#\n#######\n"


@pytest.fixture
def key(write):
    def key(file, room=ROOM):
        levels = SOKOBAN.read_levels(write(file, f"; Level 1\n{room}\n; Level 2\n{room}"))
        return table_key(Playthrough(SOKOBAN, levels))

    return key


def values(key):
    return [entry.value for entry in Scores(pytest.fail).table(key)]


def test_levels_of_one_name_keep_separate_scores(key):
    keys = key("a/set.sok"), key("a/other.sok"), key("b/set.sok", ROOM.replace("$ ", " $"))
    for value in range(36):
        Scores(pytest.fail).enter(keys[value % 3], value, "A", fewest=True)
    assert [values(each) for each in keys] == [list(range(first, 30, 3)) for first in range(3)]
    assert values(key("moved/set.sok")) == values(keys[0])


def test_a_table_from_before_they_were_separate_still_shows(key):
    scores = Scores(pytest.fail)
    scores.enter("sokoban/own/Level 1", 7, "OLD", fewest=True)
    scores.rename(key("a.sok"), scores.enter(key("a.sok"), 3, "?", fewest=True), "NEW")
    assert [entry.name for entry in scores.table(key("a.sok"))] == ["NEW", "OLD"]
    assert values(key("b.sok")) == [7]


def inline_game(write, levels, rank="most"):
    top = f'clock = "turn"\nrank = "{rank}"\nlegend."@" = "hero"\nkinds.hero.player = true\n'
    return load_game(write("g/game.toml", top + f"levels = {json.dumps(levels)}"))


def keys_of(game):
    return [table_key(Playthrough(game, first=number)) for number in range(1, len(game.levels) + 1)]


@pytest.mark.parametrize("rank", ["most", "fewest"])
def test_untitled_levels_in_a_game_file_keep_separate_scores_and_the_first_keeps_the_old(write, rank):
    levels = ["@\n", "@ \n@\n", "+++\nlives = 2\n+++\n@\n", "+++\nlives = 3\n+++\n@\n"]
    [alone] = keys_of(inline_game(write, levels[:1], rank))
    Scores(pytest.fail).enter(alone, 9, "OLD")
    keys = keys_of(inline_game(write, levels, rank))
    for value, key in enumerate(keys):
        Scores(pytest.fail).enter(key, value, "NEW")
    assert [values(key) for key in keys] == [[9, 0], [1], [2], [3]]


def test_a_redrawn_tiled_puzzle_has_a_new_table(write):
    def key(cells):
        size = 'tilewidth="8" tileheight="8"'
        tiles = "".join(f'<tile id="{n}" type="{kind}"/>' for n, kind in enumerate(("keeper", "crate", "goal")))
        text = f"""<map orientation="orthogonal" width="4" height="1" {size}>
            <tileset firstgid="1" name="set" {size} tilecount="3" columns="0">{tiles}</tileset>
            <layer name="all" width="4" height="1"><data encoding="csv">{cells}</data></layer></map>"""
        return table_key(Playthrough(SOKOBAN, SOKOBAN.read_levels(write("map.tmx", text))))

    Scores(pytest.fail).enter(key("1,2,3,0"), 1, "A", fewest=True)
    assert (values(key("1,2,3,0")), values(key("1,2,0,3"))) == ([1], [])


def test_of_equal_scores_the_earlier_stays_ahead_and_the_eleventh_is_not_entered():
    scores = Scores(pytest.fail)
    entries = [scores.enter("game", 5, name) for name in "ABCDEFGHIJK"]
    assert (entries[-1], scores.table("game")) == (None, entries[:10])
    assert len(Scores(pytest.fail).file.data["tables"]["game"]) == 10


def test_a_name_is_signed_on_one_row_only():
    scores = Scores(pytest.fail)
    entry = scores.enter("game", 5, "?")
    scores.file.change(lambda data: data["tables"]["game"].append(entry._asdict()))
    scores.enter("game", 6, "?")
    assert scores.rename("game", entry, "ANN") == entry._replace(name="ANN")
    assert [each.name for each in Scores(pytest.fail).table("game")] == ["?", "ANN", "?"]


def test_two_untitled_levels_are_enough_to_be_kept_apart(write):
    assert len(set(keys_of(inline_game(write, ["@\n", "@ \n@\n"])))) == 2


def test_a_shipped_game_has_a_table_for_each_page_that_brings_its_own_level(write, monkeypatch):
    snake = load_game("snake")
    [level] = snake.read_levels(write("own/pit.txt", snake.levels[0].text))
    keys = [level_table_key(snake, level, fewest=False)]
    for address in ("ann/", "bob/"):
        monkeypatch.setattr(filesystem, "browser", filesystem.Browser(Path("/saved"), print, address=address))
        keys.append(level_table_key(snake, level, fewest=False))
    assert [key.partition("\n")[2] for key in keys] == [
        f"own/pit.txt 1{end}" for end in ("", "\nann/", "\nbob/")
    ]
    for value in (1, 2, 3):
        Scores(pytest.fail).enter(keys[value - 1], value, "A")
    assert [values(key) for key in keys] == [[1], [2, 1], [3, 1]]


@pytest.mark.parametrize(("rank", "title"), [("most", "Hall"), ("fewest", "Yard")])
def test_a_game_is_ranked_under_its_first_level_and_a_puzzle_under_its_own(mygame, rank, title):
    play = Playthrough(mygame(top=f'rank = "{rank}"\n'))
    for _ in range(3):
        play.step("right")
    assert table_key(play).partition("\n")[0].endswith(f"/{title}")


@pytest.mark.parametrize(("points", "earned"), [(0, None), (1, 1)])
def test_a_game_that_ends_with_no_points_earns_no_place(points, earned):
    rules = [{"action": "up", "do": [f"score +{points}", "lose"]}]
    play = Playthrough(Game("short", size=[1, 1], rank="most high_score", rules=rules))
    play.step("up")
    assert result(play) == earned
