import errno
import os

import pytest

from unidiom import UnidiomError
from unidiom.store.locks import exclusive, lease


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_is_named_at_once(tmp_path, monkeypatch, code):
    def unsupported(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", unsupported)
    (left_behind := tmp_path / ".lock").touch()
    for attempt in (
        exclusive(left_behind).__enter__,
        lease({"0": left_behind}).__enter__,
    ):
        with pytest.raises(UnidiomError, match="has no locks; mount it with the option flock"):
            attempt()


def test_a_lease_takes_a_free_lock_and_gives_it_back(tmp_path):
    locks = {name: tmp_path / name for name in "ab"}
    with lease(locks) as first, lease(locks) as second:
        assert (first, second) == ("a", "b")
    with lease(locks) as again:
        assert again == "a"
