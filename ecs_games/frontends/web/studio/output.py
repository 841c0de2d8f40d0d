"""What a project's Python prints, and its tracebacks."""

import io

MOST_CHARACTERS = 20_000


class Output(io.TextIOBase):
    """It keeps only the end, so that a `print` in every tick costs little."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text
        if len(self.text) > 2 * MOST_CHARACTERS:
            self.text = self.text[-MOST_CHARACTERS:]
        return len(text)
