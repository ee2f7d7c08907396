"""Les images PNG et JPEG : écrivez « from PIL import Image », puis voyez « aide PIL.Image »."""


class UnidentifiedImageError(OSError):
    pass
