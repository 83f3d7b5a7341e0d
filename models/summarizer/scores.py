"""How close a sentence is to its author's, from 0 to 100."""

import math
import re
from collections import Counter

import numpy as np
from rouge_score.rouge_scorer import RougeScorer

_ROUGE = RougeScorer(["rougeL"])


def bleu(written: str, reference: str) -> float:
    """CodeXGLUE's smoothed sentence BLEU-4: lowercased, with symbols as tokens, adding one above unigrams."""
    ours, theirs = (re.findall(r"[^\W_]+|\S", text.lower()) for text in (written, reference))
    total = 0.0
    for size in range(1, 5):
        grams = [Counter(zip(*(words[at:] for at in range(size)), strict=False)) for words in (ours, theirs)]
        hits, smoothing = (grams[0] & grams[1]).total(), int(size > 1)
        if hits + smoothing == 0:
            return 0.0
        total += math.log((hits + smoothing) / (grams[0].total() + smoothing)) / 4
    return 100 * math.exp(total + min(0.0, 1 - (len(theirs) + 1) / (len(ours) + 1)))


def rouge_l(written: str, reference: str) -> float:
    return 100 * float(_ROUGE.score(reference, written)["rougeL"].fmeasure)


def scores_of(pairs: list[tuple[str, str]]) -> np.ndarray:
    return np.array([(bleu(*pair), rouge_l(*pair)) for pair in pairs])


def margins(scores: np.ndarray) -> np.ndarray:
    """Return half the width of each column's 95% bootstrap interval."""
    resampled = scores[np.random.default_rng(0).integers(len(scores), size=(1000, len(scores)))].mean(1)
    return np.asarray(1.96 * resampled.std(0))
