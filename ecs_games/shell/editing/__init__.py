"""The level editor. Start at `editor.py`, its page, and `document.py`, the file being edited."""
