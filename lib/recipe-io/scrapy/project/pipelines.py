"""Keeps the last rows of a crawl that is stopped early."""

from scrapy import signals


class ExportWaitingRows:
    """A spider cannot yield items once it is closing, but pipelines close before the output files do."""

    def __init__(self, crawler):
        self.crawler = crawler

    @classmethod
    def from_crawler(cls, crawler):
        return cls(crawler)

    def close_spider(self, spider=None):
        for row in self.crawler.spider.table.waiting_rows():
            self.crawler.signals.send_catch_log(signals.item_scraped, item=row, response=None, spider=self.crawler.spider)
