from argparse import ArgumentParser
from typing import Any

from crawler.search import matching
from monitor.exports.formats import FORMATS
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "query",
            nargs="+",
            metavar="QUERY",
            help='words, "a phrase", OR, -without, =exact, start*',
        )

    def run_from_argv(self, argv: list[str]) -> None:
        """A query may begin with a minus, and is no option then."""
        program, query = argv[:2], argv[2:]
        is_option = query[:1] in (["--help"], ["-h"], ["--"])
        super().run_from_argv(argv if is_option else [*program, "--", *query])

    def handle(self, **options: Any) -> None:
        ids = matching(" ".join(options["query"]))
        self.stdout.buffer.writelines(FORMATS["jsonl"].write(ids, True))
