"""What is to be drawn, in terms that know no window, terminal or file."""
