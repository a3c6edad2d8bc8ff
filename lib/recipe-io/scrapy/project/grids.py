"""Reads tables that are marked by ARIA roles. Without layout, only a row's number can join its pinned halves."""

import re
from functools import lru_cache

GRID = "(@role='grid' or @role='treegrid' or @role='table')"
MARKED_ROW = "(self::tr or @role='row')"
ROW = f"({MARKED_ROW} or (*[@aria-colindex] and not((ancestor::* | .//*)[{MARKED_ROW}])))"
HEADER = "(@role='columnheader' or self::th[ancestor::thead])"
BODY_CELL = "(self::td or @role='gridcell' or @role='cell')"
FOOTER_NAMES = re.compile(r"\b(footer|filter row|summary|totals?|calcs|aggregat\w+|(pinned|floating) bottom)\b")
#: A grid's header and body may be separate grids, at most this far below the element that holds both.
MAX_PART_DEPTH = 6
MAX_COLUMNS = 2000


def holds(element, test):
    return bool(element.xpath(f"self::*[{test}]"))


def number_in(element, *names):
    return next((int(element.get(name)) for name in names if element.get(name, "").isdecimal()), 0)


def name_words(element):
    names = re.sub(r"(?<!\S)(\S*[:[]|(tag|category|has|no|with|without)-)\S*", "", f"{element.get('class', '')} {element.get('id', '')}")
    return re.sub("[^a-z]+", " ", re.sub("([a-z])([A-Z])", r"\1 \2", names).lower())


def cells_of(part):
    for child in part.iterchildren("*"):
        if holds(child, f"{BODY_CELL} or self::th or @role='rowheader' or (@role='columnheader' and not(.//*[@role='columnheader']))"):
            yield child
        elif not holds(child, GRID):
            yield from cells_of(child)


def cells_by_column(parts, is_numbered):
    cells, at = {}, 0
    for cell in (cell for part in parts for cell in cells_of(part)):
        at = number_in(cell, "aria-colindex") - 1 if is_numbered and number_in(cell, "aria-colindex") else at
        end = min(at + (number_in(cell, "aria-colspan", "colspan") or 1), MAX_COLUMNS)
        cells.update({column: cell for column in range(at, end) if column not in cells})
        at = end
    return cells


def kind_of(parts):
    row, cells = parts[0], [cell for part in parts for cell in cells_of(part)]
    if sum(holds(cell, HEADER) for cell in cells) > len(cells) / 2:
        return "header"
    filled = [cell for cell in cells if holds(cell, "normalize-space() or .//img")]
    if holds(row, "parent::thead or parent::tfoot") or (not filled and row.xpath(".//input[not(@type='checkbox')]")):
        return "other"
    is_across = len(cells) == 1 and (not cells[0].get("aria-colindex") or number_in(cells[0], "aria-colspan", "colspan") > 1)
    return "group" if len(filled) == 1 and (is_across or re.search(r"\bgroup(ing)?\b", name_words(row))) else "data"


def is_in_footer(row, grid):
    around = [each for each in [row, *row.iterancestors()][:3] if grid in each.iterancestors()]
    return any(FOOTER_NAMES.search(names) and not re.search(r"\b(has|with|no|show)\b", names) for names in map(name_words, around))


@lru_cache(maxsize=8)
def read_grid(marked):
    """Returns the cells by column of each data row and of each header row, or None for an ordinary table."""
    if len(marked.xpath("descendant-or-self::table")) < 2 and not marked.xpath(f".//*[{ROW}][not(self::tr)]"):
        return None
    around = [marked, *marked.iterancestors()][: MAX_PART_DEPTH + 1]
    grid = next((each for each in around if each.xpath(f".//*[{HEADER}]") and each.xpath(f".//*[{BODY_CELL}]")), None)
    if grid is None:
        return None
    joined = {}
    for part in grid.xpath(f".//*[{ROW}][count(ancestor::*[{ROW}]) = $outer]", outer=len(grid.xpath(f"ancestor::*[{ROW}]"))):
        if any(True for _ in cells_of(part)):
            number = part.get("aria-rowindex")
            is_half = number and all(other.getparent() is not part.getparent() for other in joined.get(number, []))
            joined.setdefault(number if is_half and part.xpath(".//@aria-colindex") else part, []).append(part)
    kinds = [(kind_of(parts), parts) for parts in joined.values()]
    headers, data = ([parts for kind, parts in kinds if kind == wanted] for wanted in ("header", "data"))
    body = [parts for parts in data if not is_in_footer(parts[0], grid)]
    # A name such as "summary" marks a footer only if most rows lack it.
    data = body if len(body) * 2 >= len(data) else data
    is_numbered = all(parts[0].xpath(".//@aria-colindex") for parts in headers[-1:] + data[:1])
    return {parts[0]: cells_by_column(parts, is_numbered) for parts in data}, [cells_by_column(parts, is_numbered) for parts in headers]


def aria_grid_of(row):
    return next(map(read_grid, row.xpath(f"ancestor::*[{GRID}][1]")), None)


def is_grid_row(_, rows):
    """Implements the XPath function that is true for one element of each data row."""
    grid = aria_grid_of(rows[0])
    return rows[0] in grid[0] if grid else holds(rows[0], "parent::tbody and td[2]")
