"""Options that several commands share."""

from pathlib import Path

import click

# Whether a file exists is left to the loader, whose message has the usual form and exit status.
FILE = click.Path(path_type=Path, readable=False)

level = click.option("--level", type=FILE, help="Play this level file in place of the game's own.")
index = click.option(
    "--index", type=click.IntRange(min=1), metavar="N", help="Only the Nth level, counted from 1."
)
endless = click.option("--endless", is_flag=True, help="Play the game's endless mode.")
game = click.option("--game", metavar="GAME", help="The game that the file is for.")
bot = click.option("--bot", is_flag=True, help="Let the game's bot play.")
agent = click.option("--agent", type=FILE, help="Let the function agent(play) in this Python file play.")
record = click.option("--record", type=FILE, help="Save a replay to this file.")
force = click.option("--force", is_flag=True, help="Replace a file even if it is not an earlier output.")
terminal = click.option("--terminal", is_flag=True, help="Use this terminal, and not a window.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
