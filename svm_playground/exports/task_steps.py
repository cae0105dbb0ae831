"""The steps of the script for the tasks beyond two classes and a C. All of them fill in one dual program."""

DATA = """\
CAPTION = {caption!r}
INPUTS = {inputs!r}
{names}
# Each row: the point's number, its inputs, {outcome}and 1 if it is held out for testing.
DATA = np.array([
{rows}
])
number, X_all = DATA[:, 0].astype(int), DATA[:, 1 : 1 + len(INPUTS)]
train = DATA[:, -1] == 0"""

SCALE_TARGETS = """\
t_centre, t_unit = {centre!r}, {unit!r}  # f, epsilon and the slacks are in this unit
t_all = (t_all - t_centre) / t_unit"""

PAD = "X_all = np.c_[X_all, np.zeros(len(X_all))]  # a typed formula expects a second feature"

GRAM = """\
X, n = X_all[train], train.sum()
K_all = np.vstack([kernel(x[None], X) for x in X_all])  # a row at a time, to spare memory
K = K_all[train]"""

_MINIMISE = '''\
def minimise(K, p, y, cost, groups):
    """Minimise c'Kc/2 - p'c, where c = alpha * y and 0 <= alpha <= cost.

    Each group is (rows, total), and stands for the constraint sum(c[rows]) = total.
    """
'''

BY_CVXOPT = f"""\
{_MINIMISE}\
    G, h = np.vstack([np.diag(y), -np.diag(y)]), np.r_[cost, np.zeros(len(y))]
    A, r = (np.array(each, dtype=float) for each in zip(*groups))
    return solve(K, -p, G[h < np.inf], h[h < np.inf], A, r)[0]"""

BY_SMO = f"""\
print("The kernel is not known to be an inner product here, so this fit is only a stationary point.")

# The dual need not be convex, so CVXOPT cannot solve it. SMO moves two alphas at a time until no pair helps.
# Each program starts from the playground's c. From another start, it may stop somewhere else.
STARTS = iter([
{{starts}}
])


{_MINIMISE}\
    low, high = np.minimum(0, y * cost), np.maximum(0, y * cost)
    c = np.clip(next(STARTS), low, high)
    for _ in range(100_000):
        gain = p - K @ c
        ups = [np.where(rows & (c < high), gain, -np.inf) for rows, _ in groups]
        downs = [np.where(rows & (c > low), gain, np.inf) for rows, _ in groups]
        up, down = max(zip(ups, downs), key=lambda pair: pair[0].max() - pair[1].min())
        i, j = up.argmax(), down.argmin()
        if up[i] - down[j] < 1e-6:
            break
        curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        step = min((gain[i] - gain[j]) / curvature, high[i] - c[i], c[j] - low[j])
        c[i], c[j] = c[i] + step, c[j] - step
    return c"""

FINISH = '''\
def finish(c, K, p, y, cost, groups):
    """Return the bias of each group, and which points are support vectors."""
    kinks, biases, support = p - K @ c, [], np.zeros(len(y), dtype=bool)
    cost = np.where(cost < np.inf, cost, 2 * np.abs(c).max())  # any C above every alpha is a hard margin
    for rows, total in groups:
        # As b rises past a point's kink, the slope of the primal objective rises by that point's cost.
        # The best b is where the slope reaches 0. If it stays at 0 for a while, take the middle.
        order = np.flatnonzero(rows)[np.argsort(kinks[rows])]
        slope = (total - cost[rows & (y > 0)].sum() + np.cumsum(cost[order])) / cost.sum()
        biases.append(kinks[order[np.searchsorted(slope[:-1], [-1e-12, 1e-12])]].mean())
        # A solver may stop short of 0. Of alpha's part in f and the room to spare, the smaller should be 0.
        support |= rows & (c * y * (np.abs(K).max() or 1) > np.maximum(y * (biases[-1] - kinks), 0))
    return biases, support'''

TWO_CLASSES = """\
# 0 <= alpha <= cost, and sum(alpha * y) = 0.
y = y_all[train]
program = K, y, y, {cost}, [(np.full(n, True), 0)]
c = minimise(*program)
(b,), support = finish(c, *program)
f = K_all @ c + b"""

COST = "np.full(n, C)"
BALANCED_COST = "C * n / (2 * np.where(y > 0, np.sum(y > 0), np.sum(y < 0)))"

NU = """\
# 0 <= alpha <= 1, and the alphas of each class add up to nu * n / 2.
y = y_all[train]
program = K, np.zeros(n), y, np.ones(n), [(y < 0, -nu * n / 2), (y > 0, nu * n / 2)]
c = minimise(*program)
(b_minus, b_plus), support = finish(c, *program)

# The margins are at f = -rho and f = rho. Dividing by rho puts them at -1 and 1, as a fit with C does.
rho = (b_minus - b_plus) / 2
c, b, C = c / rho, (b_minus + b_plus) / 2 / rho, 1 / rho
f = K_all @ c + b"""

SEVERAL = """\
# Each part is a two-class SVM: the class that it calls -1, and the class that it calls +1.
labels = y_all[train]
classes = np.unique(labels).astype(int)
{parts}

# Each part gets a column. A point that takes no part has c = 0.
c, b, supports = np.zeros((n, len(parts))), np.zeros(len(parts)), np.full((n, len(parts)), False)
for j, (minus, plus) in enumerate(parts):
    rows = (labels == plus) | (labels == minus) | (minus is None)
    y = np.where(labels[rows] == plus, 1.0, -1.0)
    program = K[rows][:, rows], y, y, np.full(len(y), C), [(np.full(len(y), True), 0)]
    c[rows, j] = minimise(*program)
    (b[j],), supports[rows, j] = finish(c[rows, j], *program)
f, support = K_all @ c + b, supports.any(axis=1)

{winner}"""

PAIRS = "parts = [(minus, plus) for minus in classes for plus in classes if minus < plus]"
EACH_AND_REST = "parts = [(None, plus) for plus in classes]  # None stands for all the rest"

MOST_VOTES = """\
# The most votes win. Of classes that tie, the first wins.
votes = np.zeros((len(X_all), len(CLASSES)), dtype=int)
for j, (minus, plus) in enumerate(parts):
    votes[:, plus] += f[:, j] > 1e-9
    votes[:, minus] += f[:, j] <= 1e-9
predicted = votes.argmax(axis=1)"""

LARGEST_F = "predicted = classes[f.argmax(axis=1)]  # the largest f wins"

REGRESSION = """\
# Each point comes twice: with alpha for the upper wall of the tube, and with alpha* for the lower.
t, walls = t_all[train], np.repeat([1.0, -1.0], n)
p = np.tile(t, 2) - epsilon * walls
program = np.tile(K, (2, 2)), p, walls, np.full(2 * n, C), [(np.full(2 * n, True), 0)]
c = minimise(*program) if np.ptp(t) > 2 * epsilon else np.zeros(2 * n)  # a level tube may hold every point
(b,), support = finish(c, *program)
c, support = c[:n] + c[n:], support[:n] | support[n:]  # c = alpha - alpha*
f = K_all @ c + b"""

ONE_CLASS = """\
# 0 <= alpha <= 1, and sum(alpha) = nu * n.
program = K, np.zeros(n), np.ones(n), np.ones(n), [(np.full(n, True), nu * n)]
c = minimise(*program)
(b,), support = finish(c, *program)
f = K_all @ c + b"""

W = "w = c.T @ X"
UNCENTRE = "b = b - w @ centre  # back to the first origin"
PRINT_W = 'print("w =", w)'
PRINT_B = 'print(f"b = {b:.10g}")'
SUPPORT = 'print(support.sum(), "support vectors:", number[train][support])'
WIDTH = 'print(f"Margin width: {2 / np.sqrt(max(c @ K @ c, 1e-300)):.4g}")'

BOUNDS_OF_NU = """\
print(f"With slack: {np.sum(y * f[train] < 1 - 1e-6)} of {n}")
print(f"Equivalent C: {C:.6g}")"""

EACH_PART = """\
for j, (minus, plus) in enumerate(parts):
    pair = f"{{plus + 1}}-rest" if minus is None else f"{{minus + 1}}-{{plus + 1}}"
    print(f"Pair {{pair}}: {{supports[:, j].sum()}} support vectors,{w} b = {{b[j]:.10g}}")"""

ACCURACY = """\
right = {right}
for name, part in (("Train", train), ("Test", ~train)):
    if part.any():
        print(f"{{name}} accuracy: {{right[part].sum()}} of {{part.sum()}}")"""

ERRORS = """\
print(f"In the tube: {np.sum(np.abs(t - f[train]) <= epsilon + 1e-6 * (np.ptp(t) or 1))} of {n}")

predicted = f * t_unit + t_centre
error = DATA[:, -2] - predicted
for name, part in (("Train", train), ("Test", ~train)):
    if part.any():
        print(f"{name} error: {np.sqrt(np.mean(error[part] ** 2)):.6g} (root mean square)")"""

OUTLIERS = """\
outlier = f < -1e-7 * abs(b)  # a point on the boundary is inside
for name, part in (("Outliers", train), ("Test outliers", ~train)):
    if part.any():
        print(f"{name}: {outlier[part].sum()} of {part.sum()}")"""

SCIKIT_LEARN = """\
try:
    {imports}
{note}
    svm = {estimator}
    svm.fit({training})
except ImportError:
    print("scikit-learn is not installed, so the comparison is skipped.")
except ValueError as refusal:  # as at the largest nu
    print("scikit-learn cannot make this fit:", refusal)
else:
{comparison}"""

SAME_F = """\
    difference = np.abs(svm.{values}(X_all) - f).max()
    print(f"scikit-learn: {{len(svm.support_)}} support vectors; f differs by at most {{difference:.1g}}")"""

SAME_CLASSES = """\
    difference = np.sum(svm.predict(X_all) != predicted)
    print(f"scikit-learn predicts another class for {difference} of {len(X_all)} points")"""
