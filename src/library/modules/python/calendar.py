"""Le calendrier. month(2026, 6) et calendar(2026) donnent un mois et une année
en texte, et monthcalendar(2026, 6) les semaines d'un mois.

>>> import calendar
>>> calendar.isleap(2028), calendar.monthrange(2028, 2)
(True, (calendar.TUESDAY, 29))
"""

import datetime as _datetime
from enum import IntEnum as _IntEnum

error = ValueError
EPOCH = 1970
mdays = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
day_name = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
month_name = ["", "January", "February", "March", "April", "May", "June", "July", "August"]
month_name += ["September", "October", "November", "December"]
day_abbr, month_abbr = [name[:3] for name in day_name], [name[:3] for name in month_name]


class _Constant(_IntEnum):
    def __repr__(self) -> str:
        return f"calendar.{self.name}"


Day = _Constant("Day", [name.upper() for name in day_name], module=__name__, start=0)
Month = _Constant("Month", [name.upper() for name in month_name[1:]], module=__name__)
globals().update(Day.__members__ | Month.__members__)


class IllegalMonthError(ValueError):
    def __str__(self) -> str:
        return f"bad month number {self.args[0]!r}; must be 1-12"


class IllegalWeekdayError(ValueError):
    def __str__(self) -> str:
        return f"bad weekday number {self.args[0]!r}; must be 0 (Monday) to 6 (Sunday)"


def isleap(year: int) -> bool:
    """Dit si l'année est bissextile."""
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def leapdays(y1: int, y2: int) -> int:
    """Le nombre d'années bissextiles de y1 inclus à y2 exclu."""
    first, last = (year // 4 - year // 100 + year // 400 for year in (y1 - 1, y2 - 1))
    return last - first


def weekday(year: int, month: int, day: int) -> Day:
    """Le jour de la semaine, de 0 (lundi) à 6 (dimanche)."""
    # The calendar repeats every 400 years.
    return Day(_datetime.date(2000 + year % 400, month, day).weekday())


def monthrange(year: int, month: int) -> tuple[Day, int]:
    """Le jour de la semaine où le mois commence, et son nombre de jours."""
    if not 1 <= month <= 12:
        raise IllegalMonthError(month)
    return weekday(year, month, 1), mdays[month] + (month == 2 and isleap(year))


def timegm(tuple: tuple) -> int:
    year, month, day, hour, minute, second = tuple[:6]
    days = (_datetime.date(year, month, 1) - _datetime.date(EPOCH, 1, 1)).days + day - 1
    return ((days * 24 + hour) * 60 + minute) * 60 + second


def _rows(items: object, width: int) -> list[list]:
    items = list(items)
    return [items[start : start + width] for start in range(0, len(items), width)]


class Calendar:
    """Les jours d'un mois ou d'une année, par semaines entières."""

    def __init__(self, firstweekday: int = 0) -> None:
        self.firstweekday = firstweekday

    def getfirstweekday(self) -> int:
        return self._first % 7

    def setfirstweekday(self, firstweekday: int) -> None:
        self._first = firstweekday

    firstweekday = property(getfirstweekday, setfirstweekday)

    def iterweekdays(self) -> object:
        return ((self._first + rank) % 7 for rank in range(7))

    def itermonthdays(self, year: int, month: int) -> object:
        start, length = monthrange(year, month)
        days = [0] * ((start - self._first) % 7) + list(range(1, length + 1))
        yield from days + [0] * (-len(days) % 7)

    def itermonthdays2(self, year: int, month: int) -> object:
        for rank, day in enumerate(self.itermonthdays(year, month), self._first):
            yield day, rank % 7

    def itermonthdays3(self, year: int, month: int) -> object:
        days, cycles = list(self.itermonthdays(year, month)), year - year % 400 - 2000
        start = _datetime.date(year - cycles, month, 1).toordinal() - days.index(1)
        for day in map(_datetime.date.fromordinal, range(start, start + len(days))):
            yield day.year + cycles, day.month, day.day

    def itermonthdays4(self, year: int, month: int) -> object:
        for rank, day in enumerate(self.itermonthdays3(year, month), self._first):
            yield *day, rank % 7

    def itermonthdates(self, year: int, month: int) -> object:
        return (_datetime.date(*day) for day in self.itermonthdays3(year, month))

    def monthdayscalendar(self, year: int, month: int) -> list[list[int]]:
        """Les semaines du mois. Les jours d'un autre mois y valent 0."""
        return _rows(self.itermonthdays(year, month), 7)

    def monthdays2calendar(self, year: int, month: int) -> list[list[tuple]]:
        return _rows(self.itermonthdays2(year, month), 7)

    def monthdatescalendar(self, year: int, month: int) -> list[list[_datetime.date]]:
        return _rows(self.itermonthdates(year, month), 7)

    def yeardayscalendar(self, year: int, width: int = 3) -> list:
        return _rows((self.monthdayscalendar(year, month) for month in Month), width)

    def yeardays2calendar(self, year: int, width: int = 3) -> list:
        return _rows((self.monthdays2calendar(year, month) for month in Month), width)

    def yeardatescalendar(self, year: int, width: int = 3) -> list:
        return _rows((self.monthdatescalendar(year, month) for month in Month), width)


class TextCalendar(Calendar):
    """Un calendrier en texte. w est la largeur d'un jour, l la hauteur d'une semaine."""

    def formatday(self, day: int, weekday: int, width: int) -> str:
        return (f"{day:2}" if day else "").center(width)

    def formatweek(self, theweek: list[tuple], width: int) -> str:
        return " ".join(self.formatday(day, weekday, width) for day, weekday in theweek)

    def formatweekday(self, day: int, width: int) -> str:
        return (day_name if width >= 9 else day_abbr)[day][:width].center(width)

    def formatweekheader(self, width: int) -> str:
        return " ".join(self.formatweekday(day, width) for day in self.iterweekdays())

    def formatmonthname(
        self, theyear: int, themonth: int, width: int, withyear: bool = True
    ) -> str:
        return (month_name[themonth] + f" {theyear}" * withyear).center(width)

    def _lines(self, year: int, month: int, w: int, withyear: bool) -> list[str]:
        heading = [self.formatmonthname(year, month, 7 * w + 6, withyear), self.formatweekheader(w)]
        return heading + [self.formatweek(week, w) for week in self.monthdays2calendar(year, month)]

    def formatmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> str:
        """Le texte du calendrier d'un mois."""
        lines = self._lines(theyear, themonth, max(2, w), True)
        return "".join(line.rstrip() + "\n" * max(1, l) for line in lines)

    def formatyear(self, theyear: int, w: int = 2, l: int = 1, c: int = 6, m: int = 3) -> str:
        """Le texte du calendrier d'une année, à raison de m mois par rangée."""
        w, c = max(2, w), max(2, c)
        lines = [str(theyear).center((7 * w + 6 + c) * m - c)]
        for row in _rows((self._lines(theyear, month, w, False) for month in Month), m):
            lines.append("")
            for rank in range(max(map(len, row))):
                cells = ("".join(month[rank : rank + 1]).center(7 * w + 6) for month in row)
                lines.append((" " * c).join(cells))
        return "".join(line.rstrip() + "\n" * max(1, l) for line in lines)

    def prweek(self, theweek: list[tuple], width: int) -> None:
        print(self.formatweek(theweek, width), end="")

    def prmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> None:
        print(self.formatmonth(theyear, themonth, w, l), end="")

    def pryear(self, theyear: int, w: int = 0, l: int = 0, c: int = 6, m: int = 3) -> None:
        print(self.formatyear(theyear, w, l, c, m), end="")


_usual = TextCalendar()
firstweekday, monthcalendar = _usual.getfirstweekday, _usual.monthdayscalendar
week, prweek, weekheader = _usual.formatweek, _usual.prweek, _usual.formatweekheader
month, prmonth, calendar, prcal = (
    _usual.formatmonth,
    _usual.prmonth,
    _usual.formatyear,
    _usual.pryear,
)


def setfirstweekday(firstweekday: int) -> None:
    if not 0 <= firstweekday <= 6:
        raise IllegalWeekdayError(firstweekday)
    _usual.firstweekday = firstweekday
