"""The API as a whole, and its OpenAPI document."""

import json
from typing import Any

from django.http import HttpRequest
from ninja import NinjaAPI
from ninja.operation import Operation
from ninja.renderers import JSONRenderer
from ninja.security import django_auth

from monitor.api.access import ANYONE
from monitor.api.errors import MAX_BODY_MB, Failure, explain_errors
from monitor.api.queries import MAX_LIMIT
from monitor.api.routes import articles, imports, scores, search, statistics, terms

_INTRODUCTION = f"""\
Send a token from your account page with every request. It may do what your role may do on the
pages: analysts read and score, and admins also import.

Lists come in pages of up to {MAX_LIMIT}; follow `next` until it is `null`. A JSON body may have up
to {MAX_BODY_MB} MB. Every failure has one line in `detail`.

| Status | Cause |
|---|---|
| 400 | The body can't be read |
| 401 | The token is missing, wrong or revoked |
| 403 | Your role does not allow it |
| 404, 405 | There is no such thing, or it takes another method |
| 413 | The body is too large |
| 422 | A parameter or a value is wrong |
| 429, 503 | The model is busy, or can't be loaded |
"""


class _Renderer(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


class _Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = _Api(
    title="Mercek",
    version="1",
    description=_INTRODUCTION,
    urls_namespace="api",
    auth=ANYONE,
    renderer=_Renderer(),
    openapi_url=None,  # the route below asks who is calling
)
explain_errors(api)
for _module in (articles, search, statistics, imports, scores, terms):
    api.add_router("", _module.router)


def schema() -> dict[str, Any]:
    document: dict[str, Any] = json.loads(json.dumps(api.get_openapi_schema()))
    document["components"]["schemas"]["Failure"] = Failure.model_json_schema()
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
    for methods in document["paths"].values():
        for operation in methods.values():
            operation["responses"]["4XX"] = {"description": "Failure", "content": content}
    return document


@api.get("/openapi.json", auth=[ANYONE, django_auth], include_in_schema=False)
def openapi(request: HttpRequest) -> dict[str, Any]:
    return schema()
