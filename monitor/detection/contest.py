"""Whether a new version takes over: it meets the active one on articles that are new to both."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from crawler.models import Split
from ml.classifiers import PatternModel, Predictor
from ml.classifiers.card import Results, Trial, results
from ml.classifiers.intervals import Estimate, lead
from ml.lexicon import Lexicon
from ml.messages import Progress, UserError, gettext_noop
from monitor.detection.dataset import decided_in
from monitor.detection.models import ModelVersion
from monitor.detection.versions import active_version, load


class Outcome(models.TextChoices):
    NO_WORSE = "no_worse", _("It did no worse, so it took over.")
    WORSE = "worse", _("It did worse, so it did not take over.")
    FINDS_NOTHING = "finds_nothing", _("It found no hateful article, so it did not take over.")
    UNTESTED = (
        "untested",
        _(
            "A fair test needs a hateful and a harmless article that neither has learnt from. "
            "There were none, so it did not take over."
        ),
    )


class Contest(BaseModel):
    rival: int | None
    """The id of a version. None: the patterns."""
    ours: Results
    theirs: Results
    lead: Estimate | None
    """In macro F1."""

    @property
    def outcome(self) -> Outcome:
        recall = self.ours.scores["recall"]
        if not (recall and self.lead) or self.ours.hateful == self.ours.articles:
            return Outcome.UNTESTED
        if not recall.value:
            return Outcome.FINDS_NOTHING
        return Outcome.NO_WORSE if self.lead.value >= 0 else Outcome.WORSE


def hold_contest(tested: Sequence[Trial], lexicon: Lexicon, progress: Progress) -> Contest:
    """`tested` is the candidate's test, none of which the candidate has learnt from."""
    version, rival = _rival(lexicon)
    if version:
        unseen = set(version.unseen(decided_in(Split.TEST)).values_list("id", flat=True))
        tested = [case for case in tested if case.record.id in unseen]
    records = [case.record for case in tested]
    stage = gettext_noop("Comparing it with the active model")
    theirs = rival.predict(records, lambda _stage, done, total: progress(stage, done, total))
    return Contest(
        rival=version.id if version else None,
        ours=results(tested),
        theirs=results(list(map(Trial, records, theirs))),
        lead=lead(
            [bool(record.hateful) for record in records],
            [case.prediction.hateful for case in tested],
            [prediction.hateful for prediction in theirs],
        ),
    )


def _rival(lexicon: Lexicon) -> tuple[ModelVersion | None, Predictor]:
    version = active_version()
    with suppress(UserError):  # the patterns stand in for a model that no longer opens
        return version, load(version, lexicon)
    return None, PatternModel(lexicon)
