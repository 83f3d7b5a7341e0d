"""The trained model: its files, and the two graphs that run it."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

import numpy as np

from gloss.cache import digest
from gloss.errors import GlossError
from gloss.inference import MAX_THREADS, Session, cpu_session, cuda_session
from gloss.resources import weights
from gloss.summaries.confidence import Calibration
from gloss.summaries.inputs import INPUT_FORMAT, Inputs
from gloss.summaries.spelling import Vocabulary

GRAPHS = ("encoder", "decoder")


def _on_cpu(folder: Path, threads: int) -> list[Session]:
    with ThreadPoolExecutor() as pool:  # loading releases the GIL, and the first hover waits for both
        return list(pool.map(lambda graph: cpu_session(folder / f"{graph}.onnx", threads), GRAPHS))


class Model:
    def __init__(self, folder: Path, threads: int = MAX_THREADS) -> None:
        try:
            self.vocabulary = Vocabulary.load(folder)
            self.calibration = Calibration.load(folder)
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise GlossError(f"{folder} holds no summary model: {error}") from error
        on_gpu: list[Session] = list(takewhile(bool, (cuda_session(folder / f"{graph}.fp16.onnx") for graph in GRAPHS)))
        encoder, decoder = on_gpu if len(on_gpu) == len(GRAPHS) else _on_cpu(folder, threads)
        self._encoder: Session = encoder
        self._decoder: Session = decoder
        self.provider: str = self._decoder.get_providers()[0]
        self._names: list[str] = [each.name for each in self._decoder.get_inputs()]
        self._no_past: list[np.ndarray] = [
            np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32)
            for each in self._decoder.get_inputs()
            if each.name.startswith("past")
        ]
        code = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
        about = self._encoder.get_modelmeta()
        if about.version != INPUT_FORMAT:
            raise GlossError(f"the model in {folder} reads format {about.version}; this Gloss writes {INPUT_FORMAT}")
        self.identity: str = digest(about.description, self.provider, repr(self.calibration), *code)

    def encode(self, inputs: Inputs) -> list[np.ndarray]:
        """Return all that the decoder reads of the inputs."""
        tokens, roles, tree = (np.array([each], np.int64) for each in (inputs.tokens, inputs.roles, inputs.tree))
        return [tokens, *self._encoder.run(None, {"tokens": tokens, "roles": roles, "tree": tree.reshape(1, -1, 3)})]

    def decode(
        self, encoded: list[np.ndarray], past: list[np.ndarray], written: Sequence[int]
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        """Return every token's chance of following each written one, and the keys and values so far."""
        values = [np.array([written], np.int64), *encoded, *(past or self._no_past)]
        chances, *present = self._decoder.run(None, dict(zip(self._names, values, strict=True)))
        return chances[0], present


_loaded: dict[tuple[str, int], Model] = {}
_loading = threading.Lock()


def model_folder(setting: str) -> Path:
    return Path(setting).expanduser() if setting else weights("summarizer")


def load_model(setting: str = "", threads: int = MAX_THREADS) -> Model:
    """Return the model that the `summaryModel` setting names. One stays in memory."""
    with _loading:
        if (setting, threads) not in _loaded:
            _loaded.clear()
            _loaded[setting, threads] = Model(model_folder(setting), threads)
        return _loaded[setting, threads]
