"""Scrapy spiders, and how they are run."""
