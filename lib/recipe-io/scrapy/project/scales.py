"""Finds the currency and the "k", "Mio." or "万" beside a number's digits."""

import re

from . import patterns
from .languages import of_locale
from .locales import SCALES

#: This replaces the power of ten if the word may or may not be a scale. A word that is not a scale has 0.
UNCLEAR = None


def currency_beside(before, after):
    found = patterns.CURRENCY_BEFORE.search(before) or patterns.CURRENCY_AFTER.search(after)
    return patterns.CURRENCY_CODES.get(found[1], found[1]) if found else None


def scale_in(before, digits, after, locale):
    """Returns the scale as it is written, and its power of ten."""
    locale = locale or "en"
    eastern = patterns.EASTERN.search(after)
    if eastern:
        return eastern[0], UNCLEAR if patterns.EASTERN_WORD.search(after) else sum(patterns.EASTERN_POWERS.get(sign, 0) for sign in eastern[0])
    currency = patterns.CURRENCY_AFTER.search(after)
    if currency:
        return (currency[0], UNCLEAR) if scale_follows(after[currency.end() :], locale) else ("", 0)
    found = patterns.SCALE_WORD.search(after)
    if not found:
        return "", 0
    (gap, word), rest = found.groups(), after[found.end() :]
    is_short = len(word) < 3 or word.lower() in patterns.AMBIGUOUS_ABBREVIATIONS
    is_hyphenated = is_short and patterns.HYPHENATED.search(rest)
    power = power_of_short(before, digits, gap, word, rest, locale) if is_short else power_of_word(word, locale)
    if is_hyphenated and gap:
        return "", 0
    if power == 0:
        # An unknown word between the digits and their currency is most likely a scale.
        is_between = patterns.CURRENCY_AFTER.search(rest) and not re.search("[0-9]", rest) and not re.fullmatch("[A-Z]+", word)
        return (found[0], UNCLEAR) if is_between else ("", 0)
    is_name = not locale.startswith("de") and patterns.CONTINUES_AS_NAME.search(word + rest) and currency_beside(before, "")
    return found[0], UNCLEAR if is_name or is_hyphenated or re.match(r" M\b", rest) or scale_follows(rest, locale) else power


def scale_follows(text, locale):
    found = patterns.SCALE_WORD.search(text)
    gap, word = found.groups() if found else ("", "")
    if len(word) < 3:
        return not gap and word.lower() in ("k", "m", "b", "bn", "mn")
    return word.lower() not in patterns.AMBIGUOUS_ABBREVIATIONS and power_of_word(word, locale) != 0


def power_of_word(word, locale):
    lower = word.lower()
    own = of_locale(SCALES, locale, {}).get(lower)
    if own or lower in patterns.ABBREVIATIONS:
        return own or patterns.ABBREVIATIONS[lower]
    powers = {SCALES[each][lower] for each in patterns.SCALE_LANGUAGES if len(lower) > 3 and lower in SCALES[each]}
    return UNCLEAR if len(powers) > 1 else sum(powers)


def power_of_short(before, digits, gap, word, rest, locale):
    """A letter or two may also be a size, a unit or a name."""
    lower, currency, leads_to_currency = word.lower(), currency_beside(before, rest), patterns.CURRENCY_AFTER.search(rest)
    is_apart_in_capitals = gap and re.fullmatch("[A-Z]+", word)
    if word == "T" and currency_beside("", rest) == "EUR":
        return 3
    if word == "w" and locale.startswith("zh"):
        return 4
    if word in patterns.RUPEE_LETTERS:
        if currency not in ("INR", "Rs"):
            return UNCLEAR if word in ("cr", "Cr") else 0
        return UNCLEAR if is_apart_in_capitals else patterns.RUPEE_LETTERS[word]
    letter = patterns.COUNT_LETTERS.get(word) or (currency and patterns.MONEY_LETTERS.get(word))
    if letter:
        if of_locale(SCALES, locale, {}).get(lower, letter) != letter:
            return UNCLEAR
        if currency:
            return UNCLEAR if gap and not leads_to_currency else letter
        is_name = digits.isdigit() and not patterns.PLURAL.search(rest) and (word == "B" or patterns.RESOLUTION_OR_PURITY.search(rest))
        return UNCLEAR if is_name or re.match(r"\d{4}", digits) or (gap and word != "k") else letter
    if len(word) == 1:
        return UNCLEAR if word == "m" and not gap and patterns.PLURAL.search(rest) else 0
    power = power_of_word(word, locale)
    if not power or leads_to_currency:
        return power
    if lower in patterns.AMBIGUOUS_ABBREVIATIONS:
        return power if rest.startswith(".") else UNCLEAR
    return UNCLEAR if is_apart_in_capitals or (not currency and lower in ("mn", "tn")) else power
