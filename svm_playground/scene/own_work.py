"""What a visitor has brought or drawn, while other data is on the board."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache

from svm_core import InputError
from svm_playground.scene.state import Data, OwnPoints, Scene
from svm_playground.scene.upload import TableFile, Upload

# The data sets that the visitor makes, and the tile of the gallery that leads back to each.
TILES = {"own": "Your data", "blank": "Drawing"}
_REMEMBERED_UPLOADS = 8


@dataclass(frozen=True)
class Refusal:
    """Why a file is not on the board. It stands while `data` does. An `offer` awaits a yes to a sample.

    A file `without_label` is taken as soon as the task needs none.
    """

    data: Data
    reason: str
    offer: Upload | None = None
    is_pasted: bool = False
    without_label: TableFile | None = None


@dataclass
class OwnWork:
    """`latest` has the last scene of each tile. Earlier uploads are remembered for undo."""

    latest: dict[str, Scene] = field(default_factory=dict)
    refusal: Refusal | None = None
    _uploads: dict[OwnPoints, Upload] = field(default_factory=dict)

    def follow(self, scene: Scene) -> None:
        data = scene.data
        if self.refusal and self.refusal.data != data:
            self.refusal = None
        if data.data not in TILES or scene.view.lesson:
            return
        if data.own or data.edits.added:
            self.latest[data.data] = scene
        elif data.data in self.latest and self.latest[data.data].data.work == data.work:
            del self.latest[data.data]

    def remember(self, points: OwnPoints, upload: Upload) -> None:
        self._uploads.pop(points, None)
        self._uploads[points] = upload
        if len(self._uploads) > _REMEMBERED_UPLOADS:
            del self._uploads[next(iter(self._uploads))]

    @property
    def has_files(self) -> bool:
        return bool(self._uploads or self.refusal)

    def put_files_away(self) -> None:
        """A table is several times the size of its file, and is read again when it is needed.

        What another thread changes meanwhile is left alone.
        """
        small = cache(TableFile.put_away)

        def unread(upload: Upload) -> Upload:
            return replace(upload, file=small(upload.file), test=upload.test and small(upload.test))

        for points, upload in list(self._uploads.items()):
            smaller = unread(upload)
            if self._uploads.get(points) is upload:
                self._uploads[points] = smaller
        if refusal := self.refusal:
            offer, file = refusal.offer, refusal.without_label
            lighter = replace(refusal, offer=offer and unread(offer), without_label=file and small(file))
            if self.refusal is refusal:
                self.refusal = lighter

    def unread_upload(self, points: OwnPoints | None) -> Upload | None:
        return self._uploads.get(points) if points else None

    def upload(self, points: OwnPoints) -> Upload | None:
        """A file that a browser kept may read differently in this release. Then only its points remain."""
        with suppress(InputError):
            if (upload := self._uploads.get(points)) and upload.points == points:
                return upload
        self._uploads.pop(points, None)
        return None

    def on_board(self, data: Data) -> Upload | None:
        """The upload as this task takes it. Several tasks may take the very same points from a file."""
        if not (upload := data.own and self.upload(data.own)):
            return None
        if (upload.wanted, upload.predicts) != (data.wanted, data.task == "regression"):
            with suppress(InputError):
                if (suited := upload.for_task(data, keeps_axes=True)).points == upload.points:
                    upload = self._uploads[upload.points] = suited
        return upload
