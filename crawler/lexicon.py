"""Between the lexicon's tables and the value that `ml` takes."""

from django.db import transaction

from crawler.models import Keyword, Pattern, TargetGroup
from ml import lexicon as values
from ml.lexicon import Lexicon, starter_lexicon


def lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


def current_lexicon() -> Lexicon:
    """A snapshot of the groups, watch words and patterns as admins have left them."""
    return Lexicon(
        groups=tuple(
            values.Group(
                slug=group.slug,
                name_tr=group.name_tr,
                name_en=group.name_en,
                spellings=lines(group.spellings),
                exceptions=lines(group.exceptions),
                queues=group.queues,
            )
            for group in TargetGroup.objects.all()
        ),
        watch_words=tuple(
            values.WatchWord(text=word.text, queues=word.queues) for word in Keyword.objects.all()
        ),
        patterns=tuple(
            values.Pattern.model_validate(
                {
                    "family": pattern.family,
                    "degree": pattern.degree,
                    "text": pattern.text,
                    "groups": [group.slug for group in pattern.groups.all()],
                }
            )
            for pattern in Pattern.objects.prefetch_related("groups")
        ),
    )


@transaction.atomic
def seed_lexicon(**_signal: object) -> None:
    """Fill a new database from `ml`'s data files. After that the tables are the truth."""
    if TargetGroup.objects.exists():
        return
    starter = starter_lexicon()
    groups = {
        group.slug: TargetGroup(
            slug=group.slug,
            name_tr=group.name_tr,
            name_en=group.name_en,
            spellings="\n".join(group.spellings),
            exceptions="\n".join(group.exceptions),
            queues=group.queues,
        )
        for group in starter.groups
    }
    TargetGroup.objects.bulk_create(groups.values())
    Keyword.objects.bulk_create(Keyword(text=w.text, queues=w.queues) for w in starter.watch_words)
    patterns = Pattern.objects.bulk_create(
        Pattern(family=p.family, degree=p.degree, text=p.text) for p in starter.patterns
    )
    for row, pattern in zip(patterns, starter.patterns, strict=True):
        if pattern.groups:
            row.groups.add(*(groups[slug] for slug in pattern.groups))
