import sys

import pytest

from tests.released.surface import path_without_hosts
from tests.support import Folder


@pytest.fixture(autouse=True)
def tools(tmp_path, monkeypatch):
    """The one folder on PATH. The time zone is the one that the release was recorded in."""
    if sys.platform != "linux":
        pytest.skip("the release was recorded on Linux")
    folder = Folder(tmp_path / "bin")
    monkeypatch.setenv("PATH", path_without_hosts(folder))
    monkeypatch.setenv("TZ", "UTC")
    return folder
