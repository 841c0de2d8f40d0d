"""Show a console in an ANSI terminal."""
