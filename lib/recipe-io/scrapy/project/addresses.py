"""Expands the start addresses, and decides where the spider may go."""

import ipaddress
import itertools
import re
from urllib.parse import unquote, urlsplit, urlunsplit

from scrapy.exceptions import IgnoreRequest
from w3lib.url import safe_url_string

from .recipe import EXCLUDE, INCLUDE, SITES, STARTS

RANGE = re.compile(r"\[(\d+)-(\d+)(?::(\d+))?\]")
TRACKING = re.compile(r"(utm_\w+|gclid|fbclid|msclkid|srsltid|mc_[ce]id|_ga|_gl)(=|$)", re.I)
ACTION = re.compile(r"(^|[/?&=_])((log|sign)[-_]?(out|off)|delete|destroy|unsubscribe|abmelden|deconnexion)(\.\w+)?($|[/?&=#_])", re.I)


def starts():
    """Yields each start address with its carried values. [1-50], [001-100] and [0-100:10] are ranges."""
    for pattern, carried in STARTS:
        ranges = [
            [str(n).zfill(len(low) if low.startswith("0") else 0) for n in range(int(low), int(high) + 1, int(step or 1))]
            for low, high, step in RANGE.findall(pattern)
        ]
        for numbers in map(iter, itertools.product(*ranges)):
            yield RANGE.sub(lambda _: next(numbers), pattern), carried


def normalise(url):
    """Drops the fragment and tracking parameters, which do not make another page."""
    scheme, host, path, query, _ = urlsplit(safe_url_string(url))
    return urlunsplit((scheme, host, path or "/", "&".join(pair for pair in query.split("&") if not TRACKING.match(pair)), ""))


def refusal(url):
    scheme, host = urlsplit(url).scheme, urlsplit(url).hostname or ""
    if scheme not in ("http", "https"):
        return "Only http and https addresses are read"
    if any(host == site or host.endswith(f".{site}") for site in SITES) or ("*" in SITES and is_public(host)):
        return None
    return f"{host} is not one of the recipe’s sites"


def is_public(host):
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return bool(re.search(r"\.[a-z][^.]*$", host)) and not re.search(r"\.(localhost|local|localdomain|internal|intranet|lan|home|corp|arpa)$", host)


def is_like(url, pattern):
    whole, wanted = (re.sub(r"^https?://(www\.)?", "", unquote(text).lower()) for text in (url, pattern.strip()))
    subject = whole if pattern.startswith("http") else re.sub("^[^/]*", "", whole)
    return (re.match if pattern.startswith(("/", "http")) else re.search)(".*".join(map(re.escape, wanted.split("*"))), subject)


def skips_link(url, nofollow):
    """True for a back link that may sign out or delete, or that the site or the recipe excludes."""
    is_wanted = (not INCLUDE or any(is_like(url, each) for each in INCLUDE)) and not any(is_like(url, each) for each in EXCLUDE)
    return nofollow or not is_wanted or refusal(url) or ACTION.search(re.sub(r"^[^/]*//[^/]*", "", url))


class StayOnSites:
    """This is a downloader middleware, so that it also checks redirects."""

    def process_request(self, request, spider=None):
        if not request.url.startswith("data:") and refusal(request.url):
            raise IgnoreRequest(refusal(request.url))
