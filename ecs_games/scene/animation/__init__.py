"""Movement between one state of the world and the next. None of it can affect play."""
