"""Every failure is a status and {"detail": one line that names the cause and what to do}."""

import logging

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel, Field

from ml.messages import UserError

MAX_BODY_MB = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g}"

logger = logging.getLogger(__name__)


class Failure(BaseModel):
    detail: str = Field(description="One line that names the cause and what to do.")


def failure(status: int, detail: str, **headers: str) -> HttpResponse:
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return JsonResponse({"detail": detail}, status=status, headers=named)


def explain_errors(api: NinjaAPI) -> None:
    # Ninja looks for the closest class, so its own handlers would win over one for Exception.
    for kind in (Exception, HttpError, ValidationError):
        api.add_exception_handler(kind, _answer)


def _answer(request: HttpRequest, error: object) -> HttpResponse:
    match error:
        case AuthenticationError():
            return failure(
                401,
                "The token is missing, wrong or revoked. Make one on your account page, "
                "and send it in the header `Authorization: Bearer TOKEN`.",
                WWW_Authenticate="Bearer",
            )
        case HttpError(__cause__=ValueError() | RecursionError() as cause):
            return failure(400, f"The body is not JSON in UTF-8 ({cause}).")
        case HttpError():
            return failure(error.status_code, error.message)
        case ValidationError(errors=[first, *_]):
            return failure(422, _invalid(first["loc"], first["msg"]))
        case UserError():
            return failure(422, str(error))
        case RequestDataTooBig():
            return failure(413, f"The body is over {MAX_BODY_MB} MB. Send less at a time.")
        case TooManyFilesSent():
            most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
            return failure(413, f"Too many files. Send up to {most:,} at a time, or a zip.")
        case SuspiciousOperation() | MultiPartParserError():
            return failure(400, f"The request can't be read ({error}).")
    assert isinstance(error, Exception)
    logger.error("%s %s failed", request.method, request.path, exc_info=error)
    return failure(500, "Mercek met an unexpected error. An admin can find it in the server's log.")


def _invalid(location: tuple[object, ...], message: str) -> str:
    source, *path = location
    # A body's path starts with the name of the view's argument, which means nothing to the caller.
    name = ".".join(map(str, path[1:] if source == "body" else path)) or source
    return f"{name}: {message.removeprefix('Value error, ')}."
