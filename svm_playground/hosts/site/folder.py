"""Writing a site into a folder that may hold other files, or an earlier site that is being served."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from svm_playground.hosts.site.fetching import PublishError

RECORD = "published.json"


class Record(msgspec.Struct, forbid_unknown_fields=True):
    """The path and digest of each file that publishing wrote: for the site that is served, and otherwise."""

    served: set[tuple[str, str]]
    others: set[tuple[str, str]]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _read_record(folder: Path) -> Record:
    if not (folder / RECORD).exists():
        return Record(set(), set())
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
    """In the order given, so that no page appears before its files. Open tabs keep the release before."""
    record, new = _read_record(folder), {(name, digest(content)) for name, content in site.items()}
    ours = record.served | record.others | new
    for name in site:
        if (folder / name).exists() and (name, _digest_at(folder, name)) not in ours:
            raise _in_the_way(folder, name)
        if file := next((parent for parent in Path(name).parents if (folder / parent).is_file()), None):
            raise _in_the_way(folder, str(file))

    # First, so that a run that is broken off leaves nothing that the next would take for another's.
    _write_record(folder, Record(record.served, record.others | new))
    for name, content in site.items():
        _replace(folder / name, content)
    for name, written in record.others - record.served - new:
        if _digest_at(folder, name) == written:
            _remove(folder, name)
    _write_record(folder, Record(new, record.served - new))


def _write_record(folder: Path, record: Record) -> None:
    _replace(folder / RECORD, msgspec.json.encode(record, order="deterministic"))


def _replace(path: Path, content: bytes) -> None:
    """A visitor gets the old file or the new, and never half of one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{digest(content)}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # The first folder that still holds something ends it.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
