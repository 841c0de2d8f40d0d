"""The studio: projects, an editor and tests, beside the running game. Only a page made with `--studio` has it.

The Python here decides everything, and the scripts in `page/` show it. Start at `studio.py`.
"""
