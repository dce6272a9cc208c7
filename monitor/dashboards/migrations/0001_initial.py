import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("crawler", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "article",
                    models.BigIntegerField(help_text="No foreign key, as the article may be gone."),
                ),
                (
                    "token",
                    models.BigIntegerField(
                        help_text="Random. An id alone comes again after a rollback."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PatternSearch",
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
                (
                    "lexicon",
                    models.CharField(
                        help_text="A digest of the lexicon that was used.", max_length=32
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PatternUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pattern", models.TextField(help_text="Its line in the lexicon.")),
                ("words", models.TextField(help_text="As the article has them.")),
                (
                    "article",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="crawler.article",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="crawler.targetgroup",
                    ),
                ),
            ],
        ),
    ]
