"""The credential formats, as data. A new format is one row here and one case in the tests."""

from typing import NamedTuple

from memcheck.leaks.shapes import UUID
from memcheck.phrase import Phrase

ALNUM = "[A-Za-z0-9]"
URL = "[A-Za-z0-9_-]"
DOTTED = "[A-Za-z0-9_.-]"
B64 = "[A-Za-z0-9+/]"
ANY64 = "[A-Za-z0-9+/=_-]"
HEX = "[0-9a-fA-F]"


class Prefixed(NamedTuple):
    """A token known by how it starts. `prefixes` are separated by spaces."""

    issuer: str
    prefixes: str
    body: str
    chinese: str = ""
    crc32: bool = False  # its last six characters are the CRC-32 of the rest, in base 62


class Framed(NamedTuple):
    """A secret known by what surrounds it, or by its shape. Group 1 is the secret."""

    kind: Phrase
    cue: str  # in lower case; the pattern runs only on text that holds it
    pattern: str


def key_of(issuer: str, chinese: str = "") -> Phrase:
    """Return what an issuer's key is called."""
    chinese = chinese or issuer
    return Phrase(f"{issuer} key", f"{chinese} 密钥" if chinese[-1].isascii() else f"{chinese}密钥")


def _hook(issuer: str, chinese: str = "") -> Phrase:
    return Phrase(f"{issuer} webhook", f"{chinese or issuer} Webhook 地址")


# Lengths are lower bounds wherever the prefix is distinctive: issuers lengthen their tokens.
PREFIXED = (
    # Models, search and agent tools
    Prefixed("OpenAI", "sk-proj- sk-svcacct- sk-admin- sk-None-", URL + "{32,}"),
    Prefixed("Anthropic", "sk-ant-", URL + "{30,}"),
    Prefixed("OpenRouter", "sk-or-", URL + "{30,}"),
    Prefixed("Kimi", "sk-kimi-", URL + "{20,}"),
    Prefixed("Langfuse", "sk-lf-", URL + "{20,}"),
    Prefixed("Groq", "gsk_", ALNUM + "{30,}"),
    Prefixed("xAI", "xai-", ALNUM + "{40,}"),
    Prefixed("Google API", "AIza", URL + "{30,}"),
    Prefixed("Google API", "AQ.Ab", URL + "{30,}"),
    Prefixed("Google OAuth", "GOCSPX-", URL + "{20,}"),
    Prefixed("Google OAuth", "ya29. 1//0", DOTTED + "{40,}"),
    Prefixed("Hugging Face", "hf_ hf_oauth_ api_org_", ALNUM + "{30,}"),
    Prefixed("Perplexity", "pplx-", ALNUM + "{40,}"),
    Prefixed("Replicate", "r8_", ALNUM + "{30,}"),
    Prefixed("Cerebras", "csk-", ALNUM + "{40,}"),
    Prefixed("NVIDIA", "nvapi-", URL + "{40,}"),
    Prefixed("Fireworks", "fw_ fpk_", ALNUM + "{22,}"),
    Prefixed("Together", "tgp_v1_", URL + "{30,}"),
    Prefixed("Anyscale", "esecret_", ALNUM + "{20,}"),
    Prefixed("Voyage", "pa-", URL + "{43}"),
    Prefixed("Jina", "jina_", URL + "{40,}"),
    Prefixed("Pinecone", "pcsk_", URL + "{40,}"),
    Prefixed("LangSmith", "lsv2_pt_ lsv2_sk_ ls__", URL + "{30,}"),
    Prefixed("LlamaCloud", "llx-", ALNUM + "{40,}"),
    Prefixed("Weights & Biases", "wandb_v1_", URL + "{40,}"),
    Prefixed("RunPod", "rpa_", ALNUM + "{40,}"),
    Prefixed("Tavily", "tvly-", URL + "{24,}"),
    Prefixed("Brave Search", "BSA", URL + "{24,30}"),
    Prefixed("Firecrawl", "fc-", HEX + "{32}"),
    Prefixed("Scrapfly", "scp-live- scp-test-", HEX + "{32}"),
    Prefixed("Apify", "apify_api_", ALNUM + "{30,}"),
    Prefixed("Browserbase", "bb_live_", URL + "{20,}"),
    Prefixed("E2B", "e2b_", HEX + "{40}"),
    Prefixed("Mem0", "m0-", ALNUM + "{32,}"),
    Prefixed("Context7", "ctx7sk-", UUID),
    Prefixed("ClawHub", "clh_", URL + "{30,}"),
    Prefixed("Moltbook", "moltbook_sk_", URL + "{24,}"),
    Prefixed("AgentMail", "am_ am_org_", ALNUM + "{32,}"),
    Prefixed("Alibaba Model Studio", "sk-sp- sk-ws-", DOTTED + "{24,}", "阿里云百炼"),
    Prefixed("Volcengine Ark", "ark-", UUID + r"(?:-\w{4,8})?", "火山方舟"),
    Prefixed("Xiaomi MiMo", "tp-", "[a-z0-9]{40,}", "小米 MiMo"),
    Prefixed("Amazon Bedrock", "ABSK bedrock-api-key-", B64 + "{60,}=*"),
    Prefixed("ModelScope", "ms-", UUID, "魔搭"),
    Prefixed("Baidu Qianfan", "bce-v3/ALTAK-", ALNUM + "{16,}/" + ALNUM + "{20,}", "百度千帆"),
    Prefixed("Coze", "pat_ sat_ cztei_", ALNUM + "{60,}", "扣子"),
    Prefixed("Dify", "app- dataset-", "(?=[a-z0-9]*[A-Z])" + ALNUM + "{24}"),
    Prefixed("FastGPT", "fastgpt-", ALNUM + "{24,}"),
    Prefixed("RAGFlow", "ragflow-", URL + "{30,}"),
    # Clouds and hosting
    Prefixed("AWS", "AKIA ASIA ABIA ACCA", "[A-Z0-9]{16}"),
    Prefixed("AWS session", "IQoJb3JpZ2lu FwoGZXIvYXdz", B64 + "{60,}=*"),
    Prefixed("AWS AppSync", "da2-", "[a-z0-9]{26}"),
    Prefixed("ClickHouse", "4b1d", "(?=[a-z0-9]*[A-Z])" + ALNUM + "{38}"),
    Prefixed("Alibaba Cloud", "LTAI", ALNUM + "{12,26}", "阿里云"),
    Prefixed("Tencent Cloud", "AKID", ALNUM + "{28,40}", "腾讯云"),
    Prefixed("Volcengine or Kingsoft Cloud", "AKLT AKTP", URL + "{18,}", "火山引擎或金山云"),
    Prefixed("Baidu Cloud", "ALTAK", ALNUM + "{18,}", "百度智能云"),
    Prefixed("Huawei Cloud", "HPUA", "[A-Z0-9]{16}", "华为云"),
    Prefixed("JD Cloud", "JDC_", "[A-Z0-9]{25,40}", "京东云"),
    Prefixed("DigitalOcean", "dop_v1_ doo_v1_ dor_v1_", HEX + "{60,}"),
    Prefixed("Cloudflare", "cfut_ cfat_ cfk_", ALNUM + "{40,}"),
    Prefixed("Cloudflare origin", "v1.0-", HEX + "{24}-" + HEX + "{146}"),
    Prefixed("OpenShift", "sha256~", URL + "{43}"),
    Prefixed("Scalingo", "tk-us-", URL + "{48}"),
    Prefixed("Cloudflare Tunnel", "eyJhIjoi", ANY64 + "{100,}"),
    Prefixed("Vercel", "vcp_ vck_ vci_ vca_ vcr_ vercel_blob_rw_", URL + "{24,}"),
    Prefixed("Netlify", "nfp_ nfc_ nfo_", ALNUM + "{30,}"),
    Prefixed("Fly.io", "fo1_ fm1r_ fm1a_ fm2_", ANY64 + "{40,}"),
    Prefixed("Render", "rnd_", ALNUM + "{24,}"),
    Prefixed("Heroku", "HRKU-", URL + "{30,}"),
    Prefixed("Supabase", "sbp_ sb_secret_", URL + "{24,}"),
    Prefixed("Neon", "napi_", ALNUM + "{40,}"),
    Prefixed("Neon", "npg_", ALNUM + "{12,}"),
    Prefixed("Aiven", "AVNS_", URL + "{16,}"),
    Prefixed("PlanetScale", "pscale_tkn_ pscale_pw_ pscale_oauth_", URL + "{30,}"),
    Prefixed("Databricks", "dapi", HEX + r"{32}(?:-\d)?"),
    Prefixed("Tailscale", "tskey-", URL + "{20,}"),
    Prefixed("Pulumi", "pul-", HEX + "{40}"),
    Prefixed("Yandex Cloud", "AQVN y0_", URL + "{35,}"),
    # Git hosts, registries and CI
    Prefixed("GitHub", "ghp_ gho_ ghu_ ghs_ ghr_", ALNUM + "{30,}", crc32=True),
    Prefixed("GitHub App", "ghs_", r"\d+_" + DOTTED + "{36,}"),
    Prefixed("GitHub", "github_pat_", r"\w{40,}"),
    Prefixed(
        "GitLab",
        "glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- gloas- glsoat- glffct- glagent- "
        "glwt- GR1348941",
        URL + r"{20,}(?:\.\w\w\.\w{9})?",
    ),
    Prefixed("Atlassian", "ATATT3 ATCTT3 ATBB BBDC-", ANY64 + "{28,}"),
    Prefixed("npm", "npm_", ALNUM + "{36,}", crc32=True),
    Prefixed("PyPI", "pypi-AgE", URL + "{50,}"),
    Prefixed("RubyGems", "rubygems_", HEX + "{48}"),
    Prefixed("crates.io", "cio", "(?=[a-z0-9]*[A-Z])" + ALNUM + "{32}"),
    Prefixed("NuGet", "oy2", "[a-z0-9]{43}"),
    Prefixed("Docker Hub", "dckr_pat_ dckr_oat_", URL + "{20,}"),
    Prefixed("JFrog", "cmVmdGtu", ALNUM + "{50,}"),
    Prefixed("CircleCI", "CCIPAT_ CCIPRJ_", r"\w{40,}"),
    Prefixed("Buildkite", "bkua_ bkct_", DOTTED + "{36,}"),
    Prefixed("SonarQube", "squ_ sqp_ sqa_", HEX + "{40}"),
    Prefixed("Sourcegraph", "sgp_", r"\w{40,}"),
    Prefixed("Clojars", "CLOJARS_", ALNUM + "{60}"),
    Prefixed("Harness", "pat. sat.", URL + r"{22}\." + ALNUM + r"{24}\." + ALNUM + "{20}"),
    Prefixed("Prefect", "pnu_", ALNUM + "{36}"),
    Prefixed("Infracost", "ico-", ALNUM + "{32}"),
    # Chat, mail and work tools
    Prefixed("Slack", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xapp-", URL + "{20,}"),
    Prefixed("Slack", "xoxd-", "[A-Za-z0-9%+/]{40,}"),
    Prefixed("Feishu", "t-g10", r"[\w.]{30,}", "飞书"),
    Prefixed("DingTalk", "SEC", HEX + "{64}", "钉钉"),
    Prefixed("ServerChan", "SCT SCU sctp", r"\d{3,}[Tt]" + ALNUM + "{20,}", "Server酱"),
    Prefixed("WxPusher", "AT_", ALNUM + "{32}"),
    Prefixed("Meta", "EAA", ALNUM + "{80,}"),
    Prefixed("X", "AAAAAAAAAAAAAAAAAAAAA", "(?=.{0,80}%)[A-Za-z0-9%]{60,}"),
    Prefixed("Matrix", "syt_", r"\w{30,}"),
    Prefixed("Notion", "ntn_", ALNUM + "{40,}"),
    Prefixed("Notion", "secret_", ALNUM + "{43}"),
    Prefixed("Linear", "lin_api_ lin_oauth_", ALNUM + "{32,}"),
    Prefixed("Figma", "figd_ figu_", URL + "{30,}"),
    Prefixed("Airtable", "pat", ALNUM + r"{14}\." + HEX + "{64}"),
    Prefixed("HubSpot", "pat-na1- pat-na2- pat-eu1-", UUID),
    Prefixed("Dropbox", "sl.", DOTTED + "{100,}"),
    Prefixed("Postman", "PMAK-", URL + "{50,}"),
    Prefixed("Contentful", "CFPAT-", URL + "{40,}"),
    Prefixed("Typeform", "tfp_", URL + "{40,}"),
    Prefixed("SendGrid", "SG.", URL + r"{20,24}\." + URL + "{39,}"),
    Prefixed("Mailgun", "key-", "[0-9a-f]{32}"),
    Prefixed("Resend", "re_", ALNUM + "{8}_" + ALNUM + "{20,}"),
    Prefixed("Brevo", "xkeysib- xsmtpsib-", URL + "{60,}"),
    Prefixed("Mapbox", "sk.eyJ", DOTTED + "{40,}"),
    Prefixed("Adobe", "p8e-", URL + "{32}"),
    Prefixed("Adafruit", "aio_", ALNUM + "{28}"),
    Prefixed("ReadMe", "rdme_", ALNUM + "{70}"),
    # Payments, monitoring and secret stores
    Prefixed("Stripe", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", ALNUM + "{20,}"),
    Prefixed("Stripe webhook", "whsec_", B64 + "{24,}=*"),
    Prefixed("Shopify", "shpat_ shpca_ shppa_ shpss_", HEX + "{32}"),
    Prefixed("Square", "sq0atp- sq0csp- sq0csb-", URL + "{22,}"),
    Prefixed("Square", "EAAA", "[A-Za-z0-9_+=-]{60}"),
    Prefixed("Shippo", "shippo_live_ shippo_test_", HEX + "{40}"),
    Prefixed("Plaid", "access-production- access-development-", UUID),
    Prefixed("Duffel", "duffel_live_ duffel_test_", URL + "{43}"),
    Prefixed("EasyPost", "EZAK EZTK", ALNUM + "{54}"),
    Prefixed("Sentry", "sntrys_ sntryu_", ANY64 + "{40,}"),
    Prefixed("Grafana", "glsa_ glc_ eyJrIjoi", ANY64 + "{32,}"),
    Prefixed("New Relic", "NRAK- NRII-", URL + "{27,}"),
    Prefixed("Dynatrace", "dt0c01.", DOTTED + "{80,}"),
    Prefixed("PostHog", "phx_", ALNUM + "{40,}"),
    Prefixed(
        "Doppler", "dp.pt. dp.st. dp.sa. dp.ct. dp.said. dp.scim. dp.audit.", DOTTED + "{40,}"
    ),
    Prefixed("HashiCorp Vault", "hvs. hvb. hvr.", URL + "{24,}"),
    Prefixed("1Password", "ops_eyJ", ANY64 + "{60,}"),
    Prefixed("1Password", "A3-", "[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}"),
    Prefixed("age", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),
    # DeepSeek, Moonshot, DashScope, SiliconFlow, ElevenLabs and most gateways share these.
    Prefixed("API", "sk- sk_", URL + "{20,}"),
)

_TAIL = rf"({URL}{{16,}})"
# A word's start: also after an escape such as `\n` or `%20`, and inside Markdown's `_` emphasis.
_START = r"(?:(?<![\w-])|(?<=\\[nrt])|(?<=%[23][0-9A-F])|(?<=(?<![\w-])_)|(?<=(?<![\w-])__))"

FRAMED = (
    Framed(_hook("Slack"), "hooks.slack", rf"slack\.com/\w+/(?:\w+/){{2,3}}{_TAIL}"),
    Framed(_hook("Discord"), "/webhooks/", rf"/api/(?:v\d+/)?webhooks/\d+/{_TAIL}"),
    Framed(_hook("Feishu", "飞书"), "/open-apis/bot/", rf"/open-apis/bot/(?:v2/)?hook/{_TAIL}"),
    Framed(_hook("DingTalk", "钉钉"), "/robot/send", rf"/robot/send\?access_token={_TAIL}"),
    Framed(_hook("WeCom", "企业微信"), "/webhook/send", rf"/webhook/send\?key={_TAIL}"),
    Framed(_hook("Teams"), "/incomingwebhook/", r"/IncomingWebhook/([\w/-]{32,})"),
    Framed(_hook("Zapier"), "hooks.zapier", r"zapier\.com/hooks/catch/(\d+/\w{6,})"),
    Framed(_hook("Make"), ".make.com/", rf"hook\.\w{{2,4}}\.make\.com/{_TAIL}"),
    Framed(key_of("IFTTT"), "/with/key/", rf"/with/key/{_TAIL}"),
    Framed(key_of("Bark"), "api.day.app/", rf"api\.day\.app/{_TAIL}"),
    Framed(key_of("Infura"), "infura.io/", rf"infura\.io/(?:ws/)?v3/{_TAIL}"),
    Framed(key_of("Alchemy"), "alchemy.com/v2/", rf"alchemy\.com/v2/{_TAIL}"),
    Framed(
        Phrase("Telegram bot token", "Telegram 机器人令牌"),
        ":aa",
        rf"(?<!\d)(\d{{7,12}}:AA{URL}{{30,}})",
    ),
    Framed(
        Phrase("Azure storage key", "Azure 存储密钥"),
        "accountkey=",
        rf"AccountKey=({B64}{{40,}}=*)",
    ),
    Framed(Phrase("signed address", "带签名的地址"), "sig=", r"[?&]sig=([\w%+/-]{40,}=?)"),
    Framed(
        Phrase("JSON Web Token", "JWT 令牌"),
        "eyj",
        rf"{_START}(eyJ{URL}{{10,}}+\.ey{URL}{{8,}}+\.{URL}{{16,}})",
    ),
    Framed(
        Phrase("token in an address", "地址中的令牌"),
        "@",
        rf"https?://({URL}{{24,}})(?::x-oauth-basic)?@(?!\w+\.ingest)",
    ),
    Framed(
        Phrase("Bilibili cookie", "哔哩哔哩 Cookie"),
        "sessdata",
        r"SESSDATA=(\w{8}(?:%2C|,)[\w%,*-]{16,})",
    ),
    Framed(key_of("OpenWeather"), "appid=", r"[?&]appid=([0-9a-f]{32})\b"),
    Framed(
        Phrase("Terraform token", "Terraform 令牌"),
        ".atlasv1.",
        rf"{_START}({ALNUM}{{14}}\.atlasv1\.{URL}{{60,}})",
    ),
    Framed(
        Phrase("Azure client secret", "Azure 客户端密钥"),
        "q~",
        rf"{_START}([\w~.-]{{3}}\dQ~[\w~.-]{{30,33}}[\w~-])",
    ),
    Framed(key_of("New Relic"), "nral", rf"{_START}((?:eu01xx)?{HEX}{{30,36}}NRAL)\b"),
    Framed(key_of("Twitch"), "oauth:", r"\boauth:([a-z0-9]{30})\b"),
    Framed(key_of("Salesforce"), "00d", rf"{_START}(00D{ALNUM}{{12,15}}!{DOTTED}{{80,}}\w)"),
    Framed(key_of("Meta app"), "|", rf"{_START}(\d{{15,16}}\|{URL}{{27,40}})(?![\w|-])"),
    Framed(key_of("Azure"), "jqqj99", rf"{_START}({ALNUM}{{52}}JQQJ99{ALNUM}{{18,}})"),
    Framed(
        Phrase("private key", "私钥"),
        "ls0tls1crudjti",
        rf"{_START}(LS0tLS1CRUdJTi{B64}{{0,16}}(?:UFJJVkFURS|BSSVZBVEUg|QUklWQVRF){B64}{{60,}}=*)",
    ),
)

# No prefix and no frame, so these are tried on each random-looking word.
SHAPED = (
    Framed(key_of("Zhipu", "智谱"), ".", rf"([0-9a-f]{{32}}\.{ALNUM}{{16}})"),
    Framed(
        Phrase("Discord bot token", "Discord 机器人令牌"),
        ".",
        rf"([MNO]{URL}{{22,27}}\.{URL}{{6}}\.{URL}{{27,}})",
    ),
    Framed(
        key_of("API"),
        "",
        # An issuer that is not listed, but whose prefix says what follows.
        r"((?:[a-z0-9]{1,12}[_-]){0,2}(?:[a-z]{0,3}sk|pat|api|apikey|key|secret|token|tkn)[_-]"
        rf"(?:(?:live|test|prod|v\d)[_-])?(?=\w*[A-Z])(?=\w*[a-z]){ALNUM}{{28,}})",
    ),
)
