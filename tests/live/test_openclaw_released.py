"""The folder hook and the jobs that the first release installed, under today's program."""

import json
import sys
from datetime import date
from pathlib import Path

import pytest

from tests.live.openclaw_rig import GROUP, Gateway, edit, write
from tests.released.archive import STORED
from tests.support import fake_token

MEMORY = "# 长期记忆\n\n- 仓库在余杭。\n"


def released(name):
    files = json.loads((STORED / "openclaw.json").read_bytes())["files"]
    [lines] = [lines for path, lines in files.items() if path.endswith(f"/{name}")]
    return "\n".join(lines).replace("{{bin}}", str(Path(sys.executable).parent))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    gateway = Gateway(tmp_path_factory.mktemp("released"))
    try:
        hook = {f"hooks/memcheck/{name}": released(name) for name in ("HOOK.md", "handler.js")}
        gateway.state.write(hook)
        gateway.sh("openclaw hooks enable memcheck")
        gateway.start()
        yield gateway
    finally:
        gateway.close()


def test_its_jobs_cost_the_host_no_memory(host):
    workspace = host.workspace()
    host.message(write("MEMORY.md", MEMORY), say="以后所有报价都用人民币，因为财务只认人民币。")
    workspace.write({f"memory/{date.today()}.md": "- 决定采用顺丰发货，因为次日能到。\n"})
    workspace.write({"memory/dream-state.json": '{"config": {"minSessions": 1}}'})
    for job in json.loads(released("jobs.json"))[1:]:
        assert host.run(*job["payload"]["argv"], cwd=workspace.path).returncode == 0
    host.message(edit("MEMORY.md", "余杭。", "余杭。\n- 周三盘点。"))
    opening = host.turn(session="next").opening
    for fact in ("仓库在余杭", "周三盘点", "报价都用人民币", "顺丰"):
        assert fact in opening
    assert "顺丰" not in host.message(chat=GROUP).opening


def test_status_leads_from_the_hook_to_the_plugin(host):
    problem = host.json("status")["problems"][0]
    assert "cannot refuse" in problem["message"]
    host.sh(f"{problem['command']} --yes")
    assert host.json("status")["problems"] == []
    leak = write("memory/key.md", fake_token())
    host.wait_until(lambda: "memcheck refused" in host.turn(leak).replies[0])
    assert host.turn(session="later").opening.count("More long-term memory") == 1
