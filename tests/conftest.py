import os
import signal

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support import PROJECT, Folder

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    # Shrinking an example that runs git can take minutes.
    phases=(Phase.explicit, Phase.generate),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A background job inherits an ignored Ctrl-C, and would pass that on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

_OUTSIDE = ("GIT_", "GITHUB_", "XDG_", "CLAUDE_", "OPENCLAW_", "MEMCHECK_", "PRE_COMMIT", "LC_")


def pytest_addoption(parser):
    parser.addoption(
        "--record", action="store_true", help="rewrite tests/check_outputs/ from today's output"
    )


def pytest_collection_modifyitems(items):
    """Mark the black-box suites as slow: each of their tests starts memcheck many times."""
    for item in items:
        if item.path.parent in (PROJECT / "tests/e2e", PROJECT / "tests/released"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home, so that no test sees the developer's memories or settings."""
    folder = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(_OUTSIDE) and name != "GIT_SSL_CAINFO":
            monkeypatch.delenv(name)
    (folder / ".gitconfig").write_text(
        "[user]\nname = agent-home\nemail = agent-home@example.com\n"
        "[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n"
    )
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("LANG", "C.UTF-8")
    return folder


@pytest.fixture
def folder(tmp_path):
    """An empty folder outside git."""
    return Folder(tmp_path / "work")


@pytest.fixture
def repo(folder):
    """An empty git repository."""
    folder.git("init")
    return folder
