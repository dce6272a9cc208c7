import re

from annotation.models import Comment
from tests.press import HOSTILE, decide, finding, store, vote


def test_the_article_page_has_its_layers(analyst):
    article = store("Kalleş Yunan yine sözünü tutmadı. Hemen buradan gidin!")
    page = analyst.get(f"/articles/{article.id}/?discourse").text
    story = page[page.index('id="text"') : page.index("</article>")]
    layers = {
        layer for mark in re.findall(r'<mark class="([^"]+)"', story) for layer in mark.split()
    }
    assert layers >= {"mention", "pattern", "evidence", "imperative"}


def test_it_has_the_votes_the_findings_and_the_trail_with_its_comments(analyst, volunteer):
    article = store(HOSTILE)
    vote(volunteer, "unsure")
    decide(analyst, article, "hateful", finding(article, "Kalleş Yunan"))
    Comment.objects.create(article=article, author=analyst.user, text="Başlığa da bakın.")
    page = analyst.get(f"/articles/{article.id}/").text
    assert "Vote of first" in page
    assert "Kalleş Yunan</q>" in page
    assert "Başlığa da bakın." in page[page.index('class="trail"') :]


def test_it_leads_to_its_copies_its_outlet_and_its_groups(analyst):
    article = store(HOSTILE, outlet="Dere", author="Ali Su")
    copy = store(HOSTILE, outlet="Çınar", hateful=True)
    page = analyst.get(f"/articles/{article.id}/").text
    copies = page[page.index('id="copies"') :]
    assert f'href="/articles/{copy.id}/"' in copies
    assert "Hateful" in copies
    assert analyst.get(f"/articles/?story={article.id}").context["page"].paginator.count == 2
    for address in (
        f"/articles/?story={article.id}",
        f"/dashboard/outlets/{article.outlet_id}/",
        "/dashboard/groups/greek/",
        "/articles/?author=Ali+Su",
    ):
        assert f'href="{address}"' in page
