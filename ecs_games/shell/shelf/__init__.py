"""What the main menu shows: the games, a picture of each, one that plays itself, and the snake."""
