from django.urls import include, path

from monitor.intake import outlets, quarantine, upload_views
from monitor.intake.lexicon import views as lexicon

urlpatterns = [
    path("", include("monitor.intake.sources.urls")),
    path("outlets/", outlets.outlets, name="outlets"),
    path("outlets/<int:outlet_id>/edit/", outlets.outlet, name="edit_outlet"),
    path("outlets/<int:outlet_id>/merge/", outlets.merge_outlet, name="merge_outlet"),
    path("imports/", upload_views.upload_list, name="uploads"),
    path("imports/<int:upload_id>/", upload_views.report, name="upload"),
    path("imports/<int:upload_id>/report/", upload_views.download, name="upload_report"),
    path("imports/<int:upload_id>/resume/", upload_views.resume, name="resume_upload"),
    path("imports/<int:upload_id>/undo/", upload_views.undo, name="undo_upload"),
    path("quarantine/", quarantine.quarantine, name="quarantine"),
    path("quarantine/<int:article_id>/", quarantine.quarantined, name="quarantined"),
    path("lexicon/", lexicon.lexicon, name="lexicon"),
    path("lexicon/<part_name>/new/", lexicon.entry, name="new_entry"),
    path("lexicon/<part_name>/<int:entry_id>/", lexicon.entry, name="entry"),
]
