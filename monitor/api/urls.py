from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, include, path, re_path
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from monitor.api import pages
from monitor.api.errors import failure
from monitor.api.root import api

View = Callable[..., HttpResponse]


def _for_programs(view: View) -> View:
    """A token stands in for the login and the CSRF check, and the answer is English JSON."""

    @csrf_exempt
    @login_not_required
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        with translation.override("en"):
            response = view(request, **arguments)
        if response.status_code == 405:
            allowed = response["Allow"]
            return failure(405, f"This address takes only {allowed}.", Allow=allowed)
        response["Content-Language"] = "en"
        return response

    return answer


def _unknown(request: HttpRequest) -> HttpResponse:
    return failure(404, "There is no such address. The page /api/ lists them all.")


_routes, _app, _namespace = api.urls
for _route in _routes:
    assert isinstance(_route, URLPattern)
    _route.callback = _for_programs(_unknown if _route.name == "api-root" else _route.callback)

urlpatterns = [
    path("account/tokens/", pages.tokens, name="api_tokens"),
    path("account/tokens/<int:token_id>/revoke/", pages.revoke, name="revoke_token"),
    path("api/", pages.reference, name="api_reference"),
    path("api/v1/", include((_routes, _app), _namespace)),
    re_path("^api/v1/", _for_programs(_unknown)),
]
