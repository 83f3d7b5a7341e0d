"""The server lives through what clients and file systems do to it."""

import asyncio
import json
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from gloss.lsp.sync import path_of

GETTER = "def get_{0}(self):\n{1}    return self.fields['{0}']\n\n"
# Beside its documented twins, the first function gets a summary whatever the weights.
PARCEL = GETTER.format("height", "") + "".join(
    GETTER.format(name, f"    '''Return the {name} of the parcel.'''\n") for name in ("width", "depth")
)
CALLER = "from {} import get_height\nget_height(box)\n"


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0"} | message).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def test_every_malformed_request_gets_one_reply_and_no_message_ends_the_server():
    document = {"uri": "untitled:a.py", "languageId": "python", "version": 1, "text": PARCEL}

    def at(line, character, uri=document["uri"]):
        return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}

    start, context = at(0, 0)["position"], {"diagnostics": []}
    requests = [
        ("textDocument/unknown", {}),
        ("textDocument/hover", None),
        ("textDocument/hover", []),
        ("textDocument/hover", at(-1, 0)),
        ("textDocument/hover", at(2**31 - 1, 2**31 - 1)),
        ("textDocument/completion", at(0, 0, "file://[")),
        ("textDocument/codeAction", at(0, 0)),
        ("codeAction/resolve", {"title": "", "data": {"uri": document["uri"], "version": 1}}),
        ("workspace/executeCommand", {"command": "gloss.draftPullRequest", "arguments": [{"root": "file:///%00"}]}),
        ("workspace/executeCommand", {"command": "gloss.document"}),
        ("textDocument/hover", at(0, 6)),
        ("textDocument/codeAction", at(0, 6) | {"range": dict.fromkeys(("start", "end"), start), "context": context}),
    ]
    abilities = {"workspace": {"applyEdit": True}}
    messages = [
        {"id": "start", "method": "initialize", "params": {"processId": None, "capabilities": abilities}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        *(b"{", b"\xff", b"[]", b"null", b"{}", {"id": "unasked", "result": 1}),
        {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [{"range": 1}]}},
        {"method": "textDocument/didClose", "params": {}},
        {"method": "workspace/didChangeConfiguration", "params": {"settings": {"gloss": {"exclude": 1}}}},
        *({"id": number, "method": method, "params": params} for number, (method, params) in enumerate(requests)),
    ]
    command, pipe, replies = [sys.executable, "-m", "gloss", "serve"], subprocess.PIPE, {}
    with subprocess.Popen(["timeout", "120", *command], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as server:
        server.stdin.write(b"".join(map(framed, messages)))
        server.stdin.flush()
        while len(replies) < len(requests):
            headers = dict(line.split(b": ") for line in iter(lambda: server.stdout.readline().strip(), b""))
            message = json.loads(server.stdout.read(int(headers[b"Content-Length"])))
            if isinstance(message.get("id"), int):
                assert replies.setdefault(message["id"], message) is message
    assert replies[len(requests) - 1]["result"][0]["title"] == "Add doc comment"
    assert replies[8]["error"]["code"] == types.LSPErrorCodes.RequestFailed


async def test_calls_follow_a_renamed_file_and_its_unsaved_text_past_a_loop_of_links(tmp_path, start_editor):
    (tmp_path / "parcels.py").write_text(PARCEL)
    for link, target in (("up", tmp_path), ("self.py", "self.py"), (".gitignore", ".gitignore")):
        (tmp_path / link).symlink_to(target)
    editor = await start_editor(tmp_path)
    editor.open("old.py", CALLER.format("parcels"))
    editor.open("new.py", CALLER.format("boxes"))
    await editor.indexed()
    assert await editor.hover("old.py", 1, 1) and not await editor.hover("new.py", 1, 1)

    (tmp_path / "parcels.py").rename(tmp_path / "boxes.py")
    assert not await editor.hover("old.py", 1, 1)  # before the editor has said so
    changes = [
        types.FileEvent((tmp_path / name).as_uri(), types.FileChangeType.Changed)
        for name in ("parcels.py", "boxes.py", "up", "self.py", "up/up/boxes.py")
    ]
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams(changes))
    async with asyncio.timeout(60):
        while not await editor.hover("new.py", 1, 1):
            await asyncio.sleep(0.05)

    editor.open("boxes.py")
    editor.edit("boxes.py", (1, 0), (1, 0), "    '''Mine, and not yet saved.'''\n")
    assert not await editor.hover("new.py", 1, 1)
    assert (tmp_path / "boxes.py").read_text() == PARCEL


async def test_a_workspace_folder_can_come_and_go(tmp_path, start_editor):
    one, two = tmp_path / "one", tmp_path / "two"
    for folder in (one, two):
        folder.mkdir()
        (folder / "parcels.py").write_text(PARCEL)
    editor = await start_editor(tmp_path, folders=[one])
    folders = [[types.WorkspaceFolder(each.as_uri(), each.name)] for each in (two, one)]
    change = types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(*folders))
    editor.client.workspace_did_change_workspace_folders(change)
    for name in ("one/main.py", "two/main.py"):
        editor.open(name, CALLER.format("parcels"))
    await editor.indexed()
    assert await editor.hover("two/main.py", 1, 1) and not await editor.hover("one/main.py", 1, 1)
    with pytest.raises(JsonRpcException, match="two is not in a git repository"):
        await editor.command("gloss.recommendReviewers", {})


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/Users/Zo%C3%AB/a%20b.py", "c:\\Users\\Zoë\\a b.py"),
        ("file:///C:/a.py", "c:\\a.py"),
        ("file://server/share/a.py", "\\\\server\\share\\a.py"),
    ],
)
def test_a_windows_uri_keeps_its_drive_or_host(monkeypatch, uri, path):
    monkeypatch.setattr("pygls.uris.IS_WIN", True)
    assert str(path_of(uri)) == path
