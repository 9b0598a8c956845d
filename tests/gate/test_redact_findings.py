import random
import string

from tests.support import topic

VALUE = "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=32))


def test_a_value_known_only_by_its_label_is_not_quoted_by_another_rule(folder):
    folder.write(
        {
            "memory/MEMORY.md": f"- [a](a.md)\n- [x]({VALUE}.md) — api key is {VALUE}\n",
            "memory/a.md": topic("a", f"api key: {VALUE}", type=VALUE),
        }
    )
    done = folder.memcheck("check", "--ignore", "secret")
    assert done.stdout.count("(redacted)") == 2
    assert VALUE[:8] not in done.output
