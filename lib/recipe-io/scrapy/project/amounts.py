"""The one number in a text. What cannot be decided keeps its text."""

import re
from decimal import Decimal

from . import words
from .languages import decimal_mark_of, western_digits
from .scales import UNCLEAR, currency_beside, scale_in
from .ways import Reading


def read_number(raw, locale):
    if words.PLAIN.search(raw) or words.EXPONENT.search(raw):
        return Reading(plain(Decimal(raw)))
    text = western_digits(raw)
    found = list(words.DIGITS.finditer(text))
    if len(found) != 1:
        return Reading()
    before, digits, after = text[: found[0].start()], found[0][0], text[found[0].end() :]
    scale, power = scale_in(before, digits, after, locale)
    currency, sign = currency_beside(before, after[len(scale) :]), sign_of(before, digits, after)
    if power is UNCLEAR or not sign or words.MORE_TO_IT.search(after) or is_code(before, digits, currency):
        return Reading()
    if not currency and (words.IN_CENTS.search(after) or words.NO_AMOUNT.search(text)):
        return Reading()
    point, comma = (amount and sign * amount for amount in (with_mark(digits, mark, power) for mark in ".,"))
    if point == comma:
        return Reading(point, words.HUNDREDS if currency and not scale and re.fullmatch(r"\d{3}", digits) else None, currency=currency)
    if point is None:
        return Reading(comma, ",", currency=currency)
    if comma is None:
        return Reading(point, words.CENTS if re.fullmatch(r"\d+\.\d\d", digits) else ".", currency=currency)
    either = {".": point, ",": comma}
    # The dash of "1.299,-" stands for its decimals.
    if re.match("[.,][-–—]", after) and after[0] not in digits:
        return Reading(either[after[0]], after[0], currency=currency)
    return Reading(None, None, either, *likely_marks(digits, after[len(scale) :], currency, bool(scale), locale), currency)


def plain(amount):
    return int(amount) if amount == int(amount) and abs(amount) < 2**53 else float(amount)


def with_mark(digits, mark, power):
    whole, _, fraction = digits.partition(mark)
    if not words.GROUPED.search(re.sub(r"\s", " ", whole)) or re.search(r"\D", fraction):
        return None
    amount = Decimal(re.sub(r"\D", "", whole) + f".{fraction}0e{power}")
    return None if amount >= 2**53 else plain(amount)


def is_code(before, digits, currency):
    if re.match(r"0\d", digits) or words.ERROR_BEFORE.search(before):
        return True
    is_money = currency and (currency != "R" or len(digits) > 2)
    return not is_money and words.NAME_BEFORE.search(before) and not words.LIKE_AMOUNT.search(digits)


def sign_of(before, digits, after):
    """1 or -1. None where a dash or a bracket may or may not be a minus."""
    if words.ARROW.search(before + after):
        return None
    if after == "-" and re.search("[.,]", digits):
        return -1
    currency = words.CURRENCY_BEFORE.search(before)
    lead, inner = (before[: currency.start()], currency[2]) if currency else (before, "")
    if words.MAYBE_NEGATIVE.search(lead):
        return None
    if "(" in (lead, inner) and after.endswith(")") and not words.UNIT_PRICE.search(after):
        if currency:
            return -1 if words.CLOSES_AT_ONCE.search(after) else None
        if words.MAYBE_LOSS.search(digits + after):
            return None
    signed = inner if words.DASH.search(inner) else lead
    found = words.DASH.search(signed)
    if not found:
        return 1
    (space_before, dash, space_after), is_first = found.groups(), words.BEFORE_VALUE.search(signed[: found.start()])
    if space_after:
        return 1 if not is_first else -1 if dash == "−" else None
    return -1 if dash != "—" and (is_first or (space_before and dash != "–")) else None


def likely_marks(digits, after, currency, is_scaled, locale):
    """The decimal mark of "1.299": alone, in a column with cents, and in one with hundreds."""
    fraction, whole = ".," if "." in digits else ",."
    language = decimal_mark_of(locale) or ("." if currency in ("$", "GBP") else None)
    is_after = words.CURRENCY_AFTER.search(after)
    is_dollar = currency in ("$", "USD") and not is_after
    habit = "," if currency == "EUR" and is_after else "." if is_dollar and fraction == "," else words.CURRENCY_MARKS.get(currency)
    if not currency or is_scaled:
        usual = None if (language == fraction and digits.endswith("000")) or (habit and habit != language) else language
        return usual, None if (fraction, language) == (".", ",") else ".", None
    if currency in words.NO_DECIMALS:
        return whole, whole, None
    if currency in words.THREE_DECIMALS or words.RATE.search(after):
        expected = (language or ".") if currency in words.THREE_DECIMALS else (habit or language)
        usual = fraction if expected == fraction else None
        return usual, usual, None
    if habit == whole:
        usual = whole
    elif language == whole:
        usual = None if habit == "," and words.LIKE_FUEL.search(digits) else whole
    else:
        usual = fraction if habit and language and currency in ("EUR", "GBP") and not digits.endswith("00") else None
    if fraction == ",":
        return usual, None if usual == "," else ".", whole
    return usual, language if is_dollar else usual if usual == language else None, whole
