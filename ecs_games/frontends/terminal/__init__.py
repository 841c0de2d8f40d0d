"""Show a console in an ANSI terminal."""

import os

ANSWER_SECONDS = 0.5
# blessed asks the terminal about itself, and would wait five seconds for each answer that never comes.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", str(ANSWER_SECONDS))
