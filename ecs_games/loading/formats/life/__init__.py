"""Life patterns as levels."""

from ecs_games.loading.formats.declare import LevelFile, LevelPlan, level_format


@level_format(suffixes=(".rle", ".cells", ".lif", ".life"), exclusive=True)
def life(text: str, file: LevelFile) -> LevelPlan:
    """One entity that holds the whole pattern, on a board that shows it."""
    from ecs_games.loading.formats.life.seeding import plan_of_pattern

    return plan_of_pattern(file)
