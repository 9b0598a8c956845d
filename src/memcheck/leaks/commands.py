"""Passwords given to programs: in arguments, SQL and addresses. And wallets' recovery phrases."""

from collections.abc import Iterator

from memcheck.leaks.label_links import LabelLink
from memcheck.leaks.labels import LABELLED
from memcheck.leaks.leak import Leak
from memcheck.leaks.passwords import PASSWORD
from memcheck.leaks.scan_text import ScanText, regex
from memcheck.leaks.shapes import is_generated, is_stand_in
from memcheck.leaks.values import Value, could_be_password
from memcheck.phrase import Phrase

IN_ADDRESS = Phrase("password in an address", "地址中的密码")
WALLET_PHRASE = Phrase("wallet recovery phrase", "钱包助记词")

# A command is looked for only in lines that hold one of these.
CUES = (" -", "pass", "identified", "auth", ".login(", "net use", "securestring", "add_user", "/p:")
ARGUMENT = r"""(?:'([^'\n]{4,128})'|"([^"\n]{4,128})"|((?!-)[!#-&(-:=?-_a-{}~]{4,128}))"""
OTHERS = r"(?:[ \t]{1,24}+[^ \t|;&`]{1,200}+){0,16}?[ \t]{1,24}+"
USER = r"[\w.@\\-]{1,60}"

# Words that name a command, and what leads from there to its password.
COMMANDS = {
    "sshpass": r"sshpass +-p *",
    "mysql mariadb": rf"(?:mysql|mariadb)[\w-]{{0,10}}{OTHERS}-p",
    "redis-cli valkey-cli": rf"-cli{OTHERS}(?:-a|--pass) +",
    "mongo cqlsh cypher-shell": rf"(?:mongo[a-z]{{0,8}}|cqlsh|cypher-shell){OTHERS}-p +",
    "login": rf"\b(?:docker|podman|registry|az|oc|cf|skopeo|oras|nerdctl) login{OTHERS}-p[ =]*",
    "sqlcmd bcp mosquitto_ ipmitool zip": rf"(?:sqlcmd|bcp|_[ps]ub|ipmitool|zip){OTHERS}-P *",
    "7z rar": rf"\b(?:7z[az]?|(?:un)?rar){OTHERS}-h?p",
    "ldap generic-password": rf"(?:ldap[a-z]{{3,8}}|add-generic-password){OTHERS}-w +",
    "openssl": rf"(?: -pass(?:in|out|word)? +pass:|openssl enc{OTHERS}-k +)",
    "ssh-keygen": rf"ssh-keygen{OTHERS}-[NP] +",
    "htpasswd": rf"htpasswd +-\w{{0,4}}b\w{{0,4}} +(?:[^ ]{{0,80}}[./][^ ]{{0,80}} +)?{USER} +",
    "rabbitmqctl": rf"(?:add_user|change_password) +{USER} +",
    "wpa_passphrase": r"wpa_passphrase +(?:\"[^\"]{1,40}\"|[^ ]{1,40}) +",
    "freerdp": r" /p:",
    "/user:": rf"/user:{USER} +",
    "net": rf"net user +{USER} +",
    "securestring": r"(?i:ConvertTo-SecureString(?: +-String)?) +",
    "identified": r"IDENTIFIED (?:WITH \w+ )?BY +|identified (?:with \w+ )?by +(?=['\"])",
    "auth": r"(?:\bAUTH|masterauth) +(?=[^ ]{0,60}\d)",
    "auth login": r"(?:[Aa]uth ?= ?|BasicAuth|\.login)\([^,()]{1,60}, ?(?=['\"])",
    "pass": r"\(['\"][#\w.-]{0,30}(?i:pass(?:word|wd)?)['\"], ?(?=['\"][^'\"]{0,60}\d)",
    "pass pwd": r" --(?:[a-z]{1,12}-)?(?:password|passwd|passphrase|pass|pwd)[ =]",
}
# The password follows a user's name, inside one argument.
LOGINS = {
    "curl http wget": rf"(?:curl|https?|wget){OTHERS}(?:-[uaU]|--user|--auth)[ =]?['\"]?{USER}:",
    "lftp": rf"lftp{OTHERS}-u +['\"]?{USER},",
    "smbclient rpcclient": rf"client{OTHERS}-U *['\"]?{USER}%",
    "chpasswd": rf"echo +['\"]?{USER}:(?=[^|\n]{{4,130}}\| *(?:sudo +)?chpasswd)",
}
KEY_AS_USER = r""" (?:-u|--user)[ =]?['"]?([\w.+/=-]{16,200}):[xX]?(?![^\s'"`])"""
REST_OF_ARGUMENT = r"([!#-&(-_a-{}~]{4,128})"
PIPED = (
    rf"(?:echo|printf)(?: +-[ne]| +['\"]%s(?:\\n)?['\"])? +{ARGUMENT} *\| *"
    r"(?:sudo(?: +-\w+){0,4} +-\w*S|su\b|(?:sudo +)?passwd|[^|\n]{0,100}--password-stdin)"
    rf"|sudo +-S[^|\n]{{0,100}}<<< *{ARGUMENT}"
)
_IN_ADDRESS = r"([!#-&(-.0-_a-~]{3,128})@"
ADDRESSES = {
    "://": rf"://[^\s:/'\"`]{{0,80}}+:{_IN_ADDRESS}[\w\[]",
    "@tcp(": rf"(?<![^\s=\"'`]){USER}:{_IN_ADDRESS}tcp\(",
    "sqlplus": rf"sqlplus {USER}/{_IN_ADDRESS}",
    "oracle:thin:": rf"oracle:thin:{USER}/{_IN_ADDRESS}",
}
WALLET_CUES = (" phrase", "seed words", "mnemonic", "助记", "助記")
WALLET = (
    r"(?:seed phrase|seed words|recovery phrase|mnemonic|助[记記][词詞])[^a-z]{0,4}"
    r"(?:is[^a-z]{1,3})?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})"
)


def find_in_commands(scan: ScanText) -> Iterator[Leak]:
    if "\\\n" in scan.text:  # A continued command is one line, at the same places.
        scan = ScanText(scan.text.replace("\\\n", "  "))
    for start, end in scan.lines_with(CUES):
        line = scan.lowered[start:end]
        if "curl" in line:
            keys = regex(KEY_AS_USER).finditer(scan.text, start, end)
            yield from (
                Leak(LABELLED, *key.span(1))
                for key in keys
                if is_generated(key[1]) and not is_stand_in(key[1])
            )
        for pattern in _patterns_for(line):
            for match in regex(pattern).finditer(scan.text, start, end):
                value = _argument(scan.text, *match.span(match.lastindex or 0))
                if could_be_password(value, LabelLink.SAID):
                    yield Leak(PASSWORD, value.start, value.end)
    if "@" in scan.text:
        yield from _in_addresses(scan)
    for match in scan.matches(WALLET_CUES, WALLET):
        if not {"the", "and", "for", "are", "was", "with", "from"} & set(match[1].split()):
            yield Leak(WALLET_PHRASE, *match.span(1))


def _patterns_for(line: str) -> Iterator[str]:
    if "-" in line or any(map(str.isdigit, line)) or "'" in line or '"' in line:
        for rows, value in ((COMMANDS, ARGUMENT), (LOGINS, REST_OF_ARGUMENT)):
            for names, lead in rows.items():
                if any(name in line for name in names.split()):
                    yield f"(?:{lead}){value}"
    if "|" in line or "<<<" in line:
        yield PIPED


def _argument(text: str, start: int, end: int) -> Value:
    quoted = text[start - 1] in "'\""
    value = text[start:end].removesuffix("\\n")
    return Value(value if quoted else value.rstrip(".,;)"), start, quoted)


def _in_addresses(scan: ScanText) -> Iterator[Leak]:
    for cue, pattern in ADDRESSES.items():
        if cue in scan.text:
            for match in regex(pattern).finditer(scan.text):
                value = Value(match[1], match.start(1), True)
                # Here a name that ends in "Pwd" can be no variable's.
                stem = value._replace(text=regex(r"(?<=[\w]{4})Pwd$").sub("", value.text))
                if could_be_password(stem, LabelLink.ASSIGNED):
                    yield Leak(IN_ADDRESS, *match.span(1))
