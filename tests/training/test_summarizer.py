"""The way from clones to exported weights, on a tiny corpus."""

import itertools
import json
import random
import re
import shutil
import subprocess
import sys

import numpy as np
import onnxruntime
import pytest
import torch
from click.testing import CliRunner

from gloss.resources import weights
from gloss.summaries.decoding import write
from gloss.summaries.inputs import SUMMARY, verdict_tokens
from gloss.summaries.model import Model
from gloss.summaries.spelling import Vocabulary
from models.codeptr import train as codeptr
from models.codeptr.inputs import Words, tokens_of
from models.summarizer import corpus as corpus_command
from models.summarizer import evaluate, finetune, labelled, reproduce, train, truth, verdicts
from models.summarizer.batches import collate
from models.summarizer.examples import parse_example, read_projects
from models.summarizer.export import export
from models.summarizer.layers import WIDTH, FourierMix
from models.summarizer.lessons import Lessons, lesson_of
from models.summarizer.network import Network
from models.summarizer.scores import bleu
from models.summarizer.storage import load_checkpoint, network_of, save_checkpoint
from models.summarizer.twins import has_opposite, made_up_opposite
from models.summarizer.variants import ABLATIONS, Variant

SHIPPED = weights("summarizer")
SHARED = 'def shared(a):\n    """Return the same thing in every project."""\n    return a\n'


def module(nouns):
    return SHARED + "".join(
        f'def {verb}_{noun}(store, key):\n    """{verb.title()} the {noun} in the store.\n\n    Args:\n'
        f'        key: The key of the {noun}.\n    """\n    if key:\n        store.{verb}(key, "{noun}")\n'
        for verb, noun in itertools.product(("add", "find", "remove"), nouns)
    )


def commit(clone, files):
    clone.mkdir(parents=True)
    for name, text in files.items():
        (clone / name).write_text(text)
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm first"):
        subprocess.run(["git", *command.split()], cwd=clone, check=True)
    return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=clone, text=True).strip()


def run(command, *arguments):
    result = CliRunner().invoke(command.main, list(map(str, arguments)), catch_exceptions=False)
    return result.output


@pytest.fixture(scope="module")
def reproduced(tmp_path_factory):
    """Everything that `reproduce` makes of three small repositories, after one step from the shipped weights."""
    folder, rows = tmp_path_factory.mktemp("corpus"), ["repository,commit,language,license,split"]
    for split, nouns in (("train", ("user", "order")), ("valid", ("item",)), ("test", ("parcel",))):
        files = {
            "a.py": module(nouns) + f'def note():\n    """TODO: write this down."""\ndef count_{nouns[0]}s(): pass\n',
            "b.py": "# Generated code. DO NOT EDIT.\n" + module(["stub"]),
        }
        rows.append(f"example/{split},{commit(folder / 'host/example' / split, files)},python,MIT,{split}")
    (folder / "manifest.csv").write_text("\n".join(rows))
    options = ["--manifest", folder / "manifest.csv", "--host", (folder / "host").as_uri(), "--start", SHIPPED]
    command = [sys.executable, "-m", reproduce.__name__, folder, *options, "--minutes", "1e-9"]
    (folder / "printed").write_text(subprocess.check_output(command, text=True))
    return folder


@pytest.fixture(scope="module")
def corpus(reproduced):
    return reproduced / "corpus"


def examples(corpus, split):
    return [parse_example(line) for lines in read_projects(corpus, split) for line in lines]


def lessons(corpus):
    vocabulary = Vocabulary.load(SHIPPED)
    return [
        lesson_of(vocabulary, each, each.neighbours[:count], each.neighbours[2:count], {SUMMARY: each.summary})
        for count, each in enumerate(examples(corpus, "train")[:4])
    ]


def test_the_corpus_drops_notes_generated_code_and_duplicates(corpus):
    names = {split: {each.subject.name for each in examples(corpus, split)} for split in ("train", "valid")}
    assert names["valid"] - {"shared"} == {"add_item", "find_item", "remove_item"}
    assert sum(each.subject.name == "shared" for split in ("valid", "test") for each in examples(corpus, split)) == 1
    assert [each.subject.name for each in examples(corpus, "train-undocumented")] == ["count_users"]
    assert names["train"] == {f"{verb}_{noun}" for verb in ("add", "find", "remove") for noun in ("user", "order")}
    for each in examples(corpus, "train"):
        assert each.summary not in json.dumps([each.subject, each.neighbours, each.apis], default=vars)
        assert each.descriptions == {"key": f"The key of the {each.subject.name.split('_')[1]}."}


def test_the_manifest_holds_out_two_test_projects_a_language():
    rows = [line.split(",") for line in corpus_command.MANIFEST.read_text().splitlines()[1:]]
    assert len({row[0].lower() for row in rows}) == len(rows) >= 250
    for language in {row[2] for row in rows}:
        assert sum(row[2:5:2] == [language, "test"] for row in rows) >= 2


def test_a_clone_that_lacks_the_manifest_s_commit_is_read_at_its_newest(reproduced, tmp_path):
    (tmp_path / "ours.csv").write_text(
        f"repository,commit,language,license,split\nexample/test,{'0' * 40},python,,test"
    )
    arguments = [reproduced / "host", tmp_path, "--manifest", tmp_path / "ours.csv"]
    done = subprocess.run([sys.executable, "-m", corpus_command.__name__, *arguments], capture_output=True, text=True)
    assert "using its newest commit" in done.stderr and len(examples(tmp_path, "test")) == 4


def test_one_command_goes_from_the_manifest_to_scored_weights(reproduced, corpus):
    [draft] = write(Model(reproduced / "weights"), lessons(corpus)[0].inputs, [SUMMARY])
    assert draft.text.startswith("Add") and "user" in draft.text
    [scores] = [line for line in (reproduced / "printed").read_text().splitlines() if line.startswith("with memory")]
    assert float(scores.split()[5]) > 70


def test_training_resumes_under_torchrun(reproduced, corpus):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2", "--master-addr", "127.0.0.1"]
    arguments = [corpus, reproduced / "run", "--minutes", "1e-9", "--batch", "2"]
    subprocess.run([*torchrun, "-m", train.__name__, *arguments], check=True)
    shipped, resumed = load_checkpoint(SHIPPED), load_checkpoint(reproduced / "run")
    assert resumed["step"] == shipped["step"] + 2 and resumed["optimizer"]["state"][0]["step"] == 2
    before, after = (each["network"]["decoder.0.feed.expand.matrix"] for each in (shipped, resumed))
    assert 0 < (after - before).norm() < 0.05 * before.norm()


def test_one_command_teaches_the_model_a_team_s_words(tmp_path):
    nouns = re.findall(
        r"\w+",
        "apple brick chair drum egg fence glass hat ink jar kite lamp map nail oar pen quilt rope sock tent"
        " bell coat desk door flag gate horse knife leaf mirror plate ring shoe spoon stone table tower train wall"
        " wheel",
    )
    commit(tmp_path / "few", {"a.py": module(["user"])})
    assert "found 4 usable doc comments" in run(finetune, tmp_path / "model", tmp_path / "few")
    commit(tmp_path / "ours", {"a.py": module(nouns).replace("in the store", "of this store")})
    run(finetune, tmp_path / "model", tmp_path / "ours")
    (tmp_path / "new.py").write_text('def add_vase(store, key):\n    if key:\n        store.add(key, "vase")\n')
    command = [sys.executable, "-m", "gloss", "summarize", "--no-memory", "new.py"]
    assert "of this store" not in subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "of this store" in subprocess.check_output([*command, "--model", "model"], cwd=tmp_path, text=True)


def test_lessons_take_a_distilled_summary_but_not_beside_a_neighbour_that_fits(corpus, tmp_path, monkeypatch):
    [example] = [each for each in examples(corpus, "train") if each.subject.name == "add_user"]
    (tmp_path / "distilled.tsv").write_text(f"{example.fingerprint}\tAdds a user under the given key.\n")
    monkeypatch.setattr(labelled, "DISTILLED", tmp_path / "distilled.tsv")
    vocabulary, chance = Vocabulary.load(SHIPPED), random.Random(0)
    drawn = Lessons(corpus, vocabulary, Variant(), 1.0)
    for lesson in (drawn.draw(chance) for _ in range(20)):
        summary = [wanted for _, question, wanted in lesson.written if question == 1]
        assert vocabulary.decode(summary, {}) == "Add a user under the given key."
        assert lesson.inputs == lesson_of(vocabulary, example, [], [], {}).inputs


@pytest.mark.parametrize("copied", [False, True])
def test_a_correction_teaches_its_sentence_and_against_the_first_wrong_word(corpus, tmp_path, monkeypatch, copied):
    [example] = [each for each in examples(corpus, "train") if each.subject.name == "add_user"]
    false = example.neighbours[0].summary if copied else "Add the key to the user."
    row = f"{example.fingerprint}\t{int(copied)}\t{0 if copied else false}\tAdd the user under the key.\n"
    (tmp_path / "corrections.tsv").write_text(row)
    monkeypatch.setattr(labelled, "CORRECTIONS", tmp_path / "corrections.tsv")
    vocabulary = Vocabulary.load(SHIPPED)
    lesson = Lessons(corpus, vocabulary, Variant(), 1.0).draw(random.Random(0))
    right, wrong = ([(token, after) for token, each, after in lesson.written if each == part] for part in (1, 2))
    assert vocabulary.decode([after for _, after in right[:-1]], {}) == "Add the user under the key."
    assert vocabulary.decode([token for token, _ in wrong[1:]], {}) == false
    assert (right[-1][1], wrong[-1][1]) == verdict_tokens(vocabulary)
    [at] = [at for at, (_, after) in enumerate(wrong[:-1]) if after]
    assert wrong[at][0] == right[at][0] and -wrong[at][1] == wrong[at + 1][0] != right[at][1]

    network, batch = network_of(load_checkpoint(SHIPPED)["network"]), collate([lesson])
    with torch.no_grad():
        chances = [
            (-network(each)[0, len(right) + at]).exp() for each in (batch, batch._replace(wanted=abs(batch.wanted)))
        ]
    assert sum(chances) == pytest.approx(1, abs=0.01)


def test_twins_are_found_and_made_up(corpus):
    by_name = {each.subject.name: each for each in examples(corpus, "valid")}
    assert {name for name, each in by_name.items() if has_opposite(each)} == {"add_item", "remove_item"}
    opposite = made_up_opposite(by_name["remove_item"], random.Random(0))
    assert (opposite.name, opposite.summary) == ("add_item", "Add the item in the store.")
    assert made_up_opposite(by_name["find_item"], random.Random(0)) is None


def test_a_verdict_counts_only_for_the_sentence_that_it_was_given_on(corpus, tmp_path, monkeypatch):
    assert " false" not in run(truth, corpus, SHIPPED, "--unjudged", tmp_path / "unjudged")
    unjudged = [json.loads(line) for line in (tmp_path / "unjudged").read_text().splitlines()]
    (tmp_path / "verdicts.tsv").write_text("".join(f"{each['key']}\tfalse\n" for each in unjudged))
    monkeypatch.setattr(verdicts, "VERDICTS", tmp_path / "verdicts.tsv")
    printed = run(truth, corpus, SHIPPED)
    assert " false" in printed and "unjudged" not in printed
    assert verdicts.Verdicts().on(examples(corpus, "valid")[0], "Another sentence.") is None


def test_codeptr_trains_and_is_scored(corpus, tmp_path):
    run(codeptr, corpus, tmp_path / "codeptr.pt", "--minutes", "1e-9")
    assert "CodePtr" in run(evaluate, corpus, SHIPPED, "--codeptr", tmp_path / "codeptr.pt")


def test_codeptr_can_copy_a_whole_identifier_that_it_has_never_seen(corpus):
    known, new = examples(corpus, "train"), examples(corpus, "test")[-1]
    words = Words.of(known)
    inputs = words.inputs(new.subject)
    ids = words.ids(tokens_of(f"Calls {new.subject.name}."), inputs.unlisted)
    assert ids[1] in inputs.copies and words.sentence(ids[1:], inputs.unlisted) == f"{new.subject.name}."


@pytest.mark.parametrize("name", ["no-syntax", "no-second-stage", "no-copy"])
def test_an_ablation_is_exported_without_its_part(corpus, tmp_path, name):
    shipped = load_checkpoint(SHIPPED)["network"]
    kept = {key: shipped[key] for key in Network(shipped["words.matrix"].shape[1], ABLATIONS[name]).state_dict()}
    assert len(kept) < len(shipped)
    shutil.copy(SHIPPED / "vocabulary.json", tmp_path)
    save_checkpoint({"step": 0, "network": kept}, tmp_path)
    export(tmp_path, tmp_path)
    assert write(Model(tmp_path), lessons(corpus)[0].inputs, [SUMMARY])[0].text


@pytest.mark.parametrize(("suffix", "tolerance"), [(".onnx", 0.15), (".fp16.onnx", 0.01)])
def test_the_graphs_agree_with_torch(corpus, monkeypatch, suffix, tolerance):
    def session(path, threads):
        return onnxruntime.InferenceSession(path.with_suffix(suffix), providers=["CPUExecutionProvider"])

    monkeypatch.setattr("gloss.summaries.model.cpu_session", session)
    model, network, batch = Model(SHIPPED), network_of(load_checkpoint(SHIPPED)["network"]), lessons(corpus)
    with torch.no_grad():
        expected = (-network(collate(batch))).exp().numpy()
    for lesson, row in zip(batch, expected, strict=True):
        encoded, past, chances = model.encode(lesson.inputs), None, []
        for token, _, wanted in lesson.written:  # one at a time, through the key-value cache
            rows, past = model.decode(encoded, past, [token])
            chances.append(rows[0, wanted])
        np.testing.assert_allclose(chances, row[: len(chances)], atol=tolerance)


def test_the_fourier_mix_is_the_transform_of_each_part_whatever_the_padding():
    torch.manual_seed(0)
    mix, states, parts = FourierMix(), torch.randn(1, 12, WIDTH), torch.tensor([[1] * 5 + [2] * 3 + [0] * 4])
    mixed = mix(states, parts[:, :, None] == parts[:, None, :])
    for span in (slice(0, 5), slice(5, 8)):
        expected = torch.fft.fft2(mix.norm(states)[0, span], norm="ortho").real
        torch.testing.assert_close(mixed[0, span], expected, atol=1e-3, rtol=0)


def test_bleu_is_smoothed_as_codexglue_smooths_it():
    assert bleu("Returns the size.", "returns the size .") == pytest.approx(100)
    # 3/4, 2/4, 1/3 and 1/2 of the n-grams after smoothing, and four tokens against five
    assert bleu("Gets the size.", "Returns the total size.") == pytest.approx(100 * (1 / 16) ** 0.25 * np.exp(-0.2))
    assert bleu("", "Returns the size.") == 0
