"""Why each rule did or did not fire. Start at `trace.py`."""
