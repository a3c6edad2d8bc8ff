"""Joins pages into rows, in an order that does not depend on which page answered first."""

from collections import deque
from dataclasses import dataclass, field
from itertools import takewhile

from .addresses import normalise, skips_link, starts
from .recipe import PAGES, START_PAGE


@dataclass
class Page:
    url: str
    time: str = None
    values: dict = None
    error: str = None
    #: True if the page is past a limit, or is not a web page. That is no gap if only a back link led to it.
    is_skipped: bool = False


@dataclass
class Row:
    #: Maps each column to its value, its rules, its page's language, and the depth at which it was read.
    cells: dict = field(default_factory=dict)
    errors: tuple = ()
    page: Page = None
    depth: int = -1

    def join(self, below):
        deepest = below if below.page and below.depth >= self.depth else self
        return Row({**self.cells, **below.cells}, self.errors + below.errors, deepest.page, deepest.depth)

    def has_content(self):
        return any(not name.startswith("_") for name in self.cells) or any(not error.startswith("No link") for error in self.errors)


def row_from(**values):
    return Row({name: (value, {}, "", 0) for name, value in values.items() if value})


def kind_of(link, path):
    """A join adds columns, a branch gives rows, and a back link only discovers pages."""
    if link["to"] in path:
        return "back"
    target = PAGES[link["to"]]
    return "branch" if link.get("all") or link.get("once") or "next" in target or branches(target, (*path, link["to"])) else "join"


def only_discovers(scope, path):
    return not scope.get("fields") and not branches(scope, path) and all(link["to"] in path for link in scope.get("links", []))


def branches(scope, path):
    lists = any(not only_discovers(each, path) for each in scope.get("lists", []))
    return lists or any(kind_of(link, path) == "branch" for link in scope.get("links", []))


def has_back_link(scope, path):
    return any(link["to"] in path for link in scope.get("links", [])) or any(has_back_link(each, path) for each in scope.get("lists", []))


def continue_groups(spec, values, open_groups):
    """Gives the items at the top of a page the heading of the group that the page before left open."""
    lists = [[{**item, "fields": list(item["fields"])} for item in items] for items in values["lists"]]
    for n, (each, items) in enumerate(zip(spec.get("lists", []), lists)):
        for at, rules in enumerate(each.get("fields", [])):
            if rules.get("read") == "heading" and items:
                heading = open_groups.get((n, at), items[0]["fields"][at])
                for item in takewhile(lambda item: item["fields"][at] is None, items):
                    item["fields"][at] = heading
                open_groups[n, at] = heading and items[-1]["fields"][at]
    return {**values, "lists": lists}


class RepeatedItems:
    """Leaves out the items that an earlier page of one list has had, such as a pinned post or those of a shifting feed."""

    #: Two records with this much text in common are one. Shorter ones, such as a ledger's lines, may be twins.
    MIN_DISTINCTIVE_LENGTH = 60

    def __init__(self):
        self.seen = set()
        self.has_twins = False

    def has_all(self, values):
        hashes = {item["hash"] for items in values["lists"] for item in items}
        return bool(hashes) and hashes <= self.seen

    def without(self, values, keeps):
        items = [item for each in values["lists"] for item in each]
        hashes = [item["hash"] for item in items]
        self.has_twins |= len(set(hashes)) < len(hashes)
        leading = next((place for place, each in enumerate(hashes) if each not in self.seen), len(hashes))
        repeats = {item["hash"] for place, item in enumerate(items) if item["hash"] in self.seen and ((place < leading and leading > 1) or self.is_distinctive(item))}
        self.seen.update(hashes)
        if keeps or self.has_twins:
            return values
        return {**values, "lists": [[item for item in each if item["hash"] not in repeats] for each in values["lists"]]}

    def is_distinctive(self, item):
        texts = [str(text) for value in item["fields"] if value for text in (value if isinstance(value, list) else [value])]
        return any(item["links"]) or any(text.startswith(("http://", "https://")) for text in texts) or len("".join(texts)) >= self.MIN_DISTINCTIVE_LENGTH


class RowWalk:
    """`rows()` yields each Row in turn, and None whenever the page that it needs has not come yet."""

    def __init__(self, pages):
        self.pages = pages
        self.count = 0
        self.appeared = set()
        self.discovered = deque()

    def rows(self):
        seen = set()
        for url, carried in starts():
            above = Row({name: (value, {}, "", 0) for name, value in carried.items() if value}).join(row_from(_start=url))
            yield from self.chain(url, {START_PAGE: above}, set() if carried else seen)
        while self.discovered:
            url, path = self.discovered.popleft()
            if not (yield from self.page(next(reversed(path)), url)).is_skipped:
                yield from self.chain(url, path, self.appeared)

    def page(self, name, url):
        while (name, normalise(url)) not in self.pages:
            yield None
        return self.pages[name, normalise(url)]

    def emit(self, row):
        self.count += 1
        yield row

    def row_on_page(self, page, path):
        return Row(errors=() if page.values else (f"{page.error}: {page.url}",), page=page, depth=len(path))

    def scope_row(self, scope, values, path, lang):
        """Returns a scope's own values with those of the pages that it joins. `path` has the row that led into each page type."""
        pairs = zip(scope.get("fields", []), values["fields"])
        row = Row({rules["name"]: (value, rules, lang, len(path)) for rules, value in pairs if value is not None})
        for link, found in zip(scope.get("links", []), values["links"]):
            kind, to = kind_of(link, tuple(path)), link["to"]
            if kind == "back":
                back = dict(list(path.items())[: list(path).index(to) + 1])
                self.discovered.extend((url, back) for url, nofollow in found if not skips_link(url, nofollow))
            elif kind == "join" and not found:
                row = row.join(Row(errors=(f"No link to “{to}” was found",)))
            elif kind == "join":
                page, inner = (yield from self.page(to, found[0][0])), {**path, to: row}
                self.appeared.add((to, page.url))
                joined = self.row_on_page(page, inner)
                if page.values:
                    joined = joined.join((yield from self.scope_row(PAGES[to], page.values, inner, page.values["lang"])))
                deeper = {name: cell for name, cell in joined.cells.items() if cell[3] > row.cells.get(name, (0, 0, 0, -1))[3]}
                row = row.join(Row(deeper, joined.errors, joined.page if joined.depth > row.depth else None, joined.depth))
        return row

    def branch(self, scope, values, row, path, lang, so_far):
        for i, (spec, items) in enumerate(zip(scope.get("lists", []), values["lists"])):
            for item in items:
                so_far[i] = so_far.get(i, 0) + 1
                before = self.count
                scoped = row.join(row_from(_position=so_far[i])).join((yield from self.scope_row(spec, item, path, lang)))
                yield from self.branch(spec, item, scoped, path, lang, {})
                if self.count == before and not only_discovers(spec, tuple(path)) and scoped.has_content():
                    yield from self.emit(self.with_missing_links(scoped, spec, item, path))
        for link, found in zip(scope.get("links", []), values["links"]):
            for url, _ in found if kind_of(link, tuple(path)) == "branch" else []:
                key = (id(link), (yield from self.page(link["to"], url)).url)
                if key not in so_far:
                    so_far[key] = True
                    yield from self.chain(url, {**path, link["to"]: row}, self.appeared if link.get("once") else set())

    def with_missing_links(self, row, scope, values, path):
        pairs = zip(scope.get("links", []), values["links"])
        lacking = [link for link, found in pairs if not (found or link.get("all") or link.get("once")) and kind_of(link, tuple(path)) == "branch"]
        return row.join(Row(errors=tuple(f"No link to “{link['to']}” was found" for link in lacking)))

    def chain(self, url, path, seen):
        """Yields the rows of a page and its next pages, which count as one scope."""
        name, above = next(reversed(path.items()))
        spec, names, before = PAGES[name], tuple(path), self.count
        waiting, so_far, repeats, first_page_row, fallback, number = deque([url]), {}, RepeatedItems(), None, None, 0
        open_groups = {}
        while waiting:
            page = yield from self.page(name, waiting.popleft())
            if (name, page.url) in seen:
                continue
            seen.add((name, page.url))
            self.appeared.add((name, page.url))
            number += 1
            here = above.join(row_from(_page=number if "next" in spec or "_page" not in above.cells else None)).join(self.row_on_page(page, path))
            if not page.values:
                if not page.is_skipped or (number == 1 and Row(above.cells).has_content()):
                    yield from self.emit(here.join(first_page_row or Row()))
                continue
            waiting.extend(page.values["next"])
            # Many sites answer any page number with their last page again.
            if repeats.has_all(page.values):
                continue
            values = repeats.without(page.values, keeps=spec.get("next", {}).get("all"))
            values = continue_groups(spec, values, open_groups)
            own = yield from self.scope_row(spec, values, path, page.values["lang"])
            if first_page_row:
                own = first_page_row.join(Row({key: cell for key, cell in own.cells.items() if not cell[1].get("firstPage")}, (), own.page, own.depth))
            first_page_row, scoped = first_page_row or Row(own.cells), here.join(own)
            fallback = fallback or self.with_missing_links(scoped, spec, values, path)
            yield from self.branch(spec, values, scoped, path, page.values["lang"], so_far)
            if not branches(spec, names) and (has_back_link(spec, names) or scoped.has_content()):
                yield from self.emit(scoped)
        if self.count == before and fallback and fallback.has_content() and not has_back_link(spec, names):
            yield from self.emit(fallback)
