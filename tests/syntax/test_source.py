import random

import pytest

from gloss.syntax.languages import language_of, languages
from gloss.syntax.source import Source, UnreadableSource, decode_source, encode_source
from gloss.syntax.tokens import same_code


def source(name, text):
    return Source(text.encode(), language_of(name))


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_every_query_compiles(language):
    assert all(language.query(name).pattern_count for name in ("definitions", "calls", "signatures"))


def test_only_lf_crlf_and_cr_end_a_line():
    text = source("a.py", "a\r\nb\rc\f\u2028d\ne")
    assert text.line_starts == [0, 3, 5, 12]
    assert [text.newline(start) for start in text.line_starts] == ["\r\n", "\r", "\n", "\n"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def f(a):\r\n    return 'é'\n"),
        ("a.java", "class A {\n void f() {}\n}\n"),
        ("a.h", "class A_API A {};"),
    ],
)
def test_an_edited_tree_is_the_tree_of_the_new_text(name, text):
    chance, current = random.Random(0), source(name, text * 3)
    for _ in range(200):
        start = chance.randint(0, len(current.text))
        end = min(start + chance.randrange(3), len(current.text))
        current = current.edited(start, end, chance.choice(["", "x", " ", "\n", "\r", "(", "}", text]).encode())
        if chance.random() < 0.2:
            lines = current.text.splitlines(keepends=True)
            wanted = b"".join(line * chance.choice([0, 1, 1, 1, 1, 2]) for line in lines[:30])
            current = current.revised(wanted)
            assert current.text == wanted
        if chance.random() < 0.5:
            assert str(current.tree.root_node) == str(Source(current.text, current.language).tree.root_node)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.py", "".join(" " * depth + "if a:\n" for depth in range(600)), "nested too deeply"),
        ("a.js", "(\n" * 3000 + "1" + ")\n" * 3000, "nested too deeply"),
        ("a.js", "a();" * 9000, "minified"),
        ("a.c", "a\0b", "binary"),
        ("a.c", "int a;\n" * 2**20, "larger than"),
    ],
    ids=range(5),
)
def test_limits(name, text, cause):
    with pytest.raises(UnreadableSource, match=cause):
        _ = source(name, text).tree


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xef\xbb\xbfa = '\xc3\xa9'", "a = 'é'"),
        (b"# coding: latin-1 \xe9\r\na", "# coding: latin-1 é\r\na"),
        (b"# coding: nonsense\na = '\xc3\xa9'", "# coding: nonsense\na = 'é'"),
        (b"# coding: utf-16\nab", "# coding: utf-16\nab"),
    ],
)
def test_encodings(data, text):
    decoded = decode_source(data, languages()["python"])
    assert (decoded.text.decode(), encode_source(decoded, data)) == (text, data)


@pytest.mark.parametrize(
    ("name", "before", "after", "same"),
    [
        ("a.py", "def f(): a", 'def f():\n  """Doc."""\n  # note\n  a\n', True),
        ("a.py", "def f():\n  a\n", 'def f():\n  a\n  """Not a docstring."""\n', False),
        ("a.py", "def f():\n  a\n  b\n", "def f():\n  a\nb\n", False),
        ("a.py", "a = 'x \\n y'", "a = 'x  \\n y'", False),
        ("a.js", "a(); b();", "a(); // why b();", False),
        ("a.js", "f(a", "/** Doc. */\nf(a", True),
        ("a.js", "f(a", "/** Doc. */ b /* */\nf(a", False),
        ("a.c", "int a;\n", "// joins \\\nint a;\n", False),
        ("a.c", "API(int) f();\n", "OTHER(int) f();\n", False),
        ("a.php", "<?php\na();", "<?php\n// ?>\na();", False),
        ("a.rs", "fn f() {}", "/** /* */\nfn f() {}", False),
    ],
)
def test_same_code(name, before, after, same):
    assert same_code(source(name, before), source(name, after)) == same
