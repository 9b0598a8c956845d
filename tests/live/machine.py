"""One user's machine: a scratch home, and a PATH with memcheck and the hosts."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support import Folder


class Machine:
    def __init__(self, root, host, **switches):
        hosts = Path(os.environ["LIVE_HOSTS"])
        self.root, self.home, self.programs = root, Folder(root / "home"), Folder(root / "bin")
        (self.programs / host).symlink_to(hosts / "node_modules/.bin" / host)
        (self.programs / "memcheck").symlink_to(Path(sys.executable).with_name("memcheck"))
        self.home.write({".gitconfig": "[user]\nname = Dev\nemail = dev@example.com\n"})
        self.cwd = self.home.path
        self.env = {
            "PATH": f"{self.programs.path}:{hosts}/node/bin:/usr/bin:/bin",
            "HOME": str(self.home.path),
            "TMPDIR": str(Folder(root / "tmp").path),
            "LANG": "C.UTF-8",
            "SHELL": "/bin/bash",
            **switches,
        }

    def run(self, *command, cwd=None, stdin=""):
        """Run a command in this machine's environment and no other."""
        done = subprocess.run(
            list(map(str, command)),
            cwd=cwd or self.cwd,
            env=self.env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            check=False,
        )
        done.output = done.stdout + done.stderr
        assert "Traceback" not in done.output, done.output
        return done

    def sh(self, command, cwd=None):
        """Run a shell command, which must succeed, and return what it printed."""
        done = self.run("sh", "-ec", command, cwd=cwd)
        assert done.returncode == 0, done.output
        return done.output

    def json(self, *arguments, cwd=None):
        return json.loads(self.run("memcheck", *arguments, "--format", "json", cwd=cwd).stdout)
