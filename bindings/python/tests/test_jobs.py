"""The command that the wheel installs, and the jobs that Python shares with it."""

import _thread
import itertools
import json
import os
import pickle
import shutil
import subprocess
import sys
import sysconfig
import threading

import gambado
import numpy as np
import pytest


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*words):
    program = shutil.which("gambado", path=sysconfig.get_path("scripts"))
    return subprocess.run([program, *words], capture_output=True, text=True)


def test_the_wheel_installs_the_command(tmp_path):
    assert command("seq", "A316667", "--terms", "3", "--format", "list").stdout == "1, 10, 3\n"
    assert command("walk", "--piece", "nite").returncode == 2
    assert "Usage: gambado" in command("--help").stdout
    command("walk", "--plot", "knight.svg")
    assert "gambado walk --plot knight.svg" in (tmp_path / "knight.svg").read_text("utf-8")
    code = "import sys, gambado.__main__; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_new_flags_are_keywords(tmp_path):
    labels = [n * n % 11 for n in range(200)]
    (tmp_path / "b.txt").write_text("".join(f"{n} {a}\n" for n, a in enumerate(labels)))
    rules = {"start": (1, -1), "prefer": "label", "moves": 3, "show": "cells"}
    words = "walk --start 1,-1 --prefer label --moves 3 --show cells --json --labels @b.txt"
    expected = json.loads(command(*words.split()).stdout)
    for given in ("@b.txt", tmp_path / "b.txt", labels, np.array(labels)):
        assert gambado.walk(labels=given, **rules).tolist() == expected
    game = gambado.place("knight", "zebra", turn_order=[1, 2, 2], only="x >= 0", cells=50)
    assert "--turn-order 1,2,2 --only 'x >= 0'" in game.command
    assert b"Two &amp; more" in game.picture("svg", title="Two & more")


def test_islands_are_reported_as_on_the_command_line():
    summary = gambado.walk(when_trapped="backtrack", moves=5000, islands=True).summary
    words = "walk --when-trapped backtrack --moves 5000 --islands --json"
    assert "islands" in summary and summary == json.loads(command(*words.split()).stdout)


def test_columns_make_a_structured_array():
    table = gambado.walk(columns="move,gcd(x, y),x", terms=2, from_=2)
    assert table.dtype.names == ("move", "gcd(x, y)", "x")
    assert table.tolist() == [(1, 1, 2), (2, 1, 1)]
    assert gambado.seq("A316667", 3, columns=["number", "y"])["y"].tolist() == [0, -1, 1]
    game = gambado.place("knight", "knight", cells=15)
    assert game.table(["number", "ring"], "empty").tolist() == [(7, 1), (8, 1), (13, 2), (14, 2)]


def test_terms_come_as_they_are_asked_for():
    assert list(gambado.iter_terms("A316667", from_=2015)) == [2467, 2084]
    endless = gambado.iter_terms("place knight knight --show cells:1")
    assert list(itertools.islice(endless, 9000)) == gambado.seq("A392177", 9000).tolist()
    assert list(gambado.iter_terms(gambado.walk(moves=3), "x")) == [0, 2, 1, -1]


@pytest.mark.parametrize("more", [{}, {"double_check": True}, {"save": "run"}])
def test_a_run_is_pickled(more):
    run = gambado.place("knight", "zebra", cells=500, stop=threading.Event(), **more)
    data = pickle.dumps(gambado.open("run") if "save" in more else run)
    for _ in range(2):
        copy = pickle.loads(data)
        assert (copy.summary, str(copy), copy.command) == (run.summary, str(run), run.command)
        assert np.array_equal(copy.board, run.board)
        # The second time, the file holds another run.
        gambado.walk(save="run", force=True)


def test_a_saved_run_is_resumed_and_gives_terms():
    gambado.walk(moves=100, save="-run")
    resumed = gambado.resume("-run", moves=3000, double_check=True)
    assert (resumed.moves, resumed.summary["double_check"]["agreed"]) == (2015, True)
    assert resumed.show("cells").tolist() == gambado.seq("A316667", all=True).tolist()


@pytest.mark.parametrize("error", [gambado.Stopped, KeyboardInterrupt])
def test_a_command_is_stopped_with_a_checkpoint(error):
    gambado.mex("knight", cells=10, save="run", checkpoint_only=True)
    stop = threading.Event()

    def stop_once_it_runs():
        while gambado.open("run").cells == 10:
            stop.wait(0.05)
        (stop.set if error is gambado.Stopped else _thread.interrupt_main)()

    threading.Thread(target=stop_once_it_runs, daemon=True).start()
    with pytest.raises(error):
        gambado.resume("run", cells=1e17, checkpoint_every=0.1, stop=stop)
    assert not os.path.exists("run-lock")


def test_a_sweep_gives_flat_rows():
    with pytest.warns(UserWarning, match="a case failed"):
        rows = gambado.sweep("walk --piece {p} --start {s}", {"p": [(1, 2), "0,0"], "s": "1..2"})
    assert [(row["p"], row["s"], "error" in row) for row in rows[1:3]] == [
        ("1,2", 2, False),
        ("0,0", 1, True),
    ]
    assert (rows[0]["moves"], rows[0]["last.x"]) == (2015, 10)
    game = ("place knight 1,{n} --cells 1e4", {"n": range(3, 1, -1)})
    assert gambado.sweep(*game, columns=["share(1)"])[1] == {"n": 2, "share(1)": 0.4124}
    shards = [gambado.sweep(*game, shard=f"{i}/2", out=f"{i}.jsonl") for i in range(2)]
    assert gambado.merge("0.jsonl", "1.jsonl") == shards[0] + shards[1] == gambado.sweep(*game)
    assert gambado.merge("0.jsonl", "1.jsonl", show="pieces(1)").tolist() == [4590, 4124]


def test_terms_are_verified_and_identified(tmp_path):
    terms = gambado.seq("A316667", 30)
    (tmp_path / "b316667.txt").write_text(", ".join(map(str, terms)))
    assert gambado.verify(tmp_path / "b316667.txt").terms == 30
    assert gambado.verify(terms, gambado.walk()).remarks == []
    wrong = gambado.verify(terms - 1, 316667)
    assert not wrong and wrong.shift == {"index": 0, "value": -1, "line": None}
    assert pickle.loads(pickle.dumps(wrong)) == wrong
    found = gambado.identify([*terms, 8675309], depth=3)
    assert ("A316667", 30, False) in [(it.id, it.agrees, it.whole) for it in found]


def test_a_program_gives_the_terms(tmp_path):
    (tmp_path / "camel.py").write_text(gambado.program("walk --piece camel", "cells"))
    lines = subprocess.check_output([sys.executable, "camel.py", "20"], text=True).split()
    assert [int(term) for term in lines[1::2]] == gambado.walk(
        "camel", show="cells", terms=20
    ).tolist()
    assert "bfile" in gambado.program("A316667", language="pari")
    assert "camel" in gambado.describe("walk --piece camel")


def test_plots_are_written(tmp_path):
    gambado.plot("A316667", "terms.png", all=True, scale="log")
    gambado.plot(gambado.place("knight", "zebra", cells=900), "shares.svg", title="-Shares")
    gambado.sweep("walk --start {n}", {"n": range(1, 4)}, show="moves", plot="sweep.png")
    assert "-Shares" in (tmp_path / "shares.svg").read_text("utf-8")
    assert all((tmp_path / name).read_bytes()[1:4] == b"PNG" for name in ("terms.png", "sweep.png"))


def test_a_pattern_is_proved_and_used():
    proved = gambado.settle("wazir", "wazir", certificate="proof.json")
    assert proved["settled"] and gambado.settle(check="proof.json")["period"] == proved["period"]
    assert gambado.place("wazir", "wazir", cells=1e17).cells == 10**17
    stop = threading.Event()
    threading.Timer(0.3, stop.set).start()
    with pytest.raises(gambado.Stopped):
        gambado.place("wazir", "wazir", cells=1e17, no_proof=True, stop=stop)


def test_a_submission_is_written(tmp_path):
    draft = gambado.submit("walk --piece zebra", "zebra", "cells", terms=50)
    assert "zebra" in draft and gambado.verify("zebra/b-file.txt", "walk --piece zebra").terms == 50
