"""Options and output that several commands share."""

import json
from typing import Annotated, Any

from typer import Option

Lang = Annotated[str, Option(help="Language code, such as en, pt or gl.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Device = Annotated[str, Option(help="auto, cpu, cuda, cuda:N or mps.")]
Encoding = Annotated[
    str | None, Option(help="Encoding of the input.", show_default="detected: UTF-8, UTF-16 or Windows-1252")
]


def print_json(value: Any, flush: bool = False) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=flush)
