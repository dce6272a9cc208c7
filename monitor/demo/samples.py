"""The demo's articles. All are invented, and their votes and findings are model-labelled."""

from datetime import date, timedelta
from pathlib import Path

from pydantic import BaseModel

from crawler.records import Incoming
from ml.records import Finding
from ml.text import Span


class Quote(BaseModel):
    group: str
    category: str
    quote: str


class Sample(BaseModel):
    """Dated from the day on which the demo first runs, so that it is always this week's news."""

    id: str
    outlet: str
    scope: str
    type: str
    page: int
    days_ago: int
    title: str
    text: str
    votes: list[bool] = []
    hateful: bool | None = None
    findings: list[Quote] = []

    def day(self, today: date) -> date:
        return today - timedelta(self.days_ago)

    def record(self, today: date) -> Incoming:
        findings = []
        for found in self.findings:
            start = self.text.index(found.quote)
            passage = Span(start, start + len(found.quote))
            findings.append(
                Finding(group=found.group, category=found.category, passages=(passage,))
            )
        return Incoming.model_validate(
            {**self.model_dump(), "date": self.day(today), "findings": findings}
        )


def samples() -> list[Sample]:
    return [
        Sample.model_validate_json(line)
        for file in sorted(Path(__file__).with_name("articles").glob("*.jsonl"))
        for line in file.read_bytes().splitlines()
    ]
