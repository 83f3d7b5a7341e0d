"""What Gloss promises whatever the job: it runs nothing of the user's, sends nothing, and survives being cut off."""

import contextlib
import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

GLOSS = str(Path(sys.executable).with_name("gloss"))
FUNCTION = "def remove_user(users, name):\n    users.remove(name)\n"
JOBS = [
    ["summarize", "users.py"],
    ["document", "users.py", "--all"],
    ["pr", "--staged"],
    ["reviewers", "--staged"],
    ["tags", "--title", "How do I sort a list in Python?"],
    ["info"],
]
# Python reports each use of a socket to an audit hook.
WATCHER = """\
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and open({log!r}, "a").write(event + "\\n"))
"""


def many_files(folder, count):
    """Write enough new code that it is indexed in other processes."""
    for number in range(count):
        (folder / f"m{number}.py").write_text(f"# {folder} {number}\n" + FUNCTION * 60)


def test_a_hostile_repository_runs_nothing_and_no_job_opens_a_socket(tmp_path):
    project, ran, sockets = tmp_path / "project", tmp_path / "ran", tmp_path / "sockets"

    def git(*arguments):
        subprocess.run(
            ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *arguments], cwd=project, check=True
        )

    project.mkdir()
    many_files(project, 120)
    for module in ("signal", "pickle", "multiprocessing", "json", "sitecustomize", "setup", "conftest"):
        (project / f"{module}.py").write_text(f"open({str(ran)!r}, 'a').write('{module} ')\n")
    (project / ".gitattributes").write_text("* diff=planted filter=planted merge=planted\n")
    (project / "gloss.toml").write_text('summaryModel = "."\ntagModel = "."\npythonInterpreter = "./planted"\n')
    git("init", "-qb", "main")
    git("add", ".")
    git("commit", "-qm", "Start")
    git("switch", "-qc", "work")
    for code, commits in (("import setup\n", True), (FUNCTION, False)):
        with (project / "users.py").open("a") as file:
            file.write(code)
        git("add", ".")
        if commits:
            git("commit", "-qm", "Add a list of users")
    hooks = ("post-index-change", "reference-transaction", "post-checkout")
    for program in (project / "planted", *(project / ".git/hooks" / hook for hook in hooks)):
        program.parent.mkdir(exist_ok=True)
        program.write_text(f'#!/bin/sh\necho "$0 $*" >> {ran}\n')
        program.chmod(0o755)
    for key in (
        *(
            "core.fsmonitor",
            "core.pager",
            "core.sshCommand",
            "core.alternateRefsCommand",
            "gpg.program",
            "diff.external",
        ),
        *("diff.planted.command", "diff.planted.textconv", "filter.planted.clean", "filter.planted.smudge"),
    ):
        git("config", key, str(project / "planted"))
    git("config", "log.showSignature", "true")
    os.utime(project / "users.py", (0, 0))  # git would now read it again, through the filter
    (tmp_path / "sitecustomize.py").write_text(WATCHER.format(log=str(sockets)))
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    for job in JOBS:
        done = subprocess.run([GLOSS, *job], cwd=project, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert not ran.exists(), ran.read_text()
    assert not sockets.exists(), sockets.read_text()
    subprocess.run([sys.executable, "-c", "import socket; socket.socket().close()"], env=environment, check=True)
    subprocess.run(["git", "status"], cwd=project, capture_output=True)
    assert sockets.exists() and ran.exists()  # both traps work


def test_a_kill_while_indexing_leaves_no_process_and_a_usable_cache(tmp_path):
    many_files(tmp_path, 400)
    command = [GLOSS, "summarize", "--json", "m0.py:2"]
    environment = os.environ | {"GLOSS_CACHE_DIR": str(tmp_path / ".cache")}
    with psutil.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL) as process:
        while len(children := process.children()) < 2:
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(0.5)
        process.kill()
    deadline = time.monotonic() + 60
    for child in children:
        with contextlib.suppress(psutil.NoSuchProcess):
            while child.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.05)
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert json.loads(done.stdout)["name"] == "remove_user"


def test_a_kill_while_writing_leaves_the_file_whole(tmp_path):
    killer = "import os\nos.fsync = lambda _: os.kill(os.getpid(), 9)\nfrom gloss.cli import main\nmain()"
    (tmp_path / "users.py").write_text(FUNCTION)
    job = ["document", "--write", "--all", "."]
    assert subprocess.run([sys.executable, "-c", killer, *job], cwd=tmp_path).returncode == -signal.SIGKILL
    assert (tmp_path / "users.py").read_text() == FUNCTION
    assert "in 1 file" in subprocess.run([GLOSS, *job], cwd=tmp_path, capture_output=True, text=True).stderr


@pytest.mark.parametrize(("job", "status"), [(["summarize"], 0), (["document", "--write", "--all"], 2)])
def test_a_full_disk_loses_nothing(tmp_path, job, status):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(FUNCTION), len(FUNCTION)))

    project = tmp_path / "project"
    project.mkdir()
    (project / "users.py").write_text(FUNCTION)
    environment = os.environ | {"GLOSS_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [GLOSS, *job, "users.py"],
        cwd=project,
        env=environment,
        capture_output=True,
        text=True,
        preexec_fn=fill_the_disk,
    )
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    assert {path.name: path.read_text() for path in project.iterdir()} == {"users.py": FUNCTION}
