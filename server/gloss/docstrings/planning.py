"""Documenting many definitions of a file at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gloss.docstrings.checking import UNSAFE, Change, safe_changes
from gloss.docstrings.documenter import Documenter, Unsure
from gloss.docstrings.placement import Declined
from gloss.syntax.definitions import Definition


@dataclass
class Plan:
    changes: list[Change] = field(default_factory=list)  # checked, and in the order of the file
    unsure: list[Definition] = field(default_factory=list)
    declined: list[tuple[Definition, str]] = field(default_factory=list)  # with the reason


def plan(
    documenter: Documenter,
    swept: Iterable[Definition] = (),
    chosen: Iterable[Definition] = (),
    update: bool = True,
    even_unsure: bool = True,
    renamed: bool | None = None,
) -> Plan:
    """`swept` come from a whole file. `chosen` were pointed at, so each gets a complete comment, however unsure.

    `renamed` is the user's word on whether a parameter that stands in another's place is that one under a new name.
    """
    result = Plan()
    sweeper = documenter if even_unsure else Documenter(documenter.survey, documenter.context, even_unsure=False)
    for definition, is_chosen in (dict.fromkeys(swept, False) | dict.fromkeys(chosen, True)).items():
        writer = documenter if is_chosen else sweeper
        try:
            if not definition.is_documented:
                result.changes.append(Change(definition, writer.add(definition)))
            elif update:
                drift = documenter.everything_missing(definition) if is_chosen else documenter.drifts.of(definition)
                if drift.doubtful and renamed is None:
                    raise Declined(f"the code does not show whether {drift.guess}")
                drift = drift.with_renames(drift.doubtful) if renamed else drift
                result.changes += [Change(definition, writer.update(definition, drift))] if drift else []
        except Unsure:
            result.unsure.append(definition)
        except Declined as reason:
            result.declined.append((definition, str(reason)))
    wanted = sorted(result.changes, key=lambda change: change.edit.start)
    kept = {change.definition for change in safe_changes(documenter.survey, wanted)}
    result.changes = [change for change in wanted if change.definition in kept]
    result.declined += [(change.definition, UNSAFE) for change in wanted if change.definition not in kept]
    return result
