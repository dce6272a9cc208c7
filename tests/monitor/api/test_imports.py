import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from crawler.models import Article
from ml.messages import no_progress
from monitor.intake.uploads import import_upload
from monitor.jobs.models import Job
from tests.press import HARMLESS, HOSTILE


def finished(api, response):
    assert (response.status_code, response.json()["finished"]) == (202, False)
    job = Job.objects.get(kind="import", state="waiting")
    job.result, job.state = import_upload(no_progress, **job.parameters), "done"
    job.save()
    return api.get(response.json()["url"]).json()


def table(content, name="haberler.csv"):
    return SimpleUploadedFile(name, content.encode("cp1254"))


def test_good_records_load_and_the_report_names_each_other_one(api, admin):
    records = [{"text": f"{HOSTILE} \ud83d"}, {"text": HARMLESS, "date": "dün"}, {"title": "Yok"}]
    body = {"records": [*records, records[0]], "split": "dev"}
    state = finished(api, api.post("/api/v1/imports/records", body, "application/json"))
    assert [state[n] for n in ("finished", "added", "duplicates", "rejected")] == [True, 1, 1, 2]
    article = Article.objects.get()
    assert (article.split, Job.objects.get().requested_by) == ("dev", admin.user)

    rejected = api.get(state["report"], {"outcome": "rejected", "limit": 1}).json()
    assert (rejected["count"], rejected["items"][0]["line"]) == (2, 2)
    assert "'dün' is no date" in rejected["items"][0]["reason"]
    assert api.get(rejected["next"]).json()["items"][0]["line"] == 3
    assert api.get(state["report"]).json()["items"][0]["mercek_id"] == article.id
    assert api.get(state["report"], {"outcome": "lost"}).status_code == 422


def test_files_are_imported_with_the_columns_that_were_named(api):
    files = [table(f"A;B\n{HARMLESS};Ses\n", "../../bir.csv"), table(f"A;B\n{HOSTILE};Yankı\n")]
    form = {"files": files, "column": ["text=A", "outlet=B"]}
    state = finished(api, api.post("/api/v1/imports/files", form))
    assert (state["files"], state["added"]) == (["bir.csv", "haberler.csv"], 2)
    assert Article.objects.get(text=HOSTILE).outlet.name == "Yankı"


def test_a_table_whose_columns_are_unclear_waits(api):
    response = api.post("/api/v1/imports/files", {"files": table(f"A;B\n{HARMLESS};Ses\n")})
    state = finished(api, response)
    assert (state["added"], state["waiting"]) == (0, 1)
    assert "choose its columns" in state["job"]["outcome"]


@pytest.mark.parametrize(
    ("files", "form", "status", "cause"),
    [
        (0, {}, 422, "files: Field required"),
        (1, {"column": "metin=A"}, 422, "column: Give FIELD=HEADER, with one of text, "),
        (1, {"split": "all"}, 422, "split: Input should be 'train', 'dev' or 'test'"),
        (1001, {}, 413, "Too many files"),
    ],
)
def test_a_wrong_upload_starts_nothing(api, files, form, status, cause):
    sent = {"files": [table("A") for _ in range(files)], **form}
    response = api.post("/api/v1/imports/files", sent)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert not Job.objects.exists()
