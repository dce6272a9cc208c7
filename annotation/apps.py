from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        from annotation.categories import seed_categories
        from annotation.guideline import seed_guideline

        post_migrate.connect(seed_categories, sender=self)
        post_migrate.connect(seed_guideline, sender=self)
