"""The page. These modules run in the browser, `page/` is their script, and `export/` puts it all in one file."""
