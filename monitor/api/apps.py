from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class ApiConfig(AppConfig):
    name = "monitor.api"

    def ready(self) -> None:
        from monitor.api.tokens import revoke_if_deactivated

        post_save.connect(revoke_if_deactivated, sender=settings.AUTH_USER_MODEL)
