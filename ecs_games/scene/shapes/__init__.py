"""The shapes that any game can name. Those of a genre are in its own folder."""
