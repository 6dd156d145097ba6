"""What the command does, the call does."""

from itertools import count, islice

import pytest

import cpsolver

WORDS = ["AT", "CAT", "TA"]


def test_a_strange_position_is_answered_with_warnings(caplog):
    answer = cpsolver.solve(cpsolver.position(after="8G ZAT", rack="ZAT"), words=WORDS)
    assert (
        list(answer.warnings)
        == caplog.messages
        == [
            "the position has more tiles than the set holds: Z too many",
            "on the board but not in the word list: ZAT",
        ]
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_answers_warnings_and_an_error_keep_their_order(folder, caplog, jobs):
    racks = ["AT", "ZZAT", "CAT", "QQAT", "", "AT"]
    lines = [cpsolver.write_cgp(cpsolver.position(rack=rack)) for rack in racks]
    (folder / "p.cgp").write_text("\n".join(lines))
    seen = []
    with pytest.raises(cpsolver.InputError, match="line 5: there is no rack"):
        for answer in cpsolver.solve_each(cpsolver.load_positions("p.cgp"), words=WORDS, jobs=jobs):
            seen.append((answer.best.score, len(caplog.messages)))
    assert seen == [(4, 0), (4, 1), (10, 1), (4, 2)]
    assert [message[:13] for message in caplog.messages] == ["p.cgp, line 2", "p.cgp, line 4"]


def test_positions_may_be_endless():
    positions = (cpsolver.position(rack="CAT", scores=[n, 0]) for n in count())
    answers = cpsolver.solve_each(positions, words=WORDS, require=iter(["tiles == 2"]))
    found = [(each.position.scores[0], each.best.score) for each in islice(answers, 3)]
    assert found == [(0, 4), (1, 4), (2, 4)]


def test_a_mistake_in_the_question_shows_before_any_position_is_read():
    with pytest.raises(cpsolver.InputError, match="unknown term"):
        cpsolver.solve_each([], "scroe")


def test_an_exchange_is_ranked_where_solve_lists_it():
    position = cpsolver.position(rack="QVVWES")
    plays = cpsolver.solve(position, "score + leave", exchanges=True, top=None).plays
    swap = next(play for play in plays[3:] if play.exchanged)
    ranked = cpsolver.score(position, swap.notation, "score + leave")
    assert ranked.rank == 1 + sum(play.objective > swap.objective for play in plays)
    assert "6 of its 7 tiles" in ranked.warnings[0]
