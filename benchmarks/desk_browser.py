"""From a key press to the next article on screen, in Chromium, over a slow network."""

import shutil
import statistics
import time
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks.desk_http import PASSWORD
from tests.processes import wait_until

DELAY_MS = 200
PRESSES = 40

# A message posted in an animation frame is delivered once that frame is painted.
_STOPWATCH = """() => {
  window.times = [];
  const article = () => document.querySelector("#in-hand > div")?.dataset.article;
  addEventListener("keydown", ({ timeStamp }) => {
    const before = article();
    const look = () => {
      if (!article() || article() === before) return requestAnimationFrame(look);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => times.push(performance.now() - timeStamp);
      port2.postMessage(null);
    };
    requestAnimationFrame(look);
  }, { capture: true });
}"""
_ROUND_TRIPS = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => name.endsWith("/sync/")).map(({ duration }) => duration)"""


class Presses(NamedTuple):
    pause_ms: int
    median_ms: float
    slowest_ms: float
    round_trip_ms: float
    """The quickest exchange with the server, which shows that the delay was in force."""


def key_presses(address: str, name: str, pauses_ms: list[int]) -> list[Presses]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.goto(f"{address}/login/")
        page.fill("[name=username]", name)
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_selector("#stage[data-dealt]")
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", {**unlimited, "latency": DELAY_MS})
        page.evaluate(_STOPWATCH)
        return [_press(page, pause) for pause in pauses_ms]


def _press(page: Page, pause_ms: int) -> Presses:
    page.evaluate("() => { times = []; performance.clearResourceTimings(); }")
    for _ in range(PRESSES):
        page.keyboard.press("0")
        time.sleep(pause_ms / 1000)
    page.wait_for_selector("#work[data-state=saved]")
    times = wait_until(lambda: page.evaluate("n => times.length == n && times", PRESSES))
    return Presses(pause_ms, statistics.median(times), max(times), min(page.evaluate(_ROUND_TRIPS)))
