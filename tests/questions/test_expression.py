import pytest

import cpsolver

POSITION = cpsolver.position(rack="CAT")


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("scoer", "did you mean 'score'"),
        ("score * tiles", "product of two terms"),
        ("score / 0", "other than 0"),
        ("1e30 * score", "overflow"),
        ("1e999999999 * score", "overflow"),
        ("1e-60 * 1e-60 * score", "limit of 100 digits"),
        ("(" * 101 + "score" + ")" * 101, "limit of 100 levels"),
        ("score > 3", "a condition, not a number"),
        ("uses", r"uses\('letter'\)"),
        ("covers('Z99')", "off the board"),
        ("score ** 2", "not allowed"),
        ("", "cannot be read"),
        ("score + " * 400 + "1", "limit of 2,000 characters"),
        ("-" * 500 + "score", "limit of 100 levels"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_its_cause(expression, message):
    with pytest.raises(cpsolver.InputError, match=message):
        cpsolver.solve(POSITION, expression)


def test_nothing_is_run(folder):
    with pytest.raises(cpsolver.InputError):
        cpsolver.solve(POSITION, "open('ran', 'w')")
    assert not (folder / "ran").exists()


def test_decimals_are_exact():
    answer = cpsolver.solve(POSITION, "0.1 * tiles", require="0.1 * tiles == 0.3")
    assert answer.best.objective == (0.3,)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (" + ".join(["score"] * 101), 1010),
        ("1+" * 999 + "1", 1000),
        ("score" + " * 1" * 300 + " / 4 - tiles", -0.5),
        ("-(" * 100 + "score" + ")" * 100, 10),
    ],
    ids=["sum", "longest", "product", "deepest"],
)
def test_length_is_not_depth(expression, value):
    assert cpsolver.solve(POSITION, expression, require="tiles == 3").best.objective == (value,)
