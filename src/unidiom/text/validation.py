"""Check settings against a pydantic model, and word a refusal in one line."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from unidiom.errors import UnidiomError, unknown

Model = TypeVar("Model", bound=BaseModel)


def one_of(value: str, valid: Iterable[str]) -> str:
    """For validators whose valid values are in a registry."""
    if value not in (names := list(valid)):
        raise ValueError(unknown("value", value, names))
    return value


def validated(model: type[Model], values: Any, source: str) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        # A misspelt key also shows up as a missing one; the misspelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    path = [part for part in fault["loc"] if part != "[key]"]
    message = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        message = unknown("key", path.pop(), _keys_at(model, path))
    elif fault["type"] == "literal_error":
        message = unknown("value", fault["input"], fault["ctx"]["expected"].split("'")[1::2])
    raise UnidiomError(": ".join(filter(None, (source, ".".join(map(str, path)), message))))


def _keys_at(model: type[BaseModel], path: list[Any]) -> list[str]:
    schema = model.model_json_schema()

    def resolved(node: dict[str, Any]) -> dict[str, Any]:
        node = node.get("anyOf", [node])[0]
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    node = schema
    for part in path:
        child = node.get("properties", {}).get(part) or node.get("items") or node.get("additionalProperties")
        node = resolved(child or {})
    return list(node.get("properties", ()))
