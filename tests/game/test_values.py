"""Values cannot be changed, so no caller can spoil a later answer."""

import copy
import json
import pickle
from collections import Counter
from itertools import combinations

import pytest

import cpsolver

POSITION = cpsolver.position(after="8G CAT", rack="DOGSEX?")
PLAY = cpsolver.solve(POSITION).best
RULES = POSITION.rules
WAYS = [lambda value: value, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("passed", WAYS)
def test_mappings(passed):
    play = passed(PLAY)
    alphabet = play.board.rules.alphabet
    by_length = cpsolver.load_words().by_length
    for mapping in (play.board.tiles, play.placed, play.terms, alphabet.faces, by_length):
        key = next(iter(mapping))
        for method, *arguments in [
            *(("__setitem__", key, 0), ("__delitem__", key), ("__ior__", {}), ("update", {})),
            *(("clear",), ("pop", key), ("popitem",), ("setdefault", key)),
        ]:
            with pytest.raises(TypeError):
                getattr(mapping, method)(*arguments)
    assert play == PLAY
    assert json.dumps(play.terms | {"more": 1}) == f'{{"score": {PLAY.score}, "more": 1}}'


@pytest.mark.parametrize("passed", WAYS)
def test_arrays(passed):
    leaves = passed(RULES).leaves
    for array in (leaves.copies, leaves.pairs, leaves.balance, cpsolver.load_words().text):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    with pytest.raises(TypeError):
        RULES.squares[0][0] = None


def test_a_value_does_not_share_what_it_was_made_from():
    tiles, copies = dict(POSITION.board.tiles), RULES.leaves.copies.copy()
    board = cpsolver.Board(RULES, tiles)
    leaves = cpsolver.LeaveValues(RULES.alphabet, copies, RULES.leaves.pairs, RULES.leaves.balance)
    tiles.clear()
    copies[:] = 0
    assert board == POSITION.board
    assert (leaves.alone() == RULES.leaves.alone()).all()


@pytest.mark.parametrize("passed", WAYS)
def test_values_are_keys(passed):
    values = [POSITION.board, PLAY.after, POSITION, PLAY, RULES, cpsolver.new_game()]
    numbers = {value: number for number, value in enumerate(values)}
    assert [numbers[passed(value)] for value in values] == list(range(len(values)))


def test_rules_are_what_they_say_wherever_their_file_lies(tmp_path):
    def loaded(name, text):
        (tmp_path / name).write_text(f'extends = "english"\n{text}')
        return cpsolver.load_rules(tmp_path / name)

    same = loaded("a.toml", 'words = "own.txt"')
    assert (same, hash(same), same.digest) == (RULES, hash(RULES), RULES.digest)
    changes = ["bingo_bonus = 49", "rack_size = 8", "blanks = 3", 'start = "A1"', "vowels = []"]
    others = [RULES, *(loaded("english.toml", change) for change in changes)]
    assert len(set(others)) == len({rules.digest for rules in others}) == len(others)


def test_a_notebook_draws_them():
    answer = cpsolver.solve(POSITION)
    assert POSITION._repr_svg_() == POSITION.board._repr_svg_() == cpsolver.draw(POSITION.board)
    assert answer._repr_svg_() == PLAY._repr_svg_() == cpsolver.draw(PLAY)


@pytest.mark.parametrize("size", range(9))
def test_the_subsets_of_a_rack_and_their_ways(size):
    rack = cpsolver.position(rack="AAABBC?").rack
    assert sorted(rack.subsets(size)) == sorted(Counter(combinations(rack, size)).items())
