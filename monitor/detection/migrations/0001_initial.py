import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("crawler", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "every",
                    models.PositiveIntegerField(help_text="So many new decisions start a run."),
                ),
                ("model", models.CharField(max_length=40)),
                ("options", models.JSONField(default=dict)),
                (
                    "last_decision",
                    models.BigIntegerField(default=0, help_text="When it last started a run."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Triage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recall", models.FloatField()),
            ],
        ),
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
                ("has_files", models.BooleanField(default=True)),
                ("active", models.BooleanField(default=False)),
                ("trained_at", models.DateTimeField(auto_now_add=True)),
                (
                    "inputs",
                    models.CharField(
                        default="", help_text="Data, lexicon and settings.", max_length=64
                    ),
                ),
                (
                    "last_decision",
                    models.BigIntegerField(default=0, help_text="Those after it are new to it."),
                ),
                ("manifest", models.JSONField()),
                ("test_scores", models.JSONField()),
                ("card", models.JSONField(default=dict)),
                (
                    "random_share",
                    models.JSONField(default=dict, help_text="Results on that part of the test."),
                ),
                (
                    "contest",
                    models.JSONField(
                        default=dict, help_text="Against what was active at the time."
                    ),
                ),
                (
                    "replaced",
                    models.ForeignKey(
                        help_text="What it took over from. None: patterns.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="detection.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Learnt",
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
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="detection.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeldOutScore",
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
                ("score", models.FloatField()),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="detection.modelversion",
                    ),
                ),
            ],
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
                    "attention",
                    models.JSONField(
                        default=list, help_text="[start, end, weight], from han alone."
                    ),
                ),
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
        migrations.CreateModel(
            name="Recalled",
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
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True)), fields=("active",), name="one_active"
            ),
        ),
        migrations.AddConstraint(
            model_name="learnt",
            constraint=models.UniqueConstraint(fields=("version", "article"), name="learnt_once"),
        ),
    ]
