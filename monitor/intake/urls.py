from django.urls import path

from monitor.intake import quarantine, sources
from monitor.intake.lexicon import views as lexicon

urlpatterns = [
    path("sources/", sources.sources, name="sources"),
    path("sources/new/", sources.source, name="new_source"),
    path("sources/<int:source_id>/", sources.source, name="source"),
    path("sources/<int:source_id>/crawl/", sources.crawl_now, name="crawl_now"),
    path("sources/language-model/", sources.build_language_model, name="build_language_model"),
    path("quarantine/", quarantine.quarantine, name="quarantine"),
    path("quarantine/<int:article_id>/", quarantine.quarantined, name="quarantined"),
    path("lexicon/", lexicon.lexicon, name="lexicon"),
    path("lexicon/<part_name>/new/", lexicon.entry, name="new_entry"),
    path("lexicon/<part_name>/<int:entry_id>/", lexicon.entry, name="entry"),
]
