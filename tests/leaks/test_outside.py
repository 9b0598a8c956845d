"""Secrets in code, docs and commit messages, where only strong evidence stops a commit."""

from random import Random

import pytest

from bench.leak_cases import fill, plant, private_pem
from memcheck.leaks.outside import find_outside
from memcheck.leaks.pii import find_pii
from memcheck.leaks.secrets import find_secrets
from memcheck.rules.policy import Policy
from tests.support import fake_token, topic, topics_store

TOKEN = fake_token()
PUNCTUATED = "{alnum:9}%{alnum:8}(^{alnum:11}#={alnum:12}"


def grades(path, text):
    return ["error" if leak.severe else "warning" for leak in find_outside(text, {}, path)]


@pytest.mark.parametrize(
    ("path", "template", "shape"),
    [
        ("shop/settings.py", "SECRET_KEY = '{v}'", PUNCTUATED),
        (".env", "JWT_SECRET={v}", PUNCTUATED),
        ("oauth.json", '{{"client_secret": "{v}"}}', "{alnum:12}~{alnum:9}.{alnum:14}"),
        (".env", "API_TOKEN={v}", "{nonzero:2}|{alnum:40}"),
        (".env", "MAPS_API_KEY_STAGING={v}", "{alnum:32}"),
        (".env", "TOKEN_FORGE={v}", "{hex:40}"),
        ("app.py", 'key = os.getenv("TIDE_API_KEY", "{v}")', "{alnum:32}"),
        ("App.java", 'System.setProperty("mail.password", "{v}");', "{Word}#{alnum:7}4"),
        ("Makefile", "DEPLOY_TOKEN ?= {v}", "{alnum:32}"),
        ("vars.tf", 'variable "db_password" {{\n  default = "{v}"\n}}', "{Word}#{alnum:7}4"),
        (".env", "API_KEY={v}", "ferry_live_{hex:32}"),
        (".env", "CLIENT_TOKEN={v}", "{alnum:28}"),
        ("call.sh", "curl https://api.quay.dev/v1 \\\n  -u ops:{v}", "{Word}#{alnum:7}4"),
        ("call.sh", "curl -u {v}: https://api.quay.dev/v1", "{alnum:32}"),
        ("sonar-project.properties", "sonar.login={v}", "{hex:40}"),
        ("Db.java", 'source.setPassword("{v}");', "{Word}#{alnum:7}4"),
        ("wifi.h", '#define WIFI_PASSWORD "{v}"', "{Word}#{alnum:7}4"),
        ("Dockerfile", "ENV DB_PASSWORD {v}", "{Word}#{alnum:7}4"),
        ("db.ini", "密码 = {v}", "{Word}#{alnum:7}4"),
        ("app.py", 'API_KEY = (\n    "{v}"\n)', "{alnum:32}"),
        ("app.py", 'password = "{v}"', "Footbridge#8471"),
        ("docs/运维.md", "数据库密码：{v}", "{Word}#{alnum:7}4"),
    ],
)
def test_a_credible_value_under_a_label_is_an_error_here_and_in_memory(path, template, shape):
    value = plant(Random(template), shape)
    text = template.format(v=value)
    for leaks in (find_outside(text, {}, path), find_secrets(text, {})):
        assert [(text[it.start : it.end], it.severe) for it in leaks] == [(value, True)]


@pytest.mark.parametrize("path", ["tests/test_feed.py", "yarn.lock", "examples/a.md", "app.min.js"])
def test_a_known_format_or_a_private_key_is_an_error_in_any_file(path):
    assert grades(path, f'x = "{TOKEN}"') == ["error"]
    assert grades(path, private_pem(Random(1))) == ["error"]


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("docs/start.md", "Sign in with the password `Passw0rd123!`, then change it."),
        ("docs/入门.md", "默认密码：admin123"),
        ("tutorial/step2.py", 'login(user="ada", password="Harbour#4471x")'),
        ("tests/test_login.py", 'API_KEY = "{alnum:32}"'),
        ("src/login.spec.ts", "const password = 'Harbour#4471x'"),
        ("static/main-8c1d.js", 'var PW=7,ZW=9;function f(t){{return pw(t,PW|ZW)}}var s="on";'),
        ("go.sum", "example.org/secret v1.2.0 h1:{b64:43}="),
        ("pnpm-lock.yaml", "js-token: sha512-{b64:86}=="),
        ("users.py", 'password = "$argon2id$v=19$m=65536,t=3,p=4${alnum:22}${alnum:43}"'),
        ("users.py", 'PASSWORD_HASH = "{hex:64}"'),
        ("verify.py", 'PUBLIC_KEY = "{b64:43}="'),
        ("ci.yml", "cache-key: {hex:40}"),
        ("main.go", 'fmt.Errorf("no secret: %[1]s in %[2]s", name, place)'),
        ("plan.drawio.svg", '<g data-key="{alnum:40}"/>'),
        ("README.md", "Join us: https://chat.quay.dev/join?invite_token={alnum:24}"),
        ("notes.md", "Lint pass: Round2026"),
        ("app.py", "api_key = settings.TIDE_FEED_KEY_2"),
        ("app.py", "password = base64Decoded"),
        ("main.go", "Password: form2Value"),
        ("form.js", 'const passwordField = "input#signin-2"'),
        ("package.json", '"password-meter": "^4.1.0-beta2"'),
        ("gfx.py", 'render_pass = "Shadow4096"'),
        ("result.json", '"verdict": "PARTIAL PASS: RECALL=0.812 on the hard set"'),
        ("tests/test_mask.py", 'KEY = "sk-ant-api03-test-key-{alnum:8}-for-the-mask-{d:6}"'),
        ("COMMIT_EDITMSG", "Rotate the token in {hex:40}"),
    ],
)
def test_look_alikes_pass(path, template):
    rng = Random(template)
    text = fill(rng, template.replace("{{", "⟦").replace("}}", "⟧"))
    assert grades(path, text.replace("⟦", "{").replace("⟧", "}")) == []


@pytest.mark.parametrize(
    ("path", "template"),
    [
        (".env.example", "TIDE_API_KEY={alnum:32}"),
        ("compose.yml", "url: postgres://app:Kestrel#8841@localhost/shop"),
    ],
)
def test_a_doubtful_case_is_a_warning(path, template):
    assert grades(path, fill(Random(1), template.replace("#", "!"))) == ["warning"]


def test_memory_is_still_read_as_prose():
    text = "The wifi password is marmaladesky."
    assert grades("docs/office.md", text) == []
    assert len(find_secrets(text, {})) == 1


@pytest.mark.parametrize(
    "before", ["\x1b[32m", r"\u001b[1;31m", r"\033[0m", r"\u003e", r"\t", "%3D"]
)
def test_a_token_after_an_escape_is_found_and_redacted(before):
    text = f"log{before}{TOKEN} done"
    assert [text[it.start : it.end] for it in find_secrets(text, {})] == [TOKEN]
    assert grades("run.log", text) == ["error"]
    assert TOKEN[4:] not in Policy().redactor.without_secrets(text)


@pytest.mark.parametrize(
    "text", ["Pay GB09-QUAY-4071-8263-9504-17", "IBAN SC30 QUAY 1101 0000 4839 2057 1648 EUR"]
)
def test_an_iban_as_people_write_it(text):
    assert len(find_pii(text)) == 1


def test_a_uk_driving_licence_needs_its_label():
    assert len(find_pii("Driving licence: QUAYS751164AB9XY")) == 1
    assert find_pii("Build QUAYS751164AB9XY") == []


def secrets(repo):
    return [path for rule, path in repo.found("--staged") if rule == "secret"]


@pytest.mark.slow
def test_a_line_that_gitleaks_is_told_to_allow_passes(repo):
    lines = f'A = "{TOKEN}"  # gitleaks:allow\n'
    assert secrets(repo.stage({"app.py": lines})) == []
    assert secrets(repo.stage({"app.py": f'{lines}B = "{fake_token(1)}"\n'})) == ["app.py"]


@pytest.mark.slow
def test_text_that_an_index_links_to_is_read_as_memory(repo):
    files = topics_store({"tides": topic("tides", "Springs matter most.")})
    files["memory/MEMORY.md"] += "- [Office](../office.txt) — how to get in\n"
    text = "The wifi password is marmaladesky.\n"
    assert secrets(repo.stage(files | {"office.txt": text, "other.txt": text})) == ["office.txt"]


@pytest.mark.parametrize("path", ["app.py", "tests/test_app.py", "README.md"])
@pytest.mark.parametrize("shape", ["AKIA{b32:16}", "hf_{alpha:34}", "sk_test_{alnum:24}"])
def test_a_known_format_is_found_as_surely_as_in_memory(path, shape):
    rng = Random(1)
    texts = [f'x = "{fill(rng, shape)}"' for _ in range(200)]
    assert [it for it in texts if find_secrets(it, {}) and grades(path, it) != ["error"]] == []


def test_a_tests_result_is_no_label_and_a_message_id_no_address():
    assert find_secrets("**Result:** **PASS**\n**Evidence:**\n", {}) == []
    assert find_pii("邮件ID: <7c1e09aa-41bd-4f02-9d3c-52aa10be77c4@qq.com>") == []
