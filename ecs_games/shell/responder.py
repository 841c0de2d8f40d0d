"""All that the console asks of a page. Each page overrides what it has a use for."""

from ecs_games.shell.screen import Pointer, Screen
from ecs_games.shell.touch import Touch


class Responder:
    stands_alone = False
    """No time passes for the pages under it."""

    def screen(self) -> Screen:
        raise NotImplementedError

    def touch(self) -> Touch:
        return Touch()

    def key(self, key: str) -> bool:
        """A key went down. True if the page had a use for it."""
        return False

    def character(self, char: str) -> None:
        """The key that has just gone down types this, on the player's keyboard."""

    def key_repeat(self, key: str) -> None:
        """A key is being held."""

    def key_up(self, key: str) -> None:
        """A key was let go, whichever page is on top."""

    def pointer(self, pointer: Pointer) -> None:
        """The mouse did something."""

    def advance(self, seconds: float) -> None:
        """Time has passed with this page on top."""

    def idle(self, seconds: float) -> None:
        """Time has passed with another page over this one."""

    def interrupt(self) -> None:
        """The player is looking elsewhere."""

    def cannot_draw(self, error: Exception) -> bool:
        """Drawing has raised. True if this page has a game on show, and will show the error in its place."""
        return False

    def objects_to_quitting(self) -> bool:
        """A page with unsaved work asks about it, and says True."""
        return False

    def rescue(self) -> None:
        """The program is ending with no chance to ask. Put unsaved work where it overwrites nothing."""

    def save_game(self) -> None:
        """Save now: the program may be ended without another word, as a hidden page is on a phone."""

    def closed(self) -> None:
        """It has left the stack."""
