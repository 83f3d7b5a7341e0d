"""Typed records from the JSON and TOML that users write."""

import dataclasses
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import cattrs
from cattrs.gen import make_dict_structure_fn, override

from gloss.errors import GlossError

T = TypeVar("T")


def read_record(kind: type[T], data: object, what: str) -> T:
    """Build the dataclass `kind` from a mapping with camelCase keys, or say which field of `what` is wrong."""
    if not isinstance(data, dict):
        raise GlossError(f"{what} must be an object")
    try:
        return _converter().structure(data, kind)
    except cattrs.BaseValidationError as error:
        faults = (each.partition("@ $.") for each in cattrs.transform_error(error))
        causes = [f"{cause}at {_key(field)}" if field else cause for cause, _, field in faults]
        raise GlossError(f"{what}: {'; '.join(causes)}") from error


def _key(field: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), field)


@cache
def _converter() -> cattrs.Converter:
    converter = cattrs.Converter()

    def camel_case(kind: type) -> Callable[..., Any]:
        names: dict[str, Any] = {field.name: override(rename=_key(field.name)) for field in dataclasses.fields(kind)}
        return make_dict_structure_fn(kind, converter, **names)

    # Left alone, cattrs would coerce: "false" to True, and a string to a list of its letters.
    def exactly(value: object, kind: type) -> object:
        if type(value) is kind or (kind is float and type(value) is int):
            return value
        raise TypeError

    def list_of(value: object, kind: Any) -> list[object]:
        if not isinstance(value, list):
            raise TypeError
        return [converter.structure(item, kind.__args__[0]) for item in value]

    converter.register_structure_hook_factory(dataclasses.is_dataclass, camel_case)
    converter.register_structure_hook_func(lambda kind: getattr(kind, "__origin__", None) is list, list_of)
    for scalar in (bool, int, float, str):
        converter.register_structure_hook(scalar, exactly)
    return converter
