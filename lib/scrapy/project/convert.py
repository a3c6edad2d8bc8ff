"""Numbers and dates. What cannot be decided keeps its text."""

import re
from datetime import date, timedelta
from decimal import Decimal

from .words import DECIMAL_COMMA, MONTHS, SCALES

DIGITS = re.compile(r"\d+(?:(?:[.,'’]|[ \u00a0\u2009\u202f](?=\d{3}(?!\d)))\d+)*|[.,]\d+")
MONEY = "[$£€¥₹₩₽]"
MINUS = re.compile(rf"(?:^|[\s:(]|{MONEY})(?<![^\W\d] (?=- ))[-−]\s?(?:[A-Z]{{0,3}}{MONEY}\s?|[A-Z]{{3}} ?)?$")
UNCLEAR = re.compile(r"[¼-¾⅐-⅞⁰¹⁴-⁹▼▲△▽↓万萬億亿만억]|\d[²³]|\d\s?(¢|(p|c|ct|cents?)$)|^\([\d.,]*[.,]\d+%?\)$|^\(\d+%\)$")
TIME = re.compile(r"(?<![\d:.])(\d\d?)(?::(\d\d)(:\d\d)?|(?= ?[ap]\.?m\b)) ?(?:([ap])\.?m\b\.?)? ?(Z\b|GMT$|UTC$|[+-]\d\d:?\d\d)?", re.I)


def with_mark(digits, mark, power):
    whole, _, fraction = digits.partition(mark)
    if not re.fullmatch(r"\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3}", whole) or re.search(r"\D", fraction):
        return None
    amount = Decimal(re.sub(r"\D", "", whole) + f".{fraction}0e{power}")
    return None if amount >= 2**53 else int(amount) if amount == int(amount) else float(amount)


def power_of(before, after):
    """The scale of "1.2k" or "3 Mio.". None where it may or may not be one."""
    found = re.match(r"(\s?)([^\W\d]+)(?![\w&]|\.[^\W\d])", after)
    word, is_money = found[2] if found else "", re.search(MONEY, before + after)
    if word in ("K", "M", "B") and found[1] and not is_money:
        return None
    return {"K": 3, "M": 6, "B": 9}.get(word.upper() if is_money else word) or SCALES.get(word.lower(), 0)


def to_number(text, locale, ways):
    """`ways` holds the decimal marks that the column's earlier values have shown."""
    found = list(DIGITS.finditer(text))
    if len(found) != 1 or re.match(r"0\d", found[0][0]) or UNCLEAR.search(text):
        return None
    before, digits, after = text[: found[0].start()], found[0][0], text[found[0].end() :]
    power = power_of(before, after)
    if power is None:
        return None
    point, comma = (with_mark(digits.lstrip(".,") if before[-1:].isalpha() else digits, mark, power) for mark in ".,")
    if (point is None) != (comma is None):
        ways.add("," if point is None else ".")
    language = locale.lower() or ("en" if re.search(r"[$£]\s?$", before) else "")
    usual = {"," if language.split("-")[0] in DECIMAL_COMMA and language not in ("de-ch", "es-mx") else "."} if language else set()
    # Earlier amounts in euros say nothing about one in dollars.
    either = {".": point, ",": comma}.get("".join(ways | usual if re.search(r"[$£]\s?$", before) else ways or usual))
    amount = point if comma is None or point == comma else comma if point is None else either
    is_negative = MINUS.search(before) or re.fullmatch(rf"\({MONEY}[^)]*\)", text) or (after == "-" and re.search("[.,]", digits))
    return -amount if amount and is_negative else amount


def day_of(year, month, day):
    try:
        return date(int(year), int(month), int(day)).isoformat()
    except (TypeError, ValueError):
        return None


def month_of(word):
    months = {i % 12 + 1 for i, name in enumerate(MONTHS) if len(word) > 2 and name.startswith(word.lower())}
    return months.pop() if len(months) == 1 else None


def to_date(text, locale, ways):
    """ISO 8601. `ways` holds whether the column's earlier values had the "day" or the "month" first."""
    if re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)?", text):
        return text
    found = [(m, day_of(*m.groups())) for m in re.finditer(r"(?<!\d)(\d{4})\s?[-/.年]\s?(\d\d?)\s?[-/.月]\s?(\d\d?)(?!\d)", text)]
    for m in re.finditer(r"(?<!\d)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})(?!\d)", text):
        either = {"day": day_of(m[4], m[3], m[1]), "month": day_of(m[4], m[1], m[3])}
        valid = {way: day for way, day in either.items() if day}
        ways.update(valid if len(valid) == 1 else [])
        usual = "day" if m[2] == "." else {"": "", "en": "", "en-us": "month"}.get(locale.lower(), "day")
        found.append((m, next(iter(valid.values())) if len(set(valid.values())) == 1 else valid.get("".join(ways) or usual)))
    for m in re.finditer(r"(?<![\d:])(\d\d?)(?:st|nd|rd|th|er|\.)?(?: de| of)?[ -]([^\W\d]+)\.?,?(?: de)?[ -](\d{4})(?!\d)", text):
        found += [(m, day_of(m[3], month_of(m[2]), m[1]))] if month_of(m[2]) else []
    for m in re.finditer(r"([^\W\d]+)\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})(?!\d)", text):
        found += [(m, day_of(m[3], month_of(m[1]), m[2]))] if month_of(m[1]) else []
    if not found:
        return without_day(text)
    (m, day), rest = found[0], text.replace(found[0][0][0], " ")
    times = list(TIME.finditer(rest))
    # Any other figure may be the start of a span, or a time in a form that is not known here.
    if len(found) > 1 or not day or len(times) > 1 or re.search(r"\d|\b[A-Z]{1,3}T\b|[오午下]", TIME.sub("", rest)):
        return None
    if not times:
        return day
    hours, minutes, seconds, half, zone = times[0].groups("")
    hour = int(hours) % 12 + 12 * (half.lower() == "p") if half else int(hours)
    zone = re.sub(r"(\d\d):?(\d\d)", r"\1:\2", zone) if zone[:1] in "+-" else "Z"
    return f"{day}T{hour:02}:{minutes or '00'}{seconds}{zone}" if hour < 24 else None


def without_day(text):
    month = re.fullmatch(r"([^\W\d]+)\.? (\d{4})", text)
    if month and month_of(month[1]):
        return day_of(month[2], month_of(month[1]), 1)[:7]
    ago = re.fullmatch(r"(?:posted |updated )?(?:(\d+|an?) (day|week)s? ago|(today)|yesterday)", text, re.I)
    if not ago:
        return None
    days = (int(ago[1]) if ago[1].isdigit() else 1) * (7 if ago[2].lower() == "week" else 1) if ago[1] else 0 if ago[3] else 1
    return (date.today() - timedelta(days)).isoformat()
