"""Les expressions régulières : chercher, extraire et remplacer d'après un motif.

Dans un motif, écrit r"…" : . vaut un caractère, \\d un chiffre, \\w une lettre, \\s un blanc,
[abc] l'un de ceux-là ; * + ? {n} répètent ; ( ) forment un groupe ; ^ et $ sont les deux bouts.
"""

# `Pattern`, `Match` and `_compile` come from mod.rs.

_FLAG_NAMES = {2: "IGNORECASE", 4: "LOCALE", 8: "MULTILINE", 16: "DOTALL", 32: "UNICODE", 64: "VERBOSE", 256: "ASCII"}
_ESCAPES = {ord(c): "\\" + c for c in "\t\n\v\f\r #$&()*+-.?[\\]^{|}~"}


def _spelt(bits: int) -> str:
    names = [f"re.{name}" for bit, name in _FLAG_NAMES.items() if bits & bit]
    unknown = int(bits) & ~sum(_FLAG_NAMES)
    return "|".join(names + [hex(unknown)] * bool(unknown))


class RegexFlag(int):
    def __repr__(self) -> str:
        ascii_first = sorted(_spelt(self).split("|"), key=lambda name: name != "re.ASCII")
        return "|".join(ascii_first) or "re.NOFLAG"

    def __or__(self, other: int) -> "RegexFlag":
        return RegexFlag(int(self) | int(other)) if isinstance(other, int) else NotImplemented

    def __and__(self, other: int) -> "RegexFlag":
        return RegexFlag(int(self) & int(other)) if isinstance(other, int) else NotImplemented

    def __contains__(self, other: int) -> bool:
        return self & other == other

    __str__, __ror__, __rand__ = __repr__, __or__, __and__
    value = property(int)
    name = property(lambda self: repr(self).replace("re.", ""))


NOFLAG = RegexFlag(0)
IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII = map(RegexFlag, _FLAG_NAMES)
I, L, M, S, U, X, A = IGNORECASE, LOCALE, MULTILINE, DOTALL, UNICODE, VERBOSE, ASCII


class PatternError(Exception):
    """Un motif mal écrit."""

    def __init__(self, msg: str, pattern: str | None = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos, self.lineno, self.colno = msg, pattern, pos, None, None
        if pattern is not None and pos is not None:
            text = pattern if isinstance(pattern, str) else pattern.decode("latin-1")
            lines = text[:pos].split("\n")
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg += f" at position {pos}" + f" (line {self.lineno}, column {self.colno})" * ("\n" in text)
        super().__init__(msg)


error = PatternError


def search(pattern: str, string: str, flags: int = 0) -> Match | None:
    """Cherche le motif n'importe où. Renvoie None, ou un objet dont group() est le texte trouvé."""
    return _compile(pattern, flags).search(string)


def match(pattern: str, string: str, flags: int = 0) -> Match | None:
    """Comme search, mais seulement au début du texte."""
    return _compile(pattern, flags).match(string)


def fullmatch(pattern: str, string: str, flags: int = 0) -> Match | None:
    """Comme search, mais tout le texte doit correspondre."""
    return _compile(pattern, flags).fullmatch(string)


def findall(pattern: str, string: str, flags: int = 0) -> list:
    """Renvoie la liste des textes trouvés, ou de leurs groupes."""
    return _compile(pattern, flags).findall(string)


def finditer(pattern: str, string: str, flags: int = 0) -> object:
    """Parcourt les résultats que donnerait search, l'un après l'autre."""
    return _compile(pattern, flags).finditer(string)


def split(pattern: str, string: str, maxsplit: int = 0, flags: int = 0) -> list:
    """Découpe le texte à chaque occurrence du motif."""
    return _compile(pattern, flags).split(string, maxsplit)


def sub(pattern: str, repl: object, string: str, count: int = 0, flags: int = 0) -> str:
    """Remplace chaque occurrence par repl : un texte, où \\1 est le premier groupe, ou une fonction."""
    return _compile(pattern, flags).sub(repl, string, count)


def subn(pattern: str, repl: object, string: str, count: int = 0, flags: int = 0) -> tuple:
    return _compile(pattern, flags).subn(repl, string, count)


def compile(pattern: str, flags: int = 0) -> Pattern:
    """Prépare un motif, dont les fonctions ci-dessus deviennent les méthodes."""
    return _compile(pattern, flags)


def escape(pattern: str) -> str:
    """Renvoie un motif qui ne reconnaît que ce texte."""
    if isinstance(pattern, str):
        return pattern.translate(_ESCAPES)
    return escape(str(pattern, "latin-1")).encode("latin-1")


def purge() -> None:
    pass
