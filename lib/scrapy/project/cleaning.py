"""Makes the table's rows of what the pages gave: cleaning steps, types, filters and duplicates."""

import re
from collections import defaultdict

from .convert import DIGITS, power_of, to_date, to_number
from .recipe import COLUMNS, DERIVED, FILTERS, UNIQUE
from .words import CURRENCIES


def expand(template, match):
    named = lambda m: match[0 if m[1] else int(m[2]) if m[2] else m[3]] if not m[2] or int(m[2]) <= match.re.groups else ""
    return re.sub(r"\$(?:(&)|(\d\d?)|<(\w+)>|\$)", lambda m: "$" if m[0] == "$$" else named(m) or "", template)


def compiled(pattern):
    """As in JavaScript, a class such as the word characters is ASCII. But any letter has its other case."""
    return re.compile(pattern, 0 if "(?i" in pattern and not pattern.isascii() else re.A)


def ends_of(text, locale):
    """The two ends of a range such as "$50–60k", the lower first."""
    found = list(DIGITS.finditer(text))
    between = text[found[0].end() : found[1].start()] if len(found) == 2 else ""
    if not re.fullmatch(r"\D{0,8}?([-–—~…]|\.\.|\b(to|and|bis|und|à|a|al|tot|till|til|do)\b)\D{0,6}", between, re.I):
        return None
    before, after = text[: found[0].start()], text[found[1].end() :]
    money = "".join(re.findall(r"[$£€¥₹]\s?$", before))
    own, shared = (re.match(r"\s?[^\W\d]+", rest)[0] if power_of(text, rest) else "" for rest in (between, after))
    amount = lambda end: to_number(end, locale or "en", set()) or 0
    low = "-" * bool(re.search(r"(^|[\s(:])[-−]\W?$", before)) + money + found[0][0]
    high = "-" * bool(re.search(r"[-–—a-z]\s+[-−]\W?$", between)) + money + found[1][0]
    return sorted([low + (own or (shared if amount(low) <= amount(high) else "")), high + shared], key=amount)


def currency_in(text):
    found = re.search(r"\b[A-Z]{3}(?=\s?\W?\d)|(?<=\d\s)[A-Z]{3}\b|(?<![^\W\d])([A-Z]{1,2}\$|(kr|zł|Kč|Ft|lei|руб|Rs)\b)|[$£€¥₹₩₽₺₪₴฿₫₱₦円元원]", text)
    return CURRENCIES.get(found[0], found[0]) if found else ""


def step_on(value, step, locale):
    """One text, or for "rows" several."""
    action, text, template = step["do"], step.get("text", ""), step.get("with")
    if "pattern" in step and action == "replace":
        return compiled(step["pattern"]).sub(lambda match: expand(template or "", match), value)
    if "pattern" in step:
        match = compiled(step["pattern"]).search(value)
        return "" if not match else expand(template, match) if template is not None else next(filter(None, match.groups() or [match[0]]), "")
    part = step.get("part", 1)
    return {
        "before": lambda: value.partition(text)[0],
        "after": lambda: value.partition(text)[2] if text in value else value,
        "replace": lambda: value.replace(text, template or ""),
        "part": lambda: text.join(value.split(text)[part - 1 : None if step.get("rest") else part]),
        "rows": lambda: value.split(text or "\n"),
        "lower": value.lower,
        "upper": value.upper,
        "title": lambda: re.sub(r"(?<![\w'’])\w", lambda first: first[0].upper(), value.lower()),
        "lowest": lambda: (ends_of(value, locale) or ["" if re.match(r"(?i)\W*(up to|under|below|less than|max|bis|<)", value) else value])[0],
        "highest": lambda: (ends_of(value, locale) or [value])[-1],
        "currency": lambda: currency_in(value),
    }[action]()


def passes(cell, test):
    cells = cell if isinstance(cell, list) else [] if cell is None else [cell]
    kind, wanted = test["is"], str(test.get("value", "")).strip().lower()
    if kind in ("filled", "empty"):
        return bool(cells) == (kind == "filled")
    if kind.startswith("at-"):
        is_day = re.match(r"\d{4}-\d\d", wanted)
        own = lambda each: (str(each)[: len(wanted)].lower() if re.match(r"\d{4}-\d\d", str(each)) else None) if is_day else to_number(each, "", set()) if isinstance(each, str) else each
        limit, known = wanted if is_day else test["amount"], [each for each in map(own, cells) if each is not None]
        # A row whose figures cannot be compared stays.
        return any(each >= limit if kind == "at-least" else each <= limit for each in known) or (not known and bool(re.search(r"\d", str(cells))))
    has = lambda each: wanted in str(each).lower() if "contain" in kind else each.lower() == wanted if isinstance(each, str) else each == test.get("amount")
    return any(map(has, cells)) != kind.startswith("not-")


class Table:
    def __init__(self):
        self.ways = defaultdict(set)
        self.seen = set()

    def cell(self, name, value, rules, lang, is_unknown):
        locale = rules.get("locale", lang).replace("_", "-")
        texts = value if isinstance(value, list) else [] if value is None else [str(value)]
        for step in rules.get("clean", []):
            if step["do"] == "default":
                texts = texts or ([] if is_unknown else [step["text"]])
                continue
            results = [step_on(text, step, locale) for text in texts]
            texts = [each.strip() for result in results for each in ([result] if isinstance(result, str) else result) if each.strip()]
        convert = {"number": to_number, "date": to_date}.get(rules.get("type"), lambda *_: None)
        typed = [(convert(text, locale, set() if "locale" in rules else self.ways[name, locale]), text) for text in texts]
        cells = [text if each is None else each for each, text in typed]
        return None if not cells else cells if isinstance(value, list) or len(cells) > 1 else cells[0]

    def rows_of(self, row):
        cells, split, errors = {}, None, list(dict.fromkeys(row.errors))
        for name, usual in COLUMNS.items():
            value, rules, lang, _ = row.cells.get(DERIVED.get(name, name), (None, usual, "", 0))
            rules = usual if name in DERIVED else rules
            cells[name] = self.cell(name, value, rules, lang, bool(errors))
            split = name if any(step["do"] == "rows" for step in rules.get("clean", [])) and isinstance(cells[name], list) else split
        for each in [{**cells, split: value} for value in cells[split]] if split else [cells]:
            if not all((errors and each[test["column"]] is None) or passes(each[test["column"]], test) for test in FILTERS):
                continue
            key = repr([each[name] for name in UNIQUE]) if any(each[name] is not None for name in UNIQUE) else object()
            if key in self.seen:
                continue
            self.seen.update([key] if isinstance(key, str) else [])
            lacking = [f"“{name}” is required and missing" for name, rules in COLUMNS.items() if rules.get("required") and each[name] is None]
            yield {**each, "_url": row.page.url, "_scraped_at": row.page.time, "_error": "\n".join(errors + lacking) or None}
