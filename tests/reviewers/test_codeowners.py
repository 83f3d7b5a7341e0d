import pytest
from reviewers.asking import ago, ask, names, propose, reasons

from gloss.reviewers.codeowners import parse_rules


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_case_25_depth_and_order(app, start, newline):
    rules = ["*      @org/all", "lib/*  @org/first", "lib/*\t@org/second"]
    app.commit("Own", {"CODEOWNERS": start + newline.join(rules)}, date=ago(3))
    propose(app, "lib/a.py", "lib/net/b.py")
    assert {reviewer["name"]: reviewer["reasons"] for reviewer in ask()["reviewers"]} == {
        "@org/second": ["Owns lib/a.py in CODEOWNERS"],
        "@org/all": ["Owns lib/net/b.py in CODEOWNERS"],
    }


@pytest.mark.parametrize(
    ("pattern", "matched", "unmatched"),
    [
        ("*.js", ["a.js", "x/y/.b.js"], ["a.json", "a.JS"]),
        ("/build/logs/", ["build/logs/a", "build/logs/x/a"], ["x/build/logs/a", "build/logs"]),
        ("docs/*", ["docs/a.md"], ["docs/x/a.md", "x/docs/a.md"]),
        ("apps/", ["apps/a", "x/apps/y/a"], ["apps", "myapps/a"]),
        ("**/logs", ["logs/a", "x/y/logs/a"], ["logs2/a"]),
        ("/apps/github", ["apps/github", "apps/github/x/a"], ["apps/githubs"]),
        ("a/**/b.py", ["a/b.py", "a/x/y/b.py"], ["x/a/b.py"]),
        ("a/**", ["a/b", "a/x/b"], ["a"]),
        ("/*", ["a"], ["x/a"]),
        ("v?.txt", ["v1.txt"], ["v10.txt"]),
        (r"my\ docs/", ["my docs/a"], ["my/a"]),
        (r"/app/\[id\]/", ["app/[id]/page.tsx"], ["app/i/page.tsx"]),
    ],
)
def test_patterns(pattern, matched, unmatched):
    (rule,) = parse_rules(f"{pattern} @owner  # why")
    assert rule.owners == ["@owner"]
    assert [path for path in matched + unmatched if rule.matches(path)] == matched


@pytest.mark.parametrize("line", ["!a.py @x", "*.[ch] @x", r"\#a @x", "a.py nobody", "# a.py @x", "[Section]"])
def test_lines_that_github_skips(line):
    assert parse_rules(line) == []


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_line_endings(ending):
    assert [rule.owners for rule in parse_rules(ending.join(["# why", "* @all", "a @ann"]))] == [["@all"], ["@ann"]]


def test_the_first_location_on_the_base_counts_and_an_empty_rule_disowns(app):
    files = {
        ".github/CODEOWNERS": "* @org/right\n/vendor/",
        "CODEOWNERS": "* @org/root",
        "docs/CODEOWNERS": "* @org/docs",
    }
    app.commit("Own", files, date=ago(3))
    propose(app, "vendor/a.py")
    assert names(ask()) == []
    app.commit("Take over", {".github/CODEOWNERS": "* @org/branch"})
    assert names(ask()) == ["@org/right"]


def test_owners_lead_unless_they_are_the_author_a_bot_or_gone(app):
    app.commit("Work", {"app.py": "1"}, author="Old Hand", date=ago(500))
    app.commit("Work", {"app.py": "2"}, author="Ann Lee", date=ago(90))
    app.commit("Work", {"app.py": "3"}, author="Busy", date=ago(2))
    owners = "* @author author@example.com @deploy-bot old.hand@example.com @AnnLee ann.lee@example.com"
    app.commit("Own", {"CODEOWNERS": owners}, date=ago(1))
    propose(app)
    result = ask()
    assert names(result) == ["@AnnLee", "Busy"]
    assert reasons(result, "@AnnLee")[:2] == ["Owns app.py in CODEOWNERS", "Wrote 1 change to this file"]
    assert "not seen for over a year: old.hand@example.com" in result["note"]
