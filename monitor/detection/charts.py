"""The data of a card's charts and of their tables, for `static/detection/lines.js`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _


class Column(NamedTuple):
    key: str
    label: str
    places: int = 2


class Chart(NamedTuple):
    """The first column runs along the foot. The next `lines` are drawn; the rest are listed."""

    name: str
    title: str
    columns: list[Column]
    points: Sequence[Mapping[str, Any]]
    lines: int = 1
    shares: bool = True
    """Both axes run from 0 to 1."""

    @property
    def rows(self) -> list[list[tuple[float | None, int]]]:
        return [[(point[c.key], c.places) for c in self.columns] for point in self.points]


def loss_chart(curve: Sequence[Mapping[str, Any]]) -> Chart:
    columns = [
        Column("step", _("Step"), 0),
        Column("train_loss", _("On the training articles"), 3),
        Column("dev_loss", _("On the dev articles"), 3),
    ]
    return Chart("loss", _("Loss"), columns, curve, lines=2, shares=False)


def precision_recall_chart(card: Mapping[str, Any]) -> Chart:
    columns = [
        Column("recall", _("Recall")),
        Column("precision", _("Precision")),
        Column("threshold", _("Threshold"), 3),
    ]
    return Chart("precision-recall", _("Precision and recall"), columns, card["precision_recall"])


def calibration_chart(card: Mapping[str, Any]) -> Chart:
    columns = [
        Column("mean_score", _("Mean score")),
        Column("hateful_share", _("Share that is hateful")),
        Column("articles", _("Articles"), 0),
    ]
    return Chart("calibration", _("Calibration"), columns, card["calibration"])
