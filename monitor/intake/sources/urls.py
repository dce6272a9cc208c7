from django.urls import path

from crawler.models import Source
from monitor.intake.sources import health, managing, pasting

urlpatterns = [
    path("sources/", managing.sources, name="sources"),
    path("sources/new/", managing.source, {"kind": Source.Kind.ARCHIVE}, name="new_source"),
    path("sources/new/site/", managing.source, {"kind": Source.Kind.SITE}, name="new_site"),
    path("sources/new/folder/", managing.source, {"kind": Source.Kind.FOLDER}, name="new_folder"),
    path("sources/offered/", managing.offered, name="offered_sites"),
    path("add-address/", pasting.paste, name="paste_address"),
    path("source-health/", health.overview, name="source_health"),
    path("source-health/<int:source_id>/", health.history, name="source_history"),
    path("sources/<int:source_id>/", managing.source, name="source"),
    path("sources/<int:source_id>/preview/", managing.preview, name="preview_source"),
    path("sources/<int:source_id>/crawl/", managing.crawl_now, name="crawl_now"),
    path("sources/<int:source_id>/switch/", managing.switch, name="switch_source"),
    path("sources/<int:source_id>/backfill/", managing.backfill, name="backfill"),
    path("sources/<int:source_id>/drop-backlog/", managing.drop_backlog, name="drop_backlog"),
    path("sources/<int:source_id>/remove/", managing.remove, name="remove_source"),
    path("sources/language-model/", managing.build_language_model, name="build_language_model"),
]
