"""The pages that each role is led to."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise


class Link(NamedTuple):
    view: str
    label: StrPromise
    permission: str


WORK = [
    Link("today", _("Today"), "annotation.add_decision"),
    Link("dashboard", _("Dashboard"), "crawler.view_article"),
    Link("articles", _("Articles"), "crawler.view_article"),
    Link("reports", _("Reports"), "reports.add_report"),
    Link("desk", _("Desk"), "annotation.add_vote"),
    Link("guideline", _("Guideline"), "annotation.add_vote"),
    Link("review_list", _("Review"), "annotation.add_decision"),
    Link("agreement", _("Agreement"), "annotation.view_vote"),
    Link("quarantine", _("Quarantine"), "crawler.change_article"),
    Link("source_health", _("Source health"), "crawler.view_source"),
]
ADMINISTRATION = [
    Link("sources", _("Sources"), "crawler.change_source"),
    Link("uploads", _("Imports"), "crawler.change_source"),
    Link("outlets", _("Outlets"), "crawler.change_outlet"),
    Link("models", _("Models"), "detection.add_modelversion"),
    Link("lexicon", _("Lexicon"), "crawler.change_targetgroup"),
    Link("people", _("People"), "accounts.change_user"),
    Link("jobs", _("Jobs"), "jobs.view_job"),
]


def site(request: HttpRequest) -> dict[str, object]:
    """The context of the frame around every page."""
    return {
        "demo": settings.MERCEK_DEMO,
        "work_links": _allowed(request, WORK),
        "admin_links": _allowed(request, ADMINISTRATION),
    }


def home(request: HttpRequest) -> HttpResponse:
    links = _allowed(request, WORK)
    return redirect(links[0].view if links else "account")


def _allowed(request: HttpRequest, links: list[Link]) -> list[Link]:
    return [link for link in links if request.user.has_perm(link.permission)]
