"""What a session gives its browser to keep, and what it asks back. `keeper.js` is the other end."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from svm_playground.scene.link import KEPT, write_link
from svm_playground.scene.own_work import TILES, OwnWork
from svm_playground.scene.state import Scene
from svm_playground.session.records import KeptRecord, write_record

LAST = "last"


class Recall(TypedDict):
    """The record that a session asks for, if any, and the tiles for which it has no work."""

    scene: str
    tiles: list[str]


@dataclass
class Keeping:
    """A session writes only records of its own, even of work that it took over, so tabs cannot collide."""

    prefix: str = field(default_factory=lambda: secrets.token_hex(4))
    # The record that the session waits for: an id, LAST, or none.
    wanted: str = ""
    # The address that named it, which stays as it is until the answer comes.
    awaited_address: Mapping[str, str] | None = None
    has_answer: bool = False
    # Work that came back for its tile alone. Nothing has happened to it, so it is not written again.
    untouched: set[str] = field(default_factory=set)
    held_parts: frozenset[str] = frozenset()

    def await_record(self, address: Mapping[str, str]) -> None:
        self.wanted, self.awaited_address = address[KEPT], address

    def stop_waiting(self) -> None:
        self.wanted, self.awaited_address = "", None

    def address(self, scene: Scene) -> dict[str, str]:
        if self.awaited_address is not None:
            return dict(self.awaited_address)
        link = write_link(scene)
        return {**link.params, KEPT: self._name(scene)} if link.omission else link.params

    def request(self, work: OwnWork) -> Recall:
        tiles = [] if self.has_answer else [name for name in TILES if name not in work.latest]
        return {"scene": self.wanted, "tiles": tiles}

    def records(self, work: OwnWork, current: Scene | None) -> list[KeptRecord]:
        """The work of the tiles too, since one run may both edit it and leave it. `current` comes last."""
        if self.awaited_address is not None:
            return []
        scenes = {scene.data.work: scene for scene in work.latest.values()}
        scenes = {name: scene for name, scene in scenes.items() if name not in self.untouched}
        if current:
            self.untouched.discard(current.data.work)
            scenes.pop(current.data.work, None)
            scenes[current.data.work] = current
        return [
            write_record(self._name(scene), scene, work.unread_upload(scene.data.own), self.held_parts)
            for scene in scenes.values()
        ]

    def _name(self, scene: Scene) -> str:
        return self.prefix + scene.data.work
