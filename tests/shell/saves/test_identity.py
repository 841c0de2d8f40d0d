import shutil
from pathlib import Path

import pytest

from ecs_games import Game, load_game
from ecs_games.shell.editing.files.library import folder_of
from ecs_games.shell.saves.identity import game_key
from ecs_games.shell.saves.scores import table_key

WIN, BEGIN = "right right . right right right right .", "right right . right"
ROOM = 'clock = "turn"\nlegend = { "@" = "hero" }\nkinds.hero.player = true\nlevels = "@   \\n"\n'


def kept(sitting):
    scores = [entry.value for entry in sitting.scores.table(table_key(sitting.play))]
    return sitting.is_welcomed, sitting.marks, scores


def play_a_lot(launch, game):
    launch(game, WIN).quit()
    launch(game, BEGIN).quit()


ALL, NOTHING = (True, ["solved", "solved"], [20]), (False, ["", ""], [])


def test_games_in_folders_of_one_name_share_nothing(launch, mygame):
    first, second = mygame("ann/mygame"), mygame("bob/mygame")
    play_a_lot(launch, first)
    assert (kept(launch(second)), kept(launch(first))) == (NOTHING, ALL)
    assert folder_of(load_game(first)) != folder_of(load_game(second))


def test_a_game_is_the_same_however_it_is_named(mygame, monkeypatch):
    keys = {game_key(load_game(name)) for name in (mygame(), "mygame/game.toml", Path("mygame").absolute())}
    monkeypatch.chdir("mygame")
    assert keys == {game_key(load_game("."))}


def test_lone_files_and_python_games_of_one_name_differ(write):
    script = 'from ecs_games import Game\ngame = Game("same", size=[2, 2])\n'
    files = [write(f"{folder}/same.toml", ROOM) for folder in "ab"]
    files += [write(name, script) for name in ("a/one.py", "a/two.py", "b/one.py")]
    games = [*map(load_game, files), Game("same", size=[2, 2])]
    assert len(set(map(game_key, games))) == len(games)


def test_with_an_id_data_follows_a_move_and_a_rename(launch, mygame, change):
    game = mygame(top='id = "k3v9q2"\n')
    for level in Path("mygame/levels").iterdir():
        level.rename(f"mygame/{level.name}")
    change("mygame/game.toml", "levels/*.txt", "*.txt")
    play_a_lot(launch, game)
    shutil.move("mygame", "renamed")
    assert kept(launch("./renamed")) == ALL


def test_a_game_that_is_given_an_id_keeps_its_data(launch, mygame, change):
    play_a_lot(launch, mygame())
    change("mygame/game.toml", "clock", 'id = "late"\nclock')
    assert kept(launch("./mygame")) == ALL
    shutil.move("mygame", "renamed")
    assert kept(launch("./renamed")) == ALL
    assert kept(launch(mygame(top='id = "other"\n'))) == NOTHING


def test_new_gives_each_game_its_own_id_and_extends_passes_none_on(cli, write):
    cli("new", "a"), cli("new", "b"), cli("new", "c", "--from", "snake"), cli("new", "d", "--from", "snake")
    assert len({load_game(f"./{name}").id for name in "abcd"} - {""}) == 4
    assert load_game(write("a/hard.toml", 'extends = "game.toml"')).id == ""


@pytest.mark.parametrize("text", ["../../up", "A/B", "con", "é" * 300])
def test_any_id_stays_inside_the_players_folder(launch, write, text):
    game = write("g/game.toml", f'id = "{text}"\n{ROOM}').parent
    sitting = launch(game, "right")
    sitting.quit()
    assert (sitting.messages, launch(game).is_welcomed) == ([], True)
    assert folder_of(load_game(game)).resolve().parent == Path("home/levels/id").resolve()
