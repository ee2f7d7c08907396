"""Les images PNG et JPEG.

Les modes : "RGB" (couleurs), "RGBA" (avec transparence), "L" (niveaux de
gris) et "1" (noir et blanc). Une image a size, width, height et mode ;
« aide image » donne ses méthodes.
"""

import math as _math

import _imaging
from _os import fspath as _fspath
from _pupitre import _refuse
from PIL import UnidentifiedImageError

_open_file = open


class Resampling:
    NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING = range(6)


class Transpose:
    FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_90, ROTATE_180, ROTATE_270 = range(5)
    TRANSPOSE, TRANSVERSE = 5, 6


class Dither:
    NONE, FLOYDSTEINBERG = 0, 3


NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING = range(6)
FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_90, ROTATE_180, ROTATE_270 = range(5)
TRANSPOSE, TRANSVERSE = 5, 6
NONE, FLOYDSTEINBERG = 0, 3

_FORMATS = {
    "PNG": "png apng",
    "JPEG": "jpg jpeg jpe jfif",
    "BMP": "bmp",
    "GIF": "gif",
    "ICO": "ico",
    "PDF": "pdf",
    "PPM": "pbm pgm ppm pnm",
    "TIFF": "tif tiff",
    "WEBP": "webp",
}


def _image(pixels):
    return _imaging.wrap(Image, pixels)


def _colour(colour, mode):
    if colour is None:
        return 0
    return _imaging.named_colour(colour, mode) if isinstance(colour, str) else colour


def _format_of(name):
    stem, dot, ending = name.replace("\\", "/").rpartition("/")[2].lower().rpartition(".")
    for format, endings in _FORMATS.items():
        if stem and ending in endings.split():
            return format
    raise ValueError(f"unknown file extension: {dot + ending if stem else ''}")


class Image(_imaging.Image):
    """Une image : voyez Image.open et Image.new."""

    format = None

    def __repr__(self):
        kind = type(self)
        return (
            f"<{kind.__module__}.{kind.__name__} image mode={self.mode} "
            f"size={self.width}x{self.height} at 0x{id(self):X}>"
        )

    def __eq__(self, other):
        def content(image):
            return image.mode, image.size, image.getpalette(), image.tobytes()

        return type(self) is type(other) and content(self) == content(other)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass

    def copy(self):
        """Renvoie une copie, que l'on peut modifier sans toucher à l'original."""
        return self.convert(self.mode)

    __copy__ = copy

    def __deepcopy__(self, memo):
        return self.copy()

    def show(self, title=None):
        """Montre l'image."""
        _imaging.show(self)

    def save(self, fp, format=None, *, quality=75, **options):
        """Enregistre l'image, en PNG ou en JPEG selon la fin du nom."""
        is_file = hasattr(fp, "write")
        name = getattr(fp, "name", "") if is_file else _fspath(fp)
        format = format.upper() if format else _format_of(name)
        if format == "PNG":
            content = _imaging.encode_png(self)
        elif format == "JPEG":
            content = _imaging.encode_jpeg(self, quality)
        elif format in _FORMATS:
            _refuse(f"les images {format}")
        else:
            raise KeyError(format)
        if is_file:
            fp.write(content)
        else:
            with _open_file(name, "wb") as file:
                file.write(content)

    def getdata(self, band=None):
        """Renvoie la suite des pixels, ligne après ligne."""
        return _imaging.sequence(self if band is None else self.getchannel(band))

    def get_flattened_data(self, band=None):
        """Renvoie le tuple des pixels, ligne après ligne."""
        return tuple(self.getdata(band))

    def putdata(self, data, scale=1.0, offset=0.0):
        """Remplace les pixels par ceux d'une liste, ligne après ligne."""
        if not hasattr(data, "__getitem__") or isinstance(data, dict):
            raise TypeError("argument must be a sequence")
        if len(data) > self.width * self.height:
            raise TypeError("too many data entries")
        if (scale, offset) != (1, 0) and len(self.mode) == 1:
            data = (level * scale + offset for level in data)
        _imaging.put_data(self, data)

    def tobytes(self):
        """Renvoie les octets des pixels, ligne après ligne."""
        return _imaging.to_bytes(self)

    def getbands(self):
        """Renvoie les noms des composantes."""
        return tuple(self.mode)

    def getpalette(self):
        """En mode P, renvoie le rouge, le vert et le bleu de chaque couleur de la palette."""
        return _imaging.palette(self) if self.mode == "P" else None

    def putpalette(self, data):
        """Donne une palette à une image de mode L ou P."""
        _imaging.put_palette(self, bytes(data))

    def histogram(self):
        """Compte les pixels de chacun des 256 niveaux, composante après composante."""
        return _imaging.histogram(self)

    def getextrema(self):
        """Renvoie le plus petit et le plus grand niveau de chaque composante."""
        bands = [band.histogram() for band in self.split()]
        levels = [[level for level, count in enumerate(band) if count] for band in bands]
        extrema = tuple((used[0], used[-1]) if used else None for used in levels)
        return extrema if len(extrema) > 1 else extrema[0]

    def convert(self, mode=None, matrix=None, dither=None):
        """Renvoie l'image dans un autre mode : "L" la met en niveaux de gris."""
        if matrix:
            _refuse("la conversion d'une image par une matrice")
        if not mode and self.mode == "P":
            colours = self.convert("RGBA")
            return colours if colours.getextrema()[3] != (255, 255) else colours.convert("RGB")
        return _image(_imaging.convert(self, mode or self.mode, dither != NONE))

    def point(self, lut, mode=None):
        """Renvoie l'image dont chaque niveau est passé par une fonction."""
        table = list(map(lut, range(256))) * len(self.mode) if callable(lut) else lut
        return _image(_imaging.point(self, list(map(round, table)), mode or self.mode))

    def split(self):
        """Renvoie une image en niveaux de gris pour chaque composante."""
        return tuple(map(self.getchannel, self.mode))

    def getchannel(self, channel):
        """Renvoie une composante ("R", "G", "B" ou "A") en niveaux de gris."""
        if isinstance(channel, str):
            if channel not in self.getbands():
                raise ValueError(f'The image has no channel "{channel}"')
            channel = self.mode.index(channel)
        return _image(_imaging.band(self, channel))

    def putalpha(self, alpha):
        """Donne à l'image une opacité : un niveau, ou une image en niveaux de gris."""
        colours = self.convert({"1": "L", "LA": "L", "RGBA": "RGB"}.get(self.mode, self.mode))
        if not isinstance(alpha, Image):
            alpha = new("L", self.size, alpha)
        elif alpha.mode not in ("1", "L"):
            raise ValueError("illegal image mode")
        bands = [*colours.split(), alpha.convert("L")]
        _imaging.replace(self, merge(colours.mode + "A", bands))

    def crop(self, box=None):
        """Renvoie le rectangle (gauche, haut, droite, bas), sans ses bords droit et bas."""
        if box is None:
            return self.copy()
        if box[2] < box[0]:
            raise ValueError("Coordinate 'right' is less than 'left'")
        if box[3] < box[1]:
            raise ValueError("Coordinate 'lower' is less than 'upper'")
        left, top, right, bottom = map(round, box)
        return self._remapped((right - left, bottom - top), (1, 0, left, 0, 1, top))

    def resize(self, size, resample=None, box=None, reducing_gap=None):
        """Renvoie l'image à la taille (largeur, hauteur)."""
        if box is not None or reducing_gap is not None:
            _refuse("les options box et reducing_gap de resize")
        return _image(_imaging.resize(self, size, BICUBIC if resample is None else resample))

    def thumbnail(self, size, resample=BICUBIC):
        """Réduit l'image sur place, sans la déformer, pour qu'elle tienne dans cette taille."""
        width, height = map(_math.floor, size)
        if width >= self.width and height >= self.height:
            return
        shape = self.width / self.height
        if width / height >= shape:
            exact = height * shape
            sizes = [(max(side, 1), height) for side in (_math.floor(exact), _math.ceil(exact))]
        else:
            exact = width / shape
            sizes = [(width, max(side, 1)) for side in (_math.floor(exact), _math.ceil(exact))]
        likest = min(sizes, key=lambda size: abs(shape - size[0] / size[1]))
        _imaging.replace(self, self.resize(likest, resample))

    def transpose(self, method):
        """Renvoie l'image retournée (FLIP_LEFT_RIGHT…) ou tournée (ROTATE_90…)."""
        w, h = self.size
        moves = {
            FLIP_LEFT_RIGHT: ((w, h), (-1, 0, w, 0, 1, 0)),
            FLIP_TOP_BOTTOM: ((w, h), (1, 0, 0, 0, -1, h)),
            ROTATE_90: ((h, w), (0, -1, w, 1, 0, 0)),
            ROTATE_180: ((w, h), (-1, 0, w, 0, -1, h)),
            ROTATE_270: ((h, w), (0, 1, 0, -1, 0, h)),
            TRANSPOSE: ((h, w), (0, 1, 0, 1, 0, 0)),
            TRANSVERSE: ((h, w), (0, -1, w, -1, 0, h)),
        }
        if method not in moves:
            raise ValueError("No such transpose operation")
        return self._remapped(*moves[method])

    def rotate(
        self, angle, resample=NEAREST, expand=False, center=None, translate=None, fillcolor=None
    ):
        """Renvoie l'image tournée de angle degrés vers la gauche ; expand=True la garde entière."""
        angle %= 360
        if expand and angle in (90, 270) and not (center or translate):
            return self.transpose(ROTATE_90 if angle == 90 else ROTATE_270)
        if resample != NEAREST and self.mode not in ("1", "P"):
            _refuse("la rotation avec un autre filtre que NEAREST")
        w, h = self.size
        cos, sin = (round(f(_math.radians(angle)), 15) for f in (_math.cos, _math.sin))
        (cx, cy), (dx, dy) = center or (w / 2, h / 2), translate or (0, 0)

        def turned(x, y, origin):
            return cos * x - sin * y + origin[0], sin * x + cos * y + origin[1]

        origin = turned(-cx - dx, -cy - dy, (cx, cy))
        size = w, h
        if expand:
            corners = [turned(x, y, origin) for x in (0, w) for y in (0, h)]
            size = [_math.ceil(max(axis)) - _math.floor(min(axis)) for axis in zip(*corners)]
            origin = turned((w - size[0]) / 2, (h - size[1]) / 2, origin)
        return self._remapped(size, (cos, -sin, origin[0], sin, cos, origin[1]), fillcolor)

    def _remapped(self, size, matrix, fill=None):
        return _image(_imaging.remap(self, size, matrix, _colour(fill, self.mode)))

    def paste(self, im, box=None, mask=None):
        """Colle une image au point (gauche, haut), ou une couleur dans un rectangle."""
        if isinstance(box, Image):
            box, mask = None, box
        left, top, *end = box or (0, 0)
        sized = im if isinstance(im, Image) else mask
        if end:
            right, bottom = end
            size = right - left, bottom - top
        elif sized is None:
            raise ValueError("cannot determine region size; use 4-item box")
        else:
            size = sized.size
        if not isinstance(im, Image):
            size = [max(side, 0) for side in size]
            im = self._remapped(size, (0, 0, -1, 0, 0, -1), im)
        elif im.size != size:
            raise ValueError("images do not match")
        _imaging.paste(self, im if im.mode == self.mode else im.convert(self.mode), left, top, mask)


class PngImageFile(Image):
    format = "PNG"


class JpegImageFile(Image):
    format = "JPEG"


PngImageFile.__module__ = "PIL.PngImagePlugin"
JpegImageFile.__module__ = "PIL.JpegImagePlugin"


def open(fp, mode="r"):
    """Lit une image PNG ou JPEG."""
    if mode != "r":
        raise ValueError(f"bad mode {mode!r}")
    if hasattr(fp, "read"):
        name = ""
        fp.seek(0)
        content = fp.read()
    else:
        name = _fspath(fp)
        with _open_file(name, "rb") as file:
            content = file.read()
    decoded = _imaging.decode(content)
    if decoded is None:
        raise UnidentifiedImageError(f"cannot identify image file {name or fp!r}")
    format, pixels = decoded
    image = _imaging.wrap(PngImageFile if format == "PNG" else JpegImageFile, pixels)
    image.filename = name
    return image


def new(mode, size, color=0):
    """Crée une image unie de taille (largeur, hauteur), noire par défaut."""
    if not isinstance(size, (list, tuple)):
        raise ValueError("Size must be a list or tuple")
    return _image(_imaging.new(mode, size, _colour(color, mode)))


def frombytes(mode, size, data):
    """Crée une image à partir des octets de ses pixels."""
    return _image(_imaging.from_bytes(mode, size, data))


def merge(mode, bands):
    """Assemble une image à partir de ses composantes, données en niveaux de gris."""
    return _image(_imaging.merge(mode, bands))


def blend(im1, im2, alpha):
    """Mélange deux images : alpha va de 0, la première, à 1, la seconde."""
    return _image(_imaging.blend(im1, im2, alpha))


def composite(image1, image2, mask):
    """Renvoie image1 là où le masque est blanc, et image2 là où il est noir."""
    result = image2.copy()
    result.paste(image1, None, mask)
    return result


def eval(image, function):
    """Renvoie image.point(function)."""
    return image.point(function)
