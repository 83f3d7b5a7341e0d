"""Doc comments through a real LSP client and the shipped weights."""

import ast
import asyncio
import re

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import client_capabilities

BARE = "def area(width, height):\n    return width * height\n"
STALE = 'def f(source):\n    """Do.\n\n    Args:\n        path: The source to read.\n    """\n'


async def actions(editor, name, start, end=None, only=None):
    span = types.Range(types.Position(*start), types.Position(*(end or start)))
    params = types.CodeActionParams(editor.identifier(name), span, types.CodeActionContext([], only))
    return {action.title: action for action in await editor.client.text_document_code_action_async(params)}


async def completions(editor, name, text):
    """Ask at the `|` in a buffer."""
    before = text.partition("|")[0].split("\n")
    editor.open(name, text.replace("|", ""))
    params = types.CompletionParams(editor.identifier(name), types.Position(len(before) - 1, len(before[-1])))
    return await editor.client.text_document_completion_async(params)


def applied(text, edits):
    units = [line.encode("utf-16-le") for line in re.findall(r"[^\n]*\n?", text)]

    def offset(position):
        return sum(map(len, units[: position.line])) + 2 * position.character

    data = b"".join(units)
    for edit in sorted(edits, key=lambda edit: -offset(edit.range.start)):
        data = data[: offset(edit.range.start)] + edit.new_text.encode("utf-16-le") + data[offset(edit.range.end) :]
    return data.decode("utf-16-le")


async def resolved(editor, text, action):
    (change,) = (await editor.client.code_action_resolve_async(action)).edit.document_changes
    assert change.text_document.version == editor.versions[change.text_document.uri]
    return applied(text, change.edits)


async def diagnostics(editor, name, count):
    async with asyncio.timeout(60):
        while len(found := editor.client.diagnostics.get(editor.identifier(name).uri, [None] * 9)) != count:
            await asyncio.sleep(0.05)
    return found


async def test_adding(start_editor, tmp_path):
    (tmp_path / "other.py").write_text('def b(y):\n    """Get it.\n\n    :param y: The count.\n    """\n')
    editor = await start_editor(tmp_path)
    text = 'def mark(a="🙂🙂", b=1):\n    return a * b\n'
    editor.open("a.py", text)
    outdated = (await actions(editor, "a.py", (1, 9)))["Add doc comment"]
    editor.edit("a.py", (0, 19), (0, 20), "n")
    with pytest.raises(JsonRpcException, match="has changed"):
        await editor.client.code_action_resolve_async(outdated)
    action = (await actions(editor, "a.py", (1, 9)))["Add doc comment"]
    after = await resolved(editor, text.replace("b=1", "n=1"), action)
    assert re.findall(r":param (\w+):", after) == ["a", "n"]  # in the project's style

    text = BARE + BARE.replace("area", "size") + BARE.replace("area", "mass")
    editor.open("b.py", text)
    offered = await actions(editor, "b.py", (2, 0), (6, 0))
    for title, expected in (("Document this selection", [0, 0, 1, 1]), ("Document this file", [1, 1, 1, 1])):
        module = ast.parse(await resolved(editor, text, offered[title]))
        assert [bool(ast.get_docstring(node)) for node in (module, *module.body[-3:])] == expected
    assert list(await actions(editor, "b.py", (0, 0), only=["source"])) == ["Document this file"]


async def test_a_stale_comment_is_marked_and_mended_without_the_model(start_editor, tmp_path):
    editor = await start_editor(tmp_path, settings={"summaryModel": str(tmp_path / "absent")})
    editor.open("a.py", STALE + BARE)
    (hint,) = await diagnostics(editor, "a.py", 1)
    assert "`path` is now `source`" in hint.message
    assert hint.severity == types.DiagnosticSeverity.Hint
    fix = (await actions(editor, "a.py", (4, 9)))["Update doc comment"]
    assert (fix.kind, list(fix.diagnostics)) == ("quickfix", [hint])
    (on_save,) = (await actions(editor, "a.py", (0, 0), only=["source.updateDocComments"])).values()
    for action in (fix, on_save):
        assert await resolved(editor, STALE + BARE, action) == STALE.replace("path", "source") + BARE
    add = (await actions(editor, "a.py", (6, 0)))["Add doc comment"]
    with pytest.raises(JsonRpcException, match="holds no summary model"):
        await editor.client.code_action_resolve_async(add)
    editor.edit("a.py", (0, 6), (0, 12), "path")
    await diagnostics(editor, "a.py", 0)


async def test_the_user_settles_a_doubtful_rename(start_editor, tmp_path):
    editor, text = await start_editor(tmp_path), STALE.replace("The source to read.", "Where it is.")
    editor.open("a.py", text)
    offered = await actions(editor, "a.py", (4, 9), only=["quickfix", "source.updateDocComments"])
    rename, afresh, on_save = offered.values()
    assert rename.title == "Update doc comment: `path` was renamed to `source`" and not rename.is_preferred
    assert await resolved(editor, text, rename) == text.replace("path", "source")
    assert "Where it is" not in await resolved(editor, text, afresh)
    assert await resolved(editor, text, on_save) == text


async def test_a_client_that_cannot_resolve(start_editor, tmp_path):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.text_document.code_action.resolve_support = None
    editor = await start_editor(tmp_path, capabilities=capabilities)
    edits = []

    @editor.client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply_edit(params):
        edits.extend(params.edit.document_changes[0].edits)
        return types.ApplyWorkspaceEditResult(True)

    editor.open("a.py", BARE)
    command = (await actions(editor, "a.py", (0, 0)))["Add doc comment"]
    assert command.command in editor.initialized.capabilities.execute_command_provider.commands
    await editor.command(command.command, *command.arguments)
    assert "height: " in ast.get_docstring(ast.parse(applied(BARE, edits)).body[0])


async def test_a_client_with_no_capabilities(start_editor, tmp_path):
    editor = await start_editor(tmp_path, capabilities=types.ClientCapabilities())
    editor.open("a.py", BARE)
    (edits,) = (await actions(editor, "a.py", (0, 0)))["Add doc comment"].edit.changes.values()
    assert "height: " in ast.get_docstring(ast.parse(applied(BARE, edits)).body[0])
    text = BARE.replace(":\n", ':\n    """|\n')
    (item,) = await completions(editor, "b.py", text)
    assert ast.dump(ast.parse(applied(text.replace("|", ""), [item.text_edit]))) == ast.dump(
        ast.parse(applied(BARE, edits))
    )


async def test_completion(start_editor, tmp_path):
    editor = await start_editor(tmp_path)
    offered = {
        "a.py": (
            'def merge(left, right):\n    """|"""\n',
            r'"""\$\{1:.*\n    left: \$\{2:.*\n    right: \$\{3:.*\n"""',
        ),
        "b.py": ("def f(a):\n  '''|\n  pass\ndef g():\n  '''Doc.'''\n", r"'''\$\{1:.* a: \$\{2:.*\n'''"),
        "c.py": ('# Note\n"""|\nimport a\n', r'"""\$\{1:.*"""'),
        "d.py": ('def f():\n    """|', r'"""\$\{1:.*"""'),
        "a.php": ("<?php\n/**| */\nfunction f($a) {}\n", r"/\*\*\n.*@param mixed \\\$a \$\{2:.*\n \*/"),
        "a.java": (
            "class A {\n  /**|\n  @Test\n  void f() {}\n  /** Doc. */\n  void g() {}\n}\n",
            r"/\*\*.*\$\{1:.*\*/",
        ),
        "a.rs": ("///|\nunsafe fn f() {}\n", r"/// \$\{1:.*/// # Safety\n///\n/// \$\{2:\}"),
        "a.cs": ("class A {\n  ///|\n  void F() {}\n}\n", r"/// <summary>\n/// \$\{1:.*</summary>"),
    }
    for name, (text, snippet) in offered.items():
        (item,) = await completions(editor, name, text)
        assert re.fullmatch(snippet, item.text_edit.new_text, re.DOTALL), item.text_edit.new_text
        line = next(line for line in text.splitlines() if "|" in line).replace("|", "")
        span = item.text_edit.range
        assert (span.start.character, span.end.character) == (len(line) - len(line.lstrip()), len(line))
    silent = {
        "e.py": 'def f():\n    """Doc.\n    """|\n',
        "f.py": 'def f():\n    """|\n    Doc.\n    """\n',
        "g.py": 'def f():\n    x = 1\n    """|"""\n',
        "h.py": 'def f():\n    """|"""\n    """Doc."""\n',
        "b.java": "class A {\n  /**|\n   * Doc.\n   */\n  void f() {}\n}\n",
        "c.java": "class A {\n  /**| */\n  int field;\n  void f() {}\n}\n",
        "b.rs": "/// Doc.\n///|\nfn f() {}\n",
    }
    assert [name for name, text in silent.items() if await completions(editor, name, text)] == []
