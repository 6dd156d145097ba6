from numba.core import caching

from cpsolver.lookahead.compiling import announced, entry_point


def doubled(number):
    return 2 * number


def test_with_nowhere_to_write_it_compiles_and_says_so(monkeypatch, caplog):
    def refuse(locator):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    function = entry_point(doubled)
    with announced("it"):
        assert (function(4), function(5)) == (8, 10)
    assert [message[:9] for message in caplog.messages] == ["compiling"]
