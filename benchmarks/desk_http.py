"""A plain HTTP client, and the timing of coders who use one. Both tools are measured by this."""

import json
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlencode, urlsplit

PASSWORD = "only for the benchmark"  # noqa: S105


class RefusedError(Exception):
    """The server answered with an error."""


class Session:
    """Keeps cookies, and costs too little to take a core from the server.

    Each request gets a new connection. On a kept one, Label Studio's server would lose 40 ms
    a request to delayed acknowledgements, which says nothing of the tool.
    """

    def __init__(self, address: str) -> None:
        self._host = urlsplit(address).netloc
        self.cookies: dict[str, str] = {}

    def get(self, path: str) -> bytes:
        return self._request("GET", path, None, {})

    def submit(self, path: str, **fields: str) -> None:
        self.get(path)
        form = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]})
        self._request("POST", path, form, {"Content-Type": "application/x-www-form-urlencoded"})

    def post(self, path: str, value: object) -> Any:
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["csrftoken"]}
        return json.loads(self._request("POST", path, json.dumps(value), headers))

    def _request(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> bytes:
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = HTTPConnection(self._host, timeout=600)
        connection.request(method, path, body, {**headers, "Cookie": cookie, "Connection": "close"})
        with connection.getresponse() as response:
            content = response.read()
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(line).items()}
        if response.status >= 400:
            raise RefusedError(f"{method} {path}: {response.status} {content[:200]!r}")
        return content


class Coder(Protocol):
    def step(self) -> int:
        """Submit "not hateful" and get the next article. Returns the id of the submitted one."""


class Rush(NamedTuple):
    """What coders got done who worked at once and without pause."""

    submitted: list[int]
    errors: int
    per_second: float
    p95_ms: float


def step_ms(coder: Coder) -> float:
    started = time.perf_counter()
    coder.step()
    return 1000 * (time.perf_counter() - started)


def medians(coders: Sequence[Coder], steps: int) -> list[float]:
    """The coders take turns, so that a change in the machine's load meets them all alike."""
    rounds = [[step_ms(coder) for coder in coders] for _ in range(steps)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def rush(coders: Sequence[Coder], going: Callable[[], bool]) -> Rush:
    submitted: list[int] = []
    times: list[float] = []
    errors: list[Exception] = []

    def work(coder: Coder) -> None:
        while going():
            started = time.perf_counter()
            try:
                submitted.append(coder.step())
            except (RefusedError, OSError) as error:
                errors.append(error)
            times.append(1000 * (time.perf_counter() - started))

    started = time.perf_counter()
    with ThreadPoolExecutor(len(coders)) as pool:
        list(pool.map(work, coders))
    rate = len(submitted) / (time.perf_counter() - started)
    return Rush(submitted, len(errors), rate, statistics.quantiles(times, n=20)[-1])


def for_seconds(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() < end
