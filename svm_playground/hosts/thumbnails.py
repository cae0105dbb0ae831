"""The thumbnails that both hosts serve: each data set's, and one for each task that changes its look."""

from svm_core.datasets.samples import SAMPLES
from svm_playground.scene.settings import DATA_SETS
from svm_playground.scene.task_examples import SUITED
from svm_playground.scene.task_settings import SEVERAL, WITHOUT_CLASSES


def file_of(thumbnail: str) -> str:
    """Windows allows no colon in a file's name. web/files.js does the same."""
    return f"{thumbnail.replace(':', '.')}.svg"


_OF_TASKS = [f"{name}:{task}" for task in (SEVERAL, *WITHOUT_CLASSES) for name in (*SUITED[task], *SAMPLES)]
THUMBNAILS = {file_of(name): name for name in (*DATA_SETS, *_OF_TASKS)}
