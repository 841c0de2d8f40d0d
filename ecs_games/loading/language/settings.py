"""The top-level keys of a game file, other than resources. Docstrings here are the reference."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from ecs_games.components.values import (
    Between,
    Count,
    GaugeName,
    KindName,
    PartName,
    Selector,
    SoundName,
    VariableName,
)
from ecs_games.core import limits

Side = Annotated[int, Between(1, limits.BOARD_SIDE)]


@dataclass(frozen=True)
class Check:
    """What `ecs-games check` requires of each level. With no `[check]`, a level only needs a player."""

    exactly_one: tuple[Selector, ...] = ()
    """It is an error to have none of these, or several."""
    at_least_one: tuple[Selector, ...] = ()
    """It is an error to have none of these."""
    expected: tuple[Selector, ...] = ()
    """Warn if the level has none of these."""
    reachable: tuple[Selector, ...] = ()
    """It is an error if the player cannot get to each of these."""
    free: tuple[Selector, ...] = ()
    """Warn if one of these cannot get to the player."""
    as_many: tuple[Selector, ...] = ()
    """It is an error to have different numbers of these."""
    tunnels: bool = False
    """Warn of an opening in the edge with none opposite, a blank line, and a row that is too long or short."""


@dataclass(frozen=True)
class Rank:
    """What the score table ranks."""

    order: Literal["most", "fewest"] = "most"
    """With `most`, higher is better, and a result is recorded when the game ends.

    With `fewest`, lower is better, and each level's result is recorded when it is won.
    """
    of: GaugeName = "score"
    """A variable, or `time`."""

    def __post_init__(self) -> None:
        if "{" in self.of:
            raise ValueError("name a variable, and have a rule work it out")


@dataclass(frozen=True)
class Tiled:
    """Which kind each tile and object of a Tiled map becomes.

    Others are matched by their class in Tiled, or else are scenery.
    """

    tiles: dict[int, tuple[KindName, ...]] = field(default_factory=dict)
    """A kind, or a list of them, for a tile's global id. This takes priority over `layers`."""
    layers: dict[str, tuple[KindName, ...]] = field(default_factory=dict)
    """A kind, or a list of them, for all that is in the layer of that name."""
    art: bool = False
    """Draw every kind with its tile, and not only those that have no `look`."""


@dataclass(frozen=True)
class Shelving:
    """Where the game appears in the menu. It is not passed on by `extends`."""

    group: str = "More games"
    """The heading that it is under."""
    order: int = 100
    """Lower numbers come first. A group is placed by its first game."""


@dataclass(frozen=True)
class Rewording:
    """Phrases to change in `about`, `tell`, `say` and `log` for a player who has no keyboard."""

    touch: dict[str, str] = field(default_factory=dict)
    """On a touch screen, as in `{ "Press Space" = "Tap Jump" }`."""
    gamepad: dict[str, str] = field(default_factory=dict)
    """With a gamepad."""


@dataclass(frozen=True)
class Settings:
    id: str = ""
    """A name under which scores and saves are stored, so that they follow the game if it is moved or renamed.
    `new` writes one. It is not passed on by `extends`.
    """
    title: str = ""
    """The name shown to players. A level's own title is shown beside it."""
    about: str = ""
    """The goal in one line, for the title screen and the menu."""
    reword: Rewording = Rewording()
    """Phrases to replace for a player with a touch screen or a gamepad."""
    shelf: Shelving = Shelving()
    """Its place in the menu."""
    clock: Literal["real", "turn"] | Annotated[float, Between(0.1, 1000)] = "real"
    """`real` is 60 ticks a second.

    With `turn`, a tick passes for each action. A number is that many turns a second. With `turn` or a number,
    all times are counted in turns instead of seconds.
    """
    after_win: Literal["next", "loop", "stop"] = "next"
    """`next` plays the levels in turn, and `loop` then starts over for ever. With `stop`, each level is a
    mode of its own, with its own score table."""
    level_format: Annotated[str, PartName("level format")] = "picture"
    """`xsb` allows titles and notes between pictures, and is also used for any file that ends in `.xsb`
    or `.sok`. `life` reads patterns for an `automaton`. A game's Python or a pack can add others."""
    size: Literal["screen"] | tuple[Side, Side] | None = None
    """The minimum width and height of the board.

    A smaller picture is padded at its right and bottom. With no `levels`, it is a blank board for the `start`
    rules to fill. `screen` fills the terminal or window as it is when play begins.
    """
    generator: Annotated[str, PartName("generator")] | None = None
    """The function that makes random levels, such as `arcade_maze`.

    It is used by `generate`, by a game with no `levels`, and by a level that has this key and no picture.
    """
    generated: bool = False
    """Skip the `start` rules that build the board, because the picture already shows their result."""
    tiled: Tiled = Tiled()
    """How to read a level that is a Tiled map."""
    rank: Rank = Rank()
    """What the score table ranks."""
    lives: Count = 1
    """The game is lost when this variable reaches 0."""
    variables: dict[str, int] = field(default_factory=dict)
    """Whole numbers, with their values at the start of a level. `score`, `lives` and `level` always exist."""
    keep: tuple[VariableName, ...] = ()
    """Variables that carry over to the next level, as `score` and `lives` do."""
    remember: bool = False
    """Keep each level as the players left it until they return, and carry every variable over."""
    keep_player: bool = False
    """After a win, the players keep their components in the next level, as they always do with `go`."""
    tags: tuple[str, ...] = ()
    """Components with no fields, for rules to give, take and test."""
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The keys for each action beyond the four directions, as in `fire = "space"`."""
    without_systems: tuple[Annotated[str, PartName("system")], ...] = ()
    """Systems to switch off, by name."""
    check: Check | None = None
    """What each level must have."""
    sounds: tuple[SoundName, ...] = ()
    """WAV files that the game's Python plays. Those that a rule names are loaded anyway."""
    include: tuple[str, ...] = ()
    """More files of the game's folder for `export` to [put in the page](sharing.md#what-goes-into-the-page),
    as in `["data/*.txt"]`."""


STRUCTURES = {
    "levels": "The level files: a pattern such as `levels/*.txt`, or a list. The list may include pictures.",
    "endless": "A level file that is a mode of its own, and is generated again each time that it is played.",
    "extends": "A shipped or installed game, or a TOML file in the folder, that this game starts from.",
    "borrow": "Games, packs or TOML files whose kinds, art, components, tuning and Python this game may use.",
    "legend": "What each character of a level stands for.",
    "kinds": "Named lists of components. `extends` names the kinds that one starts from.",
    "rules": "What happens in the game. Each rule has a trigger, any guards, and effects.",
    "components": "The game's own components, each with its fields and their defaults: `health = { hp = 3 }`.",
    "steps": "Named lists of rules with no triggers, for the effects `run` and `settle`.",
    "win": "A condition that wins the level, or a list of which any will do.",
    "lose": "A condition that loses the game, or a list of which any will do.",
    "tuning": "Named values, used anywhere as `$name`. `{ 1 = 80, 5 = 100 }` changes from level to level.",
    "art": "The game's own drawings.",
}
GAME_ONLY = (
    "id",
    "levels",
    "endless",
    "extends",
    "borrow",
    "level_format",
    "after_win",
    "clock",
    "remember",
    "keep_player",
    "include",
)
BORROWED = ("kinds", "art", "tags", "components", "tuning", "variables")
