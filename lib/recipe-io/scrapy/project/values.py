"""Finds the elements of a page and reads their values."""

import re
from urllib.parse import unquote, urljoin

from lxml.html import tostring
from w3lib.url import safe_url_string

from .grids import aria_grid_of, is_grid_row
from .patterns import HEADING_EXTRA_NAMES, HEADING_EXTRA_WORDS, KINDS
from .records import keep_records
from .tables import cells_by_row

NON_TEXT_TAGS = set("script style template noscript iframe object title desc datalist".split())
BLOCKS = set(
    "address article aside blockquote br caption dd details dialog div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul".split()
)
SCREEN_READER_CLASS = re.compile(r"(^|[\s_-])(sr-?only|visually-?hidden|screen-?reader(-?(text|only))?|off-?screen)($|[\s_-])", re.I)
HIDING_STYLE = re.compile(r"(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
STRUCK = re.compile(r"(^|[\s_-])(old|was|strike\w*|crossed|compare\w*|original|before|line-through|rrp)($|[\s_-])", re.I)
PLACEHOLDER = re.compile(r"^(data:|about:|blob:)|(^|/)(blank|spacer|pixel|transparent|1x1)\.(gif|png|svg)(\?|$)|\{\w+\}", re.I)
PERMALINK_MARK = re.compile("[¶#§∞⚓🔗]\ufe0f?|permalink", re.I)
COPY_WORDS = re.compile(r"\W*cop(y|ied)( (code|link|text|url|to clipboard))?\W*", re.I)
UNSPACED_LETTERS = re.compile("[\u0e00-\u0e7f\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af]{2}")
WAITING = re.compile(r"((loading|fetching)( [a-z]+){0,2}|please wait) ?(…|\.{3})|[^\w{]*(\{\{[^{}]+\}\}[^\w{]*)+", re.I)
MASKED_EMAIL = re.compile(
    r"\[e-?mail protected\]|This e-?mail address is being protected from spam ?bots\.?( You need JavaScript enabled to view it\.?)?", re.I
)
POST_ADDITIONS = re.compile(r"\b(signature|sig|expand link|last edit|edited by|post edit|reply link)\b")
ATTRIBUTION = re.compile(r".{0,70}(said|wrote|schrieb|a écrit|escribió|писал\(а\)) ?:|(quote:? ?)?(originally posted by|zitat von)", re.I)
SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
SRCSETS = ["data-srcset", "data-lazy-srcset", "data-bgset", "srcset"]
SOURCES = ["data-src", "data-lazy-src", "data-original", "data-lazy", "data-bg", "data-background-image", "poster", "src"]


def match_browser_tree(root):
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
    restore_emails(root)
    return root


def decipher(digits):
    """The first byte is the key, by which each further byte is XORed."""
    key, *rest = bytes.fromhex(digits)
    return bytes(byte ^ key for byte in rest).decode(errors="replace")


def restore_emails(root):
    for link in root.xpath("//a[contains(@href, '/email-protection#')]"):
        if found := re.search(r"#((?:[\da-f]{2}){2,})$", link.get("href"), re.I):
            link.set("href", "mailto:" + decipher(found[1]))
    for mask in root.xpath("//*[@data-cfemail]"):
        if re.fullmatch(r"([\da-f]{2}){2,}", mask.get("data-cfemail"), re.I):
            mask[:], mask.text = [], decipher(mask.get("data-cfemail"))


def find(scope, xpaths, next_item=None):
    """Returns the matches of each XPath in turn. One that goes to the siblings stops where the next item begins."""
    found = []
    for xpath in [xpaths] if isinstance(xpaths, str) else xpaths:
        matches = scope.xpath(xpath, extensions=FUNCTIONS)
        if next_item is not None and xpath.startswith("./following-sibling::"):
            beyond = {next_item, *next_item.itersiblings()}
            matches = [each for each in matches if isinstance(each, str) or not beyond & {each, *each.iterancestors()}]
        reads_fallback = "noscript" in xpath or scope.xpath("ancestor::noscript")
        unseen = "ancestor::template" if reads_fallback else "ancestor::noscript | ancestor::template"
        found += [each for each in matches if isinstance(each, str) or not each.xpath(unseen)]
    return list(dict.fromkeys(found))


def collapse_whitespace(text):
    return " ".join(re.sub("[\u200b\ufeff\u00ad]", "", text).split())


def plain_text(element):
    return collapse_whitespace("".join(element.itertext()))


def kind(text):
    return next((name for name, pattern in KINDS.items() if len(text) <= 80 and pattern.search(text)), "words")


def is_hidden(element):
    return element.tag in NON_TEXT_TAGS or "hidden" in element.attrib or bool(HIDING_STYLE.search(element.get("style", "")))


def is_folded(element):
    """True for a hidden panel that the markup offers to open."""
    if element.tag in NON_TEXT_TAGS or element.get("role") in ("tooltip", "dialog", "menu", "listbox", "alert"):
        return False
    return element.get("hidden") == "until-found" or element.xpath(
        "@role = 'tabpanel' or parent::details or preceding-sibling::*[1][@aria-expanded][not(@aria-haspopup | @aria-controls)]"
        " or (@id and (//*[@aria-controls = $id] or //a[@href = concat('#', $id)]))",
        id=element.get("id", ""),
    )


def is_struck(element):
    return (
        element.tag in ("del", "s", "strike")
        or "line-through" in element.get("style", "")
        or bool(STRUCK.search(re.sub(r"\S*:\S*", "", element.get("class", ""))))
    )


def is_redundant(element):
    """True for a note for screen readers, or a duplicate of a sibling. Of two duplicates, the screen reader's is read."""
    if element.tag == "a" and "#" in element.get("href", "") and PERMALINK_MARK.fullmatch(plain_text(element)):
        return True
    if element.tag == "button" and COPY_WORDS.fullmatch(plain_text(element)):
        return True
    letters = lambda each: re.sub(r"\W", "", plain_text(each))
    duplicates = [each for each in element.xpath("preceding-sibling::*[1] | following-sibling::*[1]") if letters(each) == letters(element) != ""]
    is_note = lambda each: bool(SCREEN_READER_CLASS.search(each.get("class", "")))
    if is_note(element):
        return not duplicates
    previous = element.getprevious()
    repeats = previous in duplicates and previous.get("class") != element.get("class") and kind(plain_text(element)) == "money"
    return any(
        is_note(each) or (element.get("aria-hidden") == "true" != each.get("aria-hidden")) for each in duplicates if not is_hidden(each)
    ) or (repeats and element.tag not in ("td", "th") and previous.get("aria-hidden") != "true" and not is_hidden(previous))


def text_of(root, skip=is_redundant, every=False, replace=lambda _: None):
    """Returns the visible text. With `every`, it returns the lines with hidden text too, and no breaks between blocks."""
    lines = [""]
    link_end = None

    def visit(element):
        nonlocal link_end
        href = element.get("href") if element.tag == "a" and not every else None
        # Two links that touch, such as badges, are two words.
        touches = href and link_end and link_end[0] != href and link_end[1:] == (len(lines), len(lines[-1]))
        touches = touches and not UNSPACED_LETTERS.fullmatch(lines[-1][-1:] + plain_text(element)[:1])
        lines[-1] += " " if touches and lines[-1][-1:].isalnum() and plain_text(element)[:1].isalnum() else ""
        lines[-1] += element.text or ""
        for child in element:
            is_shown = isinstance(child.tag, str) and (child.tag not in ("script", "style", "noscript") if every else (not is_hidden(child) or is_folded(child)) and not skip(child))
            if is_shown and (replacement := replace(child)):
                lines[-1] += replacement
            elif is_shown and (child.tag != "option" or every or "selected" in child.attrib):
                breaks = child.tag == "br" if every else child.tag in BLOCKS
                # Superscript cents have no decimal mark of their own.
                is_superscript = not every and child.tag == "sup" and re.fullmatch(r"[-−]?\d+", plain_text(child))
                is_cents = is_superscript and re.fullmatch(r"\d\d", plain_text(child)) and kind(plain_text(element)) == "money"
                is_last_decimal = is_superscript and plain_text(child) == "9" and re.search(r"[.,]\d\d$", lines[-1])
                is_power = is_superscript and not is_cents and not is_last_decimal and lines[-1][-1:].isdigit()
                if is_cents:
                    lines[-1] += "" if not lines[-1][-1:].isdigit() else "," if "." in lines[-1] else "."
                lines.extend([""] * breaks)
                # 10³ must not become 103, nor in a cell m² become m2.
                if is_power or (is_superscript and skip is is_footnote and not re.search("[$£€¥₹]", plain_text(root))):
                    lines[-1] += plain_text(child).translate(SUPERSCRIPTS)
                else:
                    visit(child)
                lines.extend([""] * (breaks and not every))
                lines[-1] += " " if child.tag in ("td", "th") and not every else ""
            lines[-1] += child.tail or ""
        if href:
            link_end = (href, len(lines), len(lines[-1]))

    visit(root)
    return lines if every else "\n".join(filter(None, map(collapse_whitespace, lines)))


def is_footnote(element):
    is_mark = element.tag == "sup" and (element.xpath(".//a[starts-with(@href, '#')]") or re.fullmatch(r"\[.{1,20}\]|[*†‡§¶]+", plain_text(element)))
    return bool(is_mark or re.search("sort-?key", element.get("class", ""), re.I)) or is_redundant(element)


def is_post_addition(element):
    """True for a signature, a note of an edit or a button in a post."""
    names = re.sub("[^a-z]+", " ", re.sub("([a-z])([A-Z])", r"\1 \2", f"{element.get('class', '')} {element.get('id', '')}").lower())
    is_named = POST_ADDITIONS.search(names) and not element.xpath("ancestor-or-self::pre | ancestor-or-self::code")
    return bool(element.tag == "button" or is_named) or is_redundant(element)


def is_not_own(element):
    """True for an addition to a post, or its quotation of another post."""
    is_quotation = element.tag == "blockquote" or "quote" in element.get("class", "").lower()
    return (is_quotation and ("data-post" in element.attrib or bool(ATTRIBUTION.match(plain_text(element))))) or is_post_addition(element)


def heading_of(element):
    """Returns the name that a heading gives its group, without counts, controls or "continued"."""
    is_count = lambda each: is_redundant(each) or HEADING_EXTRA_NAMES.search(re.sub("[-_]", " ", each.get("class", "").lower()))
    is_control = lambda each: each.xpath("self::button or @role='button' or self::a[@onclick or @href='#' or starts-with(@href, 'javascript:')]")
    texts = [text_of(element, skip) for skip in (lambda each: is_count(each) or is_control(each), is_count, is_redundant)]
    text = next((each for each in texts if re.search(r"\w", each)), texts[-1])
    return HEADING_EXTRA_WORDS.sub("", collapse_whitespace(text)) or None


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
    """Returns one match as a value, or None if it is empty or only white space."""
    if isinstance(match, str):
        return absolute(match, base) if how in ("link", "image") else collapse_whitespace(match) or None
    if how == "link":
        anchor = anchor_of(match)
        return None if anchor is None else absolute(anchor.get("href"), base)
    if how.startswith("image"):
        is_own = how == "image:src" and match.get("src") and not PLACEHOLDER.search(match.get("src"))
        return absolute(match.get("src"), base) if is_own else image_of(match, base)
    if how.startswith("@"):
        return match.get(how[1:].lower(), "").strip() or None
    if how == "heading":
        return heading_of(match)
    if how == "html":
        return re.sub(r"^<[^>]*>|</[^<]*>$", "", tostring(match, encoding="unicode", with_tail=False)).strip() or None
    if how in ("all-text", "raw-text"):
        return "\n".join(map(collapse_whitespace if how == "all-text" else str, text_of(match, every=True))).strip() or None
    skip = {"price": lambda each: is_struck(each) or is_redundant(each), "cell": is_footnote, "post": is_post_addition, "post:own": is_not_own}.get(how, is_redundant)
    is_post = how.startswith("post")
    text = text_of(match, skip) or ("" if is_post else text_of(match, lambda _: False))
    for each in match.itersiblings("*") if is_post and match.tag == "p" else []:
        is_plain_list = each.tag in ("ul", "ol") and not each.xpath("@class | .//@class | .//@id")
        if not (each.get("class") == match.get("class") if each.tag == "p" else each.tag in ("blockquote", "pre") or is_plain_list):
            break
        text = text if skip(each) else f"{text}\n{text_of(each, skip)}".strip()
    is_literal = lambda: match.xpath("(ancestor-or-self::* | .//*)[self::code or self::pre or self::h1 or self::a[@href]]")
    text = "" if WAITING.fullmatch(text) and not is_literal() else MASKED_EMAIL.sub("", text).strip()
    name = how == "full-text" and text.endswith("..>") and unquote(re.search(r"[^/]*/?$", match.xpath("string(descendant-or-self::a/@href)"))[0])
    if name and name.startswith(text[:-3]):
        return name
    start = how == "full-text" and re.fullmatch(r"(.+?)\s*(…|\.\.\.)", text, re.S)
    titles = map(collapse_whitespace, match.xpath("ancestor-or-self::*[@title][1]/@title | .//@title")) if start else []
    return next((title for title in titles if title.startswith(start[1])), text) or None


def grid_of(table):
    """Returns each row's cells by column, and the columns' names."""
    grid = cells_by_row(table)
    heads = [row for row in list(grid)[:4] if row.getparent().tag == "thead" or not row.xpath("td[node()]")] or list(grid)[:1]
    return grid, column_names([grid[row] for row in heads])


def column_names(header_rows):
    heads = [cells for cells in header_rows if len(set(cells.values())) > 1]
    name = lambda at: " ".join(dict.fromkeys(filter(None, (collapse_whitespace(text_of(cells[at], is_footnote)) for cells in heads if at in cells))))
    return [collapse_whitespace(re.sub("[▲▼↑↓⇅]", "", name(at))) for at in range(max((max(cells) + 1 for cells in heads), default=0))]


_last_grid = {}


def cell(_, rows, column, header_row=None):
    """Implements the XPath function that finds a row's cell, by its number or its header."""
    aria_grid = aria_grid_of(rows[0]) if rows and not header_row else None
    if aria_grid:
        return cell_in(aria_grid[0].get(rows[0], {}), column_names(aria_grid[1]), column)
    table = next(iter(rows[0].xpath("ancestor::table[1]")), None) if rows else None
    if table is None:
        return []
    if header_row:
        names = [plain_text(each) for row in table.xpath(header_row) for each in row.xpath("*")]
        return rows[0].xpath("*[$n]", n=len(names) - names[::-1].index(column)) if column in names else []
    if table not in _last_grid:
        _last_grid.clear()
        _last_grid[table] = grid_of(table)
        # A table whose body scrolls may have its header in a table of its own, just before it.
        for header in table.xpath("self::*[not(./*/tr[not(td[normalize-space()])][normalize-space()] | thead[normalize-space()])]/preceding::table[1][.//th][not(tbody//td[node()])]"):
            _last_grid[table] = _last_grid[table][0], grid_of(header)[1]

    grid, names = _last_grid[table]
    return cell_in(grid.get(rows[0], {}), names, column)


def cell_in(cells, names, column):
    at = int(column) - 1 if isinstance(column, float) else names.index(column) if column in names else None
    return [cells[at]] if at in cells else []


FUNCTIONS = {(None, "cell"): cell, (None, "records"): lambda _, matches: keep_records(matches, text_of), (None, "is-grid-row"): is_grid_row, (None, "kind"): lambda _, nodes: kind(plain_text(nodes[0]))}
