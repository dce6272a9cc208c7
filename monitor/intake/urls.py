from django.urls import path

from monitor.intake import outlets, quarantine, sources
from monitor.intake.lexicon import views as lexicon

urlpatterns = [
    path("sources/", sources.sources, name="sources"),
    path("sources/new/", sources.source, name="new_source"),
    path("sources/<int:source_id>/", sources.source, name="source"),
    path("sources/<int:source_id>/crawl/", sources.crawl_now, name="crawl_now"),
    path("sources/language-model/", sources.build_language_model, name="build_language_model"),
    path("outlets/", outlets.outlets, name="outlets"),
    path("outlets/<int:outlet_id>/edit/", outlets.outlet, name="edit_outlet"),
    path("outlets/<int:outlet_id>/merge/", outlets.merge_outlet, name="merge_outlet"),
    path("quarantine/", quarantine.quarantine, name="quarantine"),
    path("quarantine/<int:article_id>/", quarantine.quarantined, name="quarantined"),
    path("lexicon/", lexicon.lexicon, name="lexicon"),
    path("lexicon/<part_name>/new/", lexicon.entry, name="new_entry"),
    path("lexicon/<part_name>/<int:entry_id>/", lexicon.entry, name="entry"),
]
