import pytest

from tests.support import fake_token, topic, topics_store

HEAD = topic("tides", "Springs matter most. 大潮最要紧。")
APPENDED = f"The feed takes {fake_token()}\r\n潮汐表每周更新一次\r\n"


@pytest.mark.parametrize(
    "tail",
    [APPENDED.encode(encoding) for encoding in ("utf-16-le", "utf-16", "gb18030")]
    + [APPENDED.split("\r")[0].encode("utf-16-le")],
    ids=["utf-16", "with a mark", "gbk", "no line end"],
)
def test_a_file_in_two_encodings_is_screened_reported_and_never_edited(folder, tail):
    mixed = HEAD.encode() + tail
    folder.write(topics_store({"tides": mixed}))
    assert sorted(finding.rule for finding in folder.findings()) == ["encoding", "secret"]
    output = folder.invoke("fix", "--redact").stdout
    assert (folder / "memory/tides.md").read_bytes() == mixed
    assert fake_token() not in output


def test_pointers_appended_in_utf16_still_count(folder):
    files = topics_store({"tides": HEAD})
    index = files["memory/MEMORY.md"].encode() + "- [Ramps](ramps.md) — ice\r\n".encode("utf-16-le")
    folder.write(files | {"memory/MEMORY.md": index, "memory/ramps.md": topic("ramps", "Icy.")})
    assert [finding.rule for finding in folder.findings()] == ["encoding"]
