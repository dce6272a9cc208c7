import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("crawler", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("folder_name", models.CharField(max_length=32, unique=True)),
                ("active", models.BooleanField(default=False)),
                ("trained_at", models.DateTimeField(auto_now_add=True)),
                ("manifest", models.JSONField()),
                ("test_scores", models.JSONField()),
                (
                    "rival_scores",
                    models.JSONField(
                        help_text="The then active one's, on the same test.", null=True
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("active", True)), fields=("active",), name="one_active"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PredictedGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.FloatField()),
                ("flagged", models.BooleanField()),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="predicted_groups",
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
                "ordering": ["-score"],
            },
        ),
        migrations.CreateModel(
            name="Prediction",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="prediction",
                        serialize=False,
                        to="crawler.article",
                    ),
                ),
                ("score", models.FloatField()),
                ("flagged", models.BooleanField(db_index=True)),
                ("evidence", models.JSONField(default=list, help_text="[start, end], best first.")),
                (
                    "version",
                    models.ForeignKey(
                        help_text="None: patterns.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="detection.modelversion",
                    ),
                ),
            ],
        ),
    ]
