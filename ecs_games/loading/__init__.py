"""From game files and level files to worlds, or to messages that say what is wrong and where."""
