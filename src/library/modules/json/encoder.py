"""L'écriture du JSON."""

# `_encode` comes from encode.rs.


class JSONEncoder:
    item_separator, key_separator = ", ", ": "

    def __init__(
        self, *, skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True,
        sort_keys=False, indent=None, separators=None, default=None,
    ) -> None:
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if indent is not None:
            self.item_separator = ","
        if separators is not None:
            self.item_separator, self.key_separator = separators
        if default is not None:
            self.default = default

    def default(self, o: object) -> object:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: object) -> str:
        return "".join(self.iterencode(o))

    def iterencode(self, o: object, _one_shot: bool = False) -> object:
        is_width = not (self.indent is None or isinstance(self.indent, str))
        return iter([_encode(self, o, " " * self.indent if is_width else self.indent)])
