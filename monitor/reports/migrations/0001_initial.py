import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField(verbose_name="From")),
                ("until", models.DateField(verbose_name="To")),
                (
                    "filters",
                    models.JSONField(
                        default=dict, help_text="Of `FILTERS`, as a `Selection` takes them."
                    ),
                ),
                (
                    "title_tr",
                    models.CharField(blank=True, max_length=200, verbose_name="Turkish title"),
                ),
                (
                    "title_en",
                    models.CharField(blank=True, max_length=200, verbose_name="English title"),
                ),
                (
                    "examples",
                    models.JSONField(
                        default=list, help_text="Ids of articles, in the analyst's order."
                    ),
                ),
                ("saved_at", models.DateTimeField(auto_now=True)),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "introduction_tr",
                    models.TextField(
                        blank=True, max_length=20000, verbose_name="Turkish introduction"
                    ),
                ),
                (
                    "introduction_en",
                    models.TextField(
                        blank=True, max_length=20000, verbose_name="English introduction"
                    ),
                ),
                (
                    "confirmed",
                    models.JSONField(
                        default=list, help_text="Ids of the articles, when published."
                    ),
                ),
                (
                    "editions",
                    models.JSONField(default=dict, help_text="A `Document` for each language."),
                ),
                (
                    "published_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-until", "-id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("since__lte", models.F("until"))), name="in_order"
                    )
                ],
            },
        ),
    ]
