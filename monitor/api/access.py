"""Who may call a route: a token's owner, with the permissions that they have on the pages."""

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from monitor.accounts.models import User
from monitor.api.tokens import owner_of


class BearerToken(HttpBearer):
    def __init__(self, permission: str | None = None) -> None:
        super().__init__()
        self.permission = permission

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if owner := owner_of(token.strip()):
            request.user = owner
            require(request, self.permission)
        return owner


def require(request: HttpRequest, permission: str | None) -> None:
    if permission and not request.user.has_perm(permission):
        raise HttpError(403, "Your role does not allow this. Ask an admin for one that does.")


def caller(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


ANYONE = BearerToken()
READER = BearerToken("crawler.view_article")
