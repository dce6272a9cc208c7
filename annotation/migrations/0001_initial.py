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
            name="Category",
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
                ("meaning_tr", models.TextField(blank=True)),
                ("meaning_en", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="QueueItem",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="queue_item",
                        serialize=False,
                        to="crawler.article",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("random", "Drawn at random"),
                            ("group", "Names a target group"),
                            ("keyword", "Uses a watch word"),
                            ("model", "Flagged"),
                            ("imported", "Imported with votes"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("voting", "Awaits a vote"),
                            ("review", "Awaits review"),
                            ("decided", "Decided"),
                        ],
                        db_index=True,
                        default="voting",
                        max_length=10,
                    ),
                ),
                (
                    "blind",
                    models.BooleanField(default=False, help_text="Two coders, and no suggestion."),
                ),
                ("queued_at", models.DateTimeField(auto_now_add=True)),
                ("suggestion", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("hateful", "Hateful"),
                            ("not_hateful", "Not hateful"),
                            ("unsure", "Unsure"),
                            ("unreadable", "Unreadable"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("coders", "Every coder found it harmless"),
                            ("review", "Decided in review"),
                            ("import", "Imported"),
                        ],
                        max_length=10,
                    ),
                ),
                ("current", models.BooleanField(default=True)),
                ("decided_at", models.DateTimeField(auto_now_add=True)),
                (
                    "analyst",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decisions",
                        to="crawler.article",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "in_title",
                    models.BooleanField(
                        default=False, help_text="The headline is one of its passages."
                    ),
                ),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="crawler.article",
                    ),
                ),
                (
                    "category",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.category",
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="annotation.decision",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="crawler.targetgroup",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.PositiveIntegerField()),
                ("end", models.PositiveIntegerField()),
                (
                    "finding",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="annotation.finding",
                    ),
                ),
            ],
            options={
                "ordering": ["start", "end"],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        help_text="0 for the first coder, 1 for the second."
                    ),
                ),
                ("priority", models.FloatField(default=0)),
                ("leased_until", models.DateTimeField(null=True)),
                ("done", models.BooleanField(default=False)),
                (
                    "coder",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotation.queueitem",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(help_text="0 for the first coder, and so on."),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("hateful", "Hateful"),
                            ("not_hateful", "Not hateful"),
                            ("unsure", "Unsure"),
                            ("unreadable", "Unreadable"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "independent",
                    models.BooleanField(help_text="Blind or imported, so it counts for agreement."),
                ),
                (
                    "suggested",
                    models.BooleanField(help_text="The suggestion shown, if one was.", null=True),
                ),
                ("seconds", models.FloatField(null=True)),
                ("cast_at", models.DateTimeField(auto_now_add=True)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="votes",
                        to="crawler.article",
                    ),
                ),
                (
                    "coder",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="votes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="finding",
            name="vote",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="findings",
                to="annotation.vote",
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("article",),
                name="one_current_decision",
            ),
        ),
        migrations.AddConstraint(
            model_name="passage",
            constraint=models.CheckConstraint(
                condition=models.Q(("start__lt", models.F("end"))), name="not_empty"
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                condition=models.Q(("done", False)), fields=["-priority", "id"], name="most_urgent"
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                condition=models.Q(("done", False)), fields=["coder"], name="in_hand"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("item", "position"), name="assigned_once"),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(
                condition=models.Q(("undone_at", None)),
                fields=("article", "coder"),
                name="one_vote_per_coder",
            ),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(
                condition=models.Q(("undone_at", None)),
                fields=("article", "position"),
                name="one_vote_per_position",
            ),
        ),
        migrations.AddConstraint(
            model_name="finding",
            constraint=models.CheckConstraint(
                condition=models.Q(("vote", None), ("decision", None), _connector="OR"),
                name="one_owner",
            ),
        ),
    ]
