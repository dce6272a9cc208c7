import json
from typing import Any

from crawler.models import Article
from monitor.exports.records import export
from monitor.management.base import MercekCommand

# Some readers of JSON Lines take these for line ends.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


class Command(MercekCommand):
    def handle(self, **options: Any) -> None:
        for record in export(Article.objects.all()):
            line = json.dumps(record, ensure_ascii=False)
            for code, escaped in _LINE_BREAKS.items():
                line = line.replace(chr(code), escaped)
            self.stdout.write(line)
