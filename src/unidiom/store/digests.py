"""Short stable names for settings, texts and files."""

import hashlib
import json
from pathlib import Path
from typing import Any


def digest(*values: Any) -> str:
    """Name JSON-like values. The order of a mapping's keys does not matter."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def stable_hash(*values: str | int) -> int:
    """A 63-bit hash that, unlike `hash`, is the same in every process."""
    data = "\0".join(map(str, values)).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest()) >> 1


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def file_stamp(path: Path) -> tuple[str, int, int]:
    """Identify a file too large to hash: by path, size and time."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns
