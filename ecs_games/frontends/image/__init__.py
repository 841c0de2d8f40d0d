"""PNG and GIF files, made with no display."""
