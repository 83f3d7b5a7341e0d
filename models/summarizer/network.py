"""The tri-encoder and its copying decoder."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gloss.summaries.inputs import IN_API, ROLES
from gloss.summaries.spelling import Mark
from gloss.summaries.subject import MAX_HEIGHT, MAX_SUBTREES, NODE_TYPES
from models.summarizer.layers import (
    WIDTH,
    CrossAttention,
    Dense,
    DistanceBias,
    FeedForward,
    FourierMix,
    Norm,
    SelfAttention,
    Table,
    blocked_unless,
)
from models.summarizer.variants import Variant

ENCODER_LAYERS = 6
DECODER_LAYERS = 3
TREE_WIDTH = 128
FUSION_HEADS = 2
VERDICT_WEIGHT = 3.0  # it is one token beside a whole sentence


class Batch(NamedTuple):
    tokens: Tensor
    roles: Tensor
    tree: Tensor  # type, parent and subtree of each node; -1 where there is none
    written: Tensor  # each question's prompt and answer, one after another
    question: Tensor  # which question each of those tokens belongs to
    wanted: Tensor  # the next token, negated if it must not come next; PAD where any may


class Recursion(nn.Module):
    """Each node's state from its own input and its children's states."""

    def __init__(self) -> None:
        super().__init__()
        self.own = Dense(TREE_WIDTH, TREE_WIDTH)
        self.below = Dense(TREE_WIDTH, TREE_WIDTH, 0.5)

    def forward(self, inputs: Tensor, children: Tensor) -> Tensor:
        own = self.own(inputs)
        states: Tensor = own.tanh()
        for _ in range(MAX_HEIGHT - 1):  # each pass settles one more level, from the leaves up
            states = (own + self.below(children @ states)).tanh()
        return states


class SyntaxEncoder(nn.Module):
    """Encodes each subtree, then the tree of subtrees."""

    def __init__(self, stages: int) -> None:
        super().__init__()
        self.types = Table(TREE_WIDTH, NODE_TYPES)
        self.within = Recursion()
        self.between = Recursion() if stages > 1 else None

    def forward(self, tree: Tensor) -> tuple[Tensor, Tensor]:
        types, parents, subtrees = tree.unbind(-1)
        children = parents[:, None, :] == torch.arange(tree.shape[1], device=tree.device)[None, :, None]
        same = subtrees[:, None, :] == subtrees[:, :, None]
        members = (subtrees[:, None, :] == torch.arange(MAX_SUBTREES, device=tree.device)[None, :, None]).float()
        nodes = self.within(self.types.embed(types.clamp(min=0)), (children & same).float())
        pooled = ((nodes[:, None] + 1) * members[..., None]).amax(2) - 1
        nested = members @ (children & ~same).float() @ members.transpose(1, 2)
        return self.between(pooled, nested) if self.between else pooled, members.sum(-1) > 0


class EncoderLayer(nn.Module):
    def __init__(self, fourier: bool) -> None:
        super().__init__()
        self.mix = FourierMix() if fourier else SelfAttention()
        self.feed = FeedForward()

    def forward(self, states: Tensor, bias: Tensor, together: Tensor) -> Tensor:
        states = states + (
            self.mix(states, together) if isinstance(self.mix, FourierMix) else self.mix(states, bias)[0]
        )
        result: Tensor = states + self.feed(states)
        return result


class DecoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = SelfAttention()
        self.cross = CrossAttention()
        self.feed = FeedForward()


class Network(nn.Module):
    def __init__(self, vocabulary_size: int, variant: Variant) -> None:
        super().__init__()
        self.words = Table(WIDTH, vocabulary_size)  # embeds tokens, and scores the next one
        self.roles = nn.Parameter(torch.zeros(ROLES, WIDTH))
        self.encoder_distances, self.decoder_distances = DistanceBias(), DistanceBias()
        self.encoder = nn.ModuleList(EncoderLayer(index < variant.fourier_layers) for index in range(ENCODER_LAYERS))
        self.encoder_norm, self.decoder_norm = Norm(), Norm()
        self.syntax = SyntaxEncoder(variant.syntax_stages) if variant.syntax_stages else None
        # The new paths start at zero, so training starts from what the pretrained layers do.
        self.fuse_syntax = CrossAttention(FUSION_HEADS, TREE_WIDTH, output_gain=0.0)
        self.fuse_apis = CrossAttention(FUSION_HEADS, output_gain=0.0)
        self.decoder = nn.ModuleList(DecoderLayer() for _ in range(DECODER_LAYERS))
        self.pointer = Dense(WIDTH, WIDTH, 0.0) if variant.copies else None
        self.gate = nn.Parameter(torch.zeros(WIDTH))

    @property
    def decoder_layers(self) -> list[DecoderLayer]:
        return [layer for layer in self.decoder if isinstance(layer, DecoderLayer)]

    def encode(self, tokens: Tensor, roles: Tensor, tree: Tensor) -> list[Tensor]:
        """Return the fused states, then the keys and the values that each decoder layer reads of them."""
        bits = roles[..., None] // 2 ** torch.arange(ROLES, device=roles.device) % 2
        states = self.words.embed(tokens) + bits.float() @ self.roles
        # Text and API docs share the encoder, and go through it in one pass without seeing each other.
        is_api = roles // IN_API % 2
        part = (tokens != Mark.PAD).long() + is_api
        together = part[:, :, None] == part[:, None, :]
        positions = torch.arange(tokens.shape[1], device=tokens.device)
        bias = self.encoder_distances(positions, positions) + blocked_unless(together)[:, None]
        for layer in self.encoder:
            states = layer(states, bias, together)
        states = self.encoder_norm(states)
        fused = states + self.fuse_apis(states, *self.fuse_apis.read(states), blocked_unless(is_api > 0)[:, None, None])
        if self.syntax:
            subtrees, present = self.syntax(tree)
            padding = blocked_unless(present)[:, None, None]
            fused = fused + self.fuse_syntax(states, *self.fuse_syntax.read(subtrees), padding)
        return [fused, *(each for layer in self.decoder_layers for each in layer.cross.read(fused))]

    def decode(
        self, written: Tensor, bias: Tensor, encoded: list[Tensor], padding: Tensor | None, past: list[Tensor] | None
    ) -> tuple[Tensor, list[Tensor]]:
        """Return the decoder's states, and each layer's keys and values so far."""
        states, present = self.words.embed(written), []
        for index, layer in enumerate(self.decoder_layers):
            mixed, pairs = layer.mix(states, bias, past[index] if past else None)
            present += [] if pairs is None else [pairs]
            states = states + mixed
            states = states + layer.cross(states, encoded[2 * index + 1], encoded[2 * index + 2], padding)
            states = states + layer.feed(states)
        return self.decoder_norm(states), present

    def choose(self, states: Tensor, source: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Return the chance of generating each word, and of copying each input token. Together they sum to one."""
        scores = self.words(states * WIDTH**-0.5).float()
        # An input token starts out as likely to be copied as it is to be generated.
        own = scores.gather(2, tokens[:, None, :].expand(-1, states.shape[1], -1))
        if not self.pointer:
            return scores.softmax(-1), torch.zeros_like(own)
        pointed = own + self.pointer(states) @ source.transpose(1, 2) + blocked_unless(tokens != Mark.PAD)[:, None]
        generates = (states * self.gate).sum(-1, keepdim=True).sigmoid()
        return generates * scores.softmax(-1), (1 - generates) * pointed.softmax(-1)

    def forward(self, batch: Batch) -> Tensor:
        """Return the negative log-likelihood of each wanted token, and zero where none is wanted."""
        encoded = self.encode(batch.tokens, batch.roles, batch.tree)
        positions = torch.arange(batch.written.shape[1], device=batch.written.device)
        visible = (batch.question[:, :, None] == batch.question[:, None, :]) & (positions[None] <= positions[:, None])
        bias = self.decoder_distances(positions, positions) + blocked_unless(visible)[:, None]
        padding = blocked_unless(batch.tokens != Mark.PAD)[:, None, None]
        generated, copied = self.choose(
            self.decode(batch.written, bias, encoded, padding, None)[0], encoded[0], batch.tokens
        )
        wanted = batch.wanted.abs()[..., None]
        chance = generated.gather(2, wanted)[..., 0] + (copied * (batch.tokens[:, None, :] == wanted)).sum(-1)
        chance = torch.where(batch.wanted < 0, (1 - chance).clamp(min=1e-3), chance)
        weights = torch.where(batch.written == Mark.END, VERDICT_WEIGHT, 1.0) * (batch.wanted != Mark.PAD)
        return -(chance + 1e-12).log() * weights
