"""Have a release write what the tests here compare against.

    python -m tests.released.record VENV/bin/memcheck CHECKOUT

CHECKOUT is the release's source. What is recorded is a promise to that release's users: when a test
fails, mend the code, and do not record again.
"""

import json
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from tests import support
from tests.released import archive, scenes, surface
from tests.support import Folder

HERE = Path(__file__).parent


@contextmanager
def sandbox():
    """A folder to work in and an empty home, as conftest.py gives to each test."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name).resolve()
        config = "[user]\nname = agent-home\nemail = agent-home@example.com\n"
        home = Folder(root / "home").write(
            {".gitconfig": config + "[init]\ndefaultBranch = main\n"}
        )
        path = surface.path_without_hosts(Folder(root / "bin"))
        env = {"HOME": str(home.path), "PATH": path, "LANG": "C.UTF-8", "TZ": "UTC"}
        env |= {"GIT_CONFIG_NOSYSTEM": "1", "GIT_TEMPLATE_DIR": str(Folder(root / "none").path)}
        with mock.patch.dict(os.environ, env, clear=True):
            yield Folder(root / "work")


def save(name, content):
    text = json.dumps(content, indent=1, ensure_ascii=False) + "\n"
    Folder(HERE).write({name: text})


def record_surface(program, checkout):
    with sandbox() as folder:
        facts = json.loads(folder.run(program.with_name("python"), "-P", HERE / "names.py").stdout)
    facts["manifests"] = surface.manifests(checkout)
    for tour in surface.TOURS:
        with sandbox() as folder:
            facts[tour.__name__] = list(tour(folder))
    save("surface.json", {part: sorted(set(lines)) for part, lines in facts.items()})


def record_stored(program):
    for scene in scenes.SCENES:
        with sandbox() as folder:
            scene(folder)
            save(f"stored/{scene.__name__}.json", archive.pack(folder, program.parent))


if __name__ == "__main__":
    program, checkout = (Path(name).absolute() for name in sys.argv[1:])
    support.MEMCHECK[:] = [program]
    record_surface(program, checkout)
    record_stored(program)
