"""Places the cells of a table in its columns."""


def cells_by_row(table):
    """Returns each row's cells by column, repeating a cell wherever it spans."""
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
    return grid
