"""Django's own rules for logins and permissions, in fewer and prepared queries."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import Permission
from django.db.models import Q

from annotation.prepared import Prepared, Slot
from monitor.accounts.models import User

_USER = Prepared(User.objects.filter(id=Slot("user")))
_GRANTED = Prepared(
    Permission.objects.filter(
        Q(id__in=Permission.objects.filter(user=Slot("user")))
        | Q(id__in=Permission.objects.filter(group__user=Slot("user")))
    )
    .order_by()
    .values_list("content_type__app_label", "codename")
)


class Backend(ModelBackend):
    """Nothing is kept between requests, so a change of role counts at once."""

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _USER.objects(user=user_id)), None)

    def get_all_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        if user_obj.is_superuser or not user_obj.is_active or obj is not None:
            return super().get_all_permissions(user_obj, obj)
        if not hasattr(user_obj, "_perm_cache"):
            user_obj._perm_cache = {".".join(row) for row in _GRANTED.rows(user=user_obj.pk)}
        return set(user_obj._perm_cache)
