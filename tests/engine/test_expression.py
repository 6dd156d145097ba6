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
