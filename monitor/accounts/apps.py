from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "monitor.accounts"

    def ready(self) -> None:
        from monitor.accounts.roles import seed_roles

        post_migrate.connect(seed_roles, sender=self)
