import os
import subprocess
import sys

import pytest

from tests.support import PROJECT, UNMEASURED, Folder, topic, topics_store

STORE = topics_store(
    {
        "tides": topic("tides", "Berth tests load recorded tide tables."),
        "kiosk": topic("kiosk", "The quayside kiosk sells tickets offline."),
    }
)
OUTSIDE_ENVIRONMENT = dict(os.environ)


@pytest.fixture(autouse=True)
def no_coverage_in_adversity(request, monkeypatch):
    """A process that is killed, or whose disk is full, cannot save its coverage data."""
    if request.path.name == "test_adversity.py":
        for name, value in UNMEASURED.items():
            monkeypatch.setenv(name, value)


@pytest.fixture
def memory(repo):
    """A repository with a small sound store, committed."""
    repo.commit(STORE)
    return repo


@pytest.fixture
def hooked(memory):
    assert memory.memcheck("install").returncode == 0
    return memory


@pytest.fixture
def remote(memory, tmp_path):
    """A bare origin that has the store."""
    bare = Folder(tmp_path / "origin.git")
    bare.git("init", "--bare")
    memory.git("remote", "add", "origin", bare.path.as_uri())
    memory.git("push", "--no-verify", "-qu", "origin", "main")
    return bare


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """This checkout as a git repository of its own, and the settings to install it offline."""
    from filelock import FileLock

    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in OUTSIDE_ENVIRONMENT else base) / "release"
    with FileLock(shared.with_suffix(".lock")):
        if not (shared / "done").exists():
            _prepare_release(shared)
    wheels = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(shared / "wheels"), "PIP_NO_COMPILE": "0"}
    return shared / "source", wheels


def _prepare_release(folder):
    def run(*command, cwd=PROJECT):
        env = {name: value for name, value in OUTSIDE_ENVIRONMENT.items() if name[:4] != "GIT_"}
        return subprocess.run(command, cwd=cwd, env=env, check=True, stdout=subprocess.PIPE).stdout

    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = [name for name in os.fsdecode(listing).split("\0") if (PROJECT / name).is_file()]
    source = Folder(folder / "source").write(
        {name: (PROJECT / name).read_bytes() for name in names}
    )
    run("git", "init", "-q", cwd=source.path)
    run("git", "add", "--all", cwd=source.path)
    identity = ("-c", "user.name=release", "-c", "user.email=release@example.com")
    run("git", *identity, "commit", "--no-verify", "-qm", "Release", cwd=source.path)
    run(
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "-q",
        "-w",
        folder / "wheels",
        "hatchling",
        source.path,
    )
    (folder / "done").touch()
