"""A scripted OpenAI-compatible server on a loopback port."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from askfirst.readers.models import prompt, styles

STYLES = {prompt(s, "").messages[0]["content"]: s for s in styles()}


def completion(content, finish="stop"):
    return {"choices": [{"message": {"content": content}, "finish_reason": finish}]}


class Request:
    def __init__(self, handler):
        self.handler, self.headers = handler, handler.headers
        self.body = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        messages = self.body["messages"]
        self.style = STYLES[messages[0]["content"]]
        self.text = messages[-1]["content"]

    def send(self, body, status=200, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.handler.send_response(status)
        sent = {"Content_Type": "application/json", "Content_Length": len(data), **headers}
        for name, value in sent.items():
            self.handler.send_header(name.replace("_", "-"), str(value))
        self.handler.end_headers()
        self.handler.wfile.write(data)


class ScriptedServer(ThreadingHTTPServer):
    """`script(request)` returns the model's words, or sends a response of its own."""

    request_queue_size = 64

    def __init__(self):
        class Handler(BaseHTTPRequestHandler):
            def do_POST(handler):
                request = Request(handler)
                self.requests.append(request)
                if (reply := self.script(request)) is not None:
                    request.send(completion(reply))

            def log_message(*_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.says("")
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def says(self, equations, steps="", free=None, unknowns=None):
        """Reply so in each style. `steps` and `free` are answers, or functions of the text."""

        def script(request):
            if request.style in ("equations", "unknowns"):
                return unknowns if unknowns and request.style == "unknowns" else equations
            said = free if request.style == "free" and free is not None else steps
            said = said(request.text) if callable(said) else said
            return said if request.style == "letters" else f"Let us see.\nAnswer: {said}"

        self.script = script

    def handle_error(self, *_):
        """A client that has given up waiting is no fault of the server's."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
