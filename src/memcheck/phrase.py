"""Sentences that memcheck says, written in English and Chinese and rendered only when printed."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Literal, NamedTuple

Language = Literal["en", "zh", "zh-TW"]
LANGUAGES: tuple[Language, ...] = ("en", "zh", "zh-TW")

EXCERPT_LENGTH = 60
# Where the converter's word is not the one used in Taiwan, or not in our sense.
_TAIWAN_TERMS = {
    "智慧體": "代理",
    "倉庫": "儲存庫",
    "會話": "工作階段",
    "鉤子": "掛鉤",
    "配置": "設定",
    "許可權": "權限",
    "型別": "類型",
    "引數": "參數",
    "有透過": "有通過",
    "以透過": "以通過",
}


class Excerpt(NamedTuple):
    """Memory text quoted in a phrase. It is cut after redaction: half a key is not recognised."""

    text: str
    length: int = EXCERPT_LENGTH


class Phrase(NamedTuple):
    """A `str.format` template in each language. Calling it fills in the values.

    A value may be an `Excerpt`, another phrase or a list, which is joined with commas.
    `{count:file|files}` picks the English singular or plural. Traditional Chinese is converted
    from `zh` unless `tw` spells it out.
    """

    en: str
    zh: str
    tw: str = ""
    values: Mapping[str, object] = {}

    def __call__(self, **values: object) -> "Phrase":
        return self._replace(values=values)

    def edited(self, edit: Callable[[str], str]) -> "Phrase":
        """Return the phrase with `edit` applied to each piece of text put into it."""
        return self(**{name: _edited(value, edit) for name, value in self.values.items()})

    def render(self, language: Language = "en", clean: Callable[[str], str] = str) -> str:
        """Return the sentence, with `clean` applied to each piece of text put into it."""
        template = self.en if language == "en" else self.zh
        if language == "zh-TW":
            template = self.tw or to_traditional(self.zh)
        return template.format_map(
            {name: _shown(value, language, clean) for name, value in self.values.items()}
        )


MORE = Phrase("and {count} more", "另有 {count} 条")


def _edited(value: object, edit: Callable[[str], str]) -> object:
    if isinstance(value, Phrase):
        return value.edited(edit)
    if isinstance(value, Excerpt):
        return value._replace(text=edit(value.text))
    if isinstance(value, list):
        return [_edited(item, edit) for item in value]
    return edit(value) if isinstance(value, str) else value


class _Count(int):
    def __format__(self, spec: str) -> str:
        singular, bar, plural = spec.partition("|")
        if not bar:
            return super().__format__(spec)
        return singular if self == 1 else plural


def _shown(value: object, language: Language, clean: Callable[[str], str]) -> object:
    if isinstance(value, Phrase):
        return value.render(language, clean)
    if isinstance(value, Excerpt):
        text = " ".join(clean(value.text).split())
        return text if len(text) <= value.length else text[: value.length - 1] + "…"
    if isinstance(value, list):
        comma = ", " if language == "en" else "、"
        return comma.join(str(_shown(item, language, clean)) for item in value)
    if isinstance(value, int):
        return _Count(value)
    return value if isinstance(value, float) else clean(str(value))


def verbatim(text: object) -> Phrase:
    """Return a phrase that is the same in every language, such as git's own words."""
    return Phrase("{text}", "{text}", "{text}")(text=text)


def joined(phrases: Iterable[Phrase], separator: str = " ") -> Phrase:
    parts = {f"part{number}": phrase for number, phrase in enumerate(phrases)}
    english = separator.join(f"{{{name}}}" for name in parts)
    chinese = english
    for name, part in parts.items():
        if part.zh.endswith("。"):  # it brings its own space
            chinese = chinese.replace(f"{{{name}}} ", f"{{{name}}}")
    return Phrase(english, chinese, chinese, parts)


def indented(phrase: Phrase, spaces: int) -> Phrase:
    template = " " * spaces + "{phrase}"
    return Phrase(template, template, template)(phrase=phrase)


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("s2twp").convert
    return convert


@cache
def to_traditional(simplified: str) -> str:
    """Return our own Simplified text in the characters and terms of Taiwan."""
    text = _converter()(simplified)
    for converted, meant in _TAIWAN_TERMS.items():
        text = text.replace(converted, meant)
    return text


def language_named(name: str) -> Language | None:
    """Return the language of a tag or a locale, such as `zh-tw` or `zh_CN.UTF-8`."""
    parts = name.lower().replace("_", "-").partition(".")[0].split("-")
    if parts[0] == "zh":
        return "zh-TW" if {"tw", "hk", "mo", "hant"} & set(parts) else "zh"
    return "en" if parts[0] == "en" else None
