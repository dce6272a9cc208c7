import os

import pytest

from crawler import inbox
from crawler.health import troubled
from crawler.models import Source
from ml.messages import no_progress
from monitor.intake.models import Upload
from monitor.intake.schedule import crawl_afresh
from monitor.intake.watching import take_in_folder
from tests.press import HARMLESS, HOSTILE, NO_GROUP

FORM = {"name": "Tarayıcı", "interval": 15, "quiet_days": 7, "enabled": "on"}


@pytest.fixture
def folder(admin, settings, tmp_path, monkeypatch):
    settings.MERCEK_INBOX = tmp_path / "inbox"
    monkeypatch.setattr(inbox, "SETTLE_SECONDS", -1)
    admin.post("/sources/new/folder/", FORM | {"folder": "tarama"})
    return settings.MERCEK_INBOX / "tarama"


def look():
    return take_in_folder(Source.objects.get(), no_progress)


def test_each_file_is_imported_once_and_stays_where_it_is(folder):
    (folder / "ocak").mkdir()
    (folder / "ocak" / "1.txt").write_text(HARMLESS)
    (folder / "1.csv").write_text(f"Başlık;Metin\nPark;{NO_GROUP}\nBoş;\n", "cp1254")
    done = look()
    assert (done.read, done.added, done.errors, done.source.articles.count()) == (2, 2, 1, 2)
    assert done.problems[0].place == "1.csv, row 3"
    assert (look().read, Upload.objects.count()) == (0, 2)
    assert sorted(path.name for path in folder.rglob("*")) == ["1.csv", "1.txt", "ocak"]


def test_a_file_that_is_dropped_again_adds_only_what_is_new_in_it(folder):
    (folder / "gun.csv").write_text(f"text\n{HARMLESS}\n")
    look()
    (folder / "gun.csv").write_text(f"text\n{HARMLESS}\n{HOSTILE}\n")
    assert look().added == 1


def test_a_file_that_is_still_being_written_waits_even_with_an_old_date(folder, monkeypatch):
    (folder / "yarim.txt").write_text(HARMLESS[:20])
    os.utime(folder / "yarim.txt", (0, 0))
    with monkeypatch.context() as patient:
        patient.setattr(inbox, "SETTLE_SECONDS", 600)
        assert look().read == 0
    (folder / "yarim.txt").write_text(HARMLESS)
    assert look().source.articles.get().text == HARMLESS


def test_downloads_in_progress_hidden_files_and_links_are_passed_over(folder, tmp_path):
    (tmp_path / "ozel.txt").write_text(HARMLESS)
    (folder / "bag.txt").symlink_to(tmp_path / "ozel.txt")
    (folder / "klasor").symlink_to(tmp_path)
    for name in ("a.txt.part", ".gizli.txt", "~$tablo.xlsx"):
        (folder / name).write_text(HARMLESS)
    assert (look().errors, Upload.objects.count()) == (0, 0)


def test_a_mets_issue_is_delivered_with_the_pages_below_it(folder):
    for name in ("1/mets.xml", "1/alto/1.xml", "1/tif/1.tif", "2/mets.xml", "a.pdf"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    sets = [[drop.name for drop in drops] for drops in inbox.deliveries(Source.objects.get())]
    assert sets == [["a.pdf"], ["1/mets.xml", "1/alto/1.xml", "1/tif/1.tif"], ["2/mets.xml"]]


def test_a_broken_file_is_named_and_read_again_only_when_asked(folder, analyst):
    (folder / "bozuk.pdf").write_bytes(b"%PDF-1.4 kesik")
    source = look().source
    assert "None of its new files" in troubled()[0].message
    assert look().failed == 0
    assert "None of its new files" in troubled()[0].message
    assert "bozuk.pdf" in analyst.get(f"/source-health/{source.id}/").text
    crawl_afresh(source, None)
    assert look().failed == 1
    (folder / "bozuk.pdf").unlink()
    assert not look().source.files.exists()
    assert not troubled()


def test_a_folder_that_has_gone_does_not_look_like_an_empty_one(folder):
    folder.rmdir()
    assert "The folder tarama can't be read" in look().why_failed


def test_only_folders_inside_the_inbox_can_be_watched(folder, admin, tmp_path, settings):
    (folder / "kestirme").symlink_to(tmp_path)
    for outside in ("..", str(tmp_path), "tarama/kestirme"):
        page = admin.post("/sources/new/folder/", FORM | {"name": "Dış", "folder": outside})
        assert "Name a folder inside" in page.text
    settings.MERCEK_INBOX = settings.MERCEK_HOME
    assert "own data" in look().why_failed


def test_a_subfolder_that_cannot_be_read_is_named_and_does_not_hold_up_the_others(
    folder, monkeypatch
):
    def scandir(path, real=os.scandir):
        if str(path).endswith("kilitli"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    (folder / "kilitli").mkdir()
    (folder / "1.txt").write_text(HARMLESS)
    monkeypatch.setattr(os, "scandir", scandir)
    done = look()
    assert done.added == 1
    assert "kilitli can't be read" in done.why_failed
