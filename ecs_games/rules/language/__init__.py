"""The expression language: `lexer.py` makes tokens, `grammar.py` parses, and `expressions.py` evaluates."""
