import _thread
import struct
import threading
from concurrent.futures import ThreadPoolExecutor

import gambado
import numpy as np
import pytest

RUNS = [
    lambda **more: gambado.walk(**more),
    lambda **more: gambado.walk(when_trapped="backtrack", moves=5000, **more),
    lambda **more: gambado.place("knight", (2, 3), cells=5000, **more),
    lambda **more: gambado.place(["queen", "king"], turns=40, board="corner", **more),
    lambda **more: gambado.mex("rook", least=1, cells=500, board="hex", **more),
]


def test_the_trapped_knight():
    walk = gambado.walk()
    assert (walk.moves, walk.trapped, walk.last) == (2015, True, (2084, 10, 23, None))
    assert walk.summary["lowest_unvisited"] == {"number": 961, "x": 15, "y": -15}
    assert walk.numbers.tolist() == gambado.seq("A316667", all=True).tolist()
    assert (np.abs(np.diff(walk.path, axis=0)).prod(axis=1) == 2).all()
    x, y = (walk.path - walk.bounds[:2]).T
    assert walk.board[y, x].tolist() == list(range(2016))
    assert (walk.board >= 0).sum() == 2016
    assert str(walk).startswith("Trapped after 2015 moves")


def test_a_walk_in_space():
    walk = gambado.walk(board="cubic", moves=50)
    x, y, z = (walk.path - walk.bounds[:3]).T
    assert walk.board[z, y, x].tolist() == list(range(51))


@pytest.mark.parametrize("count", [{"cells": 1000}, {"turns": 301}])
def test_a_placement_agrees_with_its_arrays(count):
    run = gambado.place("knight", players=3, blocked_by="previous", **count)
    assert np.bincount(run.owners).tolist() == [run.empty, *run.pieces]
    x, y = (gambado.coordinates(np.arange(run.cells), first=0) - run.bounds[:2]).T
    assert (run.board[y, x] == run.owners).all()
    assert (run.board >= 0).sum() == run.cells
    rows = gambado.place(
        "knight", players=3, blocked_by=np.roll(np.eye(3, dtype=int), 1, 0), **count
    )
    assert rows.command == run.command


def test_rooks_make_the_table_of_nim_sums():
    table = gambado.mex("rook", board="antidiagonal:15").region(0, 0, 7, 7)
    assert (table == np.bitwise_xor.outer(range(8), range(8))).all()


@pytest.mark.parametrize("start", RUNS)
def test_every_way_to_compute_gives_the_same(start):
    run, other = start(double_check=True), start(engine="reference")
    assert run.summary.pop("double_check")["agreed"]
    assert run.summary == other.summary
    assert np.array_equal(run.board, other.board)


@pytest.mark.parametrize("start", RUNS)
@pytest.mark.parametrize("checkpoint_only", [False, True])
def test_a_saved_run_opens(start, checkpoint_only, tmp_path):
    run = start(save=tmp_path / "run", checkpoint_only=checkpoint_only)
    saved = gambado.open(str(tmp_path / "run"))
    assert (type(saved), saved.summary, saved.bounds) == (type(run), run.summary, run.bounds)
    assert np.array_equal(saved.board, run.board)
    assert np.array_equal(saved.region(-1100, 3, 2, -1), run.region(-1100, 3, 2, -1))
    for name in {"numbers", "walkers", "owners", "values"} & set(dir(run)):
        assert np.array_equal(getattr(saved, name), getattr(run, name))
    assert saved._repr_png_().startswith(b"\x89PNG")


def test_a_saved_run_is_not_replaced_unasked(tmp_path):
    path = tmp_path / "run.png"
    gambado.walk(save=path)
    for replace in (lambda: gambado.walk(save=path), lambda: gambado.walk().draw(path)):
        with pytest.raises(ValueError, match="run.png"):
            replace()
    gambado.walk(save=path, force=True, moves=7)
    assert gambado.open(path).moves == 7
    with pytest.raises(ValueError, match="absent"):
        gambado.open(tmp_path / "absent")


def test_pictures_are_written(tmp_path):
    run = gambado.place("knight", players=2, output=tmp_path / "two.png", size=101)
    assert run.cells == 101 * 101
    assert struct.unpack(">II", (tmp_path / "two.png").read_bytes()[16:24]) == (101, 101)
    assert b"<svg" in gambado.walk().picture("svg", legend=True)
    with pytest.raises(ValueError, match="no kind of picture"):
        run.draw(tmp_path / "two.jpg")
    assert [path.name for path in tmp_path.iterdir()] == ["two.png"]


def test_numbers_and_coordinates_are_inverses():
    numbers = np.array([[1, 2, 3], [10**6, 10**12, 10**18]]).T
    for board in ("square", "hilbert", "cubic"):
        assert (gambado.numbers(gambado.coordinates(numbers, board), board) == numbers).all()


def test_too_much_memory_is_an_error():
    with pytest.raises(MemoryError):
        gambado.seq("A392177", 1e9, memory="4M")
    with pytest.raises(MemoryError):
        gambado.walk().region(-(10**18), -(10**18), 10**18, 10**18)


@pytest.mark.parametrize(
    "call",
    [
        lambda path: gambado.seq("A396167", from_=1e17),
        lambda path: gambado.place("knight", players=7, cells=1e17),
        lambda path: gambado.mex("knight", cells=1e17, save=path),
    ],
)
def test_other_threads_run_and_ctrl_c_is_answered(call, tmp_path):
    # The call would take years, and the timer can fire only if the GIL is free.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call(tmp_path / "run")


@pytest.mark.parametrize(
    "call",
    [
        lambda **more: gambado.seq("A396167", from_=1e17, **more),
        lambda **more: gambado.place("knight", players=7, cells=1e17, **more),
        lambda **more: gambado.mex("knight", show="value", from_=1e17, **more),
    ],
)
def test_a_call_in_another_thread_is_stopped(call):
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        future = pool.submit(call, stop=stop)
        threading.Timer(0.2, stop.set).start()
        with pytest.raises(gambado.Stopped):
            future.result(timeout=60)


def test_a_stopped_run_is_saved_and_a_finished_one_still_answers(tmp_path):
    stop = threading.Event()
    finished = gambado.walk(stop=stop)
    threading.Timer(0.2, stop.set).start()
    with pytest.raises(gambado.Stopped):
        gambado.mex("knight", cells=1e17, save=tmp_path / "run", stop=stop)
    assert gambado.open(tmp_path / "run").cells > 0
    assert len(finished.numbers) == 2016


def test_a_double_check_reports_as_the_command_line_does():
    run = gambado.place("knight", "zebra", cells=1e5, double_check=True)
    check = run.summary["double_check"]
    assert (check["agreed"], check["digest"], len(check["engines"])) == (
        True,
        "ecd47aabcbda3078",
        2,
    )
    assert "ecd47aabcbda3078" in str(run)
    assert "double_check" not in gambado.walk().summary
    assert gambado.walk(double_check=True, engine="reference").summary["double_check"][
        "engines"
    ] == ["reference", "tiles"]


@pytest.mark.parametrize("count", [{}, {"cells": 500}, {"turns": 77}])
def test_checked_terms_are_the_same_terms(count):
    def terms(**more):
        return gambado.place(
            "knight", players=2, show="cells:2", terms=30, from_=3, **count, **more
        )

    assert terms(double_check=True).tolist() == terms().tolist()


def test_a_checked_run_gives_its_terms():
    run = gambado.walk(double_check=True)
    assert run.show("cells", 3).tolist() == [1, 10, 3]


@pytest.mark.parametrize("size", ["2^30", "1G", "1.5 GiB", 2**30, 1e9])
def test_sizes_are_read_as_on_the_command_line(size):
    assert gambado.walk(memory=size).moves == 2015
