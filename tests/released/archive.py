"""A working folder and a home as one JSON file, which can be unpacked anywhere.

A file is its lines, or its compressed bytes in base64. These stand for what differs by machine:

    {{work}} {{home}} {{bin}}    the two folders, and that of Python and `memcheck`
    {{hash N FOLDER}}            the first N digits of the SHA-256 of a folder's path
    {{digest FILE}}              the SHA-256 of a file that holds such paths
    {{token}} {{}}               a fake token, and nothing: so no whole secret is committed
"""

import base64
import hashlib
import json
import os
import re
import sys
import zlib
from pathlib import Path

from tests.support import Folder, fake_token

STORED = Path(__file__).with_name("stored")


def _sha(data):
    return hashlib.sha256(data).hexdigest()


def _places(folder, bin):
    return {"{{work}}": str(folder.path), "{{home}}": str(Path.home()), "{{bin}}": str(bin)}


def _replaced(text, replacements):
    for old, new in replacements.items():
        text = text.replace(old, new)
    return text


def with_secrets(text):
    return _replaced(text, {"{{token}}": fake_token(), "{{}}": ""})


def pack(folder, bin):
    paths = sorted([*folder.path.rglob("*"), *Path.home().rglob("*")])
    paths = [path for path in paths if not {"cache", ".cache", ".gitconfig"} & set(path.parts)]
    places = {path: name for name, path in _places(folder, bin).items()}
    names = {}
    for path in [folder.path, *paths]:
        if path.is_dir():
            digits = _sha(os.fsencode(path))
            names[digits[:20]] = f"{{{{hash 20 {path}}}}}"
            names[f'-{digits[:6]}"'] = f'-{{{{hash 6 {path}}}}}"'
        elif os.fsencode(bin) in path.read_bytes():
            names[_sha(path.read_bytes())] = f"{{{{digest {path}}}}}"
    names |= places

    def content(data):
        try:
            if b"\0" not in data:
                return _replaced(data.decode(), names).split("\n")
        except UnicodeDecodeError:
            pass
        assert not any(os.fsencode(place) in data for place in places)
        return base64.b64encode(zlib.compress(data, 9)).decode()

    def named(chosen):
        return {_replaced(str(path), names): path for path in paths if chosen(path)}

    return {
        "files": {name: content(path.read_bytes()) for name, path in named(Path.is_file).items()},
        "programs": list(named(lambda path: path.is_file() and os.access(path, os.X_OK))),
        "empty folders": list(named(lambda path: path.is_dir() and not any(path.iterdir()))),
    }


def unpack(scene, folder):
    archive = json.loads((STORED / f"{scene}.json").read_bytes())
    places = _places(folder, Path(sys.executable).parent)

    def filled(text):
        text = with_secrets(_replaced(text, places))
        return re.sub(r"{{hash (\d+) (.*?)}}", lambda m: _sha(m[2].encode())[: int(m[1])], text)

    files = {
        filled(name): filled("\n".join(content)).encode()
        if isinstance(content, list)
        else zlib.decompress(base64.b64decode(content))
        for name, content in archive["files"].items()
    }
    for name, data in files.items():
        data = re.sub(rb"{{digest (.*?)}}", lambda m: _sha(files[m[1].decode()]).encode(), data)
        folder.write({name: data})
    for name in archive["programs"]:
        Path(filled(name)).chmod(0o755)
    for name in archive["empty folders"]:
        Folder(filled(name))
    return folder
