"""ONNX Runtime sessions: on CUDA when there is a device, else on the CPU."""

import contextlib
import io
import logging
import os
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import

import onnxruntime
from onnxruntime import InferenceSession as Session

from gloss.errors import GlossError

MAX_THREADS = 4  # models this small gain nothing from more
__all__ = ["MAX_THREADS", "RUNTIME_VERSION", "Session", "cpu_session", "cuda_session"]

RUNTIME_VERSION: str = onnxruntime.__version__
CUDA = "CUDAExecutionProvider"

log = logging.getLogger(__name__)


def _options(threads: int) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(threads, os.cpu_count() or 1)
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # no CPU when idle
    return options


def cpu_session(model: Path, threads: int = MAX_THREADS) -> Session:
    try:
        return Session(model, _options(threads), providers=["CPUExecutionProvider"])
    except Exception as error:  # its error classes share no other base
        raise GlossError(f"cannot load the model: {error}") from error


def cuda_session(model: Path) -> Session | None:
    """Return a session on the GPU, or None if `onnxruntime-gpu` is not installed or cannot use one."""
    if CUDA not in onnxruntime.get_available_providers():
        return None
    onnxruntime.set_default_logger_severity(4)
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):  # both calls print, and standard output may be the LSP channel
            onnxruntime.preload_dlls()
            session = Session(model, _options(1), providers=[CUDA], enable_fallback=False)
        if CUDA in session.get_providers():
            return session
        reason = printed.getvalue() or "its libraries did not load"
    except Exception as error:
        reason = str(error)
    log.warning("CUDA cannot be used, so Gloss runs on the CPU: %s", reason.strip().partition("\n")[0])
    return None
