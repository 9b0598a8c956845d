"""The five gates that judge a push, each asked about the same one."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import yaml

from tests.support import MEMCHECK, Folder

PRE_COMMIT = [sys.executable, "-m", "pre_commit"]
PREK = [str(Path(sys.executable).with_name("prek"))]
ZEROS = "0" * 40


def runner_config(**entries):
    """Our hooks, run from this installation. Each keyword is an id, with its flag and its stages."""
    hooks = [
        {
            "id": name.replace("_", "-"),
            "name": name,
            "entry": shlex.join([*MEMCHECK, "check", flag]),
            "language": "system",
            "always_run": True,
            "pass_filenames": flag == "--commit-msg",
            "stages": stages,
        }
        for name, (flag, stages) in entries.items()
    ]
    return {"repos": [{"repo": "local", "hooks": hooks}]}


class Gates:
    """A clone, whose `origin` has no hook of its own and so takes whatever is pushed."""

    def __init__(self, clone, origin):
        self.clone, self.origin, self.top = clone, origin, origin.path.parent
        config = runner_config(memcheck=("--pre-commit", ["pre-push"]))
        clone.write(
            {
                ".pre-commit-config.yaml": yaml.safe_dump(config),
                ".git/info/exclude": ".pre-commit-config.yaml\n",
            }
        )
        installs = {
            "hook": [*MEMCHECK, "install"],
            "pre-commit": [*PRE_COMMIT, "install", "-t", "pre-push"],
            "prek": [*PREK, "install", "-t", "pre-push"],
        }
        for name, command in installs.items():
            done = clone.run(*command)
            assert done.returncode == 0, done.output
            (clone / ".git/hooks").rename(self.top / f"{name}-hooks")
        self.local = list(installs)
        server = Folder(self.top / "server.git")
        server.git("init", "--bare")
        server.memcheck("install", "--server")
        (server / "hooks").rename(self.top / "server-hooks")

    def ask(self, ref, target="origin"):
        """Push a ref by force, and return what each gate said to that."""
        spec = f"+{ref}:{ref}"
        said = {
            name: self.clone.run(
                "git",
                "-c",
                f"core.hooksPath={self.top / name}-hooks",
                "push",
                "--dry-run",
                target,
                spec,
            )
            for name in self.local
        }
        server = self.top / "server.git"
        shutil.rmtree(server)
        shutil.copytree(self.origin.path, server)
        Folder(server).git("config", "core.hooksPath", str(self.top / "server-hooks"))
        said["server"] = self.clone.run("git", "push", server, spec)
        before = self.origin.run("git", "rev-parse", "-q", "--verify", ref).stdout.strip() or ZEROS
        self.clone.git("push", "-q", "origin", spec)
        said["action"] = self._action(ref, before)
        return said

    def stops(self, ref, target="origin"):
        """Return whether the gates stop a push, on which they must agree."""
        said = self.ask(ref, target)
        outputs = {name: done.output for name, done in said.items()}
        stopped = {name: done.returncode != 0 for name, done in said.items()}
        assert len(set(stopped.values())) == 1, outputs
        assert all(" error  " in it for name, it in outputs.items() if stopped[name]), outputs
        return stopped["hook"]

    def _action(self, ref, before):
        shutil.rmtree(self.top / "checkout", ignore_errors=True)
        checkout = Folder(self.top / "checkout")
        checkout.git("init")
        checkout.git("remote", "add", "origin", self.origin.path.as_uri())
        checkout.git("fetch", "-q", "--depth=1", "origin", ref)
        checkout.git("checkout", "-q", "FETCH_HEAD")
        event = {
            "ref": ref,
            "before": before,
            "after": self.origin.git("rev-parse", ref),
            "repository": {"default_branch": "main"},
        }
        file = self.top / "event.json"
        file.write_text(json.dumps(event))
        return checkout.memcheck(
            "hook", "github", env={"GITHUB_EVENT_PATH": str(file), "GITHUB_EVENT_NAME": "push"}
        )
