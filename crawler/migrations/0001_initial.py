import datetime

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import crawler.models.sources


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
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
            name="Outlet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "key",
                    models.CharField(help_text="The name, folded.", max_length=200, unique=True),
                ),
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
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "list_address",
                    models.CharField(
                        help_text="Write {date} for 2025-02-03, or {date:%d.%m.%Y} for 03.02.2025.",
                        max_length=500,
                        validators=[crawler.models.sources.validate_list_address],
                        verbose_name="address of a day's list",
                    ),
                ),
                (
                    "first_day",
                    models.DateField(
                        validators=[
                            django.core.validators.MinValueValidator(datetime.date(1900, 1, 1))
                        ],
                        verbose_name="first day to collect",
                    ),
                ),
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
                    "clipping_links",
                    models.CharField(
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
                ("complete_through", models.DateField(editable=False, null=True)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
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
                (
                    "scan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="articles",
                        to="crawler.scan",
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
                ("keywords", models.ManyToManyField(related_name="articles", to="crawler.keyword")),
            ],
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
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True, to="crawler.targetgroup", verbose_name="groups"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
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
        ),
        migrations.AddField(
            model_name="article",
            name="groups",
            field=models.ManyToManyField(
                related_name="articles", through="crawler.NamedGroup", to="crawler.targetgroup"
            ),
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
                ("url", models.TextField()),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fetches",
                        to="crawler.source",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("source", "url"), name="fetched_once")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="namedgroup",
            constraint=models.UniqueConstraint(fields=("article", "group"), name="named_once"),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(
                condition=models.Q(("quarantined", True)), fields=["id"], name="quarantine"
            ),
        ),
    ]
