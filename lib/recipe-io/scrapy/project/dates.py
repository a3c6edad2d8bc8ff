"""The one date in a text, as ISO 8601. What cannot be decided keeps its text."""

import re
from datetime import date, timedelta

from . import words
from .languages import of_locale, order_of, western_digits
from .locales import MONTHS, PHRASES
from .ways import Reading


def read_date(raw, locale, at):
    """`at` is when the page was read. The ways of writing are "day" and "month" first."""
    text = re.sub(r"\s", " ", western_digits(raw))
    iso = words.ISO.search(text)
    if iso:
        return Reading(day_of(*iso.groups()[:3]) and text)
    found = [(m, Reading(day_of(*m.groups()))) for m in words.YEAR_FIRST.finditer(text)]
    found += [(m, in_either_order(*m.groups(), locale)) for m in words.YEAR_LAST.finditer(text)]
    for pattern, name, day in (words.DAY_MONTH, 2, 1), (words.MONTH_DAY, 1, 2):
        named = [(m, month_named(m[name], locale)) for m in pattern.finditer(text)]
        found += [(m, Reading(day_of(m[3], month, m[day]))) for m, month in named if month]
    if not found:
        month = words.MONTH_YEAR.search(text)
        first = month and day_of(month[2], month_named(month[1], locale), 1)
        return Reading(first[:7] if first else relative_date(text, locale, at))
    m, reading = found[0]
    before, after = text[: m.start()], text[m.end() :]
    calendar, time = words.OTHER_CALENDARS.get(locale[:2]), time_in(f"{before} {after}")
    is_foreign = calendar and calendar.search(re.search(r"\d{4}", m[0])[0])
    if len(found) > 1 or is_foreign or time is None or words.SPAN_BEFORE.search(before) or words.SPAN_AFTER.search(after):
        return Reading()
    either = reading.either and {way: day + time for way, day in reading.either.items()}
    return Reading(reading.value and reading.value + time, reading.shows, either, reading.usual)


def day_of(year, month, day):
    try:
        return date(int(year), int(month), int(day)).isoformat() if int(year) > 99 else None
    except (TypeError, ValueError):
        return None


def in_either_order(a, mark, b, year, locale):
    day, month = day_of(year, b, a), day_of(year, a, b)
    if day == month:
        return Reading(day)
    if not day or not month:
        return Reading(day or month, "day" if day else "month")
    return Reading(either={"day": day, "month": month}, usual="day" if mark == "." else order_of(locale))


def month_named(word, locale):
    """In the page's language, or else in any common one, if those that know the word agree."""
    for languages in [locale], ["en"], words.MONTH_LANGUAGES:
        months = {i % 12 + 1 for each in languages for i, name in enumerate(of_locale(MONTHS, each)) if len(word) > 2 and name.startswith(word.lower())}
        if months:
            return months.pop() if len(months) == 1 else None
    return None


def time_in(text):
    """ "" for none, and None for a span or an unclear zone."""
    found = words.TIME.search(text)
    if not found:
        return ""
    hours, by_colon, seconds, by_point, letter = found.groups("")
    minutes, rest = by_colon or by_point or "00", text[found.end() :]
    half = letter.lower() or ("p" if words.AFTERNOON.search(text) else "a" if words.FORENOON.search(text) else "")
    hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours)
    offset = offset_in(rest, hour, seconds)
    zone = offset or zone_named_in(rest)
    is_span = words.TIME.search(words.OFFSET.sub("", rest) if offset else rest) or re.search(r"\d ?[-–] ?$", text[: found.start()])
    return None if is_span or hour > 23 or int(minutes) > 59 or zone is None else f"T{hour:02}:{minutes}{seconds}{zone}"


def offset_in(rest, hour, has_seconds):
    found = words.OFFSET.search(rest)
    if not found:
        return None
    gap, name, sign, hours, colon, minutes = found.groups("")
    maybe_span = sign == "-" and (colon or not minutes) and not (gap and int(hours) < hour)
    if int(hours) > 14 or minutes not in ("", "00", "30", "45") or (not name and (len(hours) < 2 or (maybe_span and not has_seconds))):
        return None
    return f"{'+' if sign == '+' else '-'}{hours.zfill(2)}:{minutes or '00'}"


def zone_named_in(rest):
    found = words.ZONE_NAME.search(rest)
    name, shifted = found.groups() if found else ("", None)
    if shifted or re.match(r" ?[-+−–]\d", rest):
        return None
    return words.ZONES.get(name, None if re.search(".T$", name) else "")


def relative_date(raw, locale, at):
    """The day that "2 days ago" meant. "A month ago" names no day."""
    if len(raw) > 60 or words.INEXACT.search(raw):
        return None
    text = re.sub(r"\d\d?:\d\d", "", re.sub(r"\s+", " ", raw.lower()).replace(".", "").replace("’", "'"), count=1)
    text = words.MORNING.sub(lambda m: m[1] or m[2] or "hoy", text, count=1)
    amount, *other = re.findall("[0-9]+", text) or ["1"]
    shapes = re.sub("[0-9]+", "#", text, count=1), words.ONE.sub("#", text, count=1)

    def says(shape, phrase):
        before, found, after = shape.partition(phrase)
        return found and not words.IN_WORD.search(before[-1:] + after[:1]) and ("#" in phrase or not re.search("[0-9]", text))

    said = [each for each in [*of_locale(PHRASES, locale), *PHRASES["en"]] if any(says(shape, each[0]) for shape in shapes)]
    if not said or other or len(amount) > 4 or any(unit in ("week", "month", "year") for _, unit, _ in said):
        return None
    phrase, unit, times = said[0]
    by = times * int(amount) if "#" in phrase else times
    if unit != "day":
        return (at + timedelta(seconds=by * words.SECONDS[unit])).date().isoformat()
    return None if words.ROUGHLY.search(text) else (at.date() + timedelta(by)).isoformat()
