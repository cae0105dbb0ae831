import numpy as np
import pytest
from sklearn import metrics

from svm_core.class_codes import members_of
from svm_core.metrics import confusion_matrix, roc_curve


@pytest.mark.parametrize("seed", range(10))
def test_scores_match_scikit_learn_with_ties(seed):
    rng = np.random.RandomState(seed)
    signs = np.append([-1, 1], rng.choice([-1, 1], 40))
    f = np.round(signs + 2 * rng.standard_normal(42))
    false, true, area = roc_curve(signs, f)
    expected_false, expected_true, _ = metrics.roc_curve(signs, f, drop_intermediate=False)
    assert false == pytest.approx(expected_false)
    assert true == pytest.approx(expected_true)
    assert area == pytest.approx(metrics.roc_auc_score(signs, f))
    assert (
        confusion_matrix(members_of(signs), f > 0, 2)
        == metrics.confusion_matrix(signs, np.where(f > 0, 1, -1))
    ).all()
