"""Stand-ins on loopback for what the hosts call: two model APIs that follow a script, and Telegram.

A step of a script is a string, which is a final answer, or a `call`.
"""

import itertools
import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_numbers = itertools.count(1)


def call(tool, **arguments):
    return {"name": tool, "input": arguments}


def texts(content):
    """Every piece of text in a message's content, tool results included."""
    if isinstance(content, str):
        return [content]
    return [t for part in content or [] for t in texts(part.get("text") or part.get("content"))]


class Heard:
    """All that a model was sent while it played one script."""

    def __init__(self, bodies):
        self.bodies = bodies

    @property
    def opening(self):
        """What it had before its first step."""
        return _joined([{"content": self.bodies[0].get("system")}, *self.bodies[0]["messages"]])

    @property
    def fresh(self):
        """The opening, less the conversation's earlier turns."""
        messages = self.bodies[0]["messages"]
        system = [message for message in messages if message["role"] in ("system", "developer")]
        return _joined([*system, *_since_it_spoke(messages)])

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.bodies[0]["tools"]]

    @property
    def replies(self):
        """What it was given after each step."""
        return [_joined(_since_it_spoke(body["messages"])) for body in self.bodies[1:]]


def _since_it_spoke(messages):
    return list(itertools.takewhile(lambda it: it["role"] != "assistant", messages[::-1]))[::-1]


def _joined(messages):
    return "\n".join(text for message in messages for text in texts(message.get("content")))


class Server(ThreadingHTTPServer):
    """`answer` takes a path and a JSON body, and returns JSON or the text of an event stream."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A host that is stopped leaves its connections broken."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer(self.path.partition("?")[0], json.loads(data or "{}"))
        is_stream = isinstance(answer, str)
        data = (answer if is_stream else json.dumps(answer)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if is_stream else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


class _Model(Server):
    """The newest mark picks the script. It may not be the last: OpenClaw quotes earlier turns."""

    def __init__(self):
        super().__init__()
        self.scripts, self.bodies = {}, {}

    def learn(self, steps, mark=None):
        """Return the mark for a prompt that plays these steps. It may be words of the host's."""
        mark = mark or f"(turn {next(_numbers)})"
        self.scripts[mark], self.bodies[mark] = list(steps), []
        return mark

    def heard(self, mark):
        assert self.bodies[mark], "The model was never asked."
        return Heard(self.bodies[mark])

    def next_step(self, body):
        said = _joined(message for message in body["messages"] if message["role"] == "user")
        marks = [mark for mark in list(self.scripts) if mark in said]
        if not marks or not body.get("tools"):
            return "Done."
        mark = marks[-1]
        self.bodies[mark].append(body)
        step = self.scripts[mark].pop(0) if self.scripts[mark] else "Done."
        return step() if callable(step) else step


class Messages(_Model):
    """Anthropic's Messages API."""

    def answer(self, path, body):
        if path != "/v1/messages":
            return {"input_tokens": 10}
        step, usage = self.next_step(body), {"input_tokens": 10, "output_tokens": 10}
        if isinstance(step, str):
            block, reason = {"type": "text", "text": step}, "end_turn"
            start, delta = {**block, "text": ""}, {"type": "text_delta", "text": step}
        else:
            block, reason = {"type": "tool_use", "id": f"t{next(_numbers)}", **step}, "tool_use"
            start = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(step["input"])}
        message = {"id": f"m{next(_numbers)}", "type": "message", "role": "assistant"}
        message |= {"model": body["model"], "content": [], "usage": usage}
        if not body.get("stream"):
            return message | {"content": [block], "stop_reason": reason}
        events = {
            "message_start": {"message": message},
            "content_block_start": {"index": 0, "content_block": start},
            "content_block_delta": {"index": 0, "delta": delta},
            "content_block_stop": {"index": 0},
            "message_delta": {"delta": {"stop_reason": reason}, "usage": usage},
            "message_stop": {},
        }
        return "".join(
            f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"
            for kind, fields in events.items()
        )


class Completions(_Model):
    """OpenAI's chat completions."""

    def answer(self, path, body):
        step, number = self.next_step(body), next(_numbers)
        if isinstance(step, str):
            message, reason = {"role": "assistant", "content": step}, "stop"
        else:
            function = {"name": step["name"], "arguments": json.dumps(step["input"])}
            calls = [{"index": 0, "id": f"call{number}", "type": "function", "function": function}]
            message, reason = {"role": "assistant", "tool_calls": calls}, "tool_calls"
        head = {"id": f"reply{number}", "model": "scripted", "created": 0}
        if not body.get("stream"):
            return head | {"choices": [{"index": 0, "message": message, "finish_reason": reason}]}
        choices = [{"delta": message}, {"delta": {}, "finish_reason": reason}]
        chunks = [json.dumps(head | {"choices": [{"index": 0, **choice}]}) for choice in choices]
        return "".join(f"data: {chunk}\n\n" for chunk in [*chunks, "[DONE]"])


class Telegram(Server):
    """The Bot API, through which the Gateway learns who wrote a message, and where."""

    def __init__(self):
        super().__init__()
        self.incoming, self.sent = queue.Queue(), queue.Queue()

    def deliver(self, text, sender, chat, now):
        number, person = next(_numbers), {"id": sender, "is_bot": False, "first_name": "Sender"}
        place = {"id": chat, "type": "private" if chat > 0 else "supergroup", "title": "Crew"}
        message = {"message_id": number, "date": now, "from": person, "chat": place, "text": text}
        self.incoming.put({"update_id": number, "message": message})

    def answer(self, path, body):
        method, result = path.rpartition("/")[2], True
        if method == "getMe":
            result = {"id": 7, "is_bot": True, "first_name": "Bot", "username": "ferry_bot"}
        elif method == "getUpdates":
            try:
                result = [self.incoming.get(timeout=2)]
            except queue.Empty:
                result = []
        elif method == "sendMessage":
            self.sent.put(body["text"])
            result = {"message_id": next(_numbers), "date": 0, "chat": {"id": body["chat_id"]}}
        return {"ok": True, "result": result}
