"""Say what went wrong in a running game, in its author's terms."""

import datetime
import os
import traceback
from pathlib import Path, PurePath

from ecs_games.core.errors import GameError, UserCodeError
from ecs_games.loading.problems import LoadError, Spot, printable
from ecs_games.loading.python.importer import describe_exception, own_frames
from ecs_games.play import filesystem
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.replay import save_replay
from ecs_games.shell.saves.storage import data_folder


def describe_error(error: Exception) -> list[str]:
    lines = _describe(error)
    if filesystem.browser and not filesystem.browser.is_studio and (missing := _missing_file(error)):
        remedy = "name it under `include` in the game's settings, and export the game again"
        # The first line is the only one that some pages show.
        lines[0] += printable(f'; "{missing}" is not in this page, so {remedy}')
    return lines


def _missing_file(error: BaseException | None) -> str | None:
    while error is not None:
        if isinstance(error, FileNotFoundError) and error.filename and own_frames(error):
            return PurePath(os.fsdecode(error.filename)).name
        error = error.__context__
    return None


def _describe(error: Exception) -> list[str]:
    if isinstance(error, LoadError):
        return str(error).split("\n")
    spot, message = locate(error)
    lines = [f"{spot.file}:{spot.line}: error: {message}" if spot else f"error: {message}"]
    for frame in () if isinstance(error, GameError) else _frames_to_show(error):
        lines += [f"  {frame.filename}:{frame.lineno} in {frame.name}", f"    {frame.line}"]
    return [printable(line) for line in lines]


def locate(error: Exception) -> tuple[Spot | None, str]:
    """The line to blame, if there is one, and what went wrong there."""
    notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
    if isinstance(error, GameError):
        # A rule adds its own line to an error, but the fault is in the Python that it called.
        for cause in (error, error.__context__):
            if isinstance(cause, UserCodeError):
                return Spot(cause.file, cause.line), cause.reason + notes
        frames, message = own_frames(error), str(error)
    else:
        frames, message = _frames_to_show(error), describe_exception(error)
    return Spot(frames[-1].filename, frames[-1].lineno or 1) if frames else None, message + notes


def _frames_to_show(error: Exception) -> list[traceback.FrameSummary]:
    """If none is the game's, the fault is the framework's, and its own last frame is the one that helps."""
    return own_frames(error) or traceback.extract_tb(error.__traceback__)[-1:]


def describe_crash(error: Exception, play: Playthrough, record: Path | None = None) -> list[str]:
    # In the studio, a game that is half typed would fill the downloads with replays.
    if filesystem.browser and filesystem.browser.is_studio:
        return describe_error(error)
    return [*describe_error(error), printable(save_crash(play, record))]


def save_crash(play: Playthrough, wanted: Path | None = None) -> str:
    """Keep the run that led to an exception, and say where it is."""
    # Nobody could get a replay out of a browser's storage, so there it is saved where it will be downloaded.
    folder = Path("/tmp") if filesystem.browser else data_folder() / "crashes"
    path = wanted or folder / f"{play.game.name}-{datetime.datetime.now():%Y%m%d-%H%M%S}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_replay(play, path, unfinished_tick=True)
    except (OSError, LoadError) as error:
        return f"the run so far could not be saved: {error}"
    if not filesystem.is_persistent(path):
        return f"the run so far is sent to the browser's downloads as a replay: {path.name}"
    return f"the run so far is saved as a replay: {path}"
