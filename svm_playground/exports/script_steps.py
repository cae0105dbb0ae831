"""The code that a student takes away, a step at a time. It is ASCII, so that any console can print it."""

IMPORTS = """\
import numpy as np
from cvxopt import matrix, solvers"""

DATA = """\
CAPTION = {caption!r}
AXES = {axes!r}
CLASSES = {classes!r}  # y = -1, y = +1

# Each row: the point's number, x1, x2, y, and 1 if it is held out for testing.
DATA = np.array([
{rows}
])
number, X_all, y_all = DATA[:, 0].astype(int), DATA[:, 1:3], DATA[:, 3]
train = DATA[:, 4] == 0"""

STANDARDISE = """\
# Standardise, by the means and deviations that the playground stored.
X_all = (X_all - {centre!r}) / {unit!r}"""

CENTRE = """\
# Moving the origin changes only b, and keeps the digits of points that lie far from it.
centre = X_all[train].mean(axis=0)
X_all = X_all - centre"""

SPLIT = """\
X, y = X_all[train], y_all[train]
n = len(y)"""

COSTS = """\
C = {C!r}
cost = np.full(n, C)  # what a unit of slack costs at each point"""

BALANCED_COSTS = """\
C = {C!r}
cost = C * n / (2 * np.where(y > 0, np.sum(y > 0), np.sum(y < 0)))  # more for the smaller class"""

KERNELS = {
    "linear": """\
def kernel(A, B):
    return A @ B.T""",
    "rbf": """\
def kernel(A, B, gamma={gamma!r}):
    return np.exp(-gamma * ((A[:, None] - B[None, :]) ** 2).sum(axis=2))""",
    "poly": """\
def kernel(A, B, gamma={gamma!r}, r={coef0!r}, degree={degree!r}):
    return (gamma * A @ B.T + r) ** degree""",
    "quadratic": """\
def kernel(A, B):
    return (1 + A @ B.T) ** 2""",
    "laplacian": """\
def kernel(A, B, gamma={gamma!r}):
    return np.exp(-gamma * np.abs(A[:, None] - B[None, :]).sum(axis=2))""",
    "sigmoid": """\
def kernel(A, B, gamma={gamma!r}, r={coef0!r}):
    return np.tanh(gamma * A @ B.T + r)""",
}
# The others are given to SVC as a function.
IN_SCIKIT_LEARN = ("linear", "rbf", "poly", "sigmoid")

FEATURES = '''\
def phi(A):
    """The features, with a row for each point."""
    x1, x2 = x = A.T
    features = [
{features}
    ]
    return np.column_stack([np.broadcast_to(feature, len(A)) for feature in features])


def kernel(A, B):
    return phi(A) @ phi(B).T'''

TYPED_KERNEL = '''\
def k(A, B):
    """k(x, z), with a row for each x in A and a column for each z in B."""
    x1, x2 = x = A.T[:, :, None]
    z1, z2 = z = B.T[:, None, :]
    return np.broadcast_to({formula}, (len(A), len(B)))


def kernel(A, B):
    return (k(A, B) + k(B, A).T) / 2  # the same as k, if k is symmetric'''

W_IN_FEATURES = 'print("w =", (alpha * y) @ phi(X))  # in feature space'

SOLVE = '''\
def solve(*matrices):
    """Minimise u'Pu/2 + q'u with Gu <= h and Au = r. Return u and the multipliers of Gu <= h."""
    # Tolerances this tight tell a small alpha from zero. Rounding sometimes puts them out of reach.
    for tolerance in (1e-12, 1e-10, 1e-8, 1e-6):
        options = dict(show_progress=False, abstol=0, reltol=tolerance, feastol=1e4 * tolerance)
        try:
            answer = solvers.qp(*map(matrix, matrices), options=options)
        except (ArithmeticError, ValueError):
            continue
        if answer["status"] == "optimal":
            return np.ravel(answer["x"]), np.ravel(answer["z"])
    raise ArithmeticError("CVXOPT ran out of digits. Standardise the data, or lower C.")'''

SOFT_PRIMAL = """\
# Minimise |w|^2/2 + sum(cost * xi) with y (w.x + b) >= 1 - xi and xi >= 0, over u = (w, b, xi).
P = np.diag(np.r_[1.0, 1.0, np.zeros(1 + n)])
q = np.r_[np.zeros(3), cost]
G = np.block([[-y[:, None] * X, -y[:, None], -np.eye(n)], [np.zeros((n, 3)), -np.eye(n)]])
h = np.r_[-np.ones(n), np.zeros(n)]
u, multipliers = solve(P, q, G, h)
w, alpha = u[:2], multipliers[:n]"""

HARD_PRIMAL = """\
# Minimise |w|^2/2 with y (w.x + b) >= 1, over u = (w, b).
P, q = np.diag([1.0, 1.0, 0.0]), np.zeros(3)
G, h = -y[:, None] * np.c_[X, np.ones(n)], -np.ones(n)
u, alpha = solve(P, q, G, h)
w = u[:2]"""

SOFT_DUAL = """\
# Minimise alpha'P alpha/2 - sum(alpha) with 0 <= alpha <= cost and sum(alpha * y) = 0.
P, q = np.outer(y, y) * kernel(X, X), -np.ones(n)
G, h = np.vstack([np.eye(n), -np.eye(n)]), np.r_[cost, np.zeros(n)]
alpha, _ = solve(P, q, G, h, y[None, :], np.zeros(1))"""

HARD_DUAL = """\
# Minimise alpha'P alpha/2 - sum(alpha) with alpha >= 0 and sum(alpha * y) = 0.
P, q = np.outer(y, y) * kernel(X, X), -np.ones(n)
G, h = -np.eye(n), np.zeros(n)
alpha, _ = solve(P, q, G, h, y[None, :], np.zeros(1))"""

NOT_SYMMETRIC = '"k(x, z) and k(z, x) differ,"'
NEGATIVE_EIGENVALUE = 'f"K has the eigenvalue {np.linalg.eigvalsh(K)[0]:.4g},"'

STATIONARY = """\
K = kernel(X, X)
P = np.outer(y, y) * K
print({cause}, "so this fit is only a stationary point.")

# The dual need not be convex, so CVXOPT cannot solve it. SMO moves two alphas at a time until no pair helps.
# It starts from the playground's answer. From another start, such as 0, it may stop somewhere else.
alpha = np.array([
{alpha}
])
low, high = np.minimum(0, y * {cost}), np.maximum(0, y * {cost})  # the bounds on c = alpha * y
c = alpha * y
for _ in range(100_000):
    gain = y - K @ c
    i, j = np.where(c < high, gain, -np.inf).argmax(), np.where(c > low, gain, np.inf).argmin()
    if gain[i] - gain[j] < 1e-6:
        break
    curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
    step = min((gain[i] - gain[j]) / curvature, high[i] - c[i], c[j] - low[j])
    c[i], c[j] = c[i] + step, c[j] - step
alpha = c * y"""

W_FROM_ALPHA = "w = (alpha * y) @ X"

LINEAR_G = """\
g = X_all @ w  # f without b
w_squared = w @ w"""

KERNEL_G = """\
g = kernel(X_all, X) @ (alpha * y)  # f without b
w_squared = alpha @ P @ alpha"""

SOFT_BIAS = """\
# Each point is on its margin at b = y - g. As b rises past that value, the slope of the total
# slack cost rises by the point's cost. The best b is where the slope reaches 0. If it stays at 0
# for a while, no support vector is free and a whole interval is optimal: take its middle.
kinks = y - g[train]
order = np.argsort(kinks)
slope = (np.cumsum(cost[order]) - cost[y > 0].sum()) / cost.sum()
b_low, b_high = kinks[order][slope > -1e-12][0], kinks[order][slope > 1e-12][0]
f = g + (b_low + b_high) / 2
objective = w_squared / 2 + cost @ np.maximum(0, 1 - y * f[train])"""

HARD_BIAS = """\
# The nearest point of each class is on its margin, where b = y - g.
kinks = y - g[train]
b_low, b_high = kinks[y > 0].max(), kinks[y < 0].min()
f = g + (b_low + b_high) / 2
objective = w_squared / 2"""

UNCENTRE = """\
b_low, b_high = b_low - w @ centre, b_high - w @ centre  # back to the first origin
print("w =", {w})"""

REPORT = """\
b = (b_low + b_high) / 2
print(f"b = {b:.10g}")
if b_high - b_low > 1e-5:
    print(f"Any b from {b_low:.10g} to {b_high:.10g} is optimal.")
print(f"Objective: {objective:.8g} (the dual's, equal at the optimum: {alpha.sum() - w_squared / 2:.8g})")

# CVXOPT never reaches 0 exactly. Of alpha and y f - 1, the smaller is the one that should be 0.
support = alpha / alpha.max() > np.maximum(y * f[train] - 1, 1e-9)
print(support.sum(), "support vectors:", number[train][support])

right = (f > 1e-9) == (y_all > 0)
for name, part in (("Train", train), ("Test", ~train)):
    if part.any():
        print(f"{name} accuracy: {right[part].sum()} of {part.sum()}")"""

SCIKIT_LEARN = """\
try:
    from sklearn.svm import SVC
except ImportError:
    print("scikit-learn is not installed, so the comparison is skipped.")
else:{note}
    svc = SVC({arguments}, tol=1e-6, max_iter=1_000_000).fit(X, y)
    difference = np.abs(svc.decision_function(X_all) - f).max()
    print(f"scikit-learn: {{len(svc.support_)}} support vectors; f differs by at most {{difference:.1g}}")"""

NO_HARD_MARGIN = "\n    # SVC has no hard margin, but any C above the largest alpha gives the same fit."
