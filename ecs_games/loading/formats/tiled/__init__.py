"""Maps from the Tiled editor, as XML or as JSON."""

from ecs_games.loading.formats.declare import LevelFile, LevelPlan, level_format


@level_format(suffixes=(".tmx", ".tmj", ".json"))
def tiled(text: str, file: LevelFile) -> LevelPlan:
    """An orthogonal map. The game's `tiled` says which of its tiles and layers are which kinds."""
    # These bring in pytiled-parser and Pillow, which a game with no maps should not wait for.
    from ecs_games.loading.formats.tiled.opening import open_map
    from ecs_games.loading.formats.tiled.placing import plan_of_map

    return plan_of_map(open_map(text, file), file)
