# `date`. A day is also known by its ordinal: the 1st of January of year 1 is day 1.

MINYEAR, MAXYEAR = 1, 9999
_LAST_ORDINAL = 3_652_059
_MISSING = object()


def _ordinal_of(year: int, month: int, day: int) -> int:
    # In a year that starts in March, the leap day comes last and five months make 153 days.
    year, month = divmod(12 * year + month - 3, 12)
    leap_days = year // 4 - year // 100 + year // 400
    return 365 * year + leap_days + (153 * month + 2) // 5 + day - 306


def _day_at(ordinal: int) -> tuple[int, int, int]:
    century, rest = divmod(4 * (ordinal + 305) + 3, 146_097)
    year, rest = divmod(rest | 3, 1461)
    month, rest = divmod(rest // 4 * 5 + 2, 153)
    year, month = divmod(1200 * century + 12 * year + month + 2, 12)
    return year, month + 1, rest // 5 + 1


def _first_iso_monday(year: int) -> int:
    fourth = _ordinal_of(year, 1, 4)
    return fourth - (fourth - 1) % 7


def _integer(value: object) -> int:
    if type(value) is not int:
        value = range(value).stop
    if not -(2**31) <= value < 2**31:
        raise OverflowError(
            "Python int too large to convert to C long"
            if abs(value) >= 2**63
            else f"signed integer is {'greater than max' if value > 0 else 'less than min'}imum"
        )
    return value


def _new_day(cls: type, year: int, month: int, day: int) -> "date":
    if day is _MISSING or month is _MISSING or year is _MISSING:
        rank = [part is _MISSING for part in (year, month, day)].index(True)
        name = ("year", "month", "day")[rank]
        raise TypeError(f"function missing required argument '{name}' (pos {rank + 1})")
    if not (type(year) is type(month) is type(day) is int):
        year, month, day = _integer(year), _integer(month), _integer(day)
    if not MINYEAR <= year <= MAXYEAR:
        raise ValueError(f"year {_integer(year)} is out of range")
    if not 1 <= month <= 12:
        raise ValueError("month must be in 1..12")
    ordinal = _ordinal_of(year, month, day)
    if day < 1 or day > 28 and ordinal >= _ordinal_of(year, month + 1, 1):
        raise ValueError("day is out of range for month")
    self = object.__new__(cls)
    self._year, self._month, self._day, self._ordinal = year, month, day, ordinal
    return self


def _day_in_range(ordinal: int) -> tuple[int, int, int]:
    if not 1 <= ordinal <= _LAST_ORDINAL:
        raise OverflowError("date value out of range")
    return _day_at(ordinal)


def _add_fields(cls: type, **getters: object) -> None:
    for name, get in getters.items():
        refusal = f"attribute '{name}' of 'datetime.{cls.__name__}' objects is not writable"
        setattr(cls, name, _field(get, refusal))


def _replaced(self: object, args: tuple, changes: dict) -> object:
    """A copy with other values for some of the arguments that its class lists in `_PARTS`."""
    for name in changes.keys() - self._PARTS:
        raise TypeError(f"replace() got an unexpected keyword argument '{name}'")
    parts = [*args, *(changes.get(name, getattr(self, name)) for name in self._PARTS[len(args) :])]
    fold = {"fold": parts.pop()} if "fold" in self._PARTS else {}
    return type(self)(*parts, **fold)


def _expect(value: object, cls: type, role: str) -> None:
    if not isinstance(value, cls):
        expected = "str" if cls is str else f"datetime.{cls.__name__}"
        raise TypeError(f"{role} must be {expected}, not {None if value is None else _kind(value)}")


def _formatted(self: object, spec: str) -> str:
    _expect(spec, str, "__format__() argument 1")
    return self.strftime(spec) if spec else str(self)


def _strftime(pattern: str, fields: tuple, clock: "time | datetime") -> str:
    """Fills in what `time.strftime` does not know, then hands it the rest."""
    _expect(pattern, str, "strftime() argument 1")
    extras = {
        "%f": lambda: f"{clock.microsecond:06}",
        "%z": lambda: _offset_text(clock.utcoffset()).replace(":", ""),
        "%:z": lambda: _offset_text(clock.utcoffset()),
        "%Z": lambda: (clock.tzname() or "").replace("%", "%%"),
    }
    pieces = pattern.split("%%")
    for code, text in extras.items():
        pieces = [piece.replace(code, text()) if code in piece else piece for piece in pieces]
    return _time.strftime("%%".join(pieces), fields)


class IsoCalendarDate(tuple):
    __slots__ = ()
    year = property(lambda self: self[0])
    week = property(lambda self: self[1])
    weekday = property(lambda self: self[2])

    def __repr__(self) -> str:
        return f"{_kind(self)}(year={self[0]}, week={self[1]}, weekday={self[2]})"


@_ordered
class date:
    """Un jour du calendrier. Ses attributs sont year, month et day."""

    __slots__ = ("_year", "_month", "_day", "_ordinal")
    _PARTS = ("year", "month", "day")

    def __new__(
        cls, year: int = _MISSING, month: int = _MISSING, day: int = _MISSING, *more: object
    ) -> "date":
        if more:
            raise TypeError(f"function takes at most 3 arguments ({3 + len(more)} given)")
        return _new_day(cls, year, month, day)

    @classmethod
    def today(cls) -> "date":
        return cls.fromtimestamp(_time.time())

    @classmethod
    def fromtimestamp(cls, timestamp: float, /) -> "date":
        return cls(*_day_at(_to_local(_since_epoch(timestamp, int)) // _DAY))

    @classmethod
    def fromordinal(cls, ordinal: int, /) -> "date":
        if _integer(ordinal) < 1:
            raise ValueError("ordinal must be >= 1")
        return cls(*_day_at(ordinal))

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> "date":
        year, week, day = _integer(year), _integer(week), _integer(day)
        if not MINYEAR <= year <= MAXYEAR:
            raise ValueError(f"Year is out of range: {year}")
        monday = _first_iso_monday(year) + 7 * (week - 1)
        if week < 1 or monday >= _first_iso_monday(year + 1):
            raise ValueError(f"Invalid week: {week}")
        if not 1 <= day <= 7:
            raise ValueError(f"Invalid day: {day} (range is [1, 7])")
        return cls(*_day_at(monday + day - 1))

    @classmethod
    def fromisoformat(cls, text: str, /) -> "date":
        return cls(*_read_iso(text, _iso_day))

    def toordinal(self) -> int:
        return self._ordinal

    def weekday(self) -> int:
        """Le jour de la semaine, de 0 (lundi) à 6 (dimanche)."""
        return (self._ordinal - 1) % 7

    def isoweekday(self) -> int:
        """Le jour de la semaine, de 1 (lundi) à 7 (dimanche)."""
        return (self._ordinal - 1) % 7 + 1

    def isocalendar(self) -> IsoCalendarDate:
        """L'année, le numéro de la semaine et le jour de la semaine."""
        weekday = date.weekday(self)
        year = _day_at(self._ordinal - weekday + 3)[0]
        week = (self._ordinal - _first_iso_monday(year)) // 7 + 1
        return IsoCalendarDate((year, week, weekday + 1))

    def _struct_time(self, clock: int, is_summer: int) -> _time.struct_time:
        day = self._year, self._month, self._day
        rank = self._ordinal - _ordinal_of(self._year, 1, 0)
        return _time.struct_time((*day, *_split(clock)[:3], date.weekday(self), rank, is_summer))

    def timetuple(self) -> _time.struct_time:
        return self._struct_time(0, -1)

    def replace(self, /, *args: object, **changes: object) -> "date":
        """Une copie dont certains attributs changent : d.replace(year=2030)."""
        return _replaced(self, args, changes)

    __replace__ = replace

    def isoformat(self) -> str:
        """La date écrite AAAA-MM-JJ."""
        return f"{self._year:04}-{self._month:02}-{self._day:02}"

    def strftime(self, format: str) -> str:
        """La date écrite selon un format, tel que "%d/%m/%Y"."""
        return _strftime(format, self.timetuple(), self if isinstance(self, datetime) else time.min)

    def ctime(self) -> str:
        return self.strftime(f"%a %b %e %H:%M:%S {self._year:04}")

    __format__ = _formatted

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{_kind(self)}({self._year}, {self._month}, {self._day})"

    def _gap(self, other: object, is_equality: bool = False) -> int | None:
        if isinstance(other, date) and not isinstance(other, datetime):
            return self._ordinal - other._ordinal

    def __hash__(self) -> int:
        return hash((self._ordinal,))

    def _moved(self, duration: timedelta, direction: int) -> "date":
        return type(self)(*_day_in_range(self._ordinal + direction * (duration._total // _DAY)))

    def __add__(self, other: timedelta) -> "date":
        return self._moved(other, 1) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: "date | timedelta") -> "date | timedelta":
        if isinstance(other, timedelta):
            return self._moved(other, -1)
        days = self._gap(other)
        return NotImplemented if days is None else _duration(days * _DAY)


_add_fields(date, year=lambda d: d._year, month=lambda d: d._month, day=lambda d: d._day)
date.min, date.max, date.resolution = date(MINYEAR, 1, 1), date(MAXYEAR, 12, 31), _duration(_DAY)
