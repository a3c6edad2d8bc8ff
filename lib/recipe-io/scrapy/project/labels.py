"""Reads blocks of labels and values, and gives each label a column."""

import re
from dataclasses import replace

from .recipe import COLUMNS, LABEL_BLOCKS, LABEL_RULES
from .values import collapse_whitespace, is_hidden, read

IN_TEXT = re.compile(r"([^:：\n]{1,40})(?::\s|：)\s*(\S.*)")
MAX_LABEL_LENGTH = 80
MAX_LABELS = 1000


def text(element):
    return read(element, "cell", "") or ""


def in_row(row):
    cells = [each for each in row.xpath("*") if not is_hidden(each) and text(each) != ":"]
    if row.getparent().tag == "thead" or all(each.tag == "th" for each in cells) or row.xpath(".//table"):
        return []
    if len(cells) % 2 and len(cells) > 2 and cells[0].get("rowspan", "1") != "1":
        cells = cells[1:]
    texts = list(map(text, cells))
    if len(cells) % 2 == 0 and all(each.tag == cells[0].tag for each in cells[::2]):
        return list(zip(texts[::2], texts[1::2]))
    return [(texts[0], "\n".join(filter(None, texts[1:])))] if len(cells) > 1 else []


def under_term(term):
    values = []
    for each in term.itersiblings("*"):
        if each.tag == "dd":
            values.append(text(each))
        elif values or each.tag != "dt":
            break
    return [(text(term), "\n".join(filter(None, values)))]


def in_line(line):
    lines = text(line).split("\n")
    found = list(map(IN_TEXT.fullmatch, lines))
    if found[0] and (len(lines) == 1 or line.xpath("br")):
        return [match.groups() if match else ("", each) for match, each in zip(found, lines)]
    parts = [each for each in line.xpath("* | text()") if re.search(r"[^\W_]|[✓✔✗✘]", read(each, "text", "") or "")]
    if len(parts) != 2 or isinstance(parts[0], str) or parts[0].tag in ("li", "h1", "h2", "h3"):
        return []
    label, is_section = text(parts[0]), not isinstance(parts[1], str) and parts[1].xpath("self::*[*[2]]/*/*[2]")
    if "\n" in label or len(parts[0]) > 1 or IN_TEXT.fullmatch(label) or is_section:
        return []
    return [(label, re.sub(r"^\s*[:：]?\s*", "", text(line)[len(label) :]))]


def pairs_in(block):
    is_marked_up, above, pairs = block.xpath("descendant-or-self::*[self::tr or self::dt]"), "", []

    def visit(part):
        own = [] if is_hidden(part) else {"tr": in_row, "dt": under_term}.get(part.tag, lambda line: [] if is_marked_up else in_line(line))(part)
        return own if own or is_hidden(part) else [pair for child in part.xpath("*") for pair in visit(child)]

    for label, value in visit(block):
        # A value without a label goes on from the one above.
        above = re.sub(r"\s*[:：]$", "", collapse_whitespace(label)) or above
        if above and value and len(above) <= MAX_LABEL_LENGTH:
            pairs.append((above, value))
    return pairs


def with_labels(rows):
    """The columns are known only when every page is read, so with labels the rows wait until then."""
    held = []
    for row in rows:
        if row is None or not LABEL_BLOCKS:
            yield row
        else:
            held.append(row)
    taken = {name.lower(): name for name in [*COLUMNS, "_url", "_scraped_at", "_error"]}
    names, met, spread = {block: {} for block in LABEL_BLOCKS}, set(), []
    for row in held:
        cells = dict(row.cells)
        for block, known in names.items():
            pairs, _, lang, depth = cells.pop(block, ([], {}, "", 0))
            values = {}
            for label, value in pairs:
                key = label.lower()
                met.add(block)
                if key not in known and row.cells.get(taken.get(key), [None])[0] == value:
                    continue
                if key not in known and len(known) < MAX_LABELS:
                    known[key] = f"{label} ({block})" if key in taken else label
                    taken[known[key].lower()] = known[key]
                values.setdefault(known.get(key, block), []).append(value if key in known else f"{label}: {value}")
            if block in values:
                known[None] = block
            cells.update({name: ("\n".join(dict.fromkeys(each)), {}, lang, depth) for name, each in values.items()})
        spread.append(replace(row, cells=cells))
    own = dict(COLUMNS)
    COLUMNS.clear()
    for name, rules in own.items():
        COLUMNS.update({label: LABEL_RULES.get(label, {}) for label in names[name].values()} if name in met else {name: rules})
    yield from spread
