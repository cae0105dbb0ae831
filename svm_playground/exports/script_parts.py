"""The pieces of code that the scripts of all tasks share."""

from collections.abc import Iterable

from svm_playground.exports import script_steps as code
from svm_playground.formulas.writing import as_code
from svm_playground.scene.kernels import Features, Typed
from svm_playground.scene.state import Model

_ROWS_WIDTH = 105


def listed(items: Iterable[object]) -> str:
    lines = ["   "]
    for item in items:
        if lines[-1].strip() and len(lines[-1]) + len(repr(item)) > _ROWS_WIDTH:
            lines.append("   ")
        lines[-1] += f" {item!r},"
    return "\n".join(lines)


def kernel_code(model: Model) -> str:
    """A typed formula is written from its tree. None of its text reaches the code."""
    match kernel := model.k:
        case Features():
            return code.FEATURES.format(features="\n".join(f"        {as_code(f)}," for f in kernel.formulas))
        case Typed():
            return code.TYPED_KERNEL.format(formula=as_code(kernel.tree))
    return code.KERNELS[model.kernel].format_map(vars(kernel))


def estimator_arguments(model: Model, *settings: str) -> str:
    """For scikit-learn: the kernel, the task's own `settings`, and the class weights."""
    arguments = ["kernel=kernel", *settings]
    if model.kernel in code.IN_SCIKIT_LEARN:
        arguments[0] = f'kernel="{model.kernel}"'
        arguments += [f"{name}={getattr(model, name)!r}" for name in model.k.parameters()]
    if model.balanced and not model.hard:
        arguments.append('class_weight="balanced"')
    return ", ".join(arguments)
