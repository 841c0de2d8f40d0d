import errno
import json
import shutil
from pathlib import Path

import pytest

from ecs_games import load_game
from ecs_games.play import filesystem
from ecs_games.shell.console import Console
from ecs_games.shell.editing.files.library import saved_levels
from ecs_games.shell.saves.identity import game_key, levels_folder
from ecs_games.shell.saves.scores import formatted_table, level_table_key, table_key

ALL = (True, ["solved", "solved"], [20], ("j",), ["My Level 1"])


@pytest.fixture(autouse=True)
def old_data(apart, release):
    shutil.copytree(release / "home", "home")


@pytest.fixture
def no_old_save():
    file = Path("home/progress/own%2Fmygame.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"place": None}))


@pytest.fixture
def sibling(mygame, change):
    """Another game from the same start: its name and its levels are the same, and its rules are not."""
    game = mygame("bob/mygame")
    change("bob/mygame/game.toml", "score +10", "score +7")
    return game


def kept(sitting):
    play = sitting.play
    scores = [entry.value for entry in sitting.scores.table(table_key(play))]
    return sitting.is_welcomed, sitting.marks, scores, sitting.bindings(play)["up"], [*saved_levels(play.game)]


def has_nothing(sitting):
    is_welcomed, marks, scores, keys, levels = kept(sitting)
    return not (is_welcomed or any(marks) or scores or "j" in keys or levels)


@pytest.mark.parametrize("top", ["", "# A comment\n", 'id = "added"\n'])
def test_everything_is_carried_over_once_and_the_old_files_stay(launch, mygame, release, top):
    game = mygame(top=top)
    assert kept(launch(game)) == kept(launch(game)) == ALL
    sitting = launch(game).go_on()
    assert (sitting.play.number, sitting.play.score, sitting.messages) == (2, 20, [])
    assert sitting.press("r").play.score == 10
    sitting.press("right right right right").quit()
    assert not launch(game).is_welcomed
    old = "home/progress/own%2Fmygame.json"
    assert Path(old).read_bytes() == (release / old).read_bytes()


def test_it_goes_to_the_game_that_made_it_whichever_is_opened_first(launch, mygame, sibling):
    assert has_nothing(launch(sibling))
    assert kept(launch(mygame())) == ALL
    assert has_nothing(launch(sibling))
    assert has_nothing(launch(mygame("twin/mygame")))


def test_with_no_save_it_goes_to_a_game_that_has_its_levels(launch, mygame, write, no_old_save):
    assert has_nothing(launch(write("other/mygame/game.toml", 'extends = "snake"').parent))
    assert kept(launch(mygame())) == (False, *ALL[1:])


def test_the_player_can_import_what_went_to_another_game(launch, mygame, sibling, no_old_save):
    launch(sibling)
    sitting = launch(mygame(), "escape")
    assert has_nothing(sitting)
    sitting.choose("Import old scores")
    sitting.choose("Import them")
    assert kept(launch("./mygame")) == (False, *ALL[1:])


def test_the_player_is_told_of_unclaimed_data_until_it_is_declined(launch, sibling):
    sitting = launch(sibling)
    assert "old scores" in sitting.screen().hint
    sitting.press("escape").choose("Import old scores")
    sitting.choose("They are another's")
    sitting = launch(sibling, "escape")
    assert "old scores" not in sitting.screen().hint + str(sitting.screen().panel.items)


def test_a_game_that_has_changed_since_can_import_its_save(launch, sibling):
    sitting = launch(sibling, "escape")
    sitting.choose("Import old scores")
    sitting.choose("Import them")
    play = launch(sibling).go_on().play
    assert (play.number, play.world.variables["keys"]) == (2, 1)


def opened(game):
    """The stored data as a new launch sees it, after any migration."""
    console, game = Console(), load_game(game)
    console.progress(game)
    tables = (formatted_table(console.scores, game, level) for level in game.levels)
    return console, game, [[entry.value for entry, _ in table] for table in tables]


@pytest.fixture
def only(write):
    """Leave nothing from the old version but these score tables."""

    def only(tables):
        shutil.rmtree("home")
        rows = {
            f"own/mygame/{name}": [{"name": "OLD", "date": "2020"} | row for row in rows]
            for name, rows in tables.items()
        }
        write("home/scores.json", json.dumps({"version": 1, "tables": rows}))

    return only


@pytest.mark.parametrize(
    ("level", "is_taken"),
    [(None, True), ("mygame/1-hall.txt 1", True), ("mygame/other.txt 1", False), ("far/1-hall.txt 1", False)],
)
def test_scores_alone_go_to_a_game_that_has_their_level(only, mygame, change, level, is_taken):
    only({"Hall": [{"value": 5} | ({"level": level} if level else {})]})
    game = mygame()
    Path("mygame/levels/1-hall.txt").rename("mygame/1-hall.txt")
    change("mygame/game.toml", "levels/*.txt", "*.txt")
    console, game, tables = opened(game)
    assert (tables, console.migration(game).has_unclaimed_offer) == ([[5] * is_taken], not is_taken)


def test_imported_scores_are_sorted_among_the_games_own_and_none_is_doubled(only, mygame):
    only({"Hall": [{"value": 3}, {"value": 7}]})
    console, game, _ = opened(mygame(top='rank = "fewest keys"\n'))
    console.scores.enter(level_table_key(game, game.levels[0], fewest=True), 5, "NEW", fewest=True)
    console.migration(game).accept()
    assert opened(game)[2] == [[3, 5, 7], []]


def test_a_puzzles_scores_are_known_by_its_picture(only, mygame):
    game = load_game(mygame(top='rank = "fewest keys"\n'))
    only({"Hall": [{"value": 3, "level": level_table_key(game, game.levels[0], True).partition("\n")[2]}]})
    assert opened(game)[2] == [[3], []]


@pytest.mark.parametrize("kept_folder", ["levels", "progress"])
def test_painted_levels_alone_or_a_save_alone_are_carried_over(mygame, kept_folder):
    shutil.move(f"home/{kept_folder}", "kept")
    shutil.rmtree("home")
    shutil.copytree("kept", f"home/{kept_folder}")
    console, game, _ = opened(mygame())
    has = {"levels": bool(saved_levels(game)), "progress": bool(console.progress(game).slot("").saved)}
    assert [name for name in has if has[name]] == [kept_folder]


def test_an_import_replaces_no_save_and_no_painted_level(launch, sibling, write):
    write("home/levels/own/mygame/more/second.txt", "@kkE\n")
    write("home/levels/own/mygame/third.txt", "@kkkE\n")
    launch(sibling, "right").quit()
    console, game, _ = opened(sibling)
    own = write(levels_folder(game_key(game)) / "my-level-1.txt", "@ kE\n")
    console.migration(game).accept()
    assert (own.read_text(), len(saved_levels(game))) == ("@ kE\n", 3)
    assert launch(sibling).go_on().play.number == 1


def test_a_game_that_is_given_an_id_keeps_the_save_of_a_level_that_was_played_alone(launch, mygame, change):
    shutil.rmtree("home")
    launch(mygame(), "right", "mygame/levels/2-yard.txt").quit()
    change("mygame/game.toml", "clock", 'id = "late"\nclock')
    assert launch("./mygame", level="mygame/levels/2-yard.txt").go_on().play.score == 10


def test_a_save_that_did_not_load_is_not_tried_again(sibling, monkeypatch):
    opened(sibling)
    monkeypatch.setattr("ecs_games.shell.saves.migration.load_save", lambda *_: pytest.fail("it was tried"))
    console, game, tables = opened(sibling)
    assert (console.migration(game).has_offer, tables) == (True, [[], []])


@pytest.mark.parametrize("claims", ["3", '{"a": 3}', '{"a": {"b": 3}}', '{"a": {"b": [3]}}'])
def test_a_damaged_ledger_is_set_aside(mygame, write, claims):
    write("home/migrations.json", f'{{"version": 1, "claims": {claims}}}')
    console, _, tables = opened(mygame())
    assert (tables, "damaged" in console.messages[0]) == ([[20], []], True)


@pytest.mark.parametrize("kept_file", ["preferences.json", "progress/own%2Fmygame.json"])
def test_keys_alone_or_marks_alone_go_to_the_first_game_only(mygame, write, no_old_save, kept_file):
    content = Path("home", kept_file).read_bytes()
    shutil.rmtree("home")
    write(f"home/{kept_file}", content)
    taken = []
    for folder in ("mygame", "twin/mygame"):
        console, game, _ = opened(mygame(folder))
        taken.append(game_key(game) in console.preferences["keys"] or bool(console.progress(game).solved))
    assert taken == [True, False]


def test_a_copy_that_could_not_be_saved_is_made_again_next_time(mygame, monkeypatch):
    write_atomically = filesystem.write_atomically

    def refuse_scores(path, content):
        if path.name == "scores.json":
            raise OSError(errno.ENOSPC, "No space")
        write_atomically(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(filesystem, "write_atomically", refuse_scores)
        opened(mygame())
    assert opened("./mygame")[2] == [[20], []]
