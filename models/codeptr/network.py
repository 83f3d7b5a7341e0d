"""Three GRU encoders, and a GRU decoder that attends to each and copies from the unsplit source."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from gloss.summaries.subject import NODE_TYPES
from models.codeptr.inputs import END, MAX_SOURCE, MAX_SUMMARY, PAD, START, UNKNOWN, Inputs

WIDTH = 256
DROPOUT = 0.1


class Encoded(NamedTuple):
    states: list[Tensor]  # of the source, the split tokens and the tree
    padding: list[Tensor]
    copies: Tensor
    first: Tensor  # the decoder's first state


def padded(rows: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


class Encoder(nn.Module):
    """A bidirectional GRU. Reversing each row within its length is faster on a CPU than packing the rows."""

    def __init__(self) -> None:
        super().__init__()
        self.onward, self.backward = (nn.GRU(WIDTH, WIDTH // 2, batch_first=True) for _ in range(2))

    def forward(self, embedded: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        rows, last = torch.arange(len(lengths)), lengths - 1
        mirrored = rows[:, None], (last[:, None] - torch.arange(embedded.shape[1])) % embedded.shape[1]
        onward, backward = self.onward(embedded)[0], self.backward(embedded[mirrored])[0]
        return torch.cat([onward, backward[mirrored]], -1), torch.cat([onward[rows, last], backward[rows, last]], -1)


class CodePtr(nn.Module):
    def __init__(self, read: int, written: int) -> None:
        super().__init__()
        self.words, self.nodes, self.outputs = (nn.Embedding(size, WIDTH) for size in (read, NODE_TYPES + 1, written))
        for table in (self.words, self.nodes, self.outputs):
            nn.init.normal_(table.weight, std=0.3)
        self.encoders = nn.ModuleList(Encoder() for _ in range(3))
        self.reduce = nn.Linear(2 * WIDTH, WIDTH)
        self.decoder = nn.GRU(WIDTH, WIDTH, batch_first=True)
        self.queries = nn.ModuleList(nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(3))
        self.combine = nn.Linear(4 * WIDTH, WIDTH)
        self.scores = nn.Linear(WIDTH, written)
        self.gate = nn.Linear(5 * WIDTH, 1)
        self.drop = nn.Dropout(DROPOUT)

    def encode(self, batch: list[Inputs]) -> Encoded:
        *views, copies = (padded([each[field] for each in batch]) for field in range(4))  # type: ignore[misc]
        tables = (self.words, self.words, self.nodes)
        read = [
            encoder(table(view), view.count_nonzero(1))
            for encoder, table, view in zip(self.encoders, tables, views, strict=True)
        ]
        # The split tokens hold all that the unsplit ones do, so the paper leaves the source's last state out.
        first = self.reduce(torch.cat([read[1][1], read[2][1]], -1)).relu()
        return Encoded([states for states, _ in read], [view[:, None] == PAD for view in views], copies, first[None])

    def decode(self, written: Tensor, state: Tensor, encoded: Encoded) -> tuple[Tensor, Tensor]:
        """Return the chance of each output word and unlisted token after each written one, and the last state."""
        embedded = self.outputs(written.where(written < self.outputs.num_embeddings, UNKNOWN))
        states, state = self.decoder(self.drop(embedded), state)
        shares = [
            (query(states) @ source.transpose(1, 2)).masked_fill(padding, -1e4).softmax(-1)
            for query, source, padding in zip(self.queries, encoded.states, encoded.padding, strict=True)
        ]
        joined = torch.cat([states, *(each @ source for each, source in zip(shares, encoded.states, strict=True))], -1)
        generates = self.gate(torch.cat([joined, embedded], -1)).sigmoid()
        generated = generates * self.scores(self.drop(self.combine(joined).tanh())).softmax(-1)
        copies = encoded.copies[:, None].expand_as(shares[0])
        return nn.functional.pad(generated, (0, MAX_SOURCE)).scatter_add(2, copies, (1 - generates) * shares[0]), state

    def forward(self, batch: list[Inputs], summaries: list[list[int]]) -> Tensor:
        """Return the mean negative log-likelihood of the summaries' tokens."""
        encoded, tokens = self.encode(batch), padded([[START, *summary, END] for summary in summaries])
        chances = self.decode(tokens[:, :-1], encoded.first, encoded)[0].gather(2, tokens[:, 1:, None])[..., 0]
        return -(chances[tokens[:, 1:] != PAD] + 1e-12).log().mean()

    @torch.no_grad()
    def write(self, inputs: Inputs) -> list[int]:
        encoded = self.encode([inputs])
        written, state = [START], encoded.first
        while len(written) <= MAX_SUMMARY and written[-1] != END:
            chances, state = self.decode(torch.tensor([written[-1:]]), state, encoded)
            written.append(END + int(chances[0, 0, END:].argmax()))
        return [token for token in written if token > END]
