"""Writing a site into a folder that may hold other files, or an earlier site that is being served."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from svm_playground.hosts.site.fetching import PublishError

RECORD = "published.json"


class Record(msgspec.Struct, forbid_unknown_fields=True):
    """The digest of each file that was written, by its path. An open tab may still ask for `earlier` ones."""

    files: dict[str, str]
    earlier: dict[str, str]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def read_record(folder: Path) -> Record:
    if not (folder / RECORD).exists():
        return Record({}, {})
    try:
        return msgspec.json.decode((folder / RECORD).read_bytes(), type=Record)
    except msgspec.DecodeError:
        raise _in_the_way(folder, RECORD) from None


def _in_the_way(folder: Path, name: str) -> PublishError:
    return PublishError(
        f"{folder / name} is in the way: publishing did not write it, or it has been changed since. "
        "Move it, or choose another folder. Nothing was changed."
    )


def _digest_at(folder: Path, name: str) -> str | None:
    """None unless it is a plain file inside the folder."""
    path = folder / name
    is_plain = path.is_file() and not path.is_symlink() and path.resolve().is_relative_to(folder.resolve())
    return digest(path.read_bytes()) if is_plain else None


def write_site(folder: Path, site: Mapping[str, bytes]) -> None:
    """In the order given, so that no page appears before its files."""
    record, new = read_record(folder), {name: digest(content) for name, content in site.items()}
    for name in site:
        found = _digest_at(folder, name)
        is_ours = found is not None and found in (new[name], record.files.get(name), record.earlier.get(name))
        if (folder / name).exists() and not is_ours:
            raise _in_the_way(folder, name)

    # Recorded first, so that a run that is broken off leaves nothing that the next would take for another's.
    _replace(folder / RECORD, _encoded(Record(new, record.earlier | record.files)))
    for name, content in site.items():
        _replace(folder / name, content)
    for name, written in record.earlier.items():
        if name not in new and name not in record.files and _digest_at(folder, name) == written:
            _remove(folder, name)
    earlier = {name: written for name, written in record.files.items() if name not in new}
    _replace(folder / RECORD, _encoded(Record(new, earlier)))


def _encoded(record: Record) -> bytes:
    return json.dumps(msgspec.to_builtins(record), indent=1).encode()


def _replace(path: Path, content: bytes) -> None:
    """A visitor gets the old file or the new, and never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{digest(content)}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # The first folder that still holds something ends it.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
