import pytest

from ecs_games import load_game


@pytest.mark.parametrize(("name", "lives"), [("snake", [1, 1, 1, 1, 1]), ("newer", [1, 2, 3, 2, 2])])
def test_only_the_first_games_keep_their_names_from_a_users(write, ship, install, name, lives):
    ship(name, "lives = 1")
    found = [load_game(name)]
    write("site/extra/game.toml", "lives = 2")
    install(f"[ecs_games.games]\n{name} = extra")
    found.append(load_game(name))
    write(f"{name}/game.toml", "lives = 3")
    found += [load_game(name), load_game(name, installed_only=True)]
    found.append(load_game(write("mine.toml", f'extends = "{name}"')))
    assert [game.settings.lives for game in found] == lives
