"""`python -m ml`, run as a user runs it."""

import json
import os
import signal
import subprocess
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ml.cli import main
from ml.console import TerminalProgress, run
from tests.ml.invented import ATTACK, articles

COMMAND = [sys.executable, "-m", "ml"]


@pytest.fixture
def ml(capsys):
    def ml(*arguments):
        try:
            status = run(lambda: main([str(argument) for argument in arguments]))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return ml


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "articles.jsonl"
    path.write_text("\n".join(record.model_dump_json() for record in articles(45)), "utf-8")
    return path


@pytest.fixture(scope="module")
def model(data):
    main(["train", "--train", str(data), "--out", str(data.parent / "model")])
    return data.parent / "model"


@pytest.fixture
def rows(tmp_path):
    def rows(*lines):
        path = tmp_path / "rows.jsonl"
        path.write_text("\n".join(lines), "utf-8")
        return path

    return rows


def test_models_are_listed_one_a_line(ml):
    assert ml("models") == (0, ["auto", "linear", "han", "bert", "hatetargetbert"], [])


def test_a_model_without_a_checkpoint_ignores_the_option(ml, data, tmp_path):
    files = ("--train", data, "--dev", data, "--out", tmp_path)
    status, [out], _ = ml("train", "--model", "linear", *files, "--checkpoint", "absent")
    assert (status, json.loads(out)["dev"]["n"]) == (0, 45)


def test_evaluate_prints_the_scores(ml, model, data):
    status, [out], _ = ml("evaluate", model, data)
    assert (status, json.loads(out)["macro_f1"]) == (0, 1)


def test_predict_reports_a_broken_row_and_scores_the_rest(ml, model, rows):
    path = rows("{broken", json.dumps({"id": "ş1", "text": ATTACK}))
    status, [out], [err] = ml("predict", model, path)
    row = json.loads(out)
    assert status == 0
    assert "line 1" in err
    assert row == {
        "id": "ş1",
        "score": row["score"],
        "hateful": True,
        "groups": [{"group": "armenian", "score": row["score"], "flagged": True}],
        "evidence": [{"start": 0, "end": len(ATTACK)}],
        "attention": [],
    }


def test_analyze_finds_the_groups(ml, rows):
    status, [out], _ = ml("analyze", rows(json.dumps({"text": ATTACK})))
    assert status == 0
    assert json.loads(out)["mentions"] == [{"group": "armenian", "start": 0, "end": 9}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("train --model oracle --train {data} --out {out}", "oracle"),
        ("train --train {data} --out {out} --epochs 0", "--epochs"),
        ("train --train {empty} --out {out}", "no usable record"),
        ("predict {out} {data}", "no model in"),
        ("predict {model} {out}", "no file"),
        ("evaluate {model} {empty}", "no usable record"),
        ("analyze {data} --lm {out}", "no language model"),
        ("lm {data} --out {out}", "at least"),
    ],
)
def test_a_failure_is_one_line(ml, model, data, rows, tmp_path, line, cause):
    places = {"model": model, "data": data, "empty": rows(), "out": tmp_path / "out"}
    status, out, [err] = ml(*(word.format(**places) for word in line.split()))
    assert status
    assert not out
    assert cause in err
    assert not places["out"].exists()


def test_a_checkpoint_that_the_hub_refuses_is_one_line(data, tmp_path):
    class Refusal(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(HTTPStatus.FORBIDDEN)

        do_HEAD = do_GET  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), Refusal) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        result = subprocess.run(
            [*COMMAND, "train", "--model", "bert", "--train", data, "--out", tmp_path / "model"],
            env=os.environ
            | {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)},
            capture_output=True,
            text=True,
        )
        hub.shutdown()
    [error] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "dbmdz/bert-base-turkish-cased" in error
    assert "--checkpoint" in error


@pytest.fixture
def predicting(model, rows):
    """A command that has more to say than its pipe holds, in a terminal that knows only ASCII."""
    path = rows(*[json.dumps({"id": "ş" * 1000, "text": ATTACK})] * 200)
    with subprocess.Popen(
        [*COMMAND, "predict", model, path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    ) as process:
        assert "ş" in process.stdout.readline().decode("utf-8")
        yield process


def complaints(stderr):
    return [line for line in stderr.splitlines() if not line.startswith(b"Scoring articles")]


def test_a_closed_pipe_ends_quietly(predicting):
    predicting.stdout.close()
    assert complaints(predicting.stderr.read()) == []
    assert predicting.wait() == 141


def test_ctrl_c_ends_quietly(predicting):
    predicting.send_signal(signal.SIGINT)
    assert complaints(predicting.communicate()[1]) == []
    assert predicting.returncode == 130


def test_progress_goes_to_standard_error(capsys):
    TerminalProgress(interval=0)("Training", 1500, 2000)
    assert capsys.readouterr() == ("", "Training: 1,500 of 2,000\n")
