"""What a page and its Session tell each other. `scripts/declare_types.py` declares it for JavaScript."""

from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

from svm_playground.blocks.kinds import Block
from svm_playground.exports.downloads import File
from svm_playground.lessons.progress import StoredProgress
from svm_playground.scene.schema import Coordinate, Pair
from svm_playground.session.class_link import ClassLink
from svm_playground.session.frame import Frame
from svm_playground.session.glossary import Explanation
from svm_playground.session.keeping import Recall
from svm_playground.session.probe import Probe
from svm_playground.session.records import KeptRecord
from svm_playground.session.solving import Solving

MAX_LIVE_ACTIONS = 400


class Message(TypedDict):
    """Every action that is not yet acknowledged, each with its `number`. A transport may repeat a message."""

    session: str
    client: Annotated[str, Meta(max_length=50)]
    actions: Annotated[list[dict[str, Any]], Meta(max_length=5_000)]
    aspect: Coordinate
    probe: NotRequired[Pair | None]
    held: NotRequired[Annotated[list[str], Meta(max_length=100)]]
    heldFrame: NotRequired[int]


class LiveMessage(TypedDict):
    """`scene` is left out while it is the one last sent."""

    scene: NotRequired[Any]
    actions: Annotated[list[Any], Meta(max_length=MAX_LIVE_ACTIONS)]
    aspect: Coordinate
    probe: NotRequired[Pair | None]
    isCommitted: NotRequired[bool]  # The Session has been sent all of these actions too.


class LiveReply(TypedDict, total=False):
    frame: Frame | None
    probe: Probe | None
    error: str


class LiveAnswer(TypedDict):
    """One reply stands for all the `requests` that were waiting. It is that of the last."""

    requests: int
    reply: LiveReply


class LinkState(TypedDict):
    query: str
    omission: str
    step: str  # In a lesson, the query that opens the step afresh.
    copied: str  # What Copy link gives: a step or a question without this visitor's answers.


class Notices(TypedDict):
    count: int
    lines: list[str]


class Limits(TypedDict):
    livePoints: int
    caption: int
    fileBytes: int


class Update(TypedDict):
    """All that the board shows at rest."""

    session: str
    client: str
    acknowledged: int
    aspect: float
    frame: Frame
    # A long fit's pictures share one frame. A board that holds this number is not sent its drawing again.
    frameNumber: int
    probe: Probe | None
    solving: Solving | None  # While a long fit is under way, or stopped.
    liveScene: str | None
    views: dict[str, str]
    canUndo: bool
    canRedo: bool
    link: LinkState
    progress: StoredProgress | None
    notices: Notices
    typedRefusals: dict[str, str]
    records: list[KeptRecord]
    recall: Recall
    dialog: tuple[str, int]
    classLink: ClassLink | None
    download: tuple[File, str] | None
    unfolded: list[str]
    glossary: dict[str, Explanation]
    hideable: dict[str, str]
    limits: Limits


class Panels(TypedDict):
    """What stands around the board. Each panel of the sidebar has its name."""

    sidebar: dict[str, list[Block]]
    below: list[Block]


class Screen(Update, Panels):
    pass
