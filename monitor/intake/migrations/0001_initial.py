import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("crawler", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("files", models.JSONField(default=list, help_text="Their names.")),
                (
                    "token",
                    models.CharField(
                        blank=True, help_text="Names the folder of copies.", max_length=32
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Running"),
                            ("done", "Done"),
                            ("stopped", "Stopped"),
                            ("undoing", "Being undone"),
                            ("undone", "Undone"),
                        ],
                        default="reading",
                        max_length=10,
                    ),
                ),
                (
                    "split",
                    models.CharField(
                        blank=True,
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")],
                        max_length=5,
                    ),
                ),
                ("columns", models.JSONField(default=dict)),
                (
                    "turn",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Each choice of columns adds one."
                    ),
                ),
                (
                    "tables",
                    models.JSONField(
                        default=list, help_text="[file, sheet] of those that a turn reads."
                    ),
                ),
                (
                    "labels_before",
                    models.JSONField(default=list, help_text="A Watermark from when it began."),
                ),
                (
                    "outlets_before",
                    models.PositiveBigIntegerField(default=0, help_text="The highest id then."),
                ),
                (
                    "added",
                    models.PositiveIntegerField(default=0, help_text="With those in quarantine."),
                ),
                ("duplicates", models.PositiveIntegerField(default=0)),
                ("quarantined", models.PositiveIntegerField(default=0)),
                ("rejected", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("added", "Added"),
                            ("duplicate", "Duplicate"),
                            ("quarantined", "Quarantined"),
                            ("rejected", "Rejected"),
                            ("remark", "Note"),
                            ("waiting", "Awaits columns"),
                        ],
                        max_length=12,
                    ),
                ),
                ("file", models.TextField()),
                ("sheet", models.TextField(blank=True)),
                ("line", models.PositiveIntegerField(null=True)),
                ("page", models.PositiveIntegerField(null=True)),
                (
                    "template",
                    models.TextField(
                        blank=True, help_text="A message whose fields are in `values`."
                    ),
                ),
                ("values", models.JSONField(null=True)),
                ("preview", models.JSONField(help_text="Of a table that waits.", null=True)),
                ("labels", models.JSONField(null=True)),
                (
                    "split",
                    models.CharField(
                        blank=True,
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")],
                        max_length=5,
                    ),
                ),
                (
                    "earlier_split",
                    models.CharField(
                        blank=True,
                        choices=[("train", "Train"), ("dev", "Dev"), ("test", "Test")],
                        max_length=5,
                    ),
                ),
                (
                    "article",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="crawler.article",
                    ),
                ),
                (
                    "upload",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="intake.upload",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [
                    models.Index(fields=["upload", "id"], name="report_in_order"),
                    models.Index(fields=["upload", "outcome", "id"], name="report_by_outcome"),
                    models.Index(
                        condition=models.Q(("template", ""), _negated=True),
                        fields=["upload", "id"],
                        name="report_reasons",
                    ),
                ],
            },
        ),
    ]
