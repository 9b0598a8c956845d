import base64
import re
from random import Random

import pytest

from bench.leak_cases import PASSWORD_SHAPES, cases, fill, lines, pem, plant, private_pem
from bench.leak_notes import cases as notes
from memcheck.leaks.formats import FRAMED, PREFIXED, SHAPED
from memcheck.leaks.pii import find_pii
from memcheck.leaks.secrets import find_secrets
from tests.leaks.wordings import CLEAN, LABELLED_TOKENS, PASSWORDS

# One token of each row of `PREFIXED`, after its issuer.
TOKENS = """
    OpenAI sk-svcacct-{url:120} | Anthropic sk-ant-admin01-{url:93}AA | OpenRouter sk-or-v1-{hex:64}
    Kimi sk-kimi-{alnum:64} | Langfuse sk-lf-{uuid} | Groq gsk_{alnum:52} | xAI xai-{alnum:80}
    Google AIza{url:35} | Google AQ.Ab8{url:47} | Google GOCSPX-{url:28} | Google ya29.a0{url:160}
    Hugging hf_{alpha:34} | Perplexity pplx-{alnum:48} | Replicate r8_{alnum:37}
    Cerebras csk-{b36:48} | NVIDIA nvapi-{url:64} | Fireworks fw_{alnum:24} | Together tgp_v1_{url:43}
    Anyscale esecret_{b36:26} | Voyage pa-{url:43} | Jina jina_{hex:32}{url:28}
    Pinecone pcsk_{alnum:6}_{alnum:63} | LangSmith lsv2_pt_{hex:32}_{hex:10} | LlamaCloud llx-{alnum:48}
    Weights wandb_v1_{alnum:77} | RunPod rpa_{B36:46} | Tavily tvly-{alnum:32} | Brave BSA{url:28}
    Firecrawl fc-{hex:32} | Scrapfly scp-live-{hex:32}
    Apify apify_api_{alnum:36} | Browserbase bb_live_{url:27} | E2B e2b_{hex:40}
    Mem0 m0-{alnum:40} | Context7 ctx7sk-{uuid} | ClawHub clh_{url:43}
    Moltbook moltbook_sk_{url:32} | AgentMail am_{hex:64} | Alibaba sk-ws-H.{alnum:7}.{alnum:4}.{url:90}
    Volcengine ark-{uuid}-{hex:5} | Xiaomi tp-{b36:48} | Amazon ABSK{b64:110}= | ModelScope ms-{uuid}
    Baidu bce-v3/ALTAK-{alnum:21}/{hex:40} | Coze pat_{alnum:64} | Dify app-{alnum:24}
    FastGPT fastgpt-{alnum:52} | RAGFlow ragflow-{url:32} | AWS ASIA{b32:16} | AWS IQoJb3JpZ2luX2Vj{b64:400}
    AWS da2-{b36:26} | ClickHouse 4b1d{alnum:38}
    Alibaba LTAI5t{alnum:18} | Tencent AKID{alnum:32} | Volcengine AKLT{alnum:43} | Baidu ALTAK{alnum:21}
    Huawei HPUA{B36:16} | JD JDC_{HEX:28} | DigitalOcean dop_v1_{hex:64} | Cloudflare cfut_{alnum:48}
    Cloudflare v1.0-{hex:24}-{hex:146} | OpenShift sha256~{url:43} | Scalingo tk-us-{url:48}
    Cloudflare eyJhIjoi{alnum:170} | Vercel vcp_{alnum:56} | Netlify nfp_{alnum:36} | Fly.io fo1_{url:43}
    Render rnd_{alnum:28} | Heroku HRKU-AA{url:58} | Supabase sb_secret_{url:31} | Neon napi_{b36:64}
    Neon npg_{alnum:12} | Aiven AVNS_{url:19} | PlanetScale pscale_pw_{alnum:43} | Databricks dapi{hex:32}
    Tailscale tskey-api-{alnum:17}-{alnum:33} | Pulumi pul-{hex:40} | Yandex AQVN{url:36}
    GitHub gho_{crc_body} | GitHub ghs_{d:7}_{jwt}
    GitHub github_pat_{alnum:22}_{alnum:59} | GitLab glrt-{url:27}.01.{b36:9}
    Atlassian ATATT3{url:170}={HEX:8} | npm npm_{crc_body} | PyPI pypi-{macaroon}
    RubyGems rubygems_{hex:48} | crates.io cio{alnum:32} | NuGet oy2{b36:43} | Docker dckr_pat_{url:27}
    JFrog cmVmdGtu{alnum:56} | CircleCI CCIPAT_{alnum:22}_{hex:40} | Buildkite bkua_{hex:40}
    SonarQube squ_{hex:40} | Sourcegraph sgp_{hex:16}_{hex:40} | Clojars CLOJARS_{hex:60}
    Harness pat.{alnum:22}.{hex:24}.{alnum:20} | Prefect pnu_{alnum:36} | Infracost ico-{alnum:32}
    Slack xapp-1-A0{B36:9}-{d:13}-{hex:64}
    Slack xoxd-{alnum:40}%2F{alnum:60} | Feishu t-g104{alnum:36} | DingTalk SEC{hex:64}
    ServerChan SCT{d:6}T{alnum:24} | WxPusher AT_{alnum:32} | Meta EAA{alnum:180}
    X AAAAAAAAAAAAAAAAAAAAA{alnum:30}%3D{alnum:50} | Matrix syt_{alnum:8}_{alpha:20}_{alnum:6}
    Notion ntn_{alnum:46} | Notion secret_{alnum:43} | Linear lin_api_{alnum:40} | Figma figd_{url:40}
    Airtable pat{alnum:14}.{hex:64} | HubSpot pat-na1-{uuid} | Dropbox sl.{url:136}
    Postman PMAK-{hex:24}-{hex:34} | Contentful CFPAT-{url:43} | Typeform tfp_{alnum:44}_{alnum:14}
    SendGrid SG.{url:22}.{url:43} | Mailgun key-{hex:32} | Resend re_{alnum:8}_{alnum:24}
    Brevo xkeysib-{hex:64}-{alnum:16} | Mapbox sk.eyJ1{url:60}.{url:22} | Adobe p8e-{alnum:32}
    Adafruit aio_{alnum:28} | ReadMe rdme_{b36:70} | Stripe rk_live_{alnum:99}
    Stripe whsec_{alnum:32} | Shopify shpat_{hex:32} | Square sq0atp-{url:22}
    Square EAAA{alnum:60} | Shippo shippo_live_{hex:40}
    Plaid access-production-{uuid} | Duffel duffel_live_{url:43} | EasyPost EZAK{alnum:54}
    Sentry sntryu_{hex:64}
    Grafana glsa_{alnum:32}_{hex:8} | New NRAK-{B36:27} | Dynatrace dt0c01.{B36:24}.{B36:64}
    PostHog phx_{alnum:47} | Doppler dp.st.prd.{alnum:43} | HashiCorp hvs.{url:90}
    1Password ops_eyJ{alnum:250} | 1Password A3-{B36:6}-{B36:6}-{B36:5}-{B36:5}-{B36:5}-{B36:5}
    age AGE-SECRET-KEY-1{B36:58} | API sk_{hex:48}
"""
# The kind, the text, and the shape of the secret in it.
FRAMES = [
    ("Slack webhook", "https://hooks.slack.com/triggers/T0{B36:9}/{d:13}/{v}", "{hex:32}"),
    ("Discord webhook", "https://discordapp.com/api/webhooks/{d:18}/{v}", "{url:68}"),
    ("Feishu webhook", "https://open.larksuite.com/open-apis/bot/v2/hook/{v}", "{uuid}"),
    ("DingTalk webhook", "https://oapi.dingtalk.com/robot/send?access_token={v}", "{hex:64}"),
    ("WeCom webhook", "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key={v}", "{uuid}"),
    ("Teams webhook", "https://a.webhook.office.com/b/IncomingWebhook/{v}", "{hex:32}/{uuid}"),
    ("Zapier webhook", "https://hooks.zapier.com/hooks/catch/{v}/", "{nonzero:8}/2x9k4qz"),
    ("Make webhook", "https://hook.eu1.make.com/{v}", "{b36:32}"),
    ("IFTTT key", "https://maker.ifttt.com/trigger/door/with/key/{v}", "{alnum:22}"),
    ("Bark key", "https://api.day.app/{v}/done", "{alnum:22}"),
    ("Infura key", "https://mainnet.infura.io/v3/{v}", "{hex:32}"),
    ("Alchemy key", "https://eth-mainnet.g.alchemy.com/v2/{v}", "{alnum:32}"),
    ("Telegram bot token", "用{v}发消息", "{nonzero:10}:AAF{url:32}"),
    ("Azure storage key", "AccountName=logs;AccountKey={v};", "{b64:86}=="),
    ("signed address", "https://a.blob.core.windows.net/b?sv=1&sig={v}", "{alnum:43}%3D"),
    ("JSON Web Token", "见{v}。", "{jwt}"),
    ("token in an address", "git clone https://{v}@gitee.com/acme/wiki.git", "{hex:32}"),
    ("Bilibili cookie", "SESSDATA={v};", "{hex:8}%2C17{d:8}%2C{hex:5}%2Ab1{url:40}"),
    ("OpenWeather key", "/data/2.5/weather?q=Taipei&appid={v}", "{hex:32}"),
    ("New Relic key", "See {v}.", "{hex:36}NRAL"),
    ("Twitch key", "PASS oauth:{v}", "{b36:30}"),
    ("Salesforce key", "See {v}.", "00D{alnum:12}!AQ{alnum:94}"),
    ("Meta app key", "See {v}.", "{nonzero:15}|{alnum:27}"),
    ("Terraform token", "See {v}.", "{alnum:14}.atlasv1.{alnum:67}"),
    ("Azure client secret", "See {v}.", "{alnum:3}8Q~{alnum:15}.{alnum:18}"),
    ("Azure key", "See {v}.", "{alnum:52}JQQJ99{alnum:26}"),
    ("private key", "data: {v}", "LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQo{alnum:200}"),
    ("Zhipu key", "See {v}.", "{hex:32}.{alnum:16}"),
    ("Discord bot token", "See {v}.", "{bot_id}.G{alnum:5}.{alnum:38}"),
    ("API key", "See {v}.", "acme_key_live_{alnum:12}Q{alnum:20}"),
    ("password in an address", "amqps://app:{v}@mq.internal/", "{Word}@{d:4}"),
    ("password in an address", "app:{v}@tcp(db:3306)/shop", "{Word}{d:4}"),
    ("password in an address", "sqlplus scott/{v}@orcl", "{Word}{d:4}"),
    ("wallet recovery phrase", "助记词：{v}", " ".join(["{word}"] * 12)),
    # Known to detect-secrets alone.
    ("Mailchimp key", "群发用{v}。", "{hex:32}-us14"),
    ("Twilio key", "Texts go out with {v}.", "SK{hex:32}"),
    ("Artifactory key", "Pulled with {v}.", "AKCp{alnum:69}"),
    ("Square key", "Paid through {v}.", "sq0csp-{alnum:43}"),
    ("SoftLayer key", "https://api.softlayer.com/soap/v3/{v}", "{b36:64}"),
]
SHAPES = ["{alnum:32}", "{hex:32}", "{uuid}", "{url:40}", "{b64:40}", "{b36:24}", "{hex:64}"]


def values(text):
    return [text[leak.start : leak.end] for leak in find_secrets(text, {})]


def tokens():
    return [case.split() for line in lines(TOKENS) for case in line.split(" | ")]


@pytest.mark.parametrize("context", ["It is {v}.", "换成{v}就好了", "**{v}**", "notes/{v}.md"])
def test_each_prefixed_format_is_found_whole_and_named(context):
    wrong = []
    for issuer, shape in tokens():
        token = plant(Random(shape), shape)
        text = context.format(v=token)
        found = [
            (leak.kind.en.split()[0], text[leak.start : leak.end])
            for leak in find_secrets(text, {})
        ]
        if found not in ([(issuer, token)], [(issuer, token + ".md")]):
            wrong.append(shape)
    assert wrong == []


def test_every_format_has_a_case():
    assert [issuer for issuer, _ in tokens()] == [row.issuer.split()[0] for row in PREFIXED]
    assert {row.kind.en for row in FRAMED + SHAPED} <= {kind for kind, _, _ in FRAMES}


@pytest.mark.parametrize(("kind", "template", "shape"), FRAMES)
def test_framed_format(kind, template, shape):
    rng = Random(template)
    value = plant(rng, shape)
    text = fill(rng, template, v=value)
    assert [(leak.kind.en, text[leak.start : leak.end]) for leak in find_secrets(text, {})] == [
        (kind, value)
    ]


@pytest.mark.parametrize(
    ("templates", "shapes"),
    [(LABELLED_TOKENS, SHAPES), (PASSWORDS, list(PASSWORD_SHAPES.values()))],
    ids=["tokens", "passwords"],
)
def test_value_is_found_by_its_wording(templates, shapes):
    rng = Random(1)
    missed = []
    for template in lines(templates):
        for shape in rng.sample(shapes, 3):
            value = plant(rng, shape)
            if value not in values(fill(rng, template, v=value)):
                missed.append((template, value))
    assert missed == []


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("The door code is {}", "4821"),
        ("The SIM PIN is {}.", "7391"),
        ("银行卡密码是{}", "583920"),
        ("门禁密码：{}", "8842#"),
        ("password: {}", "sunflower"),
        ("密码是{}", "woaiwojia"),
        ('The passphrase is "{}"', "violet tractor lemon harbour"),
        ("The password is {}.", "violet-tractor-lemon-harbour"),
        ("Gmail app password: {}", "qwhd zkfm rtyu plmn"),
        ("密码：{}", "ａｂｃ８８７７６６"),
        ("İİİ password: {}", "$ummer2024!"),
        ("JWT_SECRET={}", "tangerine2291"),
        ("The wifi password is {}.", "marmaladesky"),
        ("I typed {} when it wanted a password", "Harbour2931!"),
        ("Got in through the login page with {} at last", "Kite@7741"),
        ("用{}就能登录", "Qw7x#612b"),
        ("## Database password\n\n`{}`", "mango7715"),
        ("When asked for the password, type {}", "mango7715"),
        ("u: admin p: {}", "mango7715"),
        ("## Passwords\n\n- User: backup2024\n- Wiki: see the vault\n- **NAS:** `{}`", "mango7715"),
        ("密码列表：\n- 堡垒机：{}", "mango7715"),
        ('- name: DB_PASSWORD\n  value: "{}"', "mango7715"),
        ("define('DB_PASSWORD', '{}');", "mango7715"),
        ("The two passwords are both {}", "mango7715"),
        ("密码先用着{}", "mango7715"),
        ("SSID Harbour, key {}", "mango7715"),
        ("Unlock the keychain with {}", "Blue_Otter38"),
        ("账密 test01 {}", "mango7715"),
        ("{} 是 NAS 的密码", "Blue_Otter38"),
        ('smtp.login("bot", "{}")', "mango7715"),
    ],
)
def test_unusual_password(template, value):
    assert values(template.format(value)) == [value]


@pytest.mark.parametrize("words", ["Sam pasted the Mistral key into chat: ", "API Key 申请好了："])
def test_loose_wording_finds_a_key_but_not_a_commit(words):
    key, commit = fill(Random(1), "{alnum:32} {hex:40}").split()
    assert values(words + key) == [key]
    assert values(words + commit) == []


@pytest.mark.parametrize("context", ["_{}_", "__{}__", "~~{}~~", r'"ok\n{}\ndone"'])
@pytest.mark.parametrize(
    "shape", ["{jwt}", "{hex:32}.{alnum:16}", "{hex:32}-us14", "{alnum:14}.atlasv1.{alnum:67}"]
)
def test_token_without_a_prefix_is_found_inside_markup(context, shape):
    token = plant(Random(shape), shape)
    [found] = values(context.format(token))
    assert found.rstrip("_") == token.rstrip("_")


@pytest.mark.parametrize(
    "text",
    [
        "The password is irrelevant.",
        "The password is everywhere.",
        "The password is throwaway data for tests.",
        "The login fix is in Ferry#4312 and uses Passport@0.7.0",
        "Login broke for deploy@build01 after the move",
        "Sign in at https://id.example.com/a?next=Home%2Fpage2&x=1",
        "## Reset a password\n\nDocumentation",
        "When asked for the password, use Bitwarden.",
        "Unlock the door with Face ID",
        "Login works again on Ubuntu2404!",
        "Unlock the badge with 100%completion",
        "Log in as Admin@Contoso365",
        "For the password, use KeePass2Android",
        'os.environ["PGPASSWORD"] = db_pass2',
        'config.get("password", "missing")',
        "Passwords:\n- policy: NIST-800-63B\n- ticket: OPS20260304",
    ],
)
def test_talk_of_logging_in_passes(text):
    assert values(text) == []


@pytest.mark.parametrize(
    "template",
    [
        "## API keys\n\n- Project id: {alnum:24}\n- **Mistral**: `{v}`",
        "密钥列表：\n- 高德：{v}",
        "- name: API_TOKEN\n  value: {v}",
        "用户给的key{v}可以用",
    ],
)
def test_key_is_labelled_from_afar_or_without_a_space(template):
    rng = Random(template)
    key = plant(rng, "{alnum:32}")
    assert values(fill(rng, template, v=key)) == [key]


def test_look_alikes_pass():
    rng = Random(1)
    texts = [fill(rng, template) for template in lines(CLEAN)]
    assert [text for text in texts if find_secrets(text, {}) or find_pii(text)] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_benchmark_cases(seed):
    wrong = [
        case.text
        for case in (*cases(seed), *notes(seed))
        if (bool(find_secrets(case.text, {})), bool(find_pii(case.text)))
        != (case.group in ("token", "password"), case.group == "pii")
    ]
    assert wrong == []


@pytest.mark.parametrize("line_break", ["\n", "\n    ", "\n> ", "\\n", " "])
def test_private_key_is_one_leak(line_break):
    block = private_pem(Random(line_break)).replace("\n", line_break)
    assert values(f"The key:\n{block}\nKeep it safe.") == [block]


def test_encrypted_and_cut_off_private_keys():
    header, *rows, footer = pem("RSA PRIVATE KEY", Random(1).randbytes(300)).split("\n")
    encrypted = "\n".join([header, "Proc-Type: 4,ENCRYPTED", "", *rows, footer])
    assert values(encrypted) == [encrypted]
    assert values(f"{header}\n{rows[0]}\nand so on") == [f"{header}\n{rows[0]}"]
    assert values(f"{header}\n...\n{footer}") == []


def test_putty_key():
    row = base64.b64encode(Random(1).randbytes(48)).decode()
    key = f"PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\nPrivate-Lines: 1\n{row}\n"
    assert values(key) == [key]


def test_checksum_outweighs_the_look_of_a_placeholder():
    class Spells(Random):
        def choices(self, population, k):
            return list("example".ljust(k, "Q"))[:7] + super().choices(population, k=k - 7)

    token = fill(Spells(1), "ghp_{crc_body}")
    assert values(token) == [token]
    assert values(token[:-1] + ("0" if token[-1] != "0" else "1")) == []


def test_key_of_letters_alone_is_told_from_words():
    key = "AKIA" + "IDHNPAEMVCFIFYAK"
    assert values(f"{key} serves ASIAPACIFICSOUTHEAST") == [key]


def test_encoded_data_holds_no_tokens():
    assert values(base64.b64encode(Random(1).randbytes(300_000)).decode()) == []


def test_own_pattern_is_named_and_joins_what_it_overlaps():
    text = "password: ACME-771204-xk"
    [leak] = find_secrets(text, {"badge": r"ACME-\d{6}"})
    assert (leak.kind.render(), text[leak.start : leak.end]) == ("badge", "ACME-771204-xk")


def test_every_pattern_compiles():
    """Patterns compile when first needed, so a broken one could otherwise hide for long."""
    from memcheck.leaks import attacks, commands, numbers

    tables = (commands.COMMANDS, commands.LOGINS, commands.ADDRESSES)
    rows = (*attacks.ENGLISH, *attacks.CHINESE, *numbers.KINDS)
    patterns = [row.pattern for row in rows] + [row for table in tables for row in table.values()]
    assert all(re.compile(pattern, re.ASCII).search("") is None for pattern in patterns)
