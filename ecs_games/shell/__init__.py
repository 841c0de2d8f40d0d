"""A game being played: its states, its clock and what is kept between games."""
