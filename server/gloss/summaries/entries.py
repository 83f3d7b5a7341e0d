"""What an index keeps of each definition in a file."""

import json
import zlib
from collections import Counter
from sys import intern
from typing import NamedTuple

from gloss.summaries.subject import Note, code_of
from gloss.syntax.definitions import Definition, definitions
from gloss.syntax.prose import summary_sentence
from gloss.syntax.references import count_items
from gloss.syntax.source import Source
from gloss.syntax.words import FUNCTION_WORDS, split_identifier, words_of

MAX_TERMS = 48
MAX_SUMMARY_WORDS = 40


class Entry(NamedTuple):
    name: str
    owner: str
    kind: str
    identity: int  # with the path, tells a definition from its overloads, wherever it moves in the file
    arity: int  # -1 where there is no parameter list
    summary: str  # empty if it has no usable doc comment
    embedding: bytes  # only where there is a summary

    def note(self) -> Note:
        return Note(self.owner, self.name, self.summary)

    def neighbour(self, similarity: float) -> Note:
        terms = {self.embedding[at + 1 : at + 4] for at in range(0, len(self.embedding), 4)}
        said = (word for word in dict.fromkeys(words_of(self.summary)[1:]) if word not in FUNCTION_WORDS)
        grounded = (word for word in said if _hashed(word) in terms or _hashed(word.removesuffix("s")) in terms)
        return Note(self.owner, self.name, self.summary, similarity, " ".join(grounded))


def identity_of(definition: Definition) -> int:
    return zlib.crc32(f"{definition.qualified_name} {definition.signature}".encode())


def entry_of(source: Source, definition: Definition, embed: bool = True) -> Entry:
    summary = documented_summary(source, definition)
    parameters = definition.parameter_list
    arity = count_items(parameters) if parameters else -1
    vector = embedding(definition, code_of(source, definition)) if summary and embed else b""
    return Entry(definition.name, definition.owner, definition.kind, identity_of(definition), arity, summary, vector)


def entries_of(source: Source, embed: bool = True) -> list[Entry]:
    return [entry_of(source, definition, embed) for definition in definitions(source) if not definition.is_local]


def documented_summary(source: Source, definition: Definition) -> str:
    if definition.doc is None:
        return ""
    summary = summary_sentence(definition.doc.text, definition.name, source.language.name_first)
    usable = 1 <= summary.count(" ") < MAX_SUMMARY_WORDS and "inheritdoc" not in summary.lower()
    return summary if usable else ""


def embedding(definition: Definition, code: str) -> bytes:
    """Return a sparse vector of hashed terms: four bytes each, a weight and then the term's 24-bit hash."""
    weights = {word: min(count, 3) + 1 for word, count in Counter(words_of(code)).items()}
    terms = dict(list(weights.items())[:MAX_TERMS])
    name = split_identifier(definition.name)
    terms |= {f"name {word}": 6 for word in name}
    terms |= {f"whole {' '.join(name)}": 6, f"verb {name[:1]}": 3, f"owner {definition.owner}": 3}
    terms[f"function {definition.is_function}"] = 8
    return b"".join(weight.to_bytes() + _hashed(term) for term, weight in terms.items())


def _hashed(term: str) -> bytes:
    return zlib.crc32(term.encode()).to_bytes(4, "little")[:3]


def pack(entries: list[Entry]) -> bytes:
    return json.dumps([(*entry[:-1], entry.embedding.hex()) for entry in entries]).encode()


def unpack(data: bytes) -> list[Entry]:
    return [
        Entry(intern(name), intern(owner), intern(kind), identity, arity, summary, bytes.fromhex(vector))
        for name, owner, kind, identity, arity, summary, vector in json.loads(data)
    ]
