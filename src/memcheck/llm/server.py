"""A model behind an OpenAI-compatible server."""

import importlib.util
import os
import threading
from concurrent.futures import Future
from functools import partial
from urllib.parse import urlsplit

from memcheck.errors import NO_EXTRA, MemcheckError
from memcheck.llm.client import BAD_REPLY, TIMED_OUT, ModelError, Schema, Send
from memcheck.phrase import Phrase

KEY_VARIABLE = "MEMCHECK_API_KEY"
LOOPBACK = ("localhost", "127.0.0.1", "::1")

BAD_ADDRESS = Phrase(
    "--base-url must be an http or https address, such as http://localhost:11434/v1.",
    "--base-url 必须是 http 或 https 地址，例如 http://localhost:11434/v1。",
)
UNREACHABLE = Phrase("the server at {host} could not be reached", "无法连接服务器 {host}")
REFUSED = Phrase(
    "the server at {host} answered with HTTP {status}", "服务器 {host} 返回了 HTTP {status}"
)


def sender(model: str, base_url: str) -> Send:
    try:
        address = urlsplit(base_url)
        usable = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise MemcheckError(BAD_ADDRESS)
    if not importlib.util.find_spec("openai"):
        raise MemcheckError(NO_EXTRA(option="--model", extra="llm", module="openai"))
    return partial(_send, model, base_url)


def _send(model: str, base_url: str, prompt: str, schema: Schema, seconds: float) -> str:
    """Return the reply, under our own clock: the client's time-out is only per read."""
    import openai  # noqa: F401  (a slow import, kept off the model's time)

    reply: Future[str] = Future()

    def work() -> None:
        try:
            reply.set_result(_complete(model, base_url, prompt, schema, seconds))
        except Exception as error:
            reply.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return reply.result(seconds)
    except TimeoutError:
        raise ModelError(TIMED_OUT(seconds=float(seconds))) from None


def _complete(model: str, base_url: str, prompt: str, schema: Schema, seconds: float) -> str:
    import openai

    host = urlsplit(base_url).hostname
    # OpenAI's key goes to OpenAI alone. Local servers take any key.
    own_key = os.environ.get("OPENAI_API_KEY") if host == "api.openai.com" else None
    key = os.environ.get(KEY_VARIABLE) or own_key or "none"
    # The text goes where the user said: not through a redirect, nor from loopback to a proxy.
    http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=host not in LOOPBACK)
    try:
        with openai.OpenAI(
            base_url=base_url, api_key=key, timeout=seconds, max_retries=0, http_client=http
        ) as client:
            completion = client.chat.completions.create(
                model=model,
                messages=[{"role": "user", "content": prompt}],
                temperature=0,
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "reply", "schema": dict(schema)},
                },
            )
        return str(completion.choices[0].message.content)
    except openai.APITimeoutError:
        raise TimeoutError from None
    except openai.APIStatusError as error:
        raise ModelError(REFUSED(host=host, status=error.status_code)) from None
    except openai.APIConnectionError:
        raise ModelError(UNREACHABLE(host=host)) from None
    except (openai.OpenAIError, ValueError, TypeError, AttributeError, LookupError):
        # The client does not validate: a body of another shape fails in any of these ways.
        raise ModelError(BAD_REPLY) from None
