"""Where the shipped grammars and weights are."""

from functools import cache
from pathlib import Path

from gloss.cache import digest

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the two folders inside the package; a checkout has them at its root.
_ROOT = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parents[1]

GRAMMARS = _ROOT / "grammars"
MODELS = _ROOT / "models"


@cache
def parser_digest(*modules: str) -> str:
    """Return a cache key for what the grammars, `syntax` and these modules (as globs) make of a file."""
    paths = [*GRAMMARS.glob("*/*"), *(path for each in ("syntax/*.py", *modules) for path in _PACKAGE.glob(each))]
    return digest(*(path.read_bytes() for path in sorted(paths)))


def weights(model: str) -> Path:
    """Return the folder of a shipped model's files."""
    return MODELS / model / "weights"
