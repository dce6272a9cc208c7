"""Markdown tables, printed as their rows are measured."""


def header(title: str, *cells: str) -> None:
    print(f"\n{title}\n")
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: object) -> None:
    shown = (
        f"{c:.3f}" if isinstance(c, float) else f"{c:,}" if isinstance(c, int) else c for c in cells
    )
    print("|", " | ".join(map(str, shown)), "|", flush=True)
