"""Projects as data: their files and histories, the browser's storage, and what they are made from."""
