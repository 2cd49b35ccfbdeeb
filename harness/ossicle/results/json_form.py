"""The results as JSON, and their JSON Schema. `python -m ossicle.results` prints the schema."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from ossicle.errors import InputError
from ossicle.results.value import SCHEMA_VERSION, Results


@dataclass
class _Version:
    schema: int


def to_json(results: Results) -> bytes:
    return msgspec.json.encode(results) + b"\n"


def read_results(path: str | os.PathLike[str]) -> Results:
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).schema
        if version != SCHEMA_VERSION:
            raise InputError(f"{path}: has schema {version}; this release reads {SCHEMA_VERSION}")
        return msgspec.json.decode(text, type=Results)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: not Ossicle's results ({error})") from error


def json_schema() -> dict[str, Any]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | msgspec.json.schema(Results)
