"""The page. These modules run in the browser, `page/` is their script, and `export/` makes the file."""
