"""A model behind an OpenAI-compatible server."""

import json
import os
import threading
from concurrent.futures import Future
from typing import Any

from memcheck.errors import MemcheckError
from memcheck.llm.client import BAD_REPLY, TIMED_OUT, ModelError, Schema, Send
from memcheck.phrase import Excerpt, Phrase
from memcheck.post import host_of, post_json

KEY_VARIABLE = "MEMCHECK_API_KEY"
MAX_REPLY_BYTES = 2**24
REASON_LENGTH = 300
# What a server answers to a parameter that its model does not take.
_BAD_REQUEST = (400, 422)
# From the most helpful to none. The prompt has the schema too, and we check the reply.
_FORMATS = ("json_schema", "json_object", None)

BAD_ADDRESS = Phrase(
    "--base-url must be an http or https address, such as http://localhost:11434/v1.",
    "--base-url 必须是 http 或 https 地址，例如 http://localhost:11434/v1。",
)
UNREACHABLE = Phrase("the server at {host} could not be reached", "无法连接服务器 {host}")
REFUSED = Phrase(
    "the server at {host} answered with HTTP {status}", "服务器 {host} 返回了 HTTP {status}"
)
BECAUSE = Phrase("{refused}, saying “{reason}”", "{refused}，原因是“{reason}”")


def sender(model: str, base_url: str) -> Send:
    if not (host := host_of(base_url)):
        raise MemcheckError(BAD_ADDRESS)
    return _Server(model, base_url, host).send


class _Server:
    """One model. A parameter that it has refused is not sent to it again."""

    def __init__(self, model: str, base_url: str, host: str) -> None:
        self._model, self._host = model, host
        path, mark, query = base_url.partition("?")
        self._address = f"{path.rstrip('/')}/chat/completions{mark}{query}"
        # OpenAI's variables go to OpenAI alone. Local servers take any key.
        own = os.environ if host == "api.openai.com" else {}
        self._key = (os.environ.get(KEY_VARIABLE) or own.get("OPENAI_API_KEY") or "").strip()
        headers = {
            "Authorization": f"Bearer {self._key or 'none'}",
            "OpenAI-Organization": own.get("OPENAI_ORG_ID"),
            "OpenAI-Project": own.get("OPENAI_PROJECT_ID"),
        }
        self._headers = {name: value for name, value in headers.items() if value}
        self._takes_temperature, self._formats = True, list(_FORMATS)

    def send(self, prompt: str, schema: Schema, seconds: float) -> str:
        """Return the reply, under our own clock: a request's time-out is only for each read."""
        reply: Future[str] = Future()

        def work() -> None:
            try:
                reply.set_result(self._complete(prompt, schema, seconds))
            except Exception as error:
                reply.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        try:
            return reply.result(seconds)
        except TimeoutError:
            raise ModelError(TIMED_OUT(seconds=float(seconds))) from None

    def _complete(self, prompt: str, schema: Schema, seconds: float) -> str:
        while True:
            body = json.dumps(self._request(prompt, schema)).encode()
            try:
                status, answer = post_json(
                    self._address, body, seconds + 1, MAX_REPLY_BYTES, self._headers
                )
            except (OSError, ValueError):
                raise ModelError(UNREACHABLE(host=self._host)) from None
            if status == 200:
                return _content_of(answer)
            reason = _reason_in(answer)
            if status not in _BAD_REQUEST or not self._asks_for_less(reason):
                refused = REFUSED(host=self._host, status=status)
                # A server may quote the key, in a form that no scanner knows.
                reason = reason.replace(self._key, "…") if self._key else reason
                excerpt = Excerpt(reason, REASON_LENGTH)
                raise ModelError(BECAUSE(refused=refused, reason=excerpt) if reason else refused)

    def _request(self, prompt: str, schema: Schema) -> dict[str, Any]:
        request: dict[str, Any] = {
            "model": self._model,
            "messages": [{"role": "user", "content": prompt}],
        }
        if self._takes_temperature:
            request["temperature"] = 0
        if kind := self._formats[0]:
            details = {kind: {"name": "reply", "schema": schema}} if kind == "json_schema" else {}
            request["response_format"] = {"type": kind, **details}
        return request

    def _asks_for_less(self, reason: str) -> bool:
        """Give up the parameter that a refusal names, else the next one. Return False if none is left."""
        has_format = self._formats[0] is not None
        if self._takes_temperature and ("temperature" in reason.lower() or not has_format):
            self._takes_temperature = False
        elif has_format:
            del self._formats[0]
        else:
            return False
        return True


def _content_of(answer: bytes) -> str:
    try:
        return str(json.loads(answer)["choices"][0]["message"]["content"])
    except (ValueError, TypeError, LookupError, RecursionError):
        raise ModelError(BAD_REPLY) from None


def _reason_in(answer: bytes) -> str:
    """Return a refusal's own words. Servers nest them under several names, or send plain text."""
    try:
        said = json.loads(answer)
    except (ValueError, RecursionError):
        text = answer.decode(errors="replace")
        return "" if text.lstrip().startswith("<") else text.strip()
    while said and isinstance(said, dict | list):
        names = ("error", "message", "detail", "msg")
        said = said[0] if isinstance(said, list) else next(filter(None, map(said.get, names)), "")
    return str(said or "")
