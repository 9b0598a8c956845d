"""What the README, the walk-through and the example repository say, on an installed package."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from tests.e2e.test_action import Runner
from tests.support import PROJECT, Folder, fake_token

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands are for a POSIX shell")
EXAMPLE = PROJECT / "examples/shared-memory"
NEXT = "=== next command ==="


def blocks(name, kind="sh"):
    return re.findall(rf"```{kind}\n(.*?)```", (PROJECT / name).read_text(encoding="utf-8"), re.S)


def steps(console):
    """Each command of a console block, with its continued lines, and the output shown for it."""
    found = re.findall(r"(?m)^\$ (.*\n(?:>.*\n)*)((?:(?!\$ ).*\n)*)", console)
    return [(re.sub(r"(?m)^> ?", "", command), shown) for command, shown in found]


def test_the_walkthrough_and_the_readmes_commands(release, tmp_path):
    source, offline = release
    Folder(tmp_path).git("clone", "-q", source, "memcheck")
    clone = Folder(tmp_path / "memcheck")
    env = offline | {"PATH": str(Path(sys.executable).parent) + os.pathsep + os.defpath}
    install, _, session, daily, _ = blocks("README.md")
    done = clone.run("sh", "-c", install, env=env)
    assert (done.returncode, done.stdout) == (0, "No findings in 5 files of 1 store.\n")

    tour = steps("".join(blocks("docs/walkthrough.md", "console")))
    script = "exec 2>&1\n" + "".join(f"{command}echo '{NEXT}'\n" for command, _ in tour)
    outputs = clone.run("sh", "-c", script, env=env).stdout.split(NEXT + "\n")[:-1]
    for (command, shown), output in zip(tour, outputs, strict=True):
        if "pip install" not in command:  # pip may have news of its own
            assert re.fullmatch(re.escape(shown).replace("…", ".*"), output, re.S), command + output

    for folder in ("src", "checks", "hooks", "skills"):
        shutil.rmtree(clone / folder)
    installed = {"PATH": str(clone / ".venv/bin") + os.pathsep + os.defpath}
    script = f"{session}{daily}memcheck explain why-how; memcheck --help --lang zh"
    done = Folder(tmp_path / "ferry").run("sh", "-ec", script, env=installed)
    assert done.returncode == 0, done.output
    assert "显示本帮助" in done.stdout


@pytest.mark.parametrize(
    ("name", "locale", "lead"),
    [("README.md", "C.UTF-8", "Deploy with "), ("README.zh.md", "zh_CN.UTF-8", "部署时用 ")],
)
def test_the_readmes_memory_is_sound_and_its_commit_is_stopped(repo, name, locale, lead):
    memory, stopped = blocks(name, "console")
    files = {command.split()[1]: shown for command, shown in steps(memory)}
    repo.commit(files)
    assert repo.memcheck("check", "--strict").returncode == 0
    repo.memcheck("install")
    topic = list(files)[-1]
    repo.write({topic: f"{files[topic]}{lead}{fake_token()}\n"})
    [(command, shown)] = steps(stopped)
    assert repo.run("sh", "-c", command, env={"LC_ALL": "", "LANG": locale}).output == shown


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_readmes_shared_memory_commands(folder, tmp_path, name):
    Folder(tmp_path / "shared.git").git("init", "--bare")
    for line in blocks(name)[-1].replace("URL", str(tmp_path / "shared.git")).splitlines():
        done = folder.memcheck(*shlex.split(line)[1:])
        assert done.returncode == 0, done.output
    assert "已撤回" in Folder(tmp_path / "shared.git").git("show", "HEAD:USER.md")


@pytest.mark.parametrize("kind", ["sh", "yaml"])
def test_the_chinese_readme_has_the_same_commands(kind):
    english, chinese = (
        [re.sub(r" *#.*|(?<=shared) (?!install).*", "", block) for block in blocks(name, kind)]
        for name in ("README.md", "README.zh.md")
    )
    assert chinese == english


def test_the_example_repository_passes_its_own_checks(release, tmp_path):
    source, offline = release
    repo, origin = Folder(shutil.copytree(EXAMPLE, tmp_path / "ours")), Folder(tmp_path / "o.git")
    config = repo.read(".pre-commit-config.yaml")
    assert config == blocks("README.md", "yaml")[0]
    config = config.replace("https://github.com/OWNER/memcheck", str(source))
    head = Folder(source).git("rev-parse", "HEAD")
    repo.write({".pre-commit-config.yaml": config.replace("COMMIT", f"'{head}'")}).git("init")
    assert repo.run(sys.executable, "-m", "pre_commit", "install").returncode == 0
    repo.git("add", "--all")
    assert "Passed" in repo.run("git", "commit", "-m", "Start", env=offline).output
    origin.git("init", "--bare")
    repo.git("push", origin.path, "main")
    assert repo.memcheck("check", "--strict").returncode == 0

    template = (PROJECT / "hooks/workflow.yml").read_text(encoding="utf-8")
    workflow = repo.read(".github/workflows/memcheck.yml")
    assert workflow == template.replace("@ACTION@", "OWNER/memcheck@COMMIT")
    pasted = yaml.safe_load(blocks("README.md", "yaml")[1])["jobs"]["memcheck"]["steps"]
    assert pasted[-1] == yaml.safe_load(workflow)["jobs"]["memcheck"]["steps"][-1]
    event = {"ref": "refs/heads/main", "before": "0" * 40, "after": repo.git("rev-parse", "HEAD")}
    runner = Runner(tmp_path / "runner", origin).with_this_checkout()
    assert runner.judge("push", event).returncode == 0

    repo.write({"USER.md": "# USER\n"})
    assert "entry-loss" in repo.run("git", "commit", "-am", "Tidy").output
