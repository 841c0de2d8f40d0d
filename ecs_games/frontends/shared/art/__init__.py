"""How every picture is made. An Easel does the pixel work, with Pillow or on a browser's canvas."""
