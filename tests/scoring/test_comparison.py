"""Intervals, paired comparisons and plots."""

import itertools
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import binomtest

from drgrade.errors import InputError
from drgrade.intake.tables import write_table
from drgrade.scoring.calibration import softmax
from drgrade.scoring.comparison import compare
from drgrade.scoring.metrics import Predictions, score
from tests.scoring.test_metrics import simulated
from tests.support import drgrade


def sure(labels, grades, patients=None):
    return Predictions(np.array(labels), np.eye(5)[grades], np.array(grades), patients)


def model(logits, labels, noise, seed):
    noisy = logits + np.random.default_rng(seed).normal(0, noise, logits.shape)
    return Predictions(labels, softmax(noisy), noisy.argmax(1))


def saved(path, predictions, order):
    rows = ([f"eye{at}", at // 2, predictions.labels[at], *predictions.probabilities[at].tolist()] for at in order)
    write_table(path, ["case", "patient", "label", "p0", "p1", "p2", "p3", "p4"], rows)
    return path


def test_four_of_four_is_not_certainty_and_no_interval_collapses():
    labels = [2, 2, 3, 4] + [0] * 30
    intervals = score(sure(labels, labels))["intervals"]
    assert intervals["referable_sensitivity"] == pytest.approx([0.398, 1], abs=0.001)
    assert intervals["referable_auc"][0] < 0.5 and all(low < high for low, high in intervals.values())
    assert score(sure(labels, [0] * 34))["intervals"]["referable_sensitivity"] == pytest.approx([0, 0.602], abs=0.001)
    nearly = score(sure([2] * 20, [2] * 19 + [0]))["intervals"]["referable_sensitivity"]
    assert nearly == pytest.approx(binomtest(19, 20).proportion_ci())


def test_a_proportions_interval_covers_the_truth_when_a_patients_eyes_are_alike():
    random, covered = np.random.default_rng(0), []
    for _ in range(150):
        found = random.random(40) < 0.9
        grades = 2 * np.where(random.random((40, 2)) < 0.7, found[:, None], random.random((40, 2)) < 0.9).ravel()
        low, high = score(sure([2] * 80, grades, [at // 2 for at in range(80)]), 1)["intervals"]["accuracy"]
        covered.append(low <= 0.9 <= high)
    assert np.mean(covered) >= 0.93


def test_the_p_value_for_accuracy_is_mcnemars_and_a_patient_counts_once():
    labels, first, second = [1] * 40, [1] * 38 + [0] * 2, [0] * 10 + [1] * 30
    for copies in (1, 3):
        rows = np.repeat(np.arange(40), copies)
        both = ([sure(labels, it, list(range(40)))[rows]] for it in (first, second))
        accuracy = compare(*both)["measures"]["accuracy"]
        assert accuracy["difference"] == pytest.approx(0.2)
        assert accuracy["p_value"] == pytest.approx(binomtest(2, 12).pvalue, abs=0.012)


def test_equally_good_models_seldom_differ():
    logits, labels = simulated(150)
    found = [compare([model(logits, labels, 1, seed)], [model(logits, labels, 1, 99 + seed)], 60) for seed in range(20)]
    assert sum(it["p_value"] < 0.05 for it in found) <= 3


def test_compare_pairs_by_case_in_any_order_and_plot_names_each_model(tmp_path):
    logits, labels = simulated(200)
    good, poor = model(logits, labels, 0, 0), model(logits, labels, 3, 1)
    first = saved(tmp_path / "_good $1 $2.csv", good, range(200))
    second = saved(tmp_path / "<poor>.csv", poor, np.random.default_rng(0).permutation(200))
    found = json.loads(drgrade("compare", first, second, "--json").stdout)
    assert found["qwk_difference"] == pytest.approx(score(good, 0)["qwk"] - score(poor, 0)["qwk"])
    assert 0 < found["qwk_interval"][0] < found["qwk_difference"] < found["qwk_interval"][1]
    assert found["p_value"] < 0.01 and found["patients"] == 100
    assert (
        "'eye199' is only in the first"
        in drgrade("compare", first, saved(tmp_path / "short.csv", poor, range(199)), status=2).stderr
    )
    drgrade("plot", first, second, "--output", tmp_path / "plots")
    for plot, name in itertools.product(("roc", "reliability"), ("_good $1 $2", "<poor>")):
        assert name in "".join(ElementTree.parse(tmp_path / f"plots/{plot}.svg").getroot().itertext())


def test_a_model_does_not_differ_from_itself_and_other_eyes_are_refused():
    same = model(*simulated(50), 1, 0)
    found = compare([same], [same], 50)
    assert (found["qwk_difference"], found["qwk_interval"], found["p_value"]) == (0, [0, 0], 1)
    with pytest.raises(InputError, match="different labels"):
        compare([same], [same[np.arange(50)[::-1]]])
