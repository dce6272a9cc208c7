"""When a stage will end, at the pace of its steps so far."""

from datetime import datetime


class Pace:
    def __init__(self) -> None:
        self._stage = ""
        self._done = 0
        self._first: tuple[datetime, int] | None = None

    def end_of(self, stage: str, done: int, total: int, now: datetime) -> datetime | None:
        """None until a step has been timed, or if the steps are not counted."""
        if self._first is None or stage != self._stage or done < self._done:
            self._first = now, done
        self._stage, self._done = stage, done
        since, done_then = self._first
        if done == done_then or total <= done:
            return None
        return now + (now - since) / (done - done_then) * (total - done)
