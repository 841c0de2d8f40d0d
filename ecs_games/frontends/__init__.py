"""Ways to show a Screen: a window, a terminal or an image file."""
