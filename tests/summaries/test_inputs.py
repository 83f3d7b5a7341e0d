import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloss.cache import Cache
from gloss.summaries.api_docs import best_docs
from gloss.summaries.catalogue import Catalogue
from gloss.summaries.decoding import write
from gloss.summaries.entries import entries_of
from gloss.summaries.inputs import SUMMARY, encode
from gloss.summaries.libraries import Libraries
from gloss.summaries.model import load_model
from gloss.summaries.spelling import is_compound
from gloss.summaries.subject import Note, Subject, code_of, subject_of
from gloss.syntax.definitions import definitions
from gloss.syntax.languages import language_of
from gloss.syntax.source import Source
from gloss.syntax.words import IDENTIFIER


def subject(name, code):
    return Subject("java", "method", "Client", name, code, [1, -1, 0])


@pytest.mark.parametrize(
    "sentence",
    [
        "Returns true if maxRetries is above MAX_RETRIES.",
        "Parses the URLs in an HTTP header (if any), e.g. the user's.",
        'Wraps a non-empty ByteBuffer and/or os.path in "quotes" - or not.',
        "Calls __init__ on a Widget with 2 UTF-8 strings.",
    ],
)
def test_a_sentence_survives_the_model_s_spelling(sentence):
    vocabulary = load_model().vocabulary
    assert vocabulary.decode(vocabulary.encode(sentence), vocabulary.identifiers([sentence])) == sentence


def test_identifiers_come_out_exactly_as_the_code_spells_them():
    model, chance, named = load_model(), random.Random(0), 0
    for _ in range(12):
        name = "".join(chance.sample(["Qux", "URL", "Zorb", "Http2", "Größe", "Retry"], 3))
        code = f"void check{name}({name} it) {{ require(it); }}"
        notes = [Note("Client", "checkByteSink", "Checks the given ByteSink.", 0.8)]
        [draft] = write(model, encode(model.vocabulary, subject(f"check{name}", code), notes, []), [SUMMARY])
        compounds = {word for word in IDENTIFIER.findall(draft.text) if is_compound(word)}
        assert compounds <= {name, f"check{name}", "ByteSink"}
        named += name in compounds
    assert named


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.text(max_size=30), st.text(max_size=200), st.text(max_size=60))
def test_any_text_gets_a_printable_answer(name, code, summary):
    model, notes = load_model(), [Note(name, name, summary, 0.9)]
    [draft] = write(model, encode(model.vocabulary, subject(name, code), notes, notes), [SUMMARY])
    assert draft.text.isprintable() and draft.chances


def test_bm25_keeps_the_three_api_docs_nearest_to_the_name():
    docs = {"log": "Writes a message.", "open": "Opens a file.", "exit": "Ends it.", "parse": "Parses a config file."}
    best = best_docs("parseConfigFile", [Note("", name, summary) for name, summary in docs.items()])
    assert [note.name for note in best] == ["parse", "open", "log"]


@pytest.mark.parametrize(
    ("files", "name", "code", "expected"),
    [
        (
            {".venv/lib/python3.12/site-packages/kiln/__init__.py": 'open("ran", "w")\ndef fire(pot):\n "Bake a pot."'},
            "a.py",
            "import kiln, shutil\ndef make(pot):\n    kiln.fire(pot)\n    shutil.rmtree(pot)\n",
            ["Bake a pot.", "Recursively delete a directory tree."],
        ),
        (
            {"node_modules/kiln/index.d.ts": "/** Bakes a pot. */\nexport declare function fire(pot: Pot): void;"},
            "a.ts",
            'import { fire } from "kiln";\nfunction make(pot) { fire(pot); }\n',
            ["Bakes a pot."],
        ),
        (
            {"vendor/example.com/kiln/kiln.go": "package kiln\n\n// Fire bakes a pot.\nfunc Fire(pot Pot) {}\n"},
            "a.go",
            'package a\nimport "example.com/kiln"\nfunc Make(pot Pot) { kiln.Fire(pot) }\n',
            ["Bakes a pot."],
        ),
    ],
)
def test_api_docs_are_read_from_what_is_installed(tmp_path, monkeypatch, files, name, code, expected):
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    monkeypatch.chdir(tmp_path)
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(text)
    source = Source(code.encode(), language_of(name))
    [function] = definitions(source)
    libraries = Libraries(tmp_path, Cache("index")).imported_by(source)
    notes = Catalogue({}).called(name, source, function, code_of(source, function), libraries)
    assert [note.summary for note in notes] == expected
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("owner", "name", "offered"),
    [("Client", "append", True), ("Buffer", "append", False), ("Client", "prepend", False)],
)
def test_only_a_namesake_s_summary_that_may_fit_is_offered_whole(owner, name, offered):
    notes = [Note(owner, name, "Adds an item to the buffer.", 0.9)]
    inputs = encode(load_model().vocabulary, subject("append", "void append(Item item) {}"), notes, [])
    assert bool(inputs.namesake) == offered


@pytest.mark.parametrize(("parameter", "offered"), [("String name", True), ("int index", False)])
def test_an_overload_s_summary_is_not_offered_if_it_tells_of_another_parameter(parameter, offered):
    code = f"""class Row {{
        /** Returns the cell with the given name. */ Cell cell(String name, boolean strict) {{ return find(name); }}
        Cell cell({parameter}) {{ return find({parameter.split()[1]}); }}
    }}"""
    source = Source(code.encode(), language_of("Row.java"))
    overload = definitions(source)[-1]
    notes = Catalogue({"Row.java": entries_of(source)}).neighbours("Row.java", overload, code_of(source, overload))
    assert notes[0].grounded == "cell name"
    assert bool(encode(load_model().vocabulary, subject_of(source, overload), notes, []).namesake) == offered


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", 'def f(a):\n<    """Doc."""\n>    if a:\n        return g(a)\n'),
        ("a.py", 'class A:\n<    """Doc."""\n>    def f(self):\n        return 1\n'),
        ("A.java", "</** Doc. */\n>@Deprecated class A { int a; }\n"),
        ("a.ts", "</** Doc. */\n>export function f(a) { return g(a); }\n"),
        ("a.go", "<// F docs.\n>func F(a int) int { return g(a) }\n"),
        ("a.rs", "</// Doc.\n>#[inline]\nfn f(a: u8) { g(a); }\n"),
        ("a.cs", "</// <summary/>\n>class A { int a; }\n"),
        ("a.rb", "<# Doc.\n>def f(a)\n  g(a)\nend\n"),
    ],
)
def test_training_sees_a_documented_definition_as_a_hover_sees_it_bare(name, code):
    before, _, rest = code.partition("<")
    doc, _, after = rest.partition("\n>")
    sources = [Source(text.encode(), language_of(name)) for text in (f"{before}{doc}\n{after}", before + after)]
    assert [bool(definitions(source)[0].doc) for source in sources] == [True, False]
    documented, bare = (subject_of(source, definitions(source)[0]) for source in sources)
    assert documented == bare
