"""Finds the ends of a range such as "$50–60k", and a text's currency."""

import re

from . import patterns
from .amounts import interpret_number, is_code, sign_of
from .scales import UNCLEAR, currency_beside, scale_in


def is_upper_bound(text):
    return patterns.UPPER_BOUND.search(re.split("[0-9]", text)[0])


def range_ends_of(text, locale):
    """Returns the lower end first, each as the text of one number with its currency and scale."""
    found = list(patterns.DIGITS.finditer(text))
    if len(found) != 2:
        return None
    (low, high), before, after = (each[0] for each in found), text[: found[0].start()], text[found[1].end() :]
    between = text[found[0].end() : found[1].start()]
    if not patterns.RANGE_SEPARATOR.search(between):
        return None
    if patterns.TWO_YEARS.search(text):
        return [low, str(int(low) + (int(high) - int(low[2:])) % 100)]
    sign, (own, own_power), (shared, power) = sign_of(before, low, ""), scale_in(before, low, between + high, locale), scale_in(before, high, after, locale)
    rest = after[len(shared) :]
    if not sign or power is UNCLEAR or (own_power is UNCLEAR and own != shared) or is_code(before, "", currency_beside(before, rest)):
        return None
    prefix = re.sub(r"[-−–(]\s?$", "", (patterns.CURRENCY_BEFORE.search(before) or [""])[0])
    suffix = (patterns.RATE.search(rest) or patterns.CURRENCY_AFTER.search(rest) or [""])[0]

    def is_more(first, second, mark=None):
        amounts = [interpret_number(each, locale or "en").resolve(mark) for each in (first, second)]
        return None not in amounts and amounts[0] > amounts[1]

    ends = [
        "-" * (sign < 0) + prefix + low + (own or ("" if is_more(low, high) else shared)) + suffix,
        "-" * bool(patterns.SECOND_MINUS.search(between)) + prefix + high + shared + suffix,
    ]
    return ends[::-1] if all(is_more(*ends, mark) for mark in ".,") else ends


def currency_in(text):
    code, sign = patterns.CURRENCY_CODE.search(text), (patterns.CURRENCY_SIGN.search(text) or [""])[0].replace(" ", "")
    return code[1] or code[2] if code else patterns.CURRENCY_CODES.get(sign, sign)
