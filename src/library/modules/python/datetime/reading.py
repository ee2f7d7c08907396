# From text to the arguments of a constructor: `fromisoformat` and `strptime`.


def _read_iso(text: str, read: object) -> tuple:
    if not isinstance(text, str):
        raise TypeError("fromisoformat: argument must be str")
    parts = read(text)
    if parts is None:
        raise ValueError(f"Invalid isoformat string: {text!r}")
    return parts


def _shape(text: str) -> str:
    return "".join("0" if "0" <= c <= "9" else c for c in text)


def _iso_day(text: str) -> tuple | None:
    shape, digits = _shape(text), text.replace("-", "")
    if shape in ("0000-00-00", "00000000"):
        return int(digits[:4]), int(digits[4:6]), int(digits[6:])
    if shape in ("0000-W00-0", "0000W000", "0000-W00", "0000W00"):
        try:
            day = date.fromisocalendar(int(digits[:4]), int(digits[5:7]), int(digits[7:] or 1))
        except ValueError:
            return None
        return day.year, day.month, day.day


def _iso_clock(text: str) -> list[int] | None:
    whole, point, fraction = text.replace(",", ".").partition(".")
    is_fraction = not point or set(_shape(fraction)) == {"0"}
    if is_fraction and _shape(whole) in ("00", "0000", "000000", "00:00", "00:00:00"):
        digits = whole.replace(":", "").ljust(6, "0") + fraction[:6].ljust(6, "0")
        return [int(digits[:2]), int(digits[2:4]), int(digits[4:6]), int(digits[6:])]


def _iso_zone(text: str, name: str = _MISSING) -> timezone | None:
    if clock := [0] * 4 if text == "Z" else text[0] in "+-" and _iso_clock(text[1:]):
        offset = timedelta(0, clock[2], clock[3], hours=clock[0], minutes=clock[1])
        return timezone(-offset if text[0] == "-" else offset, name)


def _iso_time(text: str) -> tuple | None:
    end = next((at for at, c in enumerate(text) if c in "+-Z"), len(text))
    if clock := _iso_clock(text[:end]):
        if end == len(text):
            return (*clock, None)
        if zone := _iso_zone(text[end:]):
            return (*clock, zone)


def _iso_day_and_time(text: str) -> tuple | None:
    """Any one character may stand between the two."""
    for end in 10, 8, 7:
        day = _iso_day(text[:end])
        if day and len(text) <= end:
            return day
        if day and (clock := _iso_time(text[end + 1 :])):
            return day + clock


# For each directive of strptime: the fewest and the most digits, then the bounds of the number.
_NUMBERS = {
    **dict.fromkeys("YG", (4, 4, 0, 9999)),
    **dict.fromkeys("Im", (1, 2, 1, 12)),
    **dict.fromkeys("UW", (1, 2, 0, 53)),
    "y": (2, 2, 0, 99),
    "d": (1, 2, 1, 31),
    "j": (1, 3, 1, 366),
    "V": (1, 2, 1, 53),
    "w": (1, 1, 0, 6),
    "u": (1, 1, 1, 7),
    "H": (1, 2, 0, 23),
    "M": (1, 2, 0, 59),
    "S": (1, 2, 0, 61),
    "f": (1, 6, 0, 999_999),
}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MONTHS = "january february march april may june july august september october november december"
_WORDS = {
    "A": _WEEKDAYS,
    "a": [name[:3] for name in _WEEKDAYS],
    "B": _MONTHS.split(),
    "b": [name[:3] for name in _MONTHS.split()],
    "p": ["am", "pm"],
    "Z": ["utc", "gmt"],
}
_SHORTHANDS = {"c": "%a %b %d %H:%M:%S %Y", "x": "%m/%d/%y", "X": "%H:%M:%S"}
_OFFSETS = [
    *(f"00{colon}00{colon}00.{'0' * places}" for colon in (":", "") for places in range(6, 0, -1)),
    *("00:00:00", "000000", "00:00", "0000"),
]


def _directives(pattern: str) -> list[tuple[str, str]]:
    """Each directive's letter, or else a character to be found as it is."""
    items, characters = [], iter(pattern)
    for c in characters:
        if c.isspace():
            items += [] if items[-1:] == [(" ", "")] else [(" ", "")]
        elif c != "%" or (c := next(characters, "")) == "%":
            items.append(("", c))
        elif c in _SHORTHANDS:
            items += _directives(_SHORTHANDS[c])
        elif c in _NUMBERS or c in _WORDS or c == "z":
            if (c, "") in items:
                raise ValueError(f"redefinition of group name '{c}' in format '{pattern}'")
            items.append((c, ""))
        elif c:
            raise ValueError(f"'{c.strip() or '%'}' is a bad directive in format '{pattern}'")
        else:
            raise ValueError(f"stray % in format '{pattern}'")
    return items


def _readings(code: str, literal: str, text: str) -> list[str]:
    """The starts of `text` that may stand for one item of a pattern, likeliest first."""
    if code in _NUMBERS:
        fewest, most, low, high = _NUMBERS[code]
        starts = [text[:size] for size in range(min(most, len(text)), fewest - 1, -1)]
        return [start for start in starts if start.isdecimal() and low <= int(start) <= high] or (
            [text[:2]] if code == "d" and " 1" <= text[:2] <= " 9" else []
        )
    if code == " ":
        return [blank] if (blank := text.removesuffix(text.lstrip())) else []
    if code == "z":
        shape = _shape(text[1:17]) if text[:1] in ("+", "-") else ""
        offsets = [text[: len(form) + 1] for form in _OFFSETS if shape.startswith(form)]
        return ["Z"] if text[:1] == "Z" else offsets
    words = _WORDS[code] if code else [literal.lower()]
    return [text[: len(word)] for word in words if text[: len(word)].lower() == word]


def _matched(items: list[tuple[str, str]], text: str) -> tuple[dict[str, str], str] | None:
    """What each directive stands for, and what is left of the text."""
    pending = [(0, {}, text)]
    while pending:
        rank, found, rest = pending.pop()
        if rank == len(items):
            return found, rest
        code, literal = items[rank]
        for start in reversed(_readings(code, literal, rest)):
            pending.append((rank + 1, found | {code: start}, rest[len(start) :]))


def _strptime(text: str, pattern: str) -> tuple:
    match = _matched(_directives(pattern), text)
    if match is None:
        raise ValueError(f"time data {text!r} does not match format {pattern!r}")
    found, rest = match
    if rest:
        raise ValueError(f"unconverted data remains: {rest}")
    read = {code: int(part) for code, part in found.items() if code in _NUMBERS}
    read |= {
        code: _WORDS[code].index(part.lower()) for code, part in found.items() if code in _WORDS
    }
    hour = read["I"] % 12 + 12 * read.get("p", 0) if "I" in read else read.get("H", 0)
    microsecond = int(found.get("f", "").ljust(6, "0"))
    zone = _iso_zone(found["z"], found.get("Z", _MISSING)) if "z" in found else None
    return (*_day_read(read), hour, read.get("M", 0), read.get("S", 0), microsecond, zone)


def _day_read(read: dict[str, int]) -> tuple[int, int, int]:
    def first(shifts: dict[str, int], default: int | None) -> int | None:
        return next((read[code] + shift for code, shift in shifts.items() if code in read), default)

    year = first({"Y": 0, "y": 2000 if read.get("y", 0) < 69 else 1900}, 1900)
    weekday = first({"A": 0, "a": 0, "u": -1, "w": -1 if read.get("w") else 6}, None)
    if "G" in read or "V" in read:
        return _iso_day_read(read, weekday)
    new_year = _ordinal_of(year, 1, 1)
    if "j" in read:
        return _day_at(new_year + read["j"] - 1)
    if weekday is not None and (week := first({"U": 0, "W": 0}, None)) is not None:
        start = 6 if "U" in read else 0
        before = (new_year - 1 - start) % 7
        opening = new_year + -before % 7 + 7 * (week - 1) if week else new_year - before
        return _day_at(opening + (weekday - start) % 7)
    return year, first({"m": 0, "B": 1, "b": 1}, 1), read.get("d", 1)


def _iso_day_read(read: dict[str, int], weekday: int | None) -> tuple[int, int, int]:
    year, week = "ISO year directive '%G'", "ISO week directive '%V'"
    if "G" in read and "j" in read:
        raise ValueError(
            f"Day of the year directive '%j' is not compatible with {year}. Use '%Y' instead."
        )
    if "G" not in read and weekday is not None and ("Y" in read or "y" in read):
        raise ValueError(
            f"{week} is incompatible with the year directive '%Y'. Use the ISO year '%G' instead."
        )
    if weekday is None or "G" not in read or "V" not in read:
        given, other = (year, week) if "G" in read else (week, year)
        raise ValueError(
            f"{given} must be used with the {other} "
            "and a weekday directive ('%A', '%a', '%w', or '%u')."
        )
    return _day_at(date.fromisocalendar(read["G"], read["V"], weekday + 1)._ordinal)
