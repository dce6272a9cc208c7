import datetime

import django.core.validators
from django.db import migrations, models

import crawler.models.sources
import crawler.web_addresses


class Migration(migrations.Migration):
    dependencies = [
        ("crawler", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="article",
            name="ocr_status",
            field=models.CharField(
                choices=[
                    ("clean", "Clean"),
                    ("damaged", "Damaged"),
                    ("joined", "Columns were joined"),
                    ("foreign", "Not Turkish"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="article",
            name="scope",
            field=models.CharField(
                blank=True,
                choices=[("national", "National"), ("regional", "Regional"), ("local", "Local")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="crawl",
            name="fault",
            field=models.CharField(
                blank=True,
                choices=[
                    ("unreachable", "Can't be read"),
                    ("login", "Login lost"),
                    ("rubbish", "Returns rubbish"),
                    ("paused", "Asked to wait"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="keyword",
            name="queues",
            field=models.BooleanField(
                default=True, verbose_name="send articles that use it to volunteers"
            ),
        ),
        migrations.AlterField(
            model_name="keyword",
            name="text",
            field=models.CharField(max_length=100, unique=True, verbose_name="word"),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="city",
            field=models.CharField(blank=True, max_length=100, verbose_name="city"),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="name",
            field=models.CharField(max_length=200, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="outlet",
            name="scope",
            field=models.CharField(
                blank=True,
                choices=[("national", "National"), ("regional", "Regional"), ("local", "Local")],
                max_length=10,
                verbose_name="scope",
            ),
        ),
        migrations.AlterField(
            model_name="pattern",
            name="degree",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="degree"),
        ),
        migrations.AlterField(
            model_name="pattern",
            name="family",
            field=models.CharField(
                choices=[
                    ("agnostic", "Against any group"),
                    ("specific", "Against one group"),
                    ("pre", "Before the group's name"),
                    ("post", "After the group's name"),
                    ("misleading", "Misleading"),
                ],
                max_length=10,
                verbose_name="family",
            ),
        ),
        migrations.AlterField(
            model_name="pattern",
            name="groups",
            field=models.ManyToManyField(
                blank=True, to="crawler.targetgroup", verbose_name="groups"
            ),
        ),
        migrations.AlterField(
            model_name="pattern",
            name="text",
            field=models.CharField(max_length=300, verbose_name="words"),
        ),
        migrations.AlterField(
            model_name="source",
            name="author_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="author",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="clipping_links",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="links to clippings, on a list",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="column_feeds",
            field=models.TextField(
                blank=True,
                help_text="General feeds often leave the columns out.",
                validators=[crawler.web_addresses.validate_addresses],
                verbose_name="columnists' feeds",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="date_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="date",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="delay",
            field=models.FloatField(
                default=1,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(60),
                ],
                verbose_name="seconds between requests",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="enabled",
            field=models.BooleanField(default=True, verbose_name="crawl on schedule"),
        ),
        migrations.AlterField(
            model_name="source",
            name="first_day",
            field=models.DateField(
                blank=True,
                null=True,
                validators=[django.core.validators.MinValueValidator(datetime.date(1900, 1, 1))],
                verbose_name="first day to collect",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="folder",
            field=models.CharField(blank=True, max_length=500, verbose_name="folder"),
        ),
        migrations.AlterField(
            model_name="source",
            name="interval",
            field=models.PositiveIntegerField(
                default=60,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(44640),
                ],
                verbose_name="minutes between crawls",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="keywords",
            field=models.TextField(
                blank=True, help_text="One a line.", verbose_name="keywords to search for"
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="kind",
            field=models.CharField(
                choices=[
                    ("archive", "Clipping archive"),
                    ("site", "News site"),
                    ("folder", "Watched folder"),
                ],
                default="archive",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="list_address",
            field=models.CharField(
                blank=True,
                help_text="Write {date} for 2025-02-03, or {date:%d.%m.%Y} for 03.02.2025. In the address of a search, write {keyword} for the word.",
                max_length=500,
                validators=[crawler.web_addresses.validate_list_address],
                verbose_name="address of a day's list",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="login_address",
            field=models.CharField(
                blank=True,
                max_length=500,
                validators=[crawler.web_addresses.validate_address],
                verbose_name="address of the login page",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="name",
            field=models.CharField(max_length=100, unique=True, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="source",
            name="news_feeds",
            field=models.TextField(
                blank=True,
                help_text="Addresses of RSS or Atom feeds, news sitemaps or sitemap indexes, one a line.",
                validators=[crawler.web_addresses.validate_addresses],
                verbose_name="feeds and sitemaps",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="next_link",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="link to the list's next page",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="outlet_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="outlet",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="page_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="page number",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="quiet_days",
            field=models.PositiveSmallIntegerField(
                default=3,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(365),
                ],
                verbose_name="days without a new article before a warning",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="scan_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="scan: an image or a link to one",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="scope_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="national or local",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="text_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="OCR text",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="title_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="title",
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="type_selector",
            field=models.CharField(
                blank=True,
                max_length=200,
                validators=[crawler.models.sources.validate_selector],
                verbose_name="article type",
            ),
        ),
        migrations.AlterField(
            model_name="targetgroup",
            name="exceptions",
            field=models.TextField(blank=True, verbose_name="exceptions"),
        ),
        migrations.AlterField(
            model_name="targetgroup",
            name="name_en",
            field=models.CharField(max_length=100, verbose_name="English name"),
        ),
        migrations.AlterField(
            model_name="targetgroup",
            name="name_tr",
            field=models.CharField(max_length=100, verbose_name="Turkish name"),
        ),
        migrations.AlterField(
            model_name="targetgroup",
            name="queues",
            field=models.BooleanField(
                default=True, verbose_name="send articles that name it to volunteers"
            ),
        ),
        migrations.AlterField(
            model_name="targetgroup",
            name="slug",
            field=models.SlugField(
                help_text="In English, as files name it: armenian.",
                unique=True,
                verbose_name="identifier",
            ),
        ),
        migrations.AlterField(
            model_name="targetgroup",
            name="spellings",
            field=models.TextField(verbose_name="spellings"),
        ),
    ]
