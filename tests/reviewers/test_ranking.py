"""The shipped parameters on review histories in which one objective decides."""

import json
import lzma
import random
from itertools import combinations

import numpy as np
import pytest
from reviewers.asking import ago, ask, names, propose, reasons, record

from gloss.errors import GlossError
from gloss.reviewers.pareto import GROUP_SIZE, pareto_groups, rank
from gloss.reviewers.request import answer
from gloss.settings import Settings

FILES = ["net/client.py"]


@pytest.fixture
def recommend(tmp_path_factory):
    def from_records(records, **options):
        path = tmp_path_factory.mktemp("history") / "reviews.jsonl"
        path.write_text(records if isinstance(records, str) else "\n".join(map(json.dumps, records)))
        return answer({"history": str(path), "files": FILES, "author": "ann", "at": ago()} | options, Settings())

    return from_records


def random_history(seed):
    rng, people = random.Random(seed), ["ann", "ci-bot", *(f"u{number}" for number in range(9))]
    return [
        record(
            rng.randrange(60),
            [f"{rng.choice(['net', 'ui'])}/{rng.choice(['client', 'view'])}.py"],
            {who: rng.randrange(1, 90) for who in rng.sample(people, 3)},
            author=rng.choice(people),
            hours=rng.randrange(24),
        )
        for _ in range(80)
    ]


# The expected winner's name sorts last, so that a tie fails.
def test_expertise(recommend):
    history = [record(day, FILES, {"zoe": 1}) for day in range(1, 9)]
    history += [record(day, ["ui/view.py"], {"bob": 1}) for day in range(1, 9)]
    result = recommend(history)
    assert names(result) == ["zoe", "bob"]
    assert reasons(result, "zoe")[:3] == [
        "Reviewed 8 changes to this file",
        "Reviewed 8 changes by this author",
        "Usually answers in 60 minutes; 8 of their last 8 answers came within 8 hours",
    ]
    assert reasons(result, "bob")[0] == "Reviewed 8 changes elsewhere in the project"


def test_the_window(recommend):
    # Both answer at the same moments; bob's requests had been waiting for six hours.
    history = [record(day, FILES, {"zoe": 1}, author="cat") for day in range(2, 20)]
    history += [record(day, FILES, {"bob": 6}, author="cat", hours=5) for day in range(2, 20)]
    assert names(recommend(history, windowHours=2))[0] == "zoe"
    assert names(recommend(history, windowHours=8))[0] == "bob"


def test_hours_of_the_day(recommend):
    history = [record(day, FILES, {"zoe": 1}) for day in range(3, 30)]
    history += [record(day, FILES, {"bob": 1}, hours=12) for day in range(3, 30)]
    result = recommend(history)
    assert names(result) == ["zoe", "bob"]
    assert "Seldom active at this time of day" in reasons(result, "bob")
    assert names(recommend(history, at=ago(hours=12))) == ["bob", "zoe"]


def test_days_of_the_week(recommend):
    history = [record(7 * week, FILES, {"zoe": 1}) for week in range(2, 20)]
    history += [record(7 * week - 1, FILES, {"bob": 1}) for week in range(2, 20)]
    history += [record(3, ["ui/view.py"], {"bob": 1, "zoe": 1})]
    assert names(recommend(history)) == ["zoe", "bob"]
    assert names(recommend(history, at=ago(-1))) == ["bob", "zoe"]


def test_recent_activity(recommend):
    history = [record(day, FILES, {"zoe": 1, "bob": 1}) for day in range(30, 40)]
    assert names(recommend([*history, record(1, ["ui/view.py"], {"zoe": 1}, author="cat")]))[0] == "zoe"


def test_one_answer_is_not_called_usual(recommend):
    assert not any("Usually" in reason for reason in reasons(recommend([record(1, FILES, {"bob": 1})]), "bob"))


@pytest.mark.parametrize("seed", range(8))
def test_neither_the_future_nor_the_order_of_records_matters(recommend, seed):
    history, at = random_history(seed), ago(20)
    past = [
        each | {"reviews": [review for review in each["reviews"] if review["first_response_at"] < at]}
        for each in reversed(history)
        if each["created_at"] < at
    ]
    result = recommend(history, at=at, limit=99)
    assert result == recommend(past, at=at, limit=99)
    assert sorted(names(result)) == [f"u{number}" for number in range(9)]


@pytest.mark.parametrize("seed", range(20))
def test_the_search_finds_what_trying_every_group_finds(seed):
    values = np.random.default_rng(seed).lognormal(size=(14, 3))
    groups = list(combinations(range(len(values)), GROUP_SIZE))
    sums = values[groups].sum(axis=1)
    front = {frozenset(group) for group, own in zip(groups, sums, strict=True) if not (sums > own).all(axis=1).any()}
    assert set(map(frozenset, pareto_groups(values))) == front
    members = frozenset().union(*front)
    assert set(rank(values)[: len(members)]) == members


def test_a_history_file_as_people_save_it(app, tmp_path):
    propose(app, *FILES)
    lines = [json.dumps(record(day, FILES, {"zoë": 1, "author": 1}), ensure_ascii=False) for day in (5, 4, 3)]
    (tmp_path / "plain.jsonl").write_bytes("\n".join(lines).encode())
    (tmp_path / "packed.jsonl.xz").write_bytes(lzma.compress(("\ufeff" + "\r\n\r\n".join(lines)).encode()))
    result = ask("--history", tmp_path / "plain.jsonl")
    assert names(result) == ["zoë", "ann"]
    assert ask("--history", tmp_path / "packed.jsonl.xz") == result
    (tmp_path / "retyped.jsonl").write_bytes("\r".join([*lines[:2], lines[2].replace("zoë", " Zoë ")]).encode())
    assert ask("--history", tmp_path / "retyped.jsonl") == result


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "line 2: not one JSON object"),
        ("[]", "line 2: expected an object with 'author'"),
        (json.dumps(record(1, [1], {})), "line 2: 'files' must be a list of strings"),
        (json.dumps(record(1, FILES, {}) | {"created_at": "May"}), "line 2: 'May' is not an ISO 8601 time"),
    ],
)
def test_a_bad_record_is_named(recommend, line, message):
    with pytest.raises(GlossError, match=message):
        recommend(f"{json.dumps(record(1, FILES, {}))}\n{line}")


@pytest.mark.parametrize("options", [{"files": "a.py"}, {"at": "noon"}, {"limit": "3"}, {"windowHours": 1000}])
def test_a_bad_argument_is_named(recommend, options):
    with pytest.raises(GlossError, match=next(iter(options)).removesuffix("Hours")):
        recommend([], **options)


def test_an_empty_history_says_so(recommend):
    assert recommend([]) == {
        "reviewers": [],
        "note": "No one to suggest: the history shows no person who has worked on these files or near them.",
    }
