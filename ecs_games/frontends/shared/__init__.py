"""What the front ends share: themes, layout in pixels, the rasteriser and sound."""
