"""Which of a game's files go into its page."""

from pathlib import Path

import pytest

from ecs_games.frontends.web.export.games import gather
from ecs_games.shell.watched_game import WatchedGame

GAME = """
levels = "maps/*"
legend."@" = "hero"
kinds.hero = { look = "face", player = true }
"""
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><tile id="0" type="hero"/></tileset>
<layer name="all" width="1" height="1"><data encoding="csv">1</data></layer></map>"""


@pytest.mark.parametrize(
    ("level", "index"), [(None, None), (None, 1), (None, 2), ("extra.txt", None), ("mine/maps/1.txt", None)]
)
def test_all_its_own_levels_go_in_whichever_is_played(write, level, index):
    files = {"game.toml": GAME, "maps/1.txt": "@", "maps/2.tmx": MAP}
    for name, content in (files | {"diary.txt": "secret"}).items():
        write(f"mine/{name}", content)
    write("extra.txt", "@")
    level = level and Path(level)
    _, found = gather(WatchedGame("./mine", level, index), 1, level, index)
    own = {name.removeprefix("/games/1/mine/") for name in found if name.startswith("/games/")}
    assert own == {*files, "maps/2.tmx.plan.tmp"}
