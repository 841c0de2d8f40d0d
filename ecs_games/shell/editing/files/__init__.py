"""The level file that is being edited: how it is read, changed and saved. Start at `document.py`."""
