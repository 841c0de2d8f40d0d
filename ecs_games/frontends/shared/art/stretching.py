"""Pictures for boxes that are not square."""

from PIL import Image


def lengthened(square: Image.Image, width: int, height: int) -> Image.Image:
    """Only its middle is stretched, so that its ends keep their shape."""
    if height > width:
        flip = Image.Transpose.TRANSPOSE
        return lengthened(square.transpose(flip), height, width).transpose(flip)
    half, side = square.width // 2, square.width
    image = square.crop((half, 0, half + 1, side)).resize((max(width, side), side), Image.Resampling.NEAREST)
    image.paste(square.crop((0, 0, half, side)), (0, 0))
    image.paste(square.crop((half, 0, side, side)), (image.width - side + half, 0))
    return image


def on_a_square(image: Image.Image, cell: int, drop: int = 0) -> Image.Image:
    """In the middle of a square that can be centred on a cell, or so many pixels lower."""
    side = max(image.width, image.height + 2 * drop)
    side += (side - cell) % 2
    square = Image.new("RGBA", (side, side))
    square.paste(image, ((side - image.width) // 2, (side - image.height) // 2 + drop))
    return square
