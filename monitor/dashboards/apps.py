from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class DashboardsConfig(AppConfig):
    name = "monitor.dashboards"

    def ready(self) -> None:
        from monitor.dashboards.triggers import install_triggers, remove_triggers

        pre_migrate.connect(remove_triggers, sender=self)
        post_migrate.connect(install_triggers, sender=self)
