"""The ends of a range such as "$50–60k", and a text's currency."""

import re

from . import words
from .amounts import is_code, read_number, sign_of
from .scales import UNCLEAR, currency_beside, scale_in


def is_upper_bound(text):
    return words.OPEN.search(re.split("[0-9]", text)[0])


def ends_of(text, locale):
    """The lower first, each as the text of one number with its currency and scale."""
    found = list(words.DIGITS.finditer(text))
    if len(found) != 2:
        return None
    (low, high), before, after = (each[0] for each in found), text[: found[0].start()], text[found[1].end() :]
    between = text[found[0].end() : found[1].start()]
    if not words.BETWEEN.search(between):
        return None
    if words.TWO_YEARS.search(text):
        return [low, str(int(low) + (int(high) - int(low[2:])) % 100)]
    sign, (own, own_power), (shared, power) = sign_of(before, low, ""), scale_in(before, low, between + high, locale), scale_in(before, high, after, locale)
    rest = after[len(shared) :]
    if not sign or power is UNCLEAR or (own_power is UNCLEAR and own != shared) or is_code(before, "", currency_beside(before, rest)):
        return None
    prefix = re.sub(r"[-−–(]\s?$", "", (words.CURRENCY_BEFORE.search(before) or [""])[0])
    suffix = (words.RATE.search(rest) or words.CURRENCY_AFTER.search(rest) or [""])[0]

    def is_more(first, second, mark=None):
        amounts = [read_number(each, locale or "en").decided(mark) for each in (first, second)]
        return None not in amounts and amounts[0] > amounts[1]

    ends = [
        "-" * (sign < 0) + prefix + low + (own or ("" if is_more(low, high) else shared)) + suffix,
        "-" * bool(words.SECOND_MINUS.search(between)) + prefix + high + shared + suffix,
    ]
    return ends[::-1] if all(is_more(*ends, mark) for mark in ".,") else ends


def currency_in(text):
    code, sign = words.CURRENCY_CODE.search(text), (words.CURRENCY_SIGN.search(text) or [""])[0].replace(" ", "")
    return code[1] or code[2] if code else words.CURRENCY_CODES.get(sign, sign)
