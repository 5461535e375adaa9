import doctest
import pathlib
import re

import gambado
import numpy as np
import pytest
from gambado import (
    _boards,
    _catalogue,
    _checking,
    _native,
    _options,
    _processes,
    _sequences,
    _sweeps,
)


def test_seq_gives_an_array_of_terms():
    terms = gambado.seq("A328908", terms=1001)
    assert (terms.dtype, terms.shape) == (np.int64, (1001,))
    assert gambado.seq("a328908").tolist() == terms[:100].tolist()
    assert gambado.seq(328908, 1e3).tolist() == terms[:1000].tolist()
    assert gambado.seq("A328908", 0).shape == (0,)


def test_a_finite_sequence_ends():
    assert len(gambado.seq("A316667", all=True)) == len(gambado.seq("A316667", "1e18")) == 2016


def test_a_view_stops_at_the_count_of_its_run():
    assert gambado.walk(show="cells", moves=4).tolist() == [1, 10, 3, 6, 9]
    assert gambado.walk(show="cells", moves=4, offset=0, from_=3).tolist() == [6, 9]
    assert len(gambado.walk(show="cells")) == 100
    assert gambado.place("knight", "knight", cells=15).show("empty").tolist() == [7, 8, 13, 14]
    assert len(gambado.walk().show("cells")) == 2016


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gambado.walk("nite"), "unknown piece `nite`; did you mean `knight`?"),
        (lambda: gambado.walk(prefr="euclid"), "did you mean `prefer`?"),
        (lambda: gambado.walk(prefer="1/0"), "zero"),
        (lambda: gambado.walk(moves=-1), "negative"),
        (lambda: gambado.walk(moves=1.5), "not a whole number"),
        (lambda: gambado.walk(moves=10**30), "too large"),
        (lambda: gambado.walk(cells=5), "does not count cells"),
        (lambda: gambado.walk(terms=5), "needs `show`"),
        (lambda: gambado.walk(engine="fast"), "unknown engine"),
        (lambda: gambado.walk(memory="lots"), "not a size"),
        (lambda: gambado.walk("queen", show="x", islands=True), "leave out `islands`"),
        (lambda: gambado.iter_terms("walk --piece nite"), "unknown piece"),
        (lambda: gambado.iter_terms("A316667", "x"), "has its own view"),
        (lambda: gambado.explain("walk", 9999), "the walk ends after 2015"),
        (lambda: gambado.sweep("walk --piece {p}", {"p": ["nite"]}), "unknown piece"),
        (lambda: gambado.verify([1, 2.5], "A316667"), "`2.5`"),
        (lambda: gambado.resume("absent"), "absent"),
        (lambda: gambado.place("knight"), "never ends"),
        (lambda: gambado.place("knight", cells=5, turns=5), "just one"),
        (lambda: gambado.place(cells=5), "pieces"),
        (lambda: gambado.seq("A000045"), "not in the catalogue"),
        (lambda: gambado.seq("A392177", all=True), "never ends"),
        (lambda: gambado.seq("A392177", from_=0), "before the first term"),
        (lambda: gambado.coordinates(0), "no cell 0"),
        (lambda: gambado.coordinates(1.5), "whole numbers"),
        (lambda: gambado.numbers((-1, 0), board="corner"), "off the board"),
        (lambda: gambado.numbers((1, 2, 3)), "2 coordinates"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    ("process", "typed"),
    [
        ("walk", _options.WalkOptions),
        ("place", _options.PlaceOptions),
        ("mex", _options.MexOptions),
    ],
)
def test_every_flag_of_the_rules_has_a_typed_keyword(process, typed):
    keywords = {name.replace("_", "-") for name in typed.__annotations__}
    assert set(_native.flags(process)) - keywords <= {"piece", "pieces"}


@pytest.mark.parametrize(
    "module", [gambado, _boards, _catalogue, _checking, _processes, _sequences, _sweeps]
)
def test_the_docstrings_are_right(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_the_manual_is_right(tmp_path, monkeypatch):
    manual = (pathlib.Path(__file__).resolve().parents[3] / "docs/python.md").read_text("utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed
