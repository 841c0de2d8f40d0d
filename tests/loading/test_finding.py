import pytest

from ecs_games import load_game


@pytest.mark.parametrize("name", ["snake", "maze"])
def test_a_folder_here_wins_over_a_shipped_game_and_that_over_an_installed_one(write, ship, install, name):
    ship(name, "lives = 1")
    found = [load_game(name)]
    write("site/extra/game.toml", "lives = 2")
    install(f"[ecs_games.games]\n{name} = extra")
    found.append(load_game(name))
    write(f"{name}/game.toml", "lives = 3")
    found += [load_game(name), load_game(name, installed_only=True)]
    found.append(load_game(write("mine.toml", f'extends = "{name}"')))
    assert [game.settings.lives for game in found] == [1, 1, 3, 1, 1]
