"""Project memory: the documented definitions most like a given one, by TF-IDF cosine."""

from collections.abc import Mapping

import numpy as np

from gloss.summaries.entries import Entry
from gloss.summaries.subject import Note

NEIGHBOURS = 3


class Memory:
    """An inverted index of one moment's entries. It never changes, so threads can share it."""

    def __init__(self, files: Mapping[str, list[Entry]]) -> None:
        self._known = [(path, entry) for path, entries in files.items() for entry in entries if entry.embedding]
        packed = np.frombuffer(b"".join(entry.embedding for _, entry in self._known), "<u4")
        sizes = np.array([len(entry.embedding) // 4 for _, entry in self._known], np.int64)
        order = np.argsort(packed)
        packed = packed[order]
        self._rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[order]
        self._terms = packed >> 8
        counts = np.unique(self._terms, return_counts=True)[1]
        weights = (packed & 0xFF) * np.repeat(self._idf(counts), counts)
        norms = np.sqrt(np.bincount(self._rows, weights**2, len(sizes)))
        self._weights = (weights / norms[self._rows]).astype(np.float32)

    def _idf(self, counts: np.ndarray) -> np.ndarray:
        idf: np.ndarray = np.log((len(self._known) + 10) / (counts + 1))
        return idf

    def nearest(self, embedding: bytes, path: str, identity: int, limit: int = NEIGHBOURS) -> list[Note]:
        """Return the closest summaries, each once, leaving out that of the definition itself."""
        if not self._known:
            return []
        packed = np.frombuffer(embedding, "<u4")
        starts, ends = (np.searchsorted(self._terms, packed >> 8, side) for side in ("left", "right"))
        counts = ends - starts
        query = (packed & 0xFF) * self._idf(counts)
        postings = np.arange(counts.sum()) + np.repeat(starts - (counts.cumsum() - counts), counts)
        products = self._weights[postings] * np.repeat(query / np.linalg.norm(query), counts)
        scores = np.bincount(self._rows[postings], products, len(self._known))
        best = np.argpartition(-scores, min(8 * limit, len(scores) - 1))[: 8 * limit]
        notes: dict[str, Note] = {}
        for row in best[np.lexsort((best, -scores[best]))].tolist():
            other_path, entry = self._known[row]
            if scores[row] > 0 and (other_path, entry.identity) != (path, identity) and entry.summary not in notes:
                notes[entry.summary] = entry.neighbour(round(float(scores[row]), 2))
                if len(notes) == limit:
                    break
        return list(notes.values())
