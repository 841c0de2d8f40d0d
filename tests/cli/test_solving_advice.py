import pytest

SYSTEM = "from ecs_games import *\n@system()\ndef idle(world): ...\n"
GAME = 'game = Game("g", clock="turn", levels="@ \\n", legend={"@": [Player()]}, win="score > 0")\n'
TOML = 'clock = "turn"\nlevels = "@ \\n"\nlegend."@" = "hero"\nkinds.hero.player = true\nwin = "score > 0"\n'


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"game.py": SYSTEM + GAME}, 'search_ignores={"tick": True} to Game(...)'),
        ({"game.toml": TOML, "parts.py": SYSTEM}, "search_ignores = { tick = true } to the game"),
    ],
)
def test_advice_is_in_the_language_of_the_game(write, cli, files, advice):
    for name, text in files.items():
        write(f"g/{name}", text)
    assert advice in cli("solve", "g", "--states", 20).output
