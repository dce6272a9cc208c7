"""Working through a practice set, and passing it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from annotation.models import (
    HATEFUL_OR_NOT,
    Attempt,
    PracticeAnswer,
    PracticeCase,
    PracticeSet,
    Preferences,
    Vote,
)
from crawler.models import Article, NamedGroup
from crawler.models.archive import stable_draw
from ml import records


class Tally(NamedTuple):
    """The answers on the articles of one verdict."""

    right: int
    total: int

    @property
    def percent(self) -> int:
        return 100 * self.right // self.total if self.total else 0


class Cases(NamedTuple):
    cases: list[PracticeCase]
    names_avoided: bool
    """Some name a group that the learner has opted out of."""


def practice_due(user: AbstractUser | AnonymousUser) -> PracticeSet | None:
    """The first required set that this person has not passed. Who writes the sets owes none."""
    if user.has_perm("annotation.change_practiceset"):
        return None
    passed = Attempt.objects.filter(
        practice_set=OuterRef("id"), learner=user.pk, score__gte=Coalesce(OuterRef("pass_mark"), 0)
    )
    return ready_sets().filter(~Exists(passed), state=PracticeSet.State.REQUIRED).first()


def ready_sets() -> QuerySet[PracticeSet]:
    """A set needs articles of both verdicts, or one answer to all would pass it."""
    cases = _standing_cases().filter(practice_set=OuterRef("id"))
    return PracticeSet.objects.filter(
        *(Exists(cases.filter(decision__verdict=verdict)) for verdict in HATEFUL_OR_NOT)
    )


def begin(practice_set: PracticeSet, learner_id: int) -> Attempt:
    """The attempt that is under way, or else a new one."""
    return Attempt.objects.get_or_create(
        practice_set=practice_set, learner_id=learner_id, finished_at=None
    )[0]


def cases_for(practice_set: PracticeSet, learner_id: int) -> Cases:
    """Without the groups that the learner avoids, as long as both verdicts remain."""
    cases = _standing_cases().filter(practice_set=practice_set).select_related("decision")
    avoided = Preferences.objects.filter(coder=learner_id).values("avoided")
    naming = NamedGroup.objects.filter(article=OuterRef("decision__article"), group__in=avoided)
    spared = list(cases.exclude(Exists(naming)))
    if {case.decision.verdict for case in spared} == {*HATEFUL_OR_NOT}:
        return Cases(spared, names_avoided=False)
    return Cases(list(cases), names_avoided=True)


def cases_left(attempt: Attempt) -> list[PracticeCase]:
    """In an order of the attempt's own, so that a list of answers is of no use."""
    answered = set(attempt.answers.values_list("decision", flat=True))
    cases, _ = cases_for(attempt.practice_set, attempt.learner_id)
    left = [case for case in cases if case.decision_id not in answered]
    return sorted(left, key=lambda case: stable_draw(f"practice:{attempt.id}:{case.id}"))


def answer(
    attempt: Attempt, case: PracticeCase, verdict: str, findings: Sequence[records.Finding] = ()
) -> PracticeAnswer:
    """The first answer stands, since the explanation follows it."""
    given = {"verdict": verdict, "findings": [finding.model_dump() for finding in findings]}
    stored, _ = attempt.answers.get_or_create(decision_id=case.decision_id, defaults=given)
    finish_if_done(attempt)
    return stored


def finish_if_done(attempt: Attempt) -> None:
    """The score is the lower of the two tallies, because nearly every real article is harmless."""
    if attempt.finished_at is None and not cases_left(attempt):
        attempt.score = min(tally.percent for tally in tallies(attempt).values())
        attempt.finished_at = timezone.now()
        attempt.save()


def tallies(attempt: Attempt) -> dict[str, Tally]:
    """By the right verdict. An article that was withdrawn before the end is not held against it."""
    rows = list(counted_answers(attempt).values_list("decision__verdict", "verdict"))
    return {
        verdict: Tally(rows.count((verdict, verdict)), sum(key == verdict for key, _ in rows))
        for verdict in HATEFUL_OR_NOT
    }


def counted_answers(attempt: Attempt) -> QuerySet[PracticeAnswer]:
    cases = _standing_cases().filter(practice_set=attempt.practice_set_id)
    return attempt.answers.filter(decision__in=cases.values("decision"))


def taught_votes() -> QuerySet[Vote]:
    """Votes of people who had seen the answer in practice, on that article or on a copy of it."""
    story = "decision__article__cluster"
    seen = PracticeAnswer.objects.filter(
        attempt__learner=OuterRef("coder"),
        answered_at__lt=OuterRef("cast_at"),
        decision__article__cluster=OuterRef("article__cluster"),
    )
    practised = Article.objects.filter(cluster__in=PracticeAnswer.objects.values(story))
    return Vote.objects.filter(Exists(seen), article__in=practised.values("id"))


def _standing_cases() -> QuerySet[PracticeCase]:
    return PracticeCase.objects.filter(decision__current=True)
