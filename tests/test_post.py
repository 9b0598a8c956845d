import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from memcheck.post import post_json

REPLY = b'{"code": 0, "msg": "success"}'


class Trickle(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(b"".join(b"1\r\n%c\r\n" % byte for byte in REPLY) + b"0\r\n\r\n")


@pytest.mark.parametrize("most", [4096, 10])
def test_a_reply_is_bounded_in_bytes_however_it_is_chunked(most):
    with HTTPServer(("127.0.0.1", 0), Trickle) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        assert post_json(address, b"{}", 30, most) == (200, REPLY[:most])
