"""The one rasteriser. Windows and image files get the same pixels from it."""
