import json
import os
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from annotation.wording import translated
from ml.classifiers import MODELS
from ml.console import TerminalProgress
from ml.messages import UserError
from monitor.detection import runs, versions
from monitor.detection.forms import MAX_EVERY
from monitor.detection.models import ModelVersion
from monitor.detection.training import retrain
from monitor.jobs.board import cancel
from monitor.jobs.kinds import LOW_PRIORITY
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--model", choices=list(MODELS), default=next(iter(MODELS)))
        add("--checkpoint", help="a hub name or a folder (default: the model's own choice)")
        add("--feature-set-1", action=BooleanOptionalAction, help="for han: paragraph vectors")
        add("--feature-set-2", action=BooleanOptionalAction, help="for han: discourse ratios")
        add = parser.add_mutually_exclusive_group().add_argument
        add("--again", action="store_true", help="train even if nothing is new")
        add(
            "--every",
            metavar="N",
            type=int,
            help="have the server train at N new decisions; 0 ends it",
        )
        add("--cancel", action="store_true", help="stop the server's run")
        add("--activate", metavar="VERSION", help="a version's number, or `patterns`")
        add("--roll-back", action="store_true", help="return to the model that was active before")

    def handle(self, **options: Any) -> None:
        model, settings = options["model"], runs.options_for(options["model"], options)
        if options["every"] is not None:
            result = _schedule(options["every"], model, settings)
        elif options["cancel"]:
            result = {"cancelled": cancel(runs.runs())}
        elif options["activate"] is not None:
            result = _activate(_named(options["activate"]))
        elif options["roll_back"]:
            result = _activate(_before_the_active(), rolling_back=True)
        else:
            os.nice(LOW_PRIORITY)
            result = retrain(
                TerminalProgress(), model=model, options=settings, again=options["again"]
            )
            self.stderr.write(translated(str(result.pop("summary")), result), str)
        self.stdout.write(json.dumps(result))


def _schedule(every: int, model: str, settings: dict[str, object]) -> dict[str, object]:
    if not 0 <= every <= MAX_EVERY:
        raise UserError("Give --every a number from 0 to %(most)s.", most=MAX_EVERY)
    if every:
        runs.schedule(every, model, settings)
    else:
        runs.unschedule()
    return {"every": every or None, "new_decisions": runs.new_decisions()}


def _named(name: str) -> ModelVersion | None:
    known = {"patterns": None} | {str(v.id): v for v in ModelVersion.objects.order_by("id")}
    if name not in known:
        raise UserError(
            "There is no version %(name)s. Choose one of: %(known)s.",
            name=name,
            known=", ".join(known),
        )
    return known[name]


def _before_the_active() -> ModelVersion | None:
    if active := versions.active_version():
        return versions.predecessor(active)
    raise UserError("The patterns are active, and nothing came before them. Use --activate.")


def _activate(version: ModelVersion | None, *, rolling_back: bool = False) -> dict[str, object]:
    versions.choose(version, rolling_back=rolling_back)
    return {"version": version.id if version else None, "active": True}
