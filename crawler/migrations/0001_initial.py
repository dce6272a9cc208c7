import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import crawler.models.sources
import crawler.web_addresses


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="TargetGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        help_text="In English, as files name it: armenian.",
                        unique=True,
                        verbose_name="identifier",
                    ),
                ),
                ("name_tr", models.CharField(max_length=100, verbose_name="Turkish name")),
                ("name_en", models.CharField(max_length=100, verbose_name="English name")),
                ("spellings", models.TextField(verbose_name="spellings")),
                ("exceptions", models.TextField(blank=True, verbose_name="exceptions")),
                (
                    "queues",
                    models.BooleanField(
                        default=True, verbose_name="send articles that name it to volunteers"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Keyword",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=100, unique=True, verbose_name="word")),
                (
                    "queues",
                    models.BooleanField(
                        default=True, verbose_name="send articles that use it to volunteers"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Pattern",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300, verbose_name="words")),
                (
                    "family",
                    models.CharField(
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
                ("degree", models.PositiveSmallIntegerField(default=1, verbose_name="degree")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("archive", "Clipping archive"),
                            ("site", "News site"),
                            ("folder", "Watched folder"),
                        ],
                        default="archive",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                ("enabled", models.BooleanField(default=True, verbose_name="crawl on schedule")),
                (
                    "interval",
                    models.PositiveIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(44640),
                        ],
                        verbose_name="minutes between crawls",
                    ),
                ),
                (
                    "delay",
                    models.FloatField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="seconds between requests",
                    ),
                ),
                (
                    "quiet_days",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days without a new article before a warning",
                    ),
                ),
                (
                    "list_address",
                    models.CharField(
                        blank=True,
                        help_text="Write {date} for 2025-02-03, or {date:%d.%m.%Y} for 03.02.2025. In the address of a search, write {keyword} for the word.",
                        max_length=500,
                        validators=[crawler.web_addresses.validate_list_address],
                        verbose_name="address of a day's list",
                    ),
                ),
                (
                    "keywords",
                    models.TextField(
                        blank=True, help_text="One a line.", verbose_name="keywords to search for"
                    ),
                ),
                (
                    "first_day",
                    models.DateField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1))
                        ],
                        verbose_name="first day to collect",
                    ),
                ),
                (
                    "login_address",
                    models.CharField(
                        blank=True,
                        max_length=500,
                        validators=[crawler.web_addresses.validate_address],
                        verbose_name="address of the login page",
                    ),
                ),
                ("sealed_login", models.TextField(blank=True, editable=False)),
                (
                    "clipping_links",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="links to clippings, on a list",
                    ),
                ),
                (
                    "next_link",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="link to the list's next page",
                    ),
                ),
                (
                    "text_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="OCR text",
                    ),
                ),
                (
                    "title_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="title",
                    ),
                ),
                (
                    "outlet_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="outlet",
                    ),
                ),
                (
                    "scope_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="national or local",
                    ),
                ),
                (
                    "date_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="date",
                    ),
                ),
                (
                    "page_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="page number",
                    ),
                ),
                (
                    "author_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="author",
                    ),
                ),
                (
                    "type_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="article type",
                    ),
                ),
                (
                    "scan_selector",
                    models.CharField(
                        blank=True,
                        max_length=200,
                        validators=[crawler.models.sources.validate_selector],
                        verbose_name="scan: an image or a link to one",
                    ),
                ),
                (
                    "news_feeds",
                    models.TextField(
                        blank=True,
                        help_text="Addresses of RSS or Atom feeds, news sitemaps or sitemap indexes, one a line.",
                        validators=[crawler.web_addresses.validate_addresses],
                        verbose_name="feeds and sitemaps",
                    ),
                ),
                (
                    "column_feeds",
                    models.TextField(
                        blank=True,
                        help_text="General feeds often leave the columns out.",
                        validators=[crawler.web_addresses.validate_addresses],
                        verbose_name="columnists' feeds",
                    ),
                ),
                ("folder", models.CharField(blank=True, max_length=500, verbose_name="folder")),
                ("saved_at", models.DateTimeField(auto_now=True)),
                ("listed_at", models.DateTimeField(editable=False, null=True)),
                (
                    "proven_list",
                    models.TextField(blank=True, editable=False, help_text="It had clippings."),
                ),
                (
                    "paused_until",
                    models.DateTimeField(editable=False, help_text="By Retry-After.", null=True),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Fetch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fetches",
                        to="crawler.source",
                    ),
                ),
                ("url", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("source", "url"), name="fetched_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Outlet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "key",
                    models.CharField(
                        help_text="Its first name, folded.", max_length=200, unique=True
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("national", "National"),
                            ("regional", "Regional"),
                            ("local", "Local"),
                        ],
                        max_length=10,
                        verbose_name="scope",
                    ),
                ),
                ("city", models.CharField(blank=True, max_length=100, verbose_name="city")),
            ],
        ),
        migrations.CreateModel(
            name="Spelling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outlet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spellings",
                        to="crawler.outlet",
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("key", models.CharField(max_length=200, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Scan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file", models.FileField(unique=True, upload_to="")),
                ("content_type", models.CharField(max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="Article",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outlet",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="articles",
                        to="crawler.outlet",
                    ),
                ),
                ("date", models.DateField(db_index=True, null=True)),
                ("quarantined", models.BooleanField(default=False)),
                (
                    "split",
                    models.CharField(
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")], max_length=5
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("national", "National"),
                            ("regional", "Regional"),
                            ("local", "Local"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="articles",
                        to="crawler.source",
                    ),
                ),
                (
                    "scan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="articles",
                        to="crawler.scan",
                    ),
                ),
                ("added_at", models.DateTimeField(auto_now_add=True)),
                (
                    "fingerprint",
                    models.CharField(
                        help_text="Equal for exact repeats.", max_length=32, unique=True
                    ),
                ),
                (
                    "cluster",
                    models.CharField(
                        db_index=True, help_text="Equal for the same story.", max_length=32
                    ),
                ),
                (
                    "ocr_status",
                    models.CharField(
                        choices=[
                            ("clean", "Clean"),
                            ("damaged", "Damaged"),
                            ("joined", "Columns were joined"),
                            ("foreign", "Not Turkish"),
                        ],
                        max_length=10,
                    ),
                ),
                ("ocr_score", models.FloatField(null=True)),
                (
                    "ocr_failures",
                    models.JSONField(
                        default=list, help_text="Names of the criteria that it failed."
                    ),
                ),
                (
                    "external_id",
                    models.JSONField(
                        help_text="The source's own id, a number or a text.", null=True
                    ),
                ),
                ("type", models.TextField(blank=True)),
                ("author", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                ("page", models.TextField(blank=True)),
                ("language", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                (
                    "mentions",
                    models.JSONField(
                        default=dict, help_text="[group, start, end], for title and text."
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "original_text",
                    models.TextField(help_text="As it came, if it differs.", null=True),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("quarantined", True)), fields=["id"], name="quarantine"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="NamedGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "article",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="crawler.article",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="crawler.targetgroup",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("article", "group"), name="named_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Signature",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="crawler.article",
                    ),
                ),
                ("value", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="LanguageModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=32, unique=True)),
                ("articles", models.PositiveIntegerField()),
                ("built_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Crawl",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="crawls",
                        to="crawler.source",
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("read", models.PositiveIntegerField(default=0, help_text="Pages or files.")),
                (
                    "failed",
                    models.PositiveIntegerField(
                        default=0, help_text="Of those tried for the first time."
                    ),
                ),
                ("added", models.PositiveIntegerField(default=0)),
                ("errors", models.PositiveIntegerField(default=0)),
                (
                    "fault",
                    models.CharField(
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
                (
                    "failure",
                    models.JSONField(
                        default=list, help_text="The fault in words, and then its cause."
                    ),
                ),
                ("first_problems", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Pending",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pending",
                        to="crawler.source",
                    ),
                ),
                ("url", models.TextField(blank=True)),
                ("day", models.DateField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("title", models.TextField(blank=True)),
                ("author", models.TextField(blank=True)),
                ("is_column", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["source", "attempts", "-day"], name="pending_in_turn")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("url", ""), _negated=True),
                        fields=("source", "url"),
                        name="page_pending_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("url", "")),
                        fields=("source", "day"),
                        name="day_pending_once",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feeds",
                        to="crawler.source",
                    ),
                ),
                ("address", models.TextField()),
                ("etag", models.TextField(blank=True)),
                ("last_modified", models.TextField(blank=True)),
                ("entries", models.PositiveIntegerField(default=0)),
                ("newest", models.DateField(null=True)),
                (
                    "listed_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Last read without errors."
                    ),
                ),
                ("failure", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("source", "address"), name="feed_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="DroppedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="crawler.source",
                    ),
                ),
                ("name", models.TextField()),
                (
                    "stamp",
                    models.TextField(
                        help_text="Its size and its time, which change if it is replaced."
                    ),
                ),
                ("failure", models.JSONField(default=list)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("source", "name"), name="dropped_once")
                ],
            },
        ),
        migrations.AddField(
            model_name="pattern",
            name="groups",
            field=models.ManyToManyField(
                blank=True, to="crawler.targetgroup", verbose_name="groups"
            ),
        ),
        migrations.AddField(
            model_name="article",
            name="groups",
            field=models.ManyToManyField(
                related_name="articles", through="crawler.NamedGroup", to="crawler.targetgroup"
            ),
        ),
        migrations.AddField(
            model_name="article",
            name="keywords",
            field=models.ManyToManyField(related_name="articles", to="crawler.keyword"),
        ),
    ]
