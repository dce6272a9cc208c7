import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from crawler.models import Article
from ml.messages import UserError, no_progress
from monitor.intake import importing, ledger
from monitor.intake.models import Upload
from monitor.intake.uploads import import_upload
from monitor.jobs.models import Job
from tests.press import GARBLED, HARMLESS, HOSTILE, NO_GROUP
from tests.sheets import delimited, lines, saved, zipped

pytestmark = pytest.mark.usefixtures("archive")

MIXED = delimited(
    [["Metin", "Tarih"], [HARMLESS, ""], [HARMLESS, ""], [GARBLED, ""], [NO_GROUP, "<i>dün"]]
)
UNCLEAR = delimited([["Spot", "Gövde", "Gazete"], ["Kısaca.", HARMLESS, "Örnek"]])


def send(client, files, **more):
    sent = [SimpleUploadedFile(name, c if type(c) is bytes else c.encode()) for name, c in files]
    assert client.post("/imports/", {"file": sent, **more}).status_code == 302
    return Upload.objects.last()


def work(upload):
    """Does what a worker would."""
    job = Job.objects.filter(kind="import", state="waiting")
    result = import_upload(no_progress, **job.get().parameters)
    job.update(state="done")
    upload.refresh_from_db()
    return result


def report(upload):
    return [(entry.file, entry.line, entry.outcome, entry.reason) for entry in upload.entries.all()]


def answer(client, upload, **choices):
    layout = upload.questions.first().preview["layout"]
    return client.post(f"/imports/{upload.id}/", {"layout": layout, **choices})


def test_the_report_says_what_became_of_each_row_of_each_file(admin):
    upload = send(
        admin, [("şubat.csv", MIXED), ("b.jsonl", lines({"text": HOSTILE})), ("c.pdf", "")]
    )
    assert work(upload) == {"added": 3, "duplicates": 1, "quarantined": 1, "rejected": 2}
    assert [row[:3] for row in report(upload)] == [
        ("şubat.csv", 2, "added"),
        ("şubat.csv", 3, "duplicate"),
        ("şubat.csv", 4, "quarantined"),
        ("şubat.csv", 5, "rejected"),
        ("b.jsonl", 1, "added"),
        ("c.pdf", None, "rejected"),
    ]
    assert not upload.folder.exists()


def test_reasons_are_shown_and_downloaded_in_the_readers_language(admin):
    work(upload := send(admin, [("=a.csv", MIXED)]))
    page = admin.get(f"/imports/{upload.id}/", headers={"Accept-Language": "tr"}).text
    assert "&lt;i&gt;dün&#x27; bir yayın tarihi değil" in page
    response = admin.get(
        f"/imports/{upload.id}/report/?show=rejected", headers={"Accept-Language": "tr"}
    )
    _, row = b"".join(response.streaming_content).decode().splitlines()
    assert row.startswith('"\'=a.csv";')
    assert "bir yayın tarihi değil" in row


def test_a_long_report_is_paged(admin, bring):
    upload = bring({"text": HARMLESS}, *[{"title": "Metni yok"}] * 60)
    rows = admin.get(f"/imports/{upload.id}/?page=2").context["rows"]
    assert [entry.line for entry, _ in rows] == list(range(52, 62))


@pytest.mark.parametrize("dies_at", [1, 2, 3])
def test_a_job_that_is_killed_and_run_again_gives_the_same_report(admin, monkeypatch, dies_at):
    monkeypatch.setattr(importing, "BATCH_SIZE", 2)
    upload = send(admin, [("a.csv", MIXED), ("b.jsonl", lines({"text": HOSTILE, "votes": [1]}))])
    write, calls = ledger.write, []

    def dying(*arguments):
        calls.append(write(*arguments))
        if len(calls) == dies_at:
            raise SystemExit
        return calls[-1]

    monkeypatch.setattr(ledger, "write", dying)
    with pytest.raises(SystemExit):
        work(upload)
    result = work(upload)
    assert result == {"added": 3, "duplicates": 1, "quarantined": 1, "rejected": 1}
    outcomes = [outcome for _, _, outcome, _ in report(upload)]
    assert outcomes == ["added", "duplicate", "quarantined", "rejected", "added"]
    assert import_upload(no_progress, upload=upload.id) == result


def test_a_job_that_failed_can_be_taken_up_again(admin):
    upload = send(admin, [("a.csv", MIXED)])
    Job.objects.update(state="failed", failure="The disk is full.")
    assert "/resume/" in admin.get(f"/imports/{upload.id}/").text
    admin.post(f"/imports/{upload.id}/resume/")
    assert work(upload)["added"] == 2


def test_an_upload_with_no_article_fails_and_keeps_its_report(admin):
    upload = send(admin, [("a.xlsx", "PK\x03\x04 bozuk")])
    with pytest.raises(UserError, match="No article could be read"):
        work(upload)
    assert "can't be read" in report(upload)[0][3]


def test_an_unclear_table_waits_for_its_columns_while_the_others_load(admin, tmp_path):
    members = {"a.csv": UNCLEAR, "b.csv": UNCLEAR.replace("Örnek", "Başka"), "c.txt": NO_GROUP}
    upload = send(admin, [("yıl.zip", zipped(tmp_path / "z.zip", members).read_bytes())])
    assert "waits" in work(upload)["summary"]
    assert (upload.added, upload.rejected) == (1, 0)
    assert HARMLESS in admin.get(f"/imports/{upload.id}/").text

    twice = answer(admin, upload, column0="text", column1="text")
    assert twice.context["form"].non_field_errors()
    answer(admin, upload, column0="title", column1="text", column2="")
    assert work(upload) == {"added": 2, "duplicates": 1, "quarantined": 0, "rejected": 0}
    assert Article.objects.get(title="Kısaca.", outlet=None).text == HARMLESS
    assert not upload.folder.exists()


def test_a_waiting_table_can_be_left_out(admin, django_capture_on_commit_callbacks):
    work(upload := send(admin, [("a.csv", UNCLEAR)]))
    with django_capture_on_commit_callbacks(execute=True):
        answer(admin, upload, leave_out="")
    upload.refresh_from_db()
    assert (upload.rejected, upload.questions.count(), upload.folder.exists()) == (1, 0, False)


def test_a_clear_table_is_shown_first_if_the_user_asks(admin):
    work(upload := send(admin, [("a.csv", MIXED)], ask_first="on"))
    form = admin.get(f"/imports/{upload.id}/").context["form"]
    assert ([field.value() for field in form], upload.added) == (["text", "date"], 0)


def test_files_of_one_name_or_with_an_endless_one_are_all_read(admin):
    names = ["a.txt", "a.txt", "ş" * 240 + ".txt"]
    upload = send(admin, zip(names, [HARMLESS, HOSTILE, NO_GROUP], strict=True))
    assert work(upload)["added"] == 3


def test_doccanos_files_are_one_export_when_they_are_sent_unpacked(admin):
    labels = {"ali.jsonl": "Hate", "zeynep.jsonl": "Not hate"}
    files = [(n, lines({"id": 1, "text": HOSTILE, "label": [v]})) for n, v in labels.items()]
    work(send(admin, files))
    assert [vote.verdict for vote in Article.objects.get().votes.order_by("position")] == [
        "hateful",
        "not_hateful",
    ]


def test_the_command_names_an_unclear_column_in_one_line_and_takes_a_choice(tmp_path):
    path, out, err = saved(tmp_path / "a.csv", UNCLEAR), io.StringIO(), io.StringIO()
    with pytest.raises(UserError, match=r"a\.csv: .*“Gövde”.*--column text="):
        call_command("import_articles", path, stderr=err)
    assert err.getvalue() == ""
    call_command("import_articles", path, "--column", "text=gövde", "--json", stdout=out)
    assert json.loads(out.getvalue()) == {"added": 1, "duplicates": 0, "rejected": 0}
    assert [(u.files, u.added, u.state) for u in Upload.objects.all()] == [
        (["a.csv"], 0, "done"),
        (["a.csv"], 1, "done"),
    ]
