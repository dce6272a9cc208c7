"""Goes round the loop with the Mercek that is installed beside this Python, as a new user would.

`.ci/run` runs it outside the checkout, where there is only the standard library to test with.
"""

import json
import re
import subprocess
import sys
from http.cookiejar import CookieJar
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from processes import mercek, serving, wait_until


def try_pages(demo):
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def get(path):
        return opener.open(demo.address + path).read().decode(errors="replace")

    def submit(path, **fields):
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', get(path))
        opener.open(demo.address + path, urlencode(dict(hidden) | fields).encode())

    submit("/login/", username="admin", password=demo.passwords["admin"])
    pages = get("/dashboard/") + get("/desk/")
    assert "Doğrulanan" in pages, "the Turkish catalogue is missing"
    files = set(re.findall(r'"(/static/[^"]+)"', pages))
    assert len(files) > 8
    assert all(map(get, [*files, "/static/fonts/serif-bold.woff2"]))

    assert "Suriyeli" in get("/articles/?q=suriyeli")
    assert all(map(get, ["/today/", "/api/"]))

    submit("/desk/", verdict="not_hateful")
    assert "Kaydedildi" in get("/desk/")
    submit("/models/", model="linear")
    wait_until(lambda: "Puanlanan yazı" in get("/models/"))


def try_commands(home):
    rows = home / "rows.jsonl"
    rows.write_text('{"text": "Kalleş Yunan yine sözünü tutmadı."}', "utf-8")
    assert json.loads(mercek(home, "import_articles", rows, "--json").stdout)["added"] == 1
    assert json.loads(mercek(home, "export_articles").stdout)["groups"] == ["greek"]
    table = home / "rows.csv"
    table.write_text("Tarih;Metin\n03.02.2025;Şehrin kitaplıkları açıldı.", "cp1254")
    assert json.loads(mercek(home, "import_articles", table, "--json").stdout)["added"] == 1
    assert json.loads(mercek(home, "search", "şehir").stdout)["date"] == "2025-02-03"
    assert mercek(home, "report", "--out", home / "report.docx").returncode == 0
    analysis = subprocess.check_output([sys.executable, "-m", "ml", "analyze", rows])
    assert json.loads(analysis)["patterns"]


if __name__ == "__main__":
    assert find_spec("torch") is None, "a plain install must stay light"
    with TemporaryDirectory() as folder:
        with serving(Path(folder), "demo") as demo:
            try_pages(demo)
        assert demo.process.returncode == 0
        try_commands(Path(folder))
    print("The install works.")
