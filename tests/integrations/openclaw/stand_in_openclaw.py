"""The few documented commands of `openclaw` that installing uses, over two JSON files."""

import argparse
import json
import os
import sys
from functools import reduce
from pathlib import Path

state = Path.home() / ".openclaw"
config_file, jobs_file = state / "openclaw.json", Path(os.environ["STAND_IN_JOBS"])
config, jobs = json.loads(config_file.read_bytes()), json.loads(jobs_file.read_bytes())

match sys.argv[1:]:
    case ["cron", action, *_] if action == os.environ.get("STAND_IN_FAILS"):
        sys.exit("gateway closed")
    case ["cron", "list", "--all", "--json"]:
        print("[plugins] loaded\n" + json.dumps({"jobs": jobs}, indent=2))
    case ["cron", "add", schedule, *words]:
        parser = argparse.ArgumentParser()
        for option in ("--name", "--command-argv", "--command-cwd"):
            parser.add_argument(option, required=True)
        parser.add_argument("--no-deliver", action="store_true")
        given = parser.parse_args(words)
        payload = {"argv": json.loads(given.command_argv), "cwd": given.command_cwd}
        jobs.append({"id": os.urandom(4).hex(), "name": given.name, "payload": payload})
        assert len(schedule.split()) == 5
    case ["cron", "rm", job]:
        jobs.pop([row["id"] for row in jobs].index(job))
    case ["hooks", "enable", name]:
        assert (state / "hooks" / name / "HOOK.md").exists()
        internal = config.setdefault("hooks", {}).setdefault("internal", {})
        internal["enabled"] = True
        internal.setdefault("entries", {}).setdefault(name, {})["enabled"] = True
    case ["config", "set", route, value, "--strict-json"]:
        *above, key = route.split(".")
        reduce(lambda held, name: held.setdefault(name, {}), above, config)[key] = json.loads(value)
    case ["config", "unset", route]:
        *above, key = route.split(".")
        del reduce(dict.get, above, config)[key]
    case _:
        sys.exit("unknown command")
config_file.write_text(json.dumps(config))
jobs_file.write_text(json.dumps(jobs))
