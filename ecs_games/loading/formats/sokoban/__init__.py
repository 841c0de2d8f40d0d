"""Sokoban collections, as `.xsb`, `.sok` and `.slc`."""

from ecs_games.loading.formats.declare import LevelFile, LevelPlan, level_format


@level_format(suffixes=(".xsb", ".sok", ".slc"), paintable=True)
def xsb(text: str, file: LevelFile) -> list[LevelPlan]:
    """Pictures with titles and notes between them, as Sokoban collections are written."""
    from ecs_games.loading.formats.sokoban.collection import read_collection

    return read_collection(text, file)
