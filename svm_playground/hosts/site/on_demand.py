"""Packages that the browser fetches only when they are first imported."""

import errno
import gzip
import importlib
import io
import sys
import zipfile
from collections.abc import Callable, Iterable


class OnDemand:
    """A finder that unpacks a package into `folder`, and leaves the import to Python's own finders."""

    def __init__(self, names: Iterable[str], fetch: Callable[[str], bytes | None], folder: str) -> None:
        self._awaited, self._fetch, self._folder = set(names), fetch, folder

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> None:
        if name not in self._awaited:
            return
        if (archive := self._fetch(name)) is None:
            raise ConnectionError(errno.ENETDOWN, "a part of this site could not be fetched")
        zipfile.ZipFile(io.BytesIO(gzip.decompress(archive))).extractall(self._folder)
        self._awaited.remove(name)
        importlib.invalidate_caches()
