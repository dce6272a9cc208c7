from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CrawlerConfig(AppConfig):
    name = "crawler"

    def ready(self) -> None:
        from crawler.lexicon import seed_lexicon

        post_migrate.connect(seed_lexicon, sender=self)
