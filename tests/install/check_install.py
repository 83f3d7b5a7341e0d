"""Install Gloss as users do, and run every job outside the checkout. `make test-install` runs this; it needs PyPI."""

import json
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
from lsprotocol import types

CHECKOUT = Path(__file__).parents[2]
SAMPLES = {
    "a.c": "int add(int a) { return a; }",
    "a.cpp": "int add(int a) { return a; }",
    "a.cs": "class A { int Add(int a) { return a; } }",
    "a.go": "package a\nfunc Add(a int) int { return a }",
    "a.java": "class A { int add(int a) { return a; } }",
    "a.js": "function add(a) { return a; }",
    "a.php": "<?php\nfunction add($a) { return $a; }",
    "a.rb": "def add(a)\n  a\nend",
    "a.rs": "fn add(a: u8) -> u8 { a }",
    "a.ts": "function add(a: number) { return a; }",
    "a.tsx": "function add(a: number) { return <b />; }",
}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True, symlinks=True)
    return folder / "bin"


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    [built] = folder.glob("*.whl")
    assert built.stat().st_size < 100e6  # PyPI's limit
    return [built]


def git_url(_):
    return [f"git+{CHECKOUT.as_uri()}"]


def oldest_dependencies(folder):
    declared = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [*wheel(folder), *(re.sub(r"[>~]=([^,]+).*", r"==\1", each) for each in declared)]


@pytest.mark.parametrize("package", [wheel, git_url, oldest_dependencies])
async def test_every_job_runs_from_an_install(programs, tmp_path, start_editor, package):
    run(programs / "pip", "uninstall", "--yes", "gloss-lsp")
    run(programs / "pip", "install", *package(tmp_path))
    assert "torch" not in run(programs / "pip", "list")
    project = tmp_path / "project"
    project.mkdir()

    def gloss(*arguments):
        return run(programs / "gloss", *arguments, cwd=project)

    def commit(author, message, code):
        with (project / "users.py").open("a") as file:
            file.write(code)
        run("git", "add", ".", cwd=project)
        run(
            "git",
            "-c",
            f"user.name={author}",
            "-c",
            f"user.email={author}@example.com",
            "commit",
            "-m",
            message,
            cwd=project,
        )

    run("git", "init", "--initial-branch", "main", cwd=project)
    commit("maintainer", "Start a list of users", "USERS = []\n")
    run("git", "switch", "--create", "removal", cwd=project)
    commit("contributor", "Let users be removed by name", "\n\ndef remove_user(name):\n    USERS.remove(name)\n")
    assert "user" in json.loads(gloss("summarize", "--json", "users.py"))["summary"]
    assert '+    """' in gloss("document", "users.py:4")
    assert json.loads(gloss("pr", "--json"))["title"] == "Let users be removed by name"
    assert "maintainer" in json.loads(gloss("reviewers", "--json"))["reviewers"][0]["name"]
    tags = json.loads(gloss("tags", "--json", "--title", "How do I merge two pandas dataframes?"))["tags"]
    assert "pandas" in [tag["name"] for tag in tags]
    assert sum(json.loads(gloss("info", "--json"))["models"].values()) < 80e6
    for name, code in SAMPLES.items():
        (project / name).write_text(code)
    found = map(json.loads, gloss("document", "--all", "--json", *SAMPLES).splitlines())
    assert {each["path"] for each in found if each["name"].lower() == "add"} == set(SAMPLES)
    editor = await start_editor(project, python=programs / "python")
    editor.open("users.py")
    here = types.Range(types.Position(3, 6), types.Position(3, 6))
    asked = types.CodeActionParams(editor.identifier("users.py"), here, types.CodeActionContext([]))
    add, *_ = await editor.client.text_document_code_action_async(asked)
    assert "user" in (await editor.client.code_action_resolve_async(add)).edit.document_changes[0].edits[0].new_text
