"""Our estimators beside scikit-learn's own."""

import warnings

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn import svm
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from svm_core import InputError, estimators
from tests.core.real_data import real

each_estimator = pytest.mark.parametrize("name", estimators.__all__)
pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
RNG = np.random.RandomState(0)
# Four classes that overlap, off the origin. No two points are alike, so α is unique.
LABELS = RNG.randint(4, size=90)
X = RNG.standard_normal((90, 4)) + 1.5 * np.eye(4)[LABELS] + 1
NEW = RNG.standard_normal((300, 4)) + 1.4


def both(name, **settings):
    return getattr(estimators, name)(**settings), getattr(svm, name)(tol=1e-8, **settings)


def values(model, points=NEW):
    return getattr(model, "decision_function", model.predict)(points)


@each_estimator
def test_the_parameters_and_defaults_are_scikit_learns(name):
    ours, theirs = (getattr(module, name)().get_params() for module in (estimators, svm))
    # Its default for `probability` differs between releases, and always means False.
    theirs |= {"probability": False} if "probability" in theirs else {}
    assert ours == {**theirs, "max_seconds": 10, "max_points": 20_000}


@pytest.mark.parametrize(
    ("name", "kernel"),
    [*((name, "rbf") for name in estimators.__all__), ("SVC", "precomputed"), ("SVR", "precomputed")],
)
def test_it_passes_every_check_that_scikit_learns_class_passes(name, kernel):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        ours, theirs = (
            check_estimator(getattr(module, name)(kernel=kernel), on_fail=None)
            for module in (estimators, svm)
        )
    expected = {each["check_name"] for each in theirs if each["status"] == "passed"}
    assert len(expected) > 30 and expected <= {each["check_name"] for each in ours}
    failed = {each["check_name"]: each["exception"] for each in ours if each["status"] != "passed"}
    assert {check: failed[check] for check in expected & failed.keys()} == {}


@pytest.mark.parametrize(
    "settings",
    [{}, {"kernel": "linear"}, {"gamma": "auto"}, {"kernel": "poly", "degree": 2, "gamma": 0.3, "coef0": 1}],
    ids=str,
)
@pytest.mark.parametrize(
    ("name", "classes"), [("SVC", 2), ("SVC", 4), ("NuSVC", 2), ("NuSVC", 4), ("SVR", 4), ("OneClassSVM", 4)]
)
def test_the_fitted_attributes_are_scikit_learns(name, classes, settings):
    settings = settings | ({"nu": 0.71} if name in ("NuSVC", "OneClassSVM") else {})
    weights = np.linspace(0.5, 1.5, len(X))
    ours, theirs = (each.fit(X, LABELS % classes, weights) for each in both(name, **settings))
    assert ours.certificate_.optimal and np.shape(ours.n_iter_) == np.shape(theirs.n_iter_)
    names = {each for each in dir(theirs) if each[-1] == "_" != each[0]} - {"probA_", "probB_", "n_iter_"}
    assert {"dual_coef_", "support_", "n_support_"} < names
    for attribute in names:
        if hasattr(theirs, attribute):
            found, expected = getattr(ours, attribute), getattr(theirs, attribute)
            np.testing.assert_allclose(found, expected, 1e-3, 2e-3, err_msg=attribute)
            assert np.shape(found) == np.shape(expected), attribute
        else:
            assert not hasattr(ours, attribute)
    assert values(ours) == pytest.approx(values(theirs), rel=1e-3, abs=1e-3)
    assert ours.predict(NEW) == pytest.approx(theirs.predict(NEW), abs=1e-3)


@pytest.mark.parametrize(
    "settings",
    [
        {"decision_function_shape": "ovo"},
        {"break_ties": True},
        {"class_weight": "balanced"},
        {"class_weight": {0: 0.01}},
        {"C": np.inf},
    ],
    ids=str,
)
def test_each_option_of_a_classifier_acts_as_scikit_learns(settings):
    ours, theirs = (each.fit(X, LABELS) for each in both("SVC", **settings))
    assert values(ours) == pytest.approx(values(theirs), rel=1e-3, abs=1e-3)
    assert (ours.predict(NEW) == theirs.predict(NEW)).all()
    plain = estimators.SVC().fit(X, LABELS)
    assert not (
        np.array_equal(values(ours), values(plain)) and (ours.predict(NEW) == plain.predict(NEW)).all()
    )


def test_class_weight_acts_on_nu_too():
    weighted = estimators.NuSVC(class_weight={0: 2}).fit(X, LABELS)
    assert values(weighted) == pytest.approx(values(estimators.NuSVC().fit(X, LABELS, 1 + (LABELS == 0))))


@each_estimator
def test_a_kernel_may_be_precomputed_or_a_function_and_X_sparse(name):
    make = getattr(estimators, name)
    expected = pytest.approx(values(make(gamma=0.25).fit(X, LABELS)), abs=1e-7)
    assert values(make(kernel="precomputed").fit(rbf_kernel(X), LABELS), rbf_kernel(NEW, X)) == expected
    assert values(make(kernel=rbf_kernel).fit(X, LABELS)) == expected
    assert values(make(gamma=0.25).fit(csr_array(X), LABELS), csr_array(NEW)) == expected


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        ("SVC", {"C": [0.01, 1]}),
        ("NuSVC", {"nu": [0.1, 0.5]}),
        ("SVR", {"C": [0.01, 1]}),
        ("OneClassSVM", {}),
    ],
)
def test_a_grid_search_over_a_pipeline(name, grid):
    points, species = real("penguins")
    y = {"SVR": points[:, 3], "OneClassSVM": np.ones(len(points))}.get(name, species)
    grid = {f"{name.lower()}__{key}": each for key, each in {**grid, "gamma": [0.1, 1]}.items()}
    scoring = "r2" if name == "SVR" else "accuracy"
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), each), grid, cv=3, scoring=scoring, error_score="raise")
        .fit(points[:, :3], y)
        .cv_results_["mean_test_score"]
        for each in both(name)
    )
    assert ours == pytest.approx(theirs, abs=1e-3)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_iter": 2}, "Raise max_seconds, and max_iter"),
        ({"max_seconds": 1e-9}, "Raise max_seconds"),
        ({"kernel": "sigmoid", "gamma": 0.02}, "not positive semi-definite"),
    ],
)
@each_estimator
def test_a_fit_that_is_not_certified_warns(name, settings, message):
    with pytest.warns(ConvergenceWarning, match=message):
        model = getattr(estimators, name)(**settings).fit(X, LABELS)
    assert model.fit_status_ == 1 and not model.certificate_.optimal
    assert np.max(model.n_iter_) <= settings.get("max_iter", np.inf)


def test_the_limits_can_be_lifted(capsys):
    many = np.linspace(-1, 1, 20_002)[:, None]
    with pytest.raises(InputError, match="max_points is 20,000"):
        estimators.SVC(kernel="linear").fit(many, many[:, 0] > 0)
    model = estimators.SVC(kernel="linear", max_points=None, max_seconds=None, verbose=True)
    assert model.fit(many, many[:, 0] > 0).fit_status_ == 0 and "optimal=True" in capsys.readouterr().out
    assert len(estimators.SVC().fit(X, np.arange(90) % 12).classes_) == 12


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("SVC", {"probability": True}, "CalibratedClassifierCV"),
        ("SVC", {"break_ties": True, "decision_function_shape": "ovo"}, "break_ties needs"),
        ("SVC", {"decision_function_shape": "both"}, "decision_function_shape must be"),
        ("SVC", {"C": 0}, "C must be"),
        ("SVR", {"gamma": "wide"}, 'gamma must be "scale", "auto" or a positive number'),
        ("SVR", {"kernel": "cubic"}, '"precomputed" or a function'),
        ("SVR", {"kernel": "precomputed"}, "square"),
        ("SVR", {"max_iter": 0.5}, "max_iter must be"),
        ("OneClassSVM", {"max_seconds": -1}, "max_seconds must be"),
        ("NuSVC", {"nu": 1}, "Class 0 against .*infeasible.* works"),
        ("NuSVC", {"nu": 0.01, "kernel": "linear"}, "margin vanishes.* works"),
    ],
)
def test_a_setting_that_cannot_be_honoured_is_refused(name, settings, message):
    with pytest.raises(InputError, match=message):
        getattr(estimators, name)(**settings).fit(X, LABELS)


def test_a_place_on_the_boundary_gets_scikit_learns_class():
    X, y, places = [[-1], [1], [3]], [0, 1, 2], [[0], [2]]
    for count in (2, 3):
        ours, peer = (library.SVC(kernel="linear").fit(X[:count], y[:count]) for library in (estimators, svm))
        assert ours.predict(places).tolist() == peer.predict(places).tolist()
