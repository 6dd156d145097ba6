from cpsolver.errors import log, warnings_only_to
from cpsolver.web.uploads import as_a_file


def test_a_warning_comes_at_once_and_has_the_uploads_own_name():
    told = []
    with warnings_only_to(told.append), as_a_file(b"", "club.gcg") as file:
        log.warning("%s: this takes a while", file)
        assert told == ["club.gcg: this takes a while"]
    assert len(told) == 1
