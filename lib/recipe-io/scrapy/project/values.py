"""Finds the elements of a page and reads their values."""

import re
from urllib.parse import urljoin

from lxml.html import tostring
from w3lib.url import safe_url_string

from .words import KINDS

UNREAD = set("script style template noscript iframe object title desc datalist".split())
BLOCKS = set(
    "address article aside blockquote br caption dd details dialog div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul".split()
)
NOTE = re.compile(r"(^|[\s_-])(sr-?only|visually-?hidden|screen-?reader(-?(text|only))?|off-?screen)($|[\s_-])", re.I)
HIDING = re.compile(r"(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
STRUCK = re.compile(r"(^|[\s_-])(old|was|strike\w*|crossed|compare\w*|original|before|line-through|rrp)($|[\s_-])", re.I)
PLACEHOLDER = re.compile(r"^(data:|about:|blob:)|(^|/)(blank|spacer|pixel|transparent|1x1)\.(gif|png|svg)(\?|$)|\{\w+\}", re.I)
RAISED = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
SRCSETS = ["data-srcset", "data-lazy-srcset", "data-bgset", "srcset"]
SOURCES = ["data-src", "data-lazy-src", "data-original", "data-lazy", "data-bg", "data-background-image", "poster", "src"]


def as_in_browser(root):
    """lxml adds no tbody, and puts what follows a newer empty tag inside it."""
    for empty in root.xpath("//source | //wbr | //track | //embed"):
        for child in reversed(empty):
            empty.addnext(child)
        empty.tail, empty.text = (empty.text or "") + (empty.tail or ""), None
    for row in root.xpath("//table/tr"):
        body = row.getprevious()
        if body is None or body.tag != "tbody":
            body = row.makeelement("tbody")
            row.addprevious(body)
        body.append(row)
    return root


def find(scope, xpaths, next_item=None):
    """The matches of each XPath in turn. One that goes to the siblings stops where the next item begins."""
    found = []
    for xpath in [xpaths] if isinstance(xpaths, str) else xpaths:
        matches = scope.xpath(xpath, extensions=FUNCTIONS)
        if next_item is not None and xpath.startswith("./following-sibling::"):
            beyond = {next_item, *next_item.itersiblings()}
            matches = [each for each in matches if isinstance(each, str) or not beyond & {each, *each.iterancestors()}]
        found += [each for each in matches if isinstance(each, str) or not each.xpath("ancestor::noscript | ancestor::template")]
    return list(dict.fromkeys(found))


def tidy(text):
    return " ".join(re.sub("[\u200b\ufeff\u00ad]", "", text).split())


def words(element):
    return tidy("".join(element.itertext()))


def kind(text):
    return next((name for name, pattern in KINDS.items() if len(text) <= 80 and pattern.search(text)), "words")


def is_unread(element):
    return element.tag in UNREAD or "hidden" in element.attrib or bool(HIDING.search(element.get("style", "")))


def is_struck(element):
    return (
        element.tag in ("del", "s", "strike")
        or "line-through" in element.get("style", "")
        or bool(STRUCK.search(re.sub(r"\S*:\S*", "", element.get("class", ""))))
    )


def is_aside(element):
    """A note for screen readers, or one of two twins that say the same. Of those, the screen reader's is read."""
    letters = lambda each: re.sub(r"\W", "", words(each))
    twins = [each for each in element.xpath("preceding-sibling::*[1] | following-sibling::*[1]") if letters(each) == letters(element) != ""]
    is_note = lambda each: bool(NOTE.search(each.get("class", "")))
    if is_note(element):
        return not twins
    previous = element.getprevious()
    repeats = previous in twins and previous.get("class") != element.get("class") and kind(words(element)) == "money"
    return any(
        is_note(each) or (element.get("aria-hidden") == "true" != each.get("aria-hidden")) for each in twins if not is_unread(each)
    ) or (repeats and element.tag not in ("td", "th") and previous.get("aria-hidden") != "true" and not is_unread(previous))


def text_of(root, skip=is_aside, every=False):
    """What a person reads. With `every`, hidden words too, and no breaks between blocks."""
    lines = [""]

    def visit(element):
        lines[-1] += element.text or ""
        for child in element:
            is_shown = isinstance(child.tag, str) and (child.tag not in ("script", "style", "noscript") if every else not is_unread(child) and not skip(child))
            if is_shown and (child.tag != "option" or every or "selected" in child.attrib):
                breaks = child.tag == "br" if every else child.tag in BLOCKS
                # Raised cents have no decimal mark of their own.
                is_raised = not every and child.tag == "sup" and re.fullmatch(r"[-−]?\d+", words(child))
                is_cents = is_raised and re.fullmatch(r"\d\d", words(child)) and kind(words(element)) == "money"
                is_power = is_raised and not is_cents and re.search(r"(?<![.,]\d)\d$", lines[-1])
                if is_cents:
                    lines[-1] += "" if not lines[-1][-1:].isdigit() else "," if "." in lines[-1] else "."
                lines.extend([""] * breaks)
                # 10³ must not become 103, nor in a cell m² become m2.
                if is_power or (is_raised and skip is is_footnote and not re.search("[$£€¥₹]", words(root))):
                    lines[-1] += words(child).translate(RAISED)
                else:
                    visit(child)
                lines.extend([""] * (breaks and not every))
                lines[-1] += " " if child.tag in ("td", "th") and not every else ""
            lines[-1] += child.tail or ""

    visit(root)
    return lines if every else "\n".join(filter(None, map(tidy, lines)))


def is_footnote(element):
    is_mark = element.tag == "sup" and (element.xpath(".//a[starts-with(@href, '#')]") or re.fullmatch(r"\[.{1,20}\]|[*†‡§¶]+", words(element)))
    return bool(is_mark or re.search("sort-?key", element.get("class", ""), re.I)) or is_aside(element)


def absolute(address, base):
    address = (address or "").strip()
    if not address or address == "#" or address.lower().startswith("javascript:"):
        return None
    try:
        return safe_url_string(urljoin(base, address))
    except ValueError:
        return None


def anchor_of(element):
    return next(iter(element.xpath("self::*[@href]") or element.xpath("ancestor-or-self::a[1]") or element.xpath(".//a[@href]")), None)


def image_of(element, base):
    for each in element.iter("*"):
        sets = [re.findall(r"([^\s,]\S*?)(?:,+(?=\s|$)|\s+([\d.]*)[^,]*|$)", each.get(name, "")) for name in SRCSETS]
        largest = [max(found, key=lambda pair: float(pair[1] or 1))[0] for found in sets if found]
        inline = re.findall(r"url\(\s*[\"']?([^\"')]+)", each.get("style", ""))
        given = [each.get(name) for name in SOURCES if name != "src" or each.tag == "img"]
        for address in filter(None, largest + given + inline):
            if not PLACEHOLDER.search(address.strip()) and not each.xpath("ancestor::noscript"):
                return absolute(address, base)
    return None


def read(match, how, base):
    """One match as a value. Nothing, or only white space, is None."""
    if isinstance(match, str):
        return absolute(match, base) if how in ("link", "image") else tidy(match) or None
    if how == "link":
        anchor = anchor_of(match)
        return None if anchor is None else absolute(anchor.get("href"), base)
    if how.startswith("image"):
        is_own = how == "image:src" and match.get("src") and not PLACEHOLDER.search(match.get("src"))
        return absolute(match.get("src"), base) if is_own else image_of(match, base)
    if how.startswith("@"):
        return match.get(how[1:].lower(), "").strip() or None
    if how == "html":
        return re.sub(r"^<[^>]*>|</[^<]*>$", "", tostring(match, encoding="unicode", with_tail=False)).strip() or None
    if how in ("all-text", "raw-text"):
        return "\n".join(map(tidy if how == "all-text" else str, text_of(match, every=True))).strip() or None
    skip = {"price": lambda each: is_struck(each) or is_aside(each), "cell": is_footnote}.get(how, is_aside)
    text = text_of(match, skip) or text_of(match, lambda _: False)
    start = how == "full-text" and re.fullmatch(r"(.+?)\s*(…|\.\.\.)", text, re.S)
    titles = map(tidy, match.xpath("ancestor-or-self::*[@title][1]/@title | .//@title")) if start else []
    return next((title for title in titles if title.startswith(start[1])), text) or None


def grid_of(table):
    """For each row, its cells as they are drawn: a cell stands in every place that it spans."""
    grid, above = {}, {}
    for row in table.xpath("./*/tr"):
        places = {at: (cell, left - 1) for at, (cell, left) in above.items() if left > 1 and row.getprevious() is not None}
        span = lambda cell, name: int(cell.get(name)) if cell.get(name, "").isdigit() else 1
        at = 0
        for cell in row.xpath("td | th"):
            while at in places:
                at += 1
            for _ in range(min(span(cell, "colspan") or 1, 50)):
                places[at], at = (cell, span(cell, "rowspan") or 10**6), at + 1
        above, grid[row] = places, {at: cell for at, (cell, _) in places.items()}
    heads = [row for row in list(grid)[:4] if row.getparent().tag == "thead" or not row.xpath("td[node()]")] or list(grid)[:1]
    heads = [grid[row] for row in heads if len(set(grid[row].values())) > 1]
    name = lambda at: " ".join(dict.fromkeys(filter(None, (tidy(text_of(cells[at], is_footnote)) for cells in heads if at in cells))))
    return grid, [tidy(re.sub("[▲▼↑↓⇅]", "", name(at))) for at in range(max(map(len, heads), default=0))]


_last_grid = {}


def cell(_, rows, column, header_row=None):
    """The XPath function for a row's cell, by its number or its header."""
    table = next(iter(rows[0].xpath("ancestor::table[1]")), None) if rows else None
    if table is None:
        return []
    if header_row:
        names = [words(each) for row in table.xpath(header_row) for each in row.xpath("*")]
        return rows[0].xpath("*[$n]", n=len(names) - names[::-1].index(column)) if column in names else []
    if table not in _last_grid:
        _last_grid.clear()
        _last_grid[table] = grid_of(table)
    grid, names = _last_grid[table]
    at = int(column) - 1 if isinstance(column, float) else names.index(column) if column in names else None
    return [found for found in [grid.get(rows[0], {}).get(at)] if found is not None]


FUNCTIONS = {(None, "cell"): cell, (None, "kind"): lambda _, nodes: kind(words(nodes[0]))}
