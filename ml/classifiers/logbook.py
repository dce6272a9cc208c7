"""What a training run tells of itself: live to whoever watches, and afterwards in its manifest."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from ml.messages import Progress, no_progress


class CurvePoint(BaseModel):
    """The mean loss since the last point and, where the network was checked, that on dev."""

    model_config = ConfigDict(frozen=True)

    step: int
    steps: int
    train_loss: float
    dev_loss: float | None = None


class Note(BaseModel):
    """A sentence on what a model used, kept as a template so that the site can translate it."""

    model_config = ConfigDict(frozen=True)

    template: str
    values: dict[str, str] = {}

    def __str__(self) -> str:
        return self.template % self.values


@dataclass
class Logbook:
    progress: Progress = no_progress
    watch: Callable[[CurvePoint], None] | None = None
    curve: list[CurvePoint] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def plot(self, step: int, steps: int, train_loss: float, dev_loss: float | None) -> None:
        point = CurvePoint(step=step, steps=steps, train_loss=train_loss, dev_loss=dev_loss)
        self.curve.append(point)
        if self.watch:
            self.watch(point)

    def note(self, template: str, /, **values: object) -> None:
        self.notes.append(Note(template=template, values={k: str(v) for k, v in values.items()}))
