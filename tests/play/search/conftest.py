import pytest

from ecs_games import Game, Playthrough

LEGEND = {"#": "wall", "@": "hero", "$": "crate", "G": "goal", "k": "key", "D": "door", "^": "pit", "m": "imp"}
KINDS = {
    "wall": {"collider": "solid"},
    "hero": {"player": True, "pusher": 1},
    "crate": {"collider": "solid", "pushable": True},
    "door": {"collider": "solid"},
    "imp": {"ai": "chase", "velocity": 1},
    "goal": {},
    "key": {},
    "pit": {},
}


@pytest.fixture
def puzzle():
    """A turn-based game from a picture with slashes between its rows. With no `win`, reach the goal."""

    def puzzle(picture, *rules, kinds=(), seed=0, **settings):
        names = {LEGEND[char] for char in picture if char in LEGEND} | set(KINDS) - {"imp"} | set(kinds)
        made = {name: KINDS.get(name, {}) | dict(kinds).get(name, {}) for name in sorted(names)}
        legend = {char: name for char, name in LEGEND.items() if name in made} | {".": []}
        ending = [] if "win" in settings else [{"who": "hero", "touches": "goal", "do": "win"}]
        drawn = {"levels": picture.replace("/", "\n") + "\n", "legend": legend, "kinds": made, "check": {}}
        return Playthrough(
            Game("puzzle", clock="turn", rules=[*rules, *ending], **drawn, **settings), seed=seed
        )

    return puzzle
