"""Transformer layers of T5's shape, and the Fourier mix that can stand in for attention."""

import math

import torch
from torch import Tensor, nn

WIDTH = 512
HEADS = 8
HEAD_WIDTH = 64
HIDDEN = 2048
BLOCKED = -1e4  # added to the score of what may not be attended to
MAX_DISTANCE = 128


class Dense(nn.Module):
    """A matrix stored as inputs by outputs, which is how the exported graphs read it."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1.0) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(inputs, outputs) * gain / math.sqrt(inputs))

    def forward(self, states: Tensor) -> Tensor:
        return states @ self.matrix


class Table(Dense):
    """A matrix whose columns are also looked up as embeddings, and so lie together in memory."""

    def __init__(self, width: int, entries: int) -> None:
        super().__init__(width, entries)
        self.matrix = nn.Parameter(torch.randn(entries, width).T / 2)

    def embed(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.matrix.T)


class Norm(nn.Module):
    def __init__(self, gain: float = 1.0) -> None:
        super().__init__()
        self.gain = nn.Parameter(torch.full((WIDTH,), gain))

    def forward(self, states: Tensor) -> Tensor:
        # Spelled as ONNX Runtime must find it, to make one operation of it.
        return states / (states.pow(2).mean(-1, keepdim=True) + 1e-6).sqrt() * self.gain


def split_heads(states: Tensor, heads: int) -> Tensor:
    return states.reshape(len(states), -1, heads, HEAD_WIDTH).transpose(1, 2)


def attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
    # Written out, since torch's fused kernel is slow to train in bf16 on a CPU.
    scores = (queries * HEAD_WIDTH**-0.5) @ keys.transpose(2, 3)
    shares = (scores if bias is None else scores + bias).softmax(-1)
    mixed: Tensor = shares @ values
    return mixed.transpose(1, 2).reshape(len(mixed), -1, len(mixed[0]) * HEAD_WIDTH)  # `len` is traced as a constant


def blocked_unless(allowed: Tensor) -> Tensor:
    return torch.where(allowed, 0.0, BLOCKED)


class DistanceBias(nn.Module):
    """T5's bias for each distance between two tokens. It is not trained."""

    table: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("table", torch.zeros(HEADS, 2 * MAX_DISTANCE + 1))

    def forward(self, queries: Tensor, keys: Tensor) -> Tensor:
        distances = (keys[None, :] - queries[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE)
        return self.table[:, distances + MAX_DISTANCE][None]


class SelfAttention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = Norm()
        self.project = Dense(WIDTH, 3 * WIDTH)
        self.output = Dense(WIDTH, WIDTH)

    def forward(self, states: Tensor, bias: Tensor, past: Tensor | None = None) -> tuple[Tensor, Tensor | None]:
        """Return what to add to the states, and any `past` with their keys and values added."""
        projected = split_heads(self.project(self.norm(states)), 3 * HEADS)
        if past is None:
            queries, keys, values = torch.split(projected, [HEADS] * 3, 1)
            return self.output(attend(queries, keys, values, bias)), None
        queries, pairs = torch.split(projected, [HEADS, 2 * HEADS], 1)
        pairs = torch.cat([past, pairs], 2)
        keys, values = torch.split(pairs, [HEADS, HEADS], 1)
        return self.output(attend(queries, keys, values, bias)), pairs


class CrossAttention(nn.Module):
    def __init__(self, heads: int = HEADS, source_width: int = WIDTH, output_gain: float = 1.0) -> None:
        super().__init__()
        self.heads = heads
        self.norm = Norm()
        self.query = Dense(WIDTH, heads * HEAD_WIDTH)
        self.project = Dense(source_width, 2 * heads * HEAD_WIDTH)
        self.output = Dense(heads * HEAD_WIDTH, WIDTH, output_gain)

    def read(self, source: Tensor) -> tuple[Tensor, Tensor]:
        keys, values = torch.split(split_heads(self.project(source), 2 * self.heads), [self.heads, self.heads], 1)
        return keys, values

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
        queries = split_heads(self.query(self.norm(states)), self.heads)
        result: Tensor = self.output(attend(queries, keys, values, bias))
        return result


class FeedForward(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = Norm()
        self.expand = Dense(WIDTH, HIDDEN)
        self.output = Dense(HIDDEN, WIDTH)

    def forward(self, states: Tensor) -> Tensor:
        result: Tensor = self.output(self.expand(self.norm(states)).relu_())
        return result


def _waves(positions: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    angles = (positions[..., :, None] * positions[..., None, :] % lengths) * (2 * math.pi) / lengths
    return angles.cos() * lengths**-0.5, angles.sin() * lengths**-0.5


class FourierMix(nn.Module):
    """The real part of a two-dimensional Fourier transform, as matrix products: ONNX has no DFT on CUDA."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = Norm(4.0)  # small beside the pretrained states, which it would otherwise drown

    def forward(self, states: Tensor, together: Tensor) -> Tensor:
        """Mix each run of tokens that belong together over its own length, so that padding changes nothing."""
        across = _waves(torch.arange(WIDTH, device=states.device), torch.tensor(WIDTH, device=states.device))
        along = _waves(together.long().tril().sum(-1) - 1, together.long().sum(-1, keepdim=True))
        normed = self.norm(states)
        cosines, sines = ((left * together) @ (normed @ right) for left, right in zip(along, across, strict=True))
        result: Tensor = cosines - sines
        return result
