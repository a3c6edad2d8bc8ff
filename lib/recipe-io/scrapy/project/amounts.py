"""Interprets the number in a text. An ambiguous value keeps its text."""

import re
from decimal import Decimal

from . import patterns
from .interpretation import Interpretation
from .languages import decimal_mark_of, to_western_digits
from .scales import UNCLEAR, currency_beside, scale_in


def interpret_number(raw, locale):
    if patterns.PLAIN_INTEGER.search(raw) or patterns.EXPONENT.search(raw):
        return Interpretation(plain(Decimal(raw)))
    text = to_western_digits(raw)
    found = list(patterns.DIGITS.finditer(text))
    if len(found) != 1:
        return Interpretation()
    before, digits, after = text[: found[0].start()], found[0][0], text[found[0].end() :]
    scale, power = scale_in(before, digits, after, locale)
    currency, sign = currency_beside(before, after[len(scale) :]), sign_of(before, digits, after)
    if power is UNCLEAR or not sign or patterns.MODIFIER_AFTER.search(after) or is_code(before, digits, currency):
        return Interpretation()
    if not currency and (patterns.IN_CENTS.search(after) or patterns.NOT_AN_AMOUNT.search(text)):
        return Interpretation()
    point, comma = (amount and sign * amount for amount in (parse_with_decimal_mark(digits, mark, power) for mark in ".,"))
    if point == comma:
        return Interpretation(point, patterns.HUNDREDS if currency and not scale and re.fullmatch(r"\d{3}", digits) else None, currency=currency)
    if point is None:
        return Interpretation(comma, ",", currency=currency)
    if comma is None:
        return Interpretation(point, patterns.CENTS if re.fullmatch(r"\d+\.\d\d", digits) else ".", currency=currency)
    by_notation = {".": point, ",": comma}
    # The dash of "1.299,-" stands for its decimals.
    if re.match("[.,][-–—]", after) and after[0] not in digits:
        return Interpretation(by_notation[after[0]], after[0], currency=currency)
    return Interpretation(None, None, by_notation, *likely_marks(digits, after[len(scale) :], currency, bool(scale), locale), currency)


def plain(amount):
    return int(amount) if amount == int(amount) and abs(amount) < 2**53 else float(amount)


def parse_with_decimal_mark(digits, mark, power):
    whole, _, fraction = digits.partition(mark)
    if not patterns.GROUPED.search(re.sub(r"\s", " ", whole)) or re.search(r"\D", fraction):
        return None
    amount = Decimal(re.sub(r"\D", "", whole) + f".{fraction}0e{power}")
    return None if amount >= 2**53 else plain(amount)


def is_code(before, digits, currency):
    if re.match(r"0\d", digits) or patterns.ERROR_BEFORE.search(before):
        return True
    is_money = currency and (currency != "R" or len(digits) > 2)
    return not is_money and patterns.NAME_BEFORE.search(before) and not patterns.LIKE_AMOUNT.search(digits)


def sign_of(before, digits, after):
    """Returns 1 or -1, or None if a dash or a bracket may or may not be a minus."""
    if patterns.TICKER_ARROW.search(before + after):
        return None
    if after == "-" and re.search("[.,]", digits):
        return -1
    currency = patterns.CURRENCY_BEFORE.search(before)
    lead, inner = (before[: currency.start()], currency[2]) if currency else (before, "")
    if patterns.MAYBE_NEGATIVE.search(lead):
        return None
    if "(" in (lead, inner) and after.endswith(")") and not patterns.UNIT_PRICE.search(after):
        if currency:
            return -1 if patterns.CLOSING_BRACKET.search(after) else None
        if patterns.MAYBE_LOSS.search(digits + after):
            return None
    signed = inner if patterns.DASH.search(inner) else lead
    found = patterns.DASH.search(signed)
    if not found:
        return 1
    (space_before, dash, space_after), is_first = found.groups(), patterns.BEFORE_VALUE.search(signed[: found.start()])
    if space_after:
        return 1 if not is_first else -1 if dash == "−" else None
    return -1 if dash != "—" and (is_first or (space_before and dash != "–")) else None


def likely_marks(digits, after, currency, is_scaled, locale):
    """Returns the likely decimal mark of "1.299": alone, in a column with cents, and in one with hundreds."""
    fraction, whole = ".," if "." in digits else ",."
    language = decimal_mark_of(locale) or ("." if currency in ("$", "GBP") else None)
    is_after = patterns.CURRENCY_AFTER.search(after)
    is_dollar = currency in ("$", "USD") and not is_after
    currency_mark = "," if currency == "EUR" and is_after else "." if is_dollar and fraction == "," else patterns.CURRENCY_MARKS.get(currency)
    if not currency or is_scaled:
        likely = None if (language == fraction and digits.endswith("000")) or (currency_mark and currency_mark != language) else language
        return likely, None if (fraction, language) == (".", ",") else ".", None
    if currency in patterns.NO_DECIMALS:
        return whole, whole, None
    if currency in patterns.THREE_DECIMALS or patterns.RATE.search(after):
        expected = (language or ".") if currency in patterns.THREE_DECIMALS else (currency_mark or language)
        likely = fraction if expected == fraction else None
        return likely, likely, None
    if currency_mark == whole:
        likely = whole
    elif language == whole:
        likely = None if currency_mark == "," and patterns.LIKE_FUEL.search(digits) else whole
    else:
        likely = fraction if currency_mark and language and currency in ("EUR", "GBP") and not digits.endswith("00") else None
    if fraction == ",":
        return likely, None if likely == "," else ".", whole
    return likely, language if is_dollar else likely if likely == language else None, whole
