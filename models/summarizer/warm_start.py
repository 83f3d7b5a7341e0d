"""A first vocabulary and network, from t5-small."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers.models import Unigram
from torch import Tensor

from gloss.summaries.spelling import SPACE, Mark
from gloss.syntax.languages import languages
from gloss.syntax.words import words_of
from models.summarizer.examples import Example
from models.summarizer.layers import HEAD_WIDTH, MAX_DISTANCE
from models.summarizer.network import ENCODER_LAYERS, Network
from models.summarizer.variants import Variant

PRETRAINED = "google-t5/t5-small"
VOCABULARY_SIZE = 8192
CODE_WORDS = 900
KEPT_DECODER_LAYERS = (0, 3, 5)
_SYMBOLS = [
    *map(chr, range(33, 127)),
    "==",
    "!=",
    "<=",
    ">=",
    "&&",
    "||",
    "=>",
    "->",
    SPACE,
    *(SPACE + each for each in "(-/"),
]
# What each mark starts out as, in T5's words.
_MARKS = {
    Mark.PAD: "<pad>",
    Mark.END: "</s>",
    Mark.UNKNOWN: "<unk>",
    Mark.SUMMARY: "<pad>",
    Mark.PARAMETER: f"{SPACE}parameter",
    Mark.RETURN: f"{SPACE}returns",
    Mark.FIELD: ":",
    Mark.API: f"{SPACE}uses",
    Mark.NAME: f'{SPACE}"',
    Mark.CAPITAL_NAME: f"{SPACE}'",
    Mark.NAME_END: '"',
    Mark.GLUE: "_",
    Mark.CAPITAL: SPACE,
    Mark.UPPER: f"{SPACE}A",
}

Pieces = list[tuple[str, float]]


def _original_pieces() -> Pieces:
    described = json.loads(Path(hf_hub_download(PRETRAINED, "tokenizer.json")).read_bytes())
    return [(piece, score) for piece, score in described["model"]["vocab"]]


def first_network(pieces: list[str], variant: Variant) -> Network:
    splitter = Unigram(_original_pieces(), Mark.UNKNOWN, False)
    weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    spelled = [*(_MARKS.get(mark, f"{SPACE}similar") for mark in Mark), *pieces[len(Mark) :]]
    rows = torch.stack([_embedding(piece, splitter, weights["shared.weight"]) for piece in spelled])
    rows[Mark.NEIGHBOUR_0 : len(Mark)] += 8 * torch.randn(len(Mark) - Mark.NEIGHBOUR_0, rows.shape[1])
    network = Network(len(pieces), variant)
    taken = _layers(weights, variant.fourier_layers) | {"words.matrix": rows.T}
    if not variant.warm_start:  # the biases for distance are not trained, so nothing could take their place
        taken = {name: tensor for name, tensor in taken.items() if name.endswith("_distances.table")}
    network.load_state_dict(network.state_dict() | taken)
    return network


def first_vocabulary(examples: Iterable[Example]) -> Pieces:
    """Keep the pieces that the corpus uses most, and add whole words that many projects use and T5 splits."""
    original = _original_pieces()
    splitter, scores = Unigram(original, Mark.UNKNOWN, False), dict(original)
    counts: Counter[str] = Counter()
    uses: set[tuple[str, str]] = set()
    for example in examples:
        words = words_of(f"{example.subject.code[:400]} {example.summary} {example.summary}")
        counts.update(SPACE + word for word in words)
        uses.update((SPACE + word, example.project) for word in words)
    projects = Counter(word for word, _ in uses)
    split = [word for word in counts if word not in scores and word[1:].isascii()]
    added = sorted(split, key=lambda word: -(projects[word] ** 2) * counts[word])[:CODE_WORDS]
    added += [SPACE + name for name in languages()]
    used: Counter[str] = Counter()
    for word in counts.keys() - set(added):
        for token in splitter.tokenize(word):
            used[token.value] += counts[word] * projects[word]
    common = sorted((piece for piece in used if piece in scores), key=lambda piece: (-used[piece], piece))
    chosen = dict.fromkeys([*(f"<{mark.name}>" for mark in Mark), *_SYMBOLS, *added, *common])
    return [(piece, round(scores.get(piece, -8.0), 3)) for piece in list(chosen)[:VOCABULARY_SIZE]]


def _embedding(piece: str, splitter: Unigram, table: Tensor) -> Tensor:
    """Return T5's vector for a piece, or for it capitalised, or else the mean of its parts and some noise."""
    for spelling in (piece, piece.title(), piece.upper()):
        if (known := splitter.token_to_id(spelling)) is not None:
            return table[known]
    parts = [token for token in splitter.tokenize(piece) if token.value != SPACE]
    lengths = torch.tensor([float(len(token.value)) for token in parts])
    return lengths @ table[[token.id for token in parts]] / lengths.sum() + 4 * torch.randn(table.shape[1])


def _layers(weights: dict[str, Tensor], fourier_layers: int) -> dict[str, Tensor]:
    def matrix(module: str, *names: str) -> Tensor:
        # T5 folds attention's scale into its queries.
        return torch.cat(
            [weights[f"{module}.{name}.weight"] * (HEAD_WIDTH**0.5 if name == "q" else 1) for name in names]
        ).T

    state = {}
    for stack, kept in (("encoder", range(ENCODER_LAYERS)), ("decoder", KEPT_DECODER_LAYERS)):
        state[f"{stack}_norm.gain"] = weights[f"{stack}.final_layer_norm.weight"]
        buckets = weights[f"{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"]
        distances = range(-MAX_DISTANCE, MAX_DISTANCE + 1)
        state[f"{stack}_distances.table"] = buckets[[_bucket(each, stack == "encoder") for each in distances]].T
        sublayers = [
            ("mix", "SelfAttention", {"project": "q k v", "output": "o"}),
            *([("cross", "EncDecAttention", {"query": "q", "project": "k v", "output": "o"})] * (stack == "decoder")),
            ("feed", "DenseReluDense", {"expand": "wi", "output": "wo"}),
        ]
        for index, theirs in enumerate(kept):
            for position, (ours, module, matrices) in enumerate(sublayers):
                if (stack, ours) == ("encoder", "mix") and index < fourier_layers:
                    continue
                source, target = f"{stack}.block.{theirs}.layer.{position}", f"{stack}.{index}.{ours}"
                state[f"{target}.norm.gain"] = weights[f"{source}.layer_norm.weight"]
                for name, parts in matrices.items():
                    state[f"{target}.{name}.matrix"] = matrix(f"{source}.{module}", *parts.split())
    return state


def _bucket(distance: int, both_ways: bool) -> int:
    """Return which of T5's 32 buckets holds a distance: exact when near, logarithmic when far."""
    size = 16 if both_ways else 32
    exact, length = size // 2, abs(distance)
    if length >= exact:
        length = min(size - 1, exact + int(math.log(length / exact) / math.log(MAX_DISTANCE / exact) * exact))
    return length + (size if both_ways and distance > 0 else 0)
