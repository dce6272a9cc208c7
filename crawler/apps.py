from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CrawlerConfig(AppConfig):
    name = "crawler"

    def ready(self) -> None:
        from crawler.lexicon import seed_lexicon
        from crawler.search.index import install

        post_migrate.connect(seed_lexicon, sender=self)
        post_migrate.connect(install, sender=self)
