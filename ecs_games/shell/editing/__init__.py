"""The parts of the level editor. Its page is `pages/editor.py`, and its file `document.py`."""
