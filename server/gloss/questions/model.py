"""A folder of weights, loaded."""

import json
import zlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from zipfile import BadZipFile

from gloss.cache import digest
from gloss.errors import GlossError
from gloss.inference import cpu_session
from gloss.questions.arrays import Array, best, look_up, sigmoid
from gloss.questions.candidates import Candidates, Shortlist, TagStatistics
from gloss.questions.linear import Linear, Terms, TfIdf, count_terms
from gloss.questions.mentions import TagNames
from gloss.questions.post import Post
from gloss.questions.tasks import Classifier, Relatedness, Scored, signature
from gloss.questions.vocabulary import FIELDS, encode
from gloss.resources import weights

FORMAT = 1
MANIFEST = "model.json"


@dataclass(frozen=True)
class Reading:
    post: Post
    terms: Terms
    vector: Array
    logits: Array  # from Post2Vec's tag layer


class TagModel:
    def __init__(self, folder: Path) -> None:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise GlossError(f"the tag model in {folder} has format {manifest['format']}; this Gloss reads {FORMAT}")
        self.tags: list[str] = manifest["tags"]
        self.vocabularies = manifest["vocabularies"]
        self.synonyms = {synonym: self.tags[tag] for synonym, tag in manifest["synonyms"].items()}
        self.names = TagNames(self.tags, manifest["synonyms"])
        self.tfidf = TfIdf.load(folder / "terms.npz")
        self.linear = Linear.load(folder / "linear.npz")
        # A model from a site's dump has no categories or APIs, and training reads a model before it has any task.
        self.categories, self.apis = (
            Classifier.load(folder / task) if (folder / task).is_dir() else None for task in ("categories", "apis")
        )
        self._folder = folder
        self.statistics = TagStatistics.load(folder / "statistics.npz")
        self._shortlist = Shortlist(self.names, self.statistics)
        self.fingerprint = digest((folder / "post2vec.onnx").read_bytes())
        self._post2vec = cpu_session(folder / "post2vec.onnx", threads=1)
        self._ranker = cpu_session(folder / "ranker.onnx", threads=1)

    @cached_property
    def relatedness(self) -> Relatedness:
        return Relatedness.load(self._folder / "relatedness.npz")

    def read(self, post: Post) -> Reading:
        inputs = {name: ids[None] for name, ids in zip(FIELDS, encode(post, self.vocabularies), strict=True)}
        vector, logits = self._post2vec.run(None, inputs)
        return Reading(post, count_terms(post), vector[0], logits[0])

    def candidates(self, reading: Reading) -> Candidates | None:
        """Return None for a post with no word that the model knows: any tag would be a guess."""
        mentions = self.names.find(reading.post)
        has_words = any(token[0].isalnum() for field in reading.post.fields for token in field)
        if not (len(mentions.tags) or (has_words and look_up(self.tfidf.hashes, reading.terms[0])[1].any())):
            return None
        linear = self.linear.scores(self.tfidf.row(reading.terms))
        return self._shortlist.candidates(reading.post, mentions, reading.logits, linear)

    def rank(self, reading: Reading) -> Scored:
        """Return every candidate tag with its probability, the likeliest first."""
        if (found := self.candidates(reading)) is None:
            return []
        inputs = {"tags": found.tags[None], "features": found.features[None], "pairs": found.pairs[None]}
        scores = sigmoid(self._ranker.run(["logits"], inputs)[0][0])
        return [(self.tags[found.tags[row]], float(scores[row])) for row in best(scores, len(scores))]

    def signature(self, reading: Reading) -> Array:
        return signature(reading.terms, reading.vector, self.tfidf)


def load_model(chosen: str = "") -> TagModel:
    """Return the model in the folder `chosen`, or the shipped one. It stays in memory until it is retrained."""
    folder = Path(chosen).expanduser() if chosen else weights("tags")
    try:
        return _load(folder, (folder / MANIFEST).stat().st_mtime_ns)
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error) as error:
        raise GlossError(f"{folder} does not hold a whole tag model: {error}") from error


@lru_cache(maxsize=2)
def _load(folder: Path, modified: int) -> TagModel:
    model = TagModel(folder)
    _ = model.relatedness  # a missing file is reported now, not at the first search
    return model
