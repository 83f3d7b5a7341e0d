"""Where a doc comment disagrees with its definition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from gloss.docstrings.habits import Votes, votes_for
from gloss.docstrings.items import Item, Kind, Written
from gloss.docstrings.outline import outline
from gloss.docstrings.renames import Key, Renames, follow_renames
from gloss.docstrings.styles.base import Choices, Style
from gloss.docstrings.survey import Survey
from gloss.syntax.definitions import Definition
from gloss.syntax.signatures import Parameter, Signature, attributes_of
from gloss.syntax.source import Source

MAX_ENTRIES = 255  # in a comment that is compared with its definition

# These give a comment a signature of its own, or take one from elsewhere.
_OWN_SIGNATURE = re.compile(
    r"(?m)^\s*[@\\](?:overload|callback|event|name|function|fn|def|method|!method|!macro)\b|call-seq:"
)
_INHERITS = re.compile(r"(?i)inheritdoc|[@\\]copy(?:doc|details)|\(see \S*[#.]|<include |@type\s*\{")
_NO_VALUE = re.compile(r"(?i)(?:\S*\|)?\W*(?:none|void|undefined|nothing|never|noreturn|nil|null|n/a)\b|\W*$")
_PLAIN_TYPES = frozenset({"int", "float", "str", "bytes", "bool", "string", "number", "boolean"})
_SOME = "some parameters"
_NAMED = (Kind.TYPE_PARAMETER, Kind.PARAMETER)
_RESULTS = (Kind.RETURN, Kind.YIELD)


@dataclass
class Drift:
    wanted: list[Item]  # every entry that the definition calls for, in order
    missing: list[Item] = field(default_factory=list)
    gone: list[Key] = field(default_factory=list)
    renamed: Renames = field(default_factory=dict)
    doubtful: Renames = field(default_factory=dict)  # may be renames; they stay in `gone` and `missing`
    retyped: dict[Key, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.missing) or self.misleads

    @property
    def misleads(self) -> bool:
        """Whether the comment says something false, and does not only leave something out."""
        return bool(self.gone or self.renamed or self.retyped)

    @property
    def message(self) -> str:
        faults = [f"{_label(*key)} is now `{name}`" for key, name in self.renamed.items()]
        faults += [f"{_label(*key)} is gone" for key in self.gone]
        faults += [f"{_label(*key)} now has the type `{type_}`" for key, type_ in self.retyped.items()]
        faults += [f"{_label(item.kind, item.name)} is not described" for item in self.missing]
        return "; ".join(faults)

    @property
    def guess(self) -> str:
        return " and ".join(f"`{old}` was renamed to `{new}`" for (_, old), new in self.doubtful.items())

    def with_renames(self, renames: Renames) -> "Drift":
        named = {(kind, new) for (kind, _), new in renames.items()}
        missing = [item for item in self.missing if (item.kind, item.name) not in named]
        gone = [key for key in self.gone if key not in renames]
        return replace(self, missing=missing, gone=gone, renamed=self.renamed | renames)


class Drifts:
    """Compares the doc comments of one file with their definitions."""

    def __init__(self, survey: Survey, project: Votes | None = None) -> None:
        """`project` holds the `omissions` of the project's files."""
        self._survey = survey
        self._project = project or Votes()
        self._compared: dict[Definition, Drift] = {}

    def of(self, definition: Definition) -> Drift:
        """Return what is stale. An entry that its author may well have chosen to leave out is not."""
        drift = self._own(definition)
        return replace(drift, missing=[item for item in drift.missing if self._is_expected(item, definition)])

    def thorough(self, definition: Definition, style: Style) -> Drift:
        """Return what is stale or left out. `style` is for a comment that has no entries yet."""
        comment, own_style, entries = self._survey.reading(definition)
        drift = self._compare(definition, own_style or style) if comment else Drift([])
        if any(entry.kind != Kind.OTHER for entry in entries):
            drift.missing = [item for item in drift.missing if item.kind != Kind.RETURN or item.type]
        return drift

    def _own(self, definition: Definition) -> Drift:
        if definition not in self._compared:
            style = self._survey.reading(definition)[1]
            self._compared[definition] = self._compare(definition, style) if style else Drift([])
        return self._compared[definition]

    def _is_expected(self, item: Item, definition: Definition) -> bool:
        comment, _, entries = self._survey.reading(definition)
        kinds = {entry.kind for entry in entries}
        assert comment, "only a comment has entries that are missing"
        if item.spread or item.name.startswith("_") or item.kind in (Kind.ERRORS, Kind.PANICS, Kind.SAFETY):
            return False
        if item.kind == Kind.PARAMETER and "." in item.name:  # fields are listed all or none
            return any(entry.key.startswith(item.name.rpartition(".")[0] + ".") for entry in entries)
        if item.kind == Kind.ATTRIBUTE:
            return Kind.ATTRIBUTE in kinds and bool(item.type) and not self._survey.constructor_of(definition)
        if item.kind in _NAMED and item.kind in kinds:
            return not self._is_habit(_SOME, least=8, share=0.15)
        if item.kind == Kind.RETURN and not item.type:
            return False
        if item.kind in _RESULTS and re.search(r"(?i)\b(return|yield)|^\W*(\w+\W+)?gets?\b", comment.words):
            return False
        return self._is_structured(definition) and not self._is_habit(item.kind, least=2, share=0.05)

    def _is_structured(self, definition: Definition) -> bool:
        entries = self._survey.reading(definition)[2]
        return definition.is_function and any(entry.kind in (*_NAMED, *_RESULTS) for entry in entries)

    def _is_habit(self, omission: str, least: int, share: float) -> bool:
        """Whether the file or the project leaves something out too often for that to be an accident."""
        counts = [
            [votes[f"omits {omission}", str(value)] for value in (True, False)]
            for votes in (self.omissions, self._project)
        ]
        return any(omitted >= least and omitted > share * (omitted + kept) for omitted, kept in counts)

    @cached_property
    def omissions(self) -> Votes:
        """How often the file's comments with entries leave out, and keep, each kind that they could have."""
        votes = Votes()
        for definition in filter(self._is_structured, self._survey.definitions):
            drift = self._own(definition)
            written = {entry.kind for entry in self._survey.reading(definition)[2]} - {Kind.RAISE}
            missing = {item.kind for item in drift.missing if not item.spread}
            choices: Choices = {f"omits {item.kind}": item.kind in missing - written for item in drift.wanted}
            if Kind.PARAMETER in written:
                choices[f"omits {_SOME}"] = Kind.PARAMETER in missing
            votes.update(votes_for(choices))
        return votes

    def _compare(self, definition: Definition, style: Style) -> Drift:
        survey = self._survey
        comment, _, entries = survey.reading(definition)
        signature, knows_parameters = self._signature(definition)
        if comment is None or _OWN_SIGNATURE.search(comment.words) or _is_half_typed(definition):
            return Drift([])
        attributes = attributes_of(survey.source, definition) if definition.kind == "class" else ()
        drift = Drift(outline(signature, attributes, style, _pattern_names(signature, entries)))
        if max(len(drift.wanted), len(entries)) > MAX_ENTRIES:
            return Drift([])
        drift.missing = [item for item in drift.wanted if not any(_covers(entry, item) for entry in entries)]
        if any(_lacks_its_name(entry, signature) for entry in entries):
            return Drift(drift.wanted)
        unused = _commented_out(survey.source, definition) - {item.name for item in drift.wanted}
        entries = [entry for entry in entries if root_of(entry.key) not in unused]
        if knows_parameters:
            drift.gone += _gone_parameters(drift.wanted, entries, signature)
        drift.gone += self._gone_otherwise(definition, signature, entries)
        drift.gone = list(dict.fromkeys(drift.gone))
        strays = _strays(drift, entries, knows_parameters)
        renamed, drift.doubtful = follow_renames(drift.wanted, entries, drift.missing, strays)
        drift = drift.with_renames(renamed)
        drift.retyped = dict(_retyped(drift, entries))
        if _INHERITS.search(comment.words):
            drift.missing = []
        elif definition.kind == "constructor" and survey.lists_parameters(definition.parent):
            drift.missing = drift.missing if survey.lists_parameters(definition) else []
        return drift

    def _signature(self, definition: Definition) -> tuple[Signature, bool]:
        """Return the signature that a comment describes, and whether that tells which parameters there are."""
        survey = self._survey
        signature = survey.signature(definition)
        if definition.is_function:
            return signature, "implicit" not in signature.marks
        constructor = survey.constructor_of(definition)
        if constructor and survey.lists_parameters(definition):
            return replace(signature, parameters=survey.signature(constructor).parameters), True
        return signature, bool(signature.parameters)

    def _gone_otherwise(self, definition: Definition, signature: Signature, entries: list[Written]) -> Iterator[Key]:
        source = self._survey.source
        has_result = signature.returns or signature.returned or signature.yielded
        is_certain = signature.return_type or (definition.body is not None and "stub" not in signature.marks)
        for entry in entries:
            if entry.kind == Kind.TYPE_PARAMETER:
                if entry.key not in signature.type_parameters and source.language.has_generics:
                    yield entry.kind, entry.key
            elif entry.kind in _RESULTS and definition.kind in ("function", "method") and not has_result:
                said = [each.type.text if each.type else each.text for each in entries if each.kind == entry.kind]
                promises = "async" in definition.signature.split() or re.search("Task|Promise", signature.return_type)
                if is_certain and not promises and not any(_NO_VALUE.match(words) for words in said):
                    yield entry.kind, ""
            elif entry.kind == Kind.ATTRIBUTE and definition.kind == "class" and definition.doc and not signature.bases:
                code = source.slice(definition.doc.end, definition.end)
                if not re.search(rf"\b{re.escape(entry.key)}\b|setattr|__getattr|__dict__", code):
                    yield entry.kind, entry.key


def root_of(name: str) -> str:
    """Return `options` for `options.host` and `options[].host`."""
    return re.split(r"[.\[]", name)[0]


def _label(kind: Kind, name: str) -> str:
    return f"`{name}`" if name else f"the {kind} value" if kind in _RESULTS else kind.capitalize()


def _is_half_typed(definition: Definition) -> bool:
    parameters = definition.parameter_list
    return parameters is not None and parameters.has_error


def _lacks_its_name(entry: Written, signature: Signature) -> bool:
    """Whether the first word of a description has been taken for a name, as in `@param [Array] the keys`."""
    is_word = entry.key in ("the", "an") or (re.fullmatch(r"[A-Z][a-z]+", entry.key) and entry.text[:1].islower())
    declared = [each.name for each in signature.parameters]
    is_name = entry.key.lower() in declared or any(name[:1].isupper() for name in declared)
    return entry.kind == Kind.PARAMETER and bool(is_word) and not is_name


def _commented_out(source: Source, definition: Definition) -> set[str]:
    """Return the names of unused parameters that are kept in comments, as in `run(/* delta */)`."""
    parameters = source.text_of(definition.parameter_list) if definition.parameter_list else ""
    return {name for names in re.findall(r"/\*([\w\s,]*)\*/", parameters) for name in re.findall(r"\w+", names)}


def _covers(entry: Written, item: Item) -> bool:
    if item.kind in _RESULTS:  # a generator's values are often described as what it returns
        return entry.kind in _RESULTS
    if item.kind == Kind.RAISE:
        name = re.split(r"\W+", item.name)[-1]
        return entry.kind in (Kind.RAISE, Kind.OTHER) and name in f"{entry.key} {entry.text}"
    if entry.kind == Kind.OTHER:  # an entry that is only malformed
        return bool(item.name) and entry.text.split()[:1] == [item.name]
    kinds = (Kind.ATTRIBUTE, Kind.PARAMETER) if item.kind == Kind.ATTRIBUTE else (item.kind,)
    return entry.kind in kinds and entry.key == item.name


def _pattern_names(signature: Signature, entries: list[Written]) -> list[str]:
    """Return what the comment calls the destructured parameters, as far as it names them."""
    roots = list(dict.fromkeys(root_of(entry.key) for entry in entries if entry.kind == Kind.PARAMETER))
    declared = {parameter.name for parameter in signature.parameters}
    free = [root for root in roots if root not in declared]
    dotted = [root for root in free if any(entry.key.startswith(f"{root}.") for entry in entries)]
    places = [index for index, parameter in enumerate(signature.parameters) if not parameter.name]
    if len(dotted) == len(places):
        return dotted
    if len(roots) == len(signature.parameters) and all(roots[place] in free for place in places):
        return [roots[place] for place in places]
    return free[: len(places)]


def _gone_parameters(wanted: list[Item], entries: list[Written], signature: Signature) -> Iterator[Key]:
    names = {item.name for item in wanted if item.kind == Kind.PARAMETER}
    written = [entry.key for entry in entries if entry.kind == Kind.PARAMETER]
    # Other names may describe what `**kwargs` gathers, a parameter with no name, or a pattern's fields.
    is_open = "open" in signature.marks or any(
        (each.spread and each.spread != "&") or not each.name for each in signature.parameters
    )
    patterns = [item.name for item in wanted if item.kind == Kind.PARAMETER and _is_listed(item.name, names)]
    closed = [name for name in patterns if not any(_gathers(each) for each in signature.parameters)]
    for name in written:
        if name in names or name in ("self", "cls", "this", "None", "none", "void"):
            continue
        if root_of(name) not in names and not is_open:
            yield Kind.PARAMETER, root_of(name)
        elif name.rpartition(".")[0] in closed:
            yield Kind.PARAMETER, name


def _is_listed(name: str, names: set[str]) -> bool:
    return any(other.startswith(f"{name}.") for other in names)


def _gathers(parameter: Parameter) -> bool:
    return any(field.spread or _gathers(field) for field in parameter.fields)


def _strays(drift: Drift, entries: list[Written], knows_parameters: bool) -> dict[Key, bool]:
    """Return the written names that the code does not have, and whether each is certain to be gone."""
    wanted = {item.name for item in drift.wanted}
    parameters = [entry for entry in entries if entry.kind == Kind.PARAMETER and knows_parameters]
    possible = {(entry.kind, entry.key): False for entry in parameters if root_of(entry.key) not in wanted}
    return possible | {key: True for key in drift.gone if key[1]}


def _retyped(drift: Drift, entries: list[Written]) -> Iterator[tuple[Key, str]]:
    declared = {(item.kind, item.name): item.type for item in drift.wanted if item.type in _PLAIN_TYPES}
    for entry in entries:
        type_ = declared.get((entry.kind, drift.renamed.get((entry.kind, entry.key), entry.key)))
        if type_ and entry.type and entry.type.text in _PLAIN_TYPES and entry.type.text[:3] != type_[:3]:
            yield (entry.kind, entry.key), type_
