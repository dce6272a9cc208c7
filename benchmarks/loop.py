"""The loop on real input, through the commands and a browser: python -m benchmarks.loop DATA."""

import argparse
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

from tests.processes import mercek, serving

PASSWORD = secrets.token_hex()
VOTES = 100


@contextmanager
def timed(step: str) -> Iterator[list[str]]:
    """Prints a row of the table. What the block appends is its outcome."""
    outcome: list[str] = []
    started = time.perf_counter()
    yield outcome
    seconds = time.perf_counter() - started
    print(f"| {step} | {' '.join(' '.join(outcome).split())} | {seconds:.2f} s |", flush=True)


def commands(home: Path, data: Path) -> None:
    for step in ("Import the news", "Import it again"):
        with timed(step) as outcome:
            outcome.append(mercek(home, "import_articles", data / "press" / "news.jsonl.gz").stdout)
    with timed("Import the tweets, in their three splits") as outcome:
        for split in ("train", "dev", "test"):
            [file] = (data / "hate_tweets").glob(f"{split}.*")
            outcome.append(mercek(home, "import_articles", file, "--split", split).stdout + ";")
    with timed("Agreement") as outcome:
        outcome.append(mercek(home, "agreement", "--json").stdout)


def pages(page: Page, address: str) -> None:
    page.goto(f"{address}/models/")
    page.check("[name=model][value=linear]")
    with timed("Press Retrain (`linear`), until the model is active") as outcome:
        page.get_by_role("button", name="Retrain").click()
        expect(page.locator("#active")).to_contain_text("version 1")
        outcome.append(f"test macro F1 {page.locator('#versions .number').nth(-2).inner_text()}")
    with timed("The worker pre-labels the news") as outcome:
        expect(page.locator("#prelabelling")).to_contain_text("Articles scored")
        outcome.append(page.locator("#prelabelling .job > span").nth(1).inner_text())
    with timed("Open the dashboard") as outcome:
        page.goto(f"{address}/dashboard/")
        for name in ("collected", "flagged", "confirmed"):
            outcome.append(f"{page.locator(f'#{name} a').inner_text()} {name};")
    with timed("Open the list of flagged articles") as outcome:
        page.goto(f"{address}/articles/?measure=flagged")
        outcome.append(page.inner_text("#count"))
    page.goto(f"{address}/desk/")
    with timed(f"Vote {VOTES} times by key, each time until it is saved") as outcome:
        for _ in range(VOTES):
            page.keyboard.press("0")
            page.wait_for_selector("#work[data-state=saved]")
        outcome.append(f"{page.inner_text('#today')} votes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with press/ and hate_tweets/")
    data = parser.parse_args().data
    expect.set_options(timeout=3_600_000)
    print("| Step | Outcome | Time |\n|---|---|---|")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(folder)
        with ExitStack() as demo, timed("Start the demo, until it is ready"):
            demo.enter_context(serving(home, "demo"))
        commands(home, data)
        with serving(home) as server:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(locale="en")
            page.goto(server.setup_link)
            page.get_by_label("Username").fill("admin")
            page.fill("[name=password1]", PASSWORD)
            page.fill("[name=password2]", PASSWORD)
            page.get_by_role("button", name="Create the account").click()
            page.wait_for_url("**/sources/")
            pages(page, server.address)
        with timed("Export") as outcome:
            lines = mercek(home, "export_articles").stdout.count("\n")
            outcome.append(f"{lines:,} records")


if __name__ == "__main__":
    main()
