"""A report as a Word file that can be edited further."""

from monitor.reports.word.writer import word_file

__all__ = ["word_file"]
