"""The disposable on-disk cache. It is shared between processes, and its failure never stops an answer."""

import contextlib
import hashlib
import logging
import os
import shutil
import sqlite3
from pathlib import Path
from typing import Any

import diskcache
import platformdirs

SIZE_LIMIT = 512 * 2**20
_FAILURES = (sqlite3.Error, OSError, diskcache.Timeout)

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("GLOSS_CACHE_DIR") or platformdirs.user_cache_path("gloss", appauthor=False))


def digest(*parts: str | bytes) -> str:
    """Return a key for these parts that no other sequence of parts shares."""
    hashed = hashlib.blake2b(digest_size=16)
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hashed.update(len(data).to_bytes(8))
        hashed.update(data)
    return hashed.hexdigest()


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Keeps values in the database itself, so a planted row can neither be unpickled nor name a file."""

    def store(self, value: bytes, read: bool, key: object = None) -> tuple[int, int, None, Any]:
        return 0, diskcache.core.MODE_RAW, None, sqlite3.Binary(value)

    def fetch(self, mode: int, filename: str | None, value: object, read: bool) -> bytes | None:
        return value if mode == diskcache.core.MODE_RAW and isinstance(value, bytes) else None

    def remove(self, file_path: str) -> None:
        pass


class Cache:
    """A named store of bytes. A corrupt one is rebuilt; one that cannot be written stays empty."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder() / name
        self._store: diskcache.Cache | None = None
        try:
            self._open()
        except (*_FAILURES, ValueError, KeyError, TypeError) as error:
            self._recover(error)

    def get(self, key: str) -> bytes | None:
        try:
            value: bytes | None = self._store.get(key) if self._store is not None else None
        except _FAILURES as error:
            self._recover(error)
            return None
        return value

    def set(self, key: str, value: bytes) -> None:
        try:
            if self._store is not None:
                self._store.set(key, value)
        except _FAILURES as error:
            self._recover(error)

    def _open(self) -> None:
        # By default each thread's connection holds up to 100 MB of pages, which the system has cached anyway.
        pages = {"sqlite_mmap_size": 0, "sqlite_cache_size": 128}
        self._store = diskcache.Cache(self._folder, timeout=0.5, disk=_BytesOnly, size_limit=SIZE_LIMIT, **pages)

    def _recover(self, error: Exception) -> None:
        log.info("The cache in %s failed: %r", self._folder, error)
        # Busy, full and read-only are no damage, and another editor may be using the entries.
        if not isinstance(error, sqlite3.OperationalError | OSError | diskcache.Timeout):
            self._store = None
            shutil.rmtree(self._folder, ignore_errors=True)
            with contextlib.suppress(*_FAILURES):
                self._open()


def _stores() -> list[Path]:
    # GLOSS_CACHE_DIR may name a folder that holds other things too.
    return [path for path in cache_folder().glob(f"*/{diskcache.core.DBNAME}*") if path.is_file()]


def cache_size() -> int:
    return sum(path.stat().st_size for path in _stores())


def clear_cache() -> None:
    for path in _stores():
        path.unlink(missing_ok=True)
