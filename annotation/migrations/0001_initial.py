import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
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
                (
                    "meaning_tr",
                    models.TextField(blank=True, max_length=500, verbose_name="Turkish meaning"),
                ),
                (
                    "meaning_en",
                    models.TextField(blank=True, max_length=500, verbose_name="English meaning"),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Gives it its number key."
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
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
                (
                    "copied_from",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.decision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PracticeSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Hidden from volunteers"),
                            ("open", "Open to volunteers"),
                            ("required", "Required before the desk"),
                        ],
                        default="draft",
                        max_length=10,
                        verbose_name="use",
                    ),
                ),
                (
                    "pass_mark",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=80,
                        help_text="It must be reached on the hateful articles and on the others alike, so one answer to all never passes. Leave it empty for a set with no mark.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pass mark, in per cent",
                    ),
                ),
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
                            ("search", "Sent from a search"),
                            ("imported", "Imported with votes"),
                            ("reopened", "Reopened"),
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
                            ("set_aside", "Set aside unread"),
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
            name="WithheldSuggestion",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="withheld_suggestion",
                        serialize=False,
                        to="crawler.article",
                    ),
                ),
                ("flagged", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "score",
                    models.PositiveSmallIntegerField(
                        help_text="In per cent, once finished.", null=True
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "practice_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="annotation.practiceset",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("written_at", models.DateTimeField(auto_now_add=True)),
                ("text", models.TextField()),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="comments",
                        to="crawler.article",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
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
            name="Guideline",
            fields=[
                ("number", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("saved_at", models.DateTimeField(auto_now_add=True)),
                (
                    "summary",
                    models.CharField(
                        blank=True, max_length=200, verbose_name="What did you change?"
                    ),
                ),
                ("text_tr", models.TextField(max_length=50000, verbose_name="Turkish text")),
                (
                    "text_en",
                    models.TextField(blank=True, max_length=50000, verbose_name="English text"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "restores",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.guideline",
                    ),
                ),
            ],
            options={
                "get_latest_by": "number",
            },
        ),
        migrations.CreateModel(
            name="Preferences",
            fields=[
                (
                    "coder",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "daily_cap",
                    models.PositiveIntegerField(
                        default=300,
                        help_text="The desk then closes until midnight.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="articles a day, at most",
                    ),
                ),
                (
                    "break_after",
                    models.PositiveSmallIntegerField(
                        default=45,
                        help_text="The reminder comes between two articles. Five minutes away count as a break.",
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(240),
                        ],
                        verbose_name="minutes until a break",
                    ),
                ),
                (
                    "avoided",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Articles that name them go to others. No other page shows your choice.",
                        related_name="+",
                        to="crawler.targetgroup",
                        verbose_name="groups that I would rather not read about",
                    ),
                ),
            ],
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
                (
                    "turn",
                    models.IntegerField(
                        default=0, help_text="Orders the articles in one coder's hand."
                    ),
                ),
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
            name="Skip",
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
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="crawler.article",
                    ),
                ),
                (
                    "coder",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                ("note", models.TextField(blank=True)),
                (
                    "token",
                    models.UUIDField(
                        help_text="Drawn by the browser, so that it can resend.", null=True
                    ),
                ),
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
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="votes",
                        to=settings.AUTH_USER_MODEL,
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
                (
                    "vote",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="annotation.vote",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="decision",
            name="accepted",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="annotation.vote",
            ),
        ),
        migrations.CreateModel(
            name="Reopening",
            fields=[
                (
                    "decision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="reopening",
                        serialize=False,
                        to="annotation.decision",
                    ),
                ),
                ("reopened_at", models.DateTimeField(auto_now_add=True)),
                (
                    "analyst",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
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
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("start__lt", models.F("end"))), name="not_empty"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PracticeAnswer",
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
                ("findings", models.JSONField(default=list)),
                ("answered_at", models.DateTimeField(auto_now_add=True)),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="annotation.attempt",
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="annotation.decision",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("attempt", "decision"), name="answered_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="PracticeCase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "explanation",
                    models.TextField(
                        help_text="Volunteers read it after they have answered.",
                        max_length=5000,
                        verbose_name="explanation",
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="practice_cases",
                        to="annotation.decision",
                    ),
                ),
                (
                    "practice_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="annotation.practiceset",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("practice_set", "decision"), name="practised_once"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)),
                fields=("learner", "practice_set"),
                name="one_attempt_at_a_time",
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
            model_name="skip",
            constraint=models.UniqueConstraint(fields=("coder", "article"), name="skipped_once"),
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(fields=["coder", "cast_at", "undone_at"], name="own_votes"),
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
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("article",),
                name="one_current_decision",
            ),
        ),
    ]
