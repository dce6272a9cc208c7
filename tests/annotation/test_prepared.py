from datetime import timedelta

from django.db.models import DateTimeField

from annotation.prepared import Prepared, Slot
from crawler.models import Article
from tests.press import HARMLESS, HOSTILE, store


def test_a_prepared_query_answers_as_the_orm_does_for_each_new_value(archive):
    first, second = store(HARMLESS, title="%s 100%"), store(HOSTILE, title="%s 100%")
    query = Article.objects.filter(title="%s 100%").order_by("id")
    prepared = Prepared(query.filter(added_at__gte=Slot("since", DateTimeField())))
    assert prepared.objects(since=first.added_at) == [first, second]
    [found] = prepared.objects(since=first.added_at + timedelta(microseconds=1))
    assert (found.added_at, found.mentions) == (second.added_at, second.mentions)
