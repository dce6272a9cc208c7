from typing import Any

from crawler.search import index
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def handle(self, **options: Any) -> None:
        index.rebuild()
