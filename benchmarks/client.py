"""A blocking LSP client, thin enough that its own cost does not hide a server's."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import psutil

GLOSS = ("gloss", "serve")
EMPTY = ("benchmarks.empty_server",)
_CAPABILITIES = {
    "general": {"positionEncodings": ["utf-8"]},
    "window": {"workDoneProgress": True},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "codeAction": {"resolveSupport": {"properties": ["edit"]}},
    },
}


class Client:
    def __init__(self, module: tuple[str, ...], root: Path, cache: Path) -> None:
        """Start a server and wait for its answer to `initialize`."""
        environment = os.environ | {"GLOSS_CACHE_DIR": str(cache)}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([sys.executable, "-m", *module], stdin=pipe, stdout=pipe, env=environment)
        self.indexed = False
        self._count = 0
        self.request("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": _CAPABILITIES})
        self.notify("initialized", {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.process.communicate()  # a server ends when its input does

    def wait_until_quiet(self) -> None:
        """Wait until the server, and any process of its, has no background work left."""
        server = psutil.Process(self.process.pid)
        while server.cpu_percent(0.5) > 2 or len(server.children()) > 1:  # one child only tracks the others
            pass

    def notify(self, method: str, params: object) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: object) -> Any:
        self._count += 1
        self._send({"id": self._count, "method": method, "params": params})
        while "method" in (message := self._receive()):
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']['message']}")
        return message.get("result")

    def wait_for_index(self) -> None:
        while not self.indexed:
            self._receive()

    def open(self, path: Path) -> None:
        document = {"uri": path.as_uri(), "languageId": "", "version": 0, "text": path.read_text(encoding="utf-8")}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def close(self, path: Path) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def replace(self, path: Path, line: int, start: int, end: int, text: str) -> None:
        self._count += 1
        span = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        document = {"uri": path.as_uri(), "version": self._count}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"range": span, "text": text}]}
        )

    def hover(self, path: Path, line: int, column: int) -> Any:
        position = {"line": line, "character": column}
        return self.request("textDocument/hover", {"textDocument": {"uri": path.as_uri()}, "position": position})

    def code_actions(self, path: Path, line: int, column: int) -> Any:
        span = dict.fromkeys(("start", "end"), {"line": line, "character": column})  # noqa: RUF024
        params = {"textDocument": {"uri": path.as_uri()}, "range": span, "context": {"diagnostics": []}}
        return self.request("textDocument/codeAction", params)

    def command(self, name: str, argument: object) -> Any:
        return self.request("workspace/executeCommand", {"command": name, "arguments": [argument]})

    def _send(self, message: dict[str, object]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self) -> Any:
        output = self.process.stdout
        assert output
        headers = dict(line.partition(b":")[::2] for line in iter(lambda: output.readline().strip(), b""))
        message = json.loads(output.read(int(headers[b"Content-Length"])))
        if "method" in message and "id" in message:
            self._send({"id": message["id"], "result": None})
        self.indexed |= message.get("method") == "$/progress" and message["params"]["value"]["kind"] == "end"
        return message
