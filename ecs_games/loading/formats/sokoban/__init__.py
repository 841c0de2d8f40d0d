"""Sokoban collections, as `.xsb`, `.sok` and `.slc`."""
