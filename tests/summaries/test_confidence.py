import json

import pytest

from gloss.summaries.confidence import Answer, Calibration, is_worth_showing
from gloss.summaries.evidence import Draft, evidence_of
from gloss.summaries.inputs import SUMMARY
from gloss.summaries.opposites import contradicts
from gloss.summaries.subject import Note, Subject

SENDING = Subject("java", "method", "Client", "sendRequest", "void sendRequest(Request it) { out.write(it); }", [])


@pytest.mark.parametrize(
    ("text", "finished", "flawed"),
    [
        ("Sends the request to the Client.", True, False),
        ("Sends the request to Kafka.", True, True),
        ("Sends the request in 5 parts.", True, True),
        ("Sends the request and the request.", True, True),
        ("Sends the request to the.", True, True),
        ("Sends the request (if any.", True, True),
        ("Sends the request.", False, True),
        ("Send request.", True, True),
        ("Receives the request.", True, True),
    ],
)
def test_an_answer_that_invents_stammers_breaks_off_or_contradicts_is_flawed(text, finished, flawed):
    assert evidence_of(Draft(text, [-0.1], finished), SENDING, [], []).flawed == flawed


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("prependChildren", "Adds children to the end.", "Adds children to the start."),
        ("getMin", "Returns the largest value.", "Returns the smallest value, never the largest."),
        ("set_name", "Returns the name.", "Sets the name and returns the old one."),
        ("unlock", "Locks the door.", "Unlocks the door."),
        ("serialize", "Deserializes the tree.", "Serializes the tree."),
        ("isNotEmpty", "Returns true if it is empty.", "Returns true if it is not empty."),
        ("is_invalid", "Returns true if it is valid.", "Returns true if it is not valid."),
        ("to_edgelist", "Loads a graph from an edgelist.", "Makes an edgelist from a graph."),
    ],
)
def test_a_sentence_that_says_the_opposite_of_the_name_is_caught(name, wrong, right):
    assert contradicts(wrong, name) and not contradicts(right, name)


@pytest.mark.parametrize(
    ("code", "wrong", "right"),
    [
        ("void Frame::label(int value);", "Getter for the label field.", "Setter for the label field."),
        ("int label() const;", "Sets the label field.", "Returns the label field."),
    ],
)
def test_a_getter_is_not_taken_for_the_setter_of_the_same_name(code, wrong, right):
    subject, twin = Subject("cpp", "method", "Frame", "label", code, []), [Note("Frame", "label", wrong, 0.9)]
    assert [evidence_of(Draft(text, [-0.1], True), subject, twin, []).flawed for text in (wrong, right)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("getWidth", "Returns the width.", False),
        ("is_empty", "Returns true if this is empty.", False),
        ("flushCaches", "Flushes the given cache.", False),
        ("getWidth", "Returns the width in pixels.", True),
        ("len", "Returns the number of items.", True),
    ],
)
def test_a_summary_is_shown_only_if_it_adds_to_the_name(name, text, shown):
    assert is_worth_showing(Answer(text, 0.9, True), name) == shown
    assert not is_worth_showing(Answer(text, 0.1, False), name)


def test_a_calibration_stored_by_release_0_1_gives_what_it_gave(tmp_path):
    scale = {"weights": [0.5, 2.0, 0.1, -0.3, 1.0, 0.4, -1.0, 0.2, 0.7, -2.0], "threshold": 0.5}
    (tmp_path / "calibration.json").write_text(json.dumps({"summary": scale, "description": scale}))
    draft = Draft("Sends the request to the server.", [-0.1, -0.5, -0.3], True)
    answer = Calibration.load(tmp_path).answer(SUMMARY, draft, evidence_of(draft, SENDING, [], []))
    assert answer == (draft.text, 0.604, True)
