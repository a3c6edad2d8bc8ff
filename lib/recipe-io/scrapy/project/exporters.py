"""Exports CSV in which a spreadsheet cannot run scraped text as a formula."""

from scrapy.exporters import CsvItemExporter

from .patterns import FORMULA, INNER_FORMULA, NEGATIVE_NUMBER


def escape_formulas(text):
    inner = INNER_FORMULA.sub(r"\1'", text)
    return f"'{inner}" if FORMULA.search(text) and not NEGATIVE_NUMBER.search(text) else inner


class GuardedWriter:
    def __init__(self, writer):
        self.writer = writer

    def writerow(self, cells):
        self.writer.writerow([escape_formulas(cell) if isinstance(cell, str) else cell for cell in cells])


class GuardedCsvExporter(CsvItemExporter):
    """The guard wraps the CSV writer, so that it also covers the header."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.csv_writer = GuardedWriter(self.csv_writer)
