"""CSV in which a spreadsheet runs no scraped text as a formula."""

from scrapy.exporters import CsvItemExporter

from .words import FORMULA, INNER_FORMULA, NEGATIVE_NUMBER


def without_formulas(text):
    inner = INNER_FORMULA.sub(r"\1'", text)
    return f"'{inner}" if FORMULA.search(text) and not NEGATIVE_NUMBER.search(text) else inner


class GuardedWriter:
    def __init__(self, writer):
        self.writer = writer

    def writerow(self, cells):
        self.writer.writerow([without_formulas(cell) if isinstance(cell, str) else cell for cell in cells])


class GuardedCsvExporter(CsvItemExporter):
    """The guard is on the writer, since the header passes only there."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.csv_writer = GuardedWriter(self.csv_writer)
