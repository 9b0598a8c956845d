from operator import itemgetter

import pytest

from memcheck.errors import NewerFormatError
from memcheck.state import Cache, JsonFile

PIER = itemgetter("pier")


@pytest.fixture
def file(tmp_path):
    return JsonFile(tmp_path / "state.json", 2)


def test_a_corrupt_cache_is_a_miss(tmp_path):
    cache = Cache(tmp_path, tmp_path / ".git")
    cache.put("terms", {"a": b"12345678"})
    assert cache.get("terms") == {"a": b"12345678"}
    (file,) = (tmp_path / ".git/memcheck/cache").iterdir()
    for damaged in (file.read_bytes().replace(b"45", b"54"), b""):
        file.write_bytes(damaged)
        assert cache.get("terms") is None


def test_a_json_file_is_written_with_its_version_and_read_back(file):
    file.write({"pier": "北\udc80"})
    assert file.path.read_bytes() == rb'{"version": 2, "pier": "\u5317\udc80"}'
    assert file.read(PIER) == "北\udc80"
    file.write({"pier": "北"}, for_people=True)
    assert file.path.read_text("utf-8") == '{\n  "version": 2,\n  "pier": "北"\n}\n'
    assert list(file.path.parent.iterdir()) == [file.path]


def test_a_missing_json_file_is_not_damaged(file):
    assert file.read(PIER, on_damage=pytest.fail) is None
    file.path.touch()
    assert JsonFile(file.path / "under-a-file.json", 2).read(PIER, pytest.fail) is None


@pytest.mark.parametrize(
    "data",
    [
        *(b"", b"\xff{", b"[]", b"null", b"[" * 100_000, b'{"pier": 1}', b'{"version": 2}'),
        *(b'{"version": %b, "pier": 1}' % it for it in (b"1", b'"new"', b"null", b"1e999")),
    ],
    ids=lambda data: repr(data[:20]),
)
def test_a_damaged_json_file_is_reported_and_left_alone(file, data):
    file.path.write_bytes(data)
    reports = []
    assert file.read(PIER) is None
    assert file.read(PIER, lambda: reports.append("damaged")) is None
    assert (reports, file.path.read_bytes()) == (["damaged"], data)


def test_a_json_file_of_a_newer_format_is_an_error(file):
    file._replace(version=3).write({"renamed": 1})
    with pytest.raises(NewerFormatError) as caught:
        file.read(PIER, on_damage=pytest.fail)
    assert str(file.path) in caught.value.phrase.render()
