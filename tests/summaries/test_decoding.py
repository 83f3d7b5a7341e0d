from types import SimpleNamespace

import numpy as np
import pytest

from gloss.resources import weights
from gloss.summaries.decoding import write
from gloss.summaries.inputs import SUMMARY, encode, verdict_tokens
from gloss.summaries.model import load_model
from gloss.summaries.spelling import Mark, Vocabulary
from gloss.summaries.subject import Note, Subject

VOCABULARY = Vocabulary.load(weights("summarizer"))


def scripted(sentence, chances):
    """A model that wants to write a sentence, and gives a full stop a chance of 0.3 before its `to`."""
    tokens = [*VOCABULARY.encode(sentence), Mark.END]
    rows = np.zeros((len(tokens) + 10, len(VOCABULARY.pieces)), np.float32)
    for at, token in enumerate(tokens):
        rows[at, token] = chances.get(VOCABULARY.pieces[token][1:], 0.95)
    rows[tokens.index(*VOCABULARY.word("to")), VOCABULARY.split(".")] = 0.3

    def decode(encoded, past, written):
        start = past[0].shape[2] if past else 0
        return rows[start : start + len(written)], [np.zeros((1, 1, start + len(written), 1))]

    return SimpleNamespace(vocabulary=VOCABULARY, encode=lambda inputs: [], decode=decode)


@pytest.mark.parametrize(("chance", "expected"), [(0.9, "Sends the mail to the user."), (0.2, "Sends the mail.")])
def test_a_phrase_less_likely_than_a_full_stop_is_cut(chance, expected):
    model = scripted("Sends the mail to the user.", {"to": 0.6, "user": chance})
    inputs = encode(VOCABULARY, Subject("go", "function", "", "sendMail", "func sendMail(user User)", []), [], [])
    [draft] = write(model, inputs, [SUMMARY])
    assert (draft.text, draft.finished) == (expected, True)


@pytest.mark.parametrize("namesake", [False, True])
@pytest.mark.parametrize("name", ["sendMail", "copyTree", "isEmpty", "parseHeader", "removeUser", "close"])
def test_the_verdict_is_on_the_sentence_that_is_kept(name, namesake):
    model = load_model()
    code = f"func (s *Server) {name}(user User, path string) error {{ return s.queue.Push(user, path) }}"
    notes = [Note("Client", name, "Queues the given path for the user.", 0.9)] * namesake
    inputs = encode(VOCABULARY, Subject("go", "method", "Server", name, code, []), notes, [])
    [draft] = write(model, inputs, [SUMMARY])
    rows, _ = model.decode(model.encode(inputs), [], [Mark.SUMMARY, *VOCABULARY.encode(draft.text), Mark.END])
    yes, no = rows[-1, list(verdict_tokens(VOCABULARY))]
    assert yes + no > 0.9
    assert draft.verdict == pytest.approx(np.log(yes / no), abs=0.5)  # int8 rounds by what is read together
