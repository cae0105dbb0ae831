"""A job's progress, with Stop or Go on. The Scene remembers which job was stopped."""

import zlib

from svm_playground.blocks import button, progress, row, setting
from svm_playground.blocks.kinds import Block
from svm_playground.scene.points import Points
from svm_playground.scene.state import Scene


class Stop:
    """It names one job alone, so any other runs. Unlike a hash, a checksum is the same after a reload."""

    def __init__(self, scene: Scene, key: object, points: Points | None = None) -> None:
        data = points.training_X.tobytes() + points.training_signs.tobytes() if points else b""
        self._checksum = 1 + zlib.crc32(repr(key).encode() + data)
        self._is_offered = not scene.view.lesson
        self.is_pressed = scene.view.paused == self._checksum

    def beside_progress(self, done: int, total: int, caption: str, stopped: str = "Stopped") -> Block:
        bar = progress(done, total, stopped if self.is_pressed else caption)
        if not (self._is_offered or self.is_pressed):
            return bar
        label, paused = ("Go on", 0) if self.is_pressed else ("Stop", self._checksum)
        return row(bar, button(label, setting(paused=paused)), key="progress", shares=[1, 0])
