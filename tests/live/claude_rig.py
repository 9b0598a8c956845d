"""The real Claude Code in print mode, in a scratch project, with a scripted model."""

import re

from tests.live.machine import Machine
from tests.live.servers import Messages, call
from tests.support import Folder

TOOLS = "Read,Write,Edit,Bash,Agent,Skill,EnterWorktree"
_SWITCHES = {
    "ANTHROPIC_API_KEY": "none",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_TELEMETRY": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_AUTOUPDATER": "1",
}


def read(file):
    return call("Read", file_path=str(file))


def write(file, content):
    return call("Write", file_path=str(file), content=content)


def edit(file, old, new):
    return call("Edit", file_path=str(file), old_string=old, new_string=new)


def bash(command):
    return call("Bash", command=command)


class Claude(Machine):
    def __init__(self, root, project="ferry"):
        self.model = Messages()
        super().__init__(root, "claude", ANTHROPIC_BASE_URL=self.model.url, **_SWITCHES)
        self.project = Folder(root / project)
        self.cwd = self.project.path
        self.sh("git init -qb main && git commit -qm Start --allow-empty")
        slug = re.sub("[^a-zA-Z0-9]", "-", str(self.cwd))
        self.memory = Folder(self.home / ".claude/projects" / slug / "memory")

    def session(self, *steps, say="Go on.", flags=(), tools=TOOLS):
        """Play one session, in which the model takes these steps."""
        mark = self.model.learn(steps)
        allowed = ["--allowedTools", tools] if tools else []
        done = self.run("claude", "-p", f"{say}\n\n{mark}", *allowed, *flags)
        assert done.returncode == 0, done.output
        return self.model.heard(mark)

    def meanwhile(self, step, *steps, **options):
        """Return a step before which a whole second session runs in this project."""

        def play():
            self.session(*steps, **options)
            return step

        return play

    def subagent(self, *steps, **options):
        """Return the call that starts a subagent, and the mark of its script."""
        mark = self.model.learn(steps)
        options |= {"subagent_type": "general-purpose", "run_in_background": False}
        return call("Agent", description="Tidy", prompt=f"Tidy. {mark}", **options), mark
