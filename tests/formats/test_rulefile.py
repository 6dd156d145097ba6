import pytest

import cpsolver


def rules_from(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(f'extends = "english"\n{text}\n', encoding="utf-8")
    return cpsolver.load_rules(path)


def test_a_board_need_not_be_square_and_a_letter_may_have_no_tiles(tmp_path):
    tiles = "[tiles]\nA = { count = 2, value = 3 }\nT = { count = 0, value = 9 }"
    rules = rules_from(tmp_path, f'board = ["T...", "...."]\nstart = "A1"\nrack_size = 2\n{tiles}')
    best = cpsolver.solve(cpsolver.position(rules=rules), words=["AT"], any_rack=True).best
    assert (best.score, str(best.rack)) == (3 * 3 + 50, "A?")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rack_sise = 8", "did you mean 'rack_size'"),
        ("rack_size = 99", "rack_size: must be a whole number from 1 to 20"),
        ('board = ["...", ".."]', "board: row 2 has 2 squares"),
        ('board = ["..x"]', "board: row 1 has 'x'"),
        ('board = ["..."]', "start: H8 is off"),
        ("[tiles]\nA = { count = -1, value = 1 }", "tiles.A.count"),
        ("[tiles]\nA = { count = 1, value = 1 }\nblanks = 2", "put this key above"),
        ("format = 2", "needs a later one"),
        ("blanks = ", "is not TOML"),
    ],
)
def test_a_fault_is_refused_with_its_key(tmp_path, text, message):
    with pytest.raises(cpsolver.InputError, match=f"mine.toml: .*{message}"):
        rules_from(tmp_path, text)


def test_a_key_of_thousands_of_parts_is_refused_before_it_is_parsed(tmp_path):
    (path := tmp_path / "deep.toml").write_text("a" + ".a" * 4000 + " = 1")
    with pytest.raises(cpsolver.InputError, match="more dots"):
        cpsolver.load_rules(path)
    path.write_text(f"extends = 'english'\nboard = {['.' * 50] * 50}")
    assert cpsolver.load_rules(path).width == 50


def test_leave_values_serve_only_the_rules_that_they_were_fitted_for(folder):
    cpsolver.save_leaves(cpsolver.load_rules().leaves, "mine.toml")
    assert cpsolver.load_rules(leaves="mine.toml").leaves.rules_digest
    for other in ("french", "wwf"):
        with pytest.raises(cpsolver.InputError, match="fitted for other rules"):
            cpsolver.load_rules(other, leaves="mine.toml")
