"""Le format JSON : des listes, des dictionnaires, des nombres et des chaînes, écrits en texte."""

from json.decoder import JSONDecodeError, JSONDecoder
from json.encoder import JSONEncoder

__all__ = ["dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder"]

_ENCODER, _DECODER = JSONEncoder(), JSONDecoder()
_TEXT_OR_FILE = "json.loads lit une chaîne, et json.load un fichier ouvert avec open."


def _configured(usual: object, cls: type | None, options: dict) -> object:
    return (cls or type(usual))(**options) if cls or options else usual


def dumps(obj: object, *, cls: type | None = None, **options: object) -> str:
    """Renvoie le texte JSON de obj. indent=2 l'aère, et ensure_ascii=False garde les accents."""
    return _configured(_ENCODER, cls, options).encode(obj)


def dump(obj: object, fp: object, *, cls: type | None = None, **options: object) -> None:
    """Comme dumps, mais écrit dans un fichier ouvert."""
    for chunk in _configured(_ENCODER, cls, options).iterencode(obj):
        fp.write(chunk)


def detect_encoding(b: bytes) -> str:
    if b.startswith((b"\0\0\xfe\xff", b"\xff\xfe\0\0")):
        return "utf-32"
    if b.startswith((b"\xfe\xff", b"\xff\xfe")):
        return "utf-16"
    # The first character is ASCII, so its zeros tell its width and their order.
    zeros = "".join("0" if byte == 0 else "x" for byte in b[:4])
    patterns = {"00": "utf-32-be", "0x": "utf-16-be", "x000": "utf-32-le", "x0": "utf-16-le"}
    return patterns.get(zeros) or patterns.get(zeros[:2], "utf-8-sig")


def loads(s: str, *, cls: type | None = None, **options: object) -> object:
    """Renvoie la valeur que décrit un texte JSON."""
    if isinstance(s, (bytes, bytearray)):
        s = s.decode(detect_encoding(s))
    elif not isinstance(s, str):
        error = TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
        raise _with_hint(error, _TEXT_OR_FILE) if hasattr(s, "read") else error
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return _configured(_DECODER, cls, options).decode(s)


def load(fp: object, *, cls: type | None = None, **options: object) -> object:
    """Comme loads, mais lit un fichier ouvert."""
    if type(fp) is str:
        raise _with_hint(AttributeError("'str' object has no attribute 'read'"), _TEXT_OR_FILE)
    return loads(fp.read(), cls=cls, **options)
