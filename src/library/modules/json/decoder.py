"""La lecture du JSON."""

# `_scan` comes from scan.rs.

_BLANKS = " \t\n\r"


class JSONDecodeError(ValueError):
    """Un texte qui n'est pas du JSON."""

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = 1 + doc.count("\n", 0, pos), pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONDecoder:
    def __init__(
        self, *, object_hook=None, parse_float=None, parse_int=None, parse_constant=None,
        strict=True, object_pairs_hook=None,
    ) -> None:
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_float, self.parse_int = parse_float or float, parse_int or int
        self.parse_constant = parse_constant

    def decode(self, s: str) -> object:
        value, end = self.raw_decode(s, len(s) - len(s.lstrip(_BLANKS)))
        if extra := s[end:].lstrip(_BLANKS):
            raise JSONDecodeError("Extra data", s, len(s) - len(extra))
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple:
        return _scan(self, s, idx)
