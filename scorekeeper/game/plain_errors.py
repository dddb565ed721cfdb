"""Puts pydantic's findings into words that a club secretary can act on."""

from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from scorekeeper.game.refusal import Refused, did_you_mean, quoted

_SENTENCES = {
    "missing": "This is missing.",
    "int_type": "This must be a whole number without quotes, not {given}.",
    "bool_type": "This must be true or false without quotes, not {given}.",
    "string_type": "This must be text in quotes, not {given}.",
    "dict_type": "This must be a section of keys and values, not {given}.",
    "model_type": "This must be a section of keys and values, not {given}.",
    "literal_error": "This must be {expected}, not {given}.",
    "greater_than_equal": "{given} is too small. The least is {ge:,}.",
    "less_than_equal": "{given} is too large. The most is {le:,}.",
    "string_too_long": "This is too long. The most is {max_length:,} letters.",
    "string_too_short": "This can't be empty.",
    "too_short": "This can't be empty.",
    "too_long": "This has too many entries. The most is {max_length:,}.",
}


def in_plain_words(error: ValidationError, model: type[BaseModel]) -> Refused:
    """The finding most worth reporting. A misspelt key comes first, since it also makes one go missing."""
    finding = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    path = finding["loc"]
    cause = finding.get("ctx", {}).get("error")
    if isinstance(cause, Refused):
        path, sentence = (*path, *cause.path), cause.message
    elif finding["type"] == "extra_forbidden":
        sentence = _unknown_key(model, path)
    else:
        sentence = _sentence(finding)
    place = ".".join(quoted(step)[1:-1] for step in path if isinstance(step, str))
    if entry := next((step for step in path if isinstance(step, int)), 0):
        place += f", entry {entry + 1}"
    return Refused(f"{place}: {sentence}" if path else sentence, path)


def _sentence(finding: ErrorDetails) -> str:
    if finding["type"] == "missing" and isinstance(finding["loc"][-1], int):
        return "A number is missing here."
    template = _SENTENCES.get(finding["type"], "{given} can't be used here.")
    details = finding.get("ctx", {})
    expected = str(details.get("expected", "")).replace("'", '"')
    return template.format_map({**details, "given": quoted(finding["input"]), "expected": expected})


def _unknown_key(model: type[BaseModel], path: tuple[str | int, ...]) -> str:
    key, section = str(path[-1]), model
    for step in path[:-1]:
        if step in section.model_fields and (inner := _model_in(section.model_fields[str(step)].annotation)):
            section = inner
    if section is not model and key in model.model_fields:
        return f"{quoted(key)} belongs at the top, above the first section."
    for name, field in model.model_fields.items() if f"{key}s" not in section.model_fields else ():
        home = _model_in(field.annotation)
        if home and key in home.model_fields and home is field.annotation and key not in model.model_fields:
            return f"{quoted(key)} belongs under [{name}]."
    return f"{quoted(key)} is not a known key. {did_you_mean(key, section.model_fields)}"


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
