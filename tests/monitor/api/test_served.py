"""The API and the downloads through the real server, with its workers."""

import io
import json
import zipfile
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.ml.invented import articles
from tests.press import HARMLESS, HOSTILE
from tests.processes import mercek, serving, wait_until

_TOKEN = """
from monitor.accounts.models import User
from monitor.api.tokens import issue
user = User.objects.create_user("yonetici")
user.give_role("admin")
print(issue(user, "tests"))
"""


class Program:
    def __init__(self, address, token):
        self.address, self.token = address, token

    def open(self, path, body=None, kind="application/json"):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": kind}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        return build_opener(ProxyHandler({})).open(Request(self.address + path, data, headers))

    def call(self, *arguments):
        with self.open(*arguments) as response:
            return json.load(response)

    def imported(self, *arguments):
        address = self.call(*arguments)["url"]
        wait_until(lambda: self.call(address)["finished"])
        return self.call(address)


def test_a_program_imports_searches_exports_and_scores(tmp_path):
    home = tmp_path / "home"
    labelled = [
        {
            "text": f"{record.text}\nSayı {split} {record.id}.",
            "hateful": record.hateful,
            "split": split,
        }
        for split, size in {"train": 30, "dev": 9, "test": 9}.items()
        for record in articles(size, seed=split)
    ]
    with serving(home) as server:
        token = mercek(home, "shell", "-v0", "-c", _TOKEN).stdout.strip()
        program = Program(server.address, token)
        assert program.imported("/api/v1/imports/records", {"records": labelled})["added"] == 48
        file = SimpleUploadedFile("ocak.csv", f"Metin;Gazete\n{HARMLESS};Ses\n".encode("cp1254"))
        form = encode_multipart(BOUNDARY, {"files": file})
        assert program.imported("/api/v1/imports/files", form, MULTIPART_CONTENT)["added"] == 1

        [found] = program.call("/api/v1/search?q=fidanlar&outlet=Ses")["items"]
        assert program.call(f"/api/v1/articles/{found['mercek_id']}")["text"] == HARMLESS
        assert program.call("/api/v1/statistics")["totals"]["row"]["confirmed"] == 16
        with program.open("/api/v1/exports/research") as response:
            assert response.headers["Transfer-Encoding"] == "chunked"
            files = zipfile.ZipFile(io.BytesIO(response.read()))
        assert files.read("train.jsonl").count(b"\n") == 30

        assert mercek(home, "train", "--model", "auto").returncode == 0
        answer = program.call("/api/v1/scores", {"texts": [{"text": HOSTILE}]})
        assert (answer["model"], len(answer["scores"])) == ("auto", 1)
        for maps in Path("/proc").glob(f"{server.process.pid}/maps"):
            assert not any(name in maps.read_text() for name in ("/sklearn/", "/torch/"))

        with pytest.raises(HTTPError, match="401"):
            Program(server.address, "wrong").call("/api/v1/me")
