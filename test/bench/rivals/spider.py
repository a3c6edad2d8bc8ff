"""The big shop with Scrapy. Prints its rows, and the time at which it had the last."""

import json
import sys
import time

import scrapy
from scrapy.crawler import CrawlerProcess

rows = []
ended = 0


class Shop(scrapy.Spider):
    name = "shop"
    start_urls = [sys.argv[1]]

    def parse(self, response):
        yield from response.follow_all(css="a.next")
        for card in response.css(".card"):
            row = {"title": card.css("h3 a::text").get(), "price": card.css(".price::text").get()}
            yield response.follow(card.css("h3 a")[0], self.book, cb_kwargs=row)

    def book(self, response, **row):
        global ended
        rows.append({**row, "sku": response.css(".sku::text").get(), "description": response.css(".description::text").get()})
        ended = time.time()


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": 6,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 6,
        "HTTPPROXY_ENABLED": False,
        "LOG_LEVEL": "ERROR",
        "REQUEST_FINGERPRINTER_IMPLEMENTATION": "2.7",
        "TELNETCONSOLE_ENABLED": False,
    }
)
process.crawl(Shop)
process.start()
json.dump({"rows": rows, "endedAt": ended * 1000}, sys.stdout)
