from tests.support import fake_token, topic, topics_store

STORE = topics_store(
    {f"t{n}": topic(f"route {n}", f"Till {n:06d} stands on pier {n}.") for n in range(110)}
)


def test_what_passed_before_is_judged_again_when_it_or_the_policy_changes(repo):
    def secrets():
        return [finding.path for finding in repo.findings("secret")]

    repo.write(STORE)
    assert secrets() == secrets() == []
    assert list((repo / ".git/memcheck/cache").glob("passed-*"))
    repo.write({"memory/t1.md": STORE["memory/t1.md"] + fake_token()})
    assert secrets() == secrets() == ["memory/t1.md"]
    repo.write({".memcheck.toml": "[secret.patterns]\ntill = 'Till 000002'\n"})
    assert secrets() == ["memory/t1.md", "memory/t2.md"]
