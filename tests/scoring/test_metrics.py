import json

import numpy as np
import pytest
from sklearn import metrics as reference

from drgrade.core.heads import Head
from drgrade.scoring.calibration import (
    BinaryCalibration,
    Calibration,
    best_grades,
    fit_binary,
    fit_calibration,
    softmax,
)
from drgrade.scoring.lesions import best_thresholds, histogram, lesion_scores
from drgrade.scoring.metrics import Measures, Predictions, matrix_metrics, score
from tests.support import drgrade

WGLIN_MATRIX = [[1264, 70, 0, 0, 0], [106, 321, 20, 0, 0], [0, 61, 103, 18, 1], [0, 0, 33, 115, 0], [0, 0, 5, 27, 7]]


def simulated(count, seed=0):
    """Logits that are calibrated by construction, and labels drawn from them."""
    random = np.random.default_rng(seed)
    logits = -0.9 * (random.uniform(-1, 4.5, (count, 1)) - np.arange(5)) ** 2 + random.normal(0, 0.5, (count, 5))
    return logits, (softmax(logits).cumsum(1) < random.uniform(size=(count, 1))).sum(1)


def percentages(scores, names):
    return [round(100 * scores[name], 2) for name in names.split()]


def test_wglins_matrix_gives_its_published_row():
    scores = matrix_metrics(np.array(WGLIN_MATRIX))
    assert percentages(scores, "accuracy precision specificity kappa f1") == [84.15, 83.95, 89.95, 71.16, 83.59]
    assert scores["sensitivity_4"] == 7 / 39


def test_mvcinns_predictions_give_its_published_row(real_data):
    scores = json.loads(drgrade("score", real_data / "metrics/mvcinn_mfiddr_test.csv", "--json").stdout)
    assert percentages(scores, "accuracy specificity kappa f1 auc_macro auc_weighted") == [
        80.10,
        83.32,
        62.45,
        78.86,
        91.06,
        88.56,
    ]


@pytest.mark.parametrize("absent", [None, 1, 4])
def test_scores_are_scikit_learns_even_when_a_grade_is_absent(absent):
    logits, labels = simulated(400)
    probabilities, labels = softmax(logits[labels != absent]).round(2), labels[labels != absent]
    grades, present = probabilities.argmax(1), np.unique(labels)
    scores = score(Predictions(labels, probabilities, grades), resamples=20)
    expected = {
        "qwk": reference.cohen_kappa_score(labels, grades, labels=range(5), weights="quadratic"),
        "f1": reference.f1_score(labels, grades, average="weighted"),
        "precision_macro": reference.precision_score(labels, grades, labels=present, average="macro", zero_division=0),
        "auc_macro": np.mean([reference.roc_auc_score(labels == grade, probabilities[:, grade]) for grade in present]),
        "referable_auc": reference.roc_auc_score(labels >= 2, probabilities[:, 2:].sum(1)),
        "sight_threatening_sensitivity": reference.recall_score(labels >= 3, grades >= 3),
    }
    assert {name: scores[name] for name in expected} == pytest.approx(expected)
    assert absent is None or scores[f"sensitivity_{absent}"] is scores[f"auc_{absent}"] is None


@pytest.mark.parametrize("decimals", [0, 1, 2, 8])
def test_each_resample_is_scored_as_scikit_learn_scores_its_weights_however_many_scores_tie(decimals):
    logits, labels = simulated(300)
    probabilities = softmax(logits).round(decimals)
    grades, weights = probabilities.argmax(1), np.random.default_rng(decimals).poisson(1, (300, 6)).astype(float)
    scores = Measures(Predictions(labels, probabilities, grades))(weights)
    for draw, weight in enumerate(weights.T):
        expected = {
            "qwk": reference.cohen_kappa_score(labels, grades, weights="quadratic", sample_weight=weight),
            "f1": reference.f1_score(labels, grades, average="weighted", sample_weight=weight),
            "auc_1": reference.roc_auc_score(labels == 1, probabilities[:, 1], sample_weight=weight),
            "referable_auc": reference.roc_auc_score(labels >= 2, probabilities[:, 2:].sum(1), sample_weight=weight),
            "referable_specificity": reference.recall_score(labels < 2, grades < 2, sample_weight=weight),
        }
        assert {name: scores[name][draw] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("label", [-1, 5])
def test_a_label_that_is_no_grade_is_refused_before_anything_is_summed(label):
    with pytest.raises(ValueError):
        Measures(Predictions(np.array([0, label]), np.full((2, 5), 0.2), np.zeros(2, int)))


def test_more_eyes_of_the_same_patients_do_not_narrow_the_intervals():
    logits, labels = simulated(100)

    def interval(copies):
        rows = np.repeat(np.arange(100), copies)
        return score(Predictions(labels[rows], softmax(logits)[rows], logits.argmax(1)[rows], rows.tolist()), 200)[
            "intervals"
        ]["accuracy"]

    assert interval(4) == pytest.approx(interval(1))


def test_score_reads_a_spreadsheets_file_and_names_bad_rows(tmp_path):
    path = tmp_path / "p.csv"
    path.write_text("Results\n\nLabel;P0;P1;P2;P3;P4\nNo DR;0,9;0,1;0;0;0\n;;;;;\n2;10%;0;90%;0;0\n3;0;0;1;0;0\n")
    assert json.loads(drgrade("score", path, "--json", "--output", tmp_path / "out").stdout)["accuracy"] == 2 / 3
    assert (tmp_path / "out/roc.png").exists() and "Quadratic kappa" in drgrade("score", path).stdout
    path.write_text("label,p0,p1,p2,p3,p4\n7,1,0,0,0,0\n1,nan,0,0,0,0\n1,3,-2,0,0,0\n")
    assert "3 rows cannot be scored" in drgrade("score", path, status=2).stderr


def test_calibration_undoes_overconfidence_and_reaches_its_sensitivity_on_new_eyes():
    def distorted(seed):
        logits, labels = simulated(4000, seed)
        return 3 * logits + [2, 0, 0, -1, 0], labels

    logits, labels = distorted(1)
    calibration = fit_calibration(logits, np.arange(4000), labels, 0.95)
    logits, labels = distorted(2)
    probabilities = calibration.probabilities(logits)
    scores = score(Predictions(labels, probabilities, best_grades(probabilities)), 0)
    assert calibration.temperature == pytest.approx(3, rel=0.1) and scores["ece"] < 0.03
    assert (probabilities[labels >= 2, 2:].sum(1) >= calibration.threshold).mean() == pytest.approx(0.95, abs=0.015)


def test_thresholds_hold_on_each_source_and_not_only_on_the_pool():
    logits, labels = simulated(3000)
    hard = np.arange(3000) < 300
    logits[hard] -= 1.5 * np.arange(5)  # a camera on which disease shows less

    def sensitivities(calibration):
        chances = calibration.probabilities(logits)
        referred = chances[:, 2:].sum(1) >= calibration.threshold
        hurried = chances[:, 3:].sum(1) >= calibration.urgent_threshold
        return referred[hard & (labels >= 2)].mean(), hurried[hard & referred & (labels >= 3)].mean()

    assert min(sensitivities(fit_calibration(logits, np.arange(3000), labels, 0.9))) < 0.8
    assert min(sensitivities(fit_calibration(logits, np.arange(3000), labels, 0.9, hard))) >= 0.9

    present = labels == 4
    scores = np.random.default_rng(0).normal(3 * present + hard)
    fitted = fit_binary(Head.OTHER, scores, present.astype(int), hard)
    assert (fitted.probability(scores[hard & ~present]) < fitted.threshold).mean() == pytest.approx(0.97, abs=0.01)


def test_no_error_within_the_margin_changes_a_call_that_is_not_close():
    random, heads = np.random.default_rng(0), (Head.GRADE, Head.OEDEMA)
    calibration = Calibration(threshold=0.2, urgent_threshold=0.1, binary={Head.OEDEMA: BinaryCalibration(2, -1, 0.3)})
    logits = random.normal(0, 2, (5000, 6))
    shaken = logits + random.uniform(-0.15, 0.15, logits.shape)
    same = (calibration.calls(shaken, heads) == calibration.calls(logits, heads)).all(1)
    assert not same.all() and same[~calibration.is_close(logits, heads, 0.3)].all()


def test_lesion_scores_are_scikit_learns():
    random = np.random.default_rng(0)
    truth = random.uniform(size=(1, 200, 200)) < 0.05
    logits = random.normal(-3, 1.5, truth.shape) + 4 * truth
    counts = histogram(logits, truth)
    thresholds = best_thresholds(counts, ["lesion"])
    scores = lesion_scores(counts, thresholds)
    assert scores["dice"] == pytest.approx(
        reference.f1_score(truth.ravel(), 1 / (1 + np.exp(-logits.ravel())) > thresholds["lesion"])
    )
    assert scores["aupr"] == pytest.approx(reference.average_precision_score(truth.ravel(), logits.ravel()), abs=0.01)
