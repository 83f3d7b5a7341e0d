"""Updating: what is new comes, what is gone goes, and every other byte stays."""

# ruff: noqa: E501  # a table is easier to read with one row to a line

import pytest
from docstrings.harness import code

# A comment about `first` and `second`, with {} for the parameters, and the line or lines about one of them.
COMMENTS = {
    "google": ("a.py", 'def f({}):\n    """Do.\n\n    Args:\n{}\n    Example:\n        f(1)\n    """\n', "{}", "        {}: {}\n"),
    "numpy": ("a.py", 'def f({}):\n    """Do.\n\n    Parameters\n    ----------\n{}\n    Notes\n    -----\n    None.\n    """\n', "{}", "    {}\n        {}\n"),
    "sphinx": ("a.py", 'def f({}):\n    """Do.\n\n{}\n    More.\n    """\n', "{}", "    :param {}: {}\n"),
    "epydoc": ("a.py", 'def f({}):\n    """Do.\n\n{}    """\n', "{}", "    @param {}: {}\n"),
    "javadoc": ("a.java", "class A {{\n\t/**\n\t * Does.\n\t *\n{1}\t * @since 2\n\t */\n\tvoid f({0}) {{}}\n}}\n", "T {}", "\t * @param {} {}\n"),
    "jsdoc": ("a.js", "/**\n* Does.\n{1}*/\nfunction f({0}) {{}}\n", "{}", "* @param {} - {}\n"),
    "tsdoc": ("a.ts", "/**\n * Does.\n{1} */\nconst f = ({0}) => {{}};\n", "{}: T", " * @param {} - {}\n"),
    "rustdoc": ("a.rs", "/// Does.\n///\n/// # Arguments\n///\n{1}///\n/// # Examples\n///\n/// None.\nfn f({0}) {{}}\n", "{}: T", "/// * `{}` - {}\n"),
    "doxygen": ("a.c", "//! Does.\n{1}void f({0});\n", "T *{}", "//! \\param {} {}\n"),
    "xmldoc": ("a.cs", "class A {{\n  /// <summary>Does.</summary>\n{1}  void f({0}) {{}}\n}}\n", "T {}", '  /// <param name="{}">{}</param>\n'),
    "phpdoc": ("a.php", "<?php\n/**\n * Does.\n *\n{1} */\nfunction f({0}) {{}}\n", "T ${}", " * @param T ${} {}\n"),
    "yard": ("a.rb", "# Does.\n{1}# rubocop:disable all\ndef f({0})\nend\n", "{}", "# @param {} {}\n"),
}  # fmt: skip
WRITTEN = {"first": "Wörds of its author.", "second": "Others, kept as well."}


def source(style, parameters, entries):
    _, whole, parameter, entry = COMMENTS[style]
    return whole.format(", ".join(map(parameter.format, parameters)), "".join(entry.format(*each) for each in entries))


@pytest.mark.parametrize("style", COMMENTS)
@pytest.mark.parametrize(
    ("now", "came_from"),
    [
        (["first", "second"], {}),
        (["zero", "first", "middle", "second", "last"], {}),
        (["second"], {}),
        (["first"], {}),
        (["origin", "second"], {}),
        (["first", "extra", "last_second"], {"last_second": "second"}),
    ],
)
def test_signature_changes(work, style, now, came_from):
    expected = [(name, WRITTEN.get(came_from.get(name, name), f"All about {name}.")) for name in now]
    for ending in ("\n", "\r\n"):
        after = work.update(COMMENTS[style][0], source(style, now, WRITTEN.items()).replace("\n", ending))
        assert after == source(style, now, expected).replace("\n", ending)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.py", 'def f():\n    """Do.\n\n    Args:\n        a: One,\n\n            and more.\n\n    Note:\n        N.\n    """\n',
         'def f():\n    """Do.\n\n    Note:\n        N.\n    """\n'),
        ("a.py", 'def f(b):\n    """Do.\n\n    Parameters\n    ----------\n    a, b : int\n        Both.\n    """\n',
         'def f(b):\n    """Do.\n\n    Parameters\n    ----------\n    b : int\n        Both.\n    """\n'),
        ("a.py", 'def f(msg: str):\n    """Do.\n\n    :param message: It.\n    :type message: int\n    :return: More.\n    """\n    go()\n',
         'def f(msg: str):\n    """Do.\n\n    :param msg: It.\n    :type msg: str\n    """\n    go()\n'),
        ("a.py", 'def f(a) -> int:\n    """Do.\n\n    Args:\n        a: It.\n\n    Raises:\n        E: Oh.\n    """\n',
         'def f(a) -> int:\n    """Do.\n\n    Args:\n        a: It.\n\n    Returns:\n        What comes back.\n\n    Raises:\n        E: Oh.\n    """\n'),
        ("a.py", 'class A:\n    """An A.\n\n    Args:\n        a: It.\n    """\n    def __init__(self, a, b): pass\n',
         'class A:\n    """An A.\n\n    Args:\n        a: It.\n        b: All about b.\n    """\n    def __init__(self, a, b): pass\n'),
        ("a.py", 'class A:\n    """An A.\n\n    Attributes:\n        count: How many.\n    """\n    name: str\n',
         'class A:\n    """An A.\n\n    Attributes:\n        name (str): All about name.\n    """\n    name: str\n'),
        ("a.js", "/** Does. @param a one @param b two */\nfunction f(b) {}\n", "/** Does. @param b two */\nfunction f(b) {}\n"),
        ("a.js", "/**\n * @param {Object} o It.\n * @param o.a One.\n * @param o.size How many.\n */\nfunction f({a, on = true}) {}\n",
         "/**\n * @param {Object} o It.\n * @param o.a One.\n * @param {boolean} [o.on] All about on.\n */\nfunction f({a, on = true}) {}\n"),
        ("a.js", "/**\n * @param opts It.\n * @param [opts.a=1] One.\n */\nfunction f(options) {}\n",
         "/**\n * @param options It.\n * @param [options.a=1] One.\n */\nfunction f(options) {}\n"),
        ("a.java", "class A {\n  /** @param a one */\n  void f(int a) throws IOException {}\n}\n",
         "class A {\n  /**\n   * @param a one\n   * @throws IOException if an I/O error occurs\n   */\n  void f(int a) throws IOException {}\n}\n"),
        ("a.java", "class A {\n/**\n * @return it\n * @see B\n */\nint f(int a) {}\n}\n",
         "class A {\n/**\n * @param a all about a\n * @return it\n * @see B\n */\nint f(int a) {}\n}\n"),
        ("a.py", 'def f(a, b):\n    """Do.\n\n    Parameters\n    ---\n    a\n      One.\n    """\n',
         'def f(a, b):\n    """Do.\n\n    Parameters\n    ---\n    a\n      One.\n    b\n      All about b.\n    """\n'),
        ("a.java", "/** Holds.\n * @param <T> the item */\nclass A<E> {}\n", "/** Holds.\n * @param <E> the item */\nclass A<E> {}\n"),
        ("a.rb", "# Does.\n# @param [Hash] opts it\n# @option opts [Integer] :a one\ndef f\nend\n", "# Does.\ndef f\nend\n"),
        ("a.rb", "# @param a it\n#   and more\n# @note N\ndef f\nend\n", "# @note N\ndef f\nend\n"),
        ("a.rb", "# @param a it\ndef f\nend\n", "# Does the job.\ndef f\nend\n"),
    ],
)  # fmt: skip
def test_particular_layouts(work, name, before, after):
    assert work.update(name, before) == after


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", 'def f(a, b) -> int:\n    """Only a summary."""\n'),
        ("a.py", 'def f(a, **kwargs):\n    """Do.\n\n    Args:\n        a: It.\n        colour: A keyword.\n    """\n'),
        ("a.py", 'def f(a) -> int:\n    """Return it.\n\n    Args:\n        a: It.\n    """\n'),
        ("a.py", 'def f():\n    """Do.\n\n    Returns:\n        It.\n    """\n    raise NotImplementedError\n'),
        ("a.py", 'def f() -> None:\n    """Do.\n\n    Returns:\n        None\n    """\n'),
        ("a.py", 'def f():\n    """Do.\n\n    Returns:\n        Each.\n    """\n    yield 1\n'),
        ("a.py", 'def f(a, b):\n    """Do.\n\n    :param a:`it`\n    :param b: See\n        :class:`B`.\n    """\n'),
        ("a.js", "/**\n * @param a It.\n * @param b More.\n */\nfunction f(a /*, b */) {}\n"),
        ("a.js", "/**\n * @param a It.\n */\nfunction f() { go(arguments); }\n"),
        ("a.js", "/**\n * @template T\n * @param {T} a It.\n */\nfunction f(a) {}\n"),
        ("a.java", "class A {\n/** {@inheritDoc}\n * @param a it */\nint f(int a, int b) {}\n}\n"),
        ("a.java", "class A {\n/** Does.\n * <pre>\n * @param x\n * </pre> */\nvoid f() {}\n}\n"),
        ("a.java", "record A(int a) {\n/** Checks.\n * @param a it */\nA {}\n}\n"),
        ("a.c", "/** @param[in] size It. */\nvoid f(size_t);\n"),
        ("a.c", "/** @param a It. */\nvoid f(int UNUSED(a)) {}\n"),
        ("a.rb", "# @param [Array] the keys\ndef f(keys)\nend\n"),
        ("a.rb", "# @return [Integer] it\ndef f\n  go\nend\n"),
    ],
)
def test_what_is_not_stale_is_left(work, name, text):
    assert work.update(name, text) == text


def one_parameter(name, described_as, words):
    return f'def f({name}):\n    """Do.\n\n    Args:\n        {described_as}: {words}\n    """\n'


@pytest.mark.parametrize(
    ("old", "words", "new"),
    [
        ("max_force", "In newtons.", "maximum_force"),
        ("query", "What to select.", "css_query"),
        ("recieved_bytes", "So far.", "received_bytes"),
        ("path", "The source file to read.", "source"),
    ],
)
def test_a_rename_that_the_names_or_the_words_show_is_followed(work, old, words, new):
    work.write("a.py", one_parameter(new, old, words))
    work.run("a.py", "--update-only", "--write")
    assert work.read("a.py") == one_parameter(new, new, words)


@pytest.mark.parametrize(
    ("old", "words", "new"),
    [
        ("scope", "Where names are looked up.", "options"),
        ("scope", "The scope that holds the options.", "options"),
        ("timeout", "In seconds.", "timeout_ms"),
        ("cache", "Keep the result.", "no_cache"),
        ("safe", "Check each step.", "unsafe"),
        ("include_hidden_files", "List dotfiles too.", "exclude_hidden_files"),
        ("min_line_length_allowed", "Shorter ones are joined.", "max_line_length_allowed"),
    ],
)
def test_words_are_neither_moved_nor_lost_on_a_guess(work, old, words, new):
    work.write("a.py", one_parameter(new, old, words))
    assert f"whether `{old}` was renamed to `{new}`" in work.run("a.py", "--update-only", "--write").stderr
    assert work.read("a.py") == one_parameter(new, old, words)
    assert f"`{old}` is gone" in work.run("a.py", "--check", status=1).stdout
    work.run("a.py", "--update-only", "--write", "--all")
    assert work.read("a.py") == one_parameter(new, new, f"All about {new}.")


def test_an_omission_that_is_a_habit_is_left(work):
    one = 'def f(a) -> int:\n    """Do.\n\n    Args:\n        a: It.\n    """\n'
    work.write("other.py", one)
    assert work.update("a.py", one) == one


def test_an_empty_comment_is_filled(work):
    assert work.document("a.py", 'def f():\n    """ """\n') == 'def f():\n    """Do the job."""\n'
    assert work.document("a.js", "/**\n *\n */\nclass A {}\n").count("/**") == 1
    assert "Does the job." in work.read("a.js")


def test_a_line_target_completes_a_summary(work):
    after = work.document("a.py", 'def f(a):\n    """Mine."""\n    return a\n', "--update", line=3)
    expected = '''
        def f(a):
            """Mine.

            Args:
                a: All about a.

            Returns:
                What comes back.
            """
            return a
    '''
    assert after == code(expected)
