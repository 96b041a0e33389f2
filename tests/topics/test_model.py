import json

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import normalized_mutual_info_score

from tutor_core.evaluate import held_out_perplexity
from tutor_kit.topics import TopicModel, analyse, apply_model, read_word_list
from tutor_kit.topics.factors import Factors
from tutor_kit.topics.number_of_topics import Trial, best
from tutor_kit.topics.suggestions import keywords, phrases
from tutor_kit.topics.vocabulary import WordRules, count

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["lda", "nmf", "plsa"])
def study(request, table):
    return analyse(table, 3, method=request.param)


def test_each_method_finds_plain_subjects_from_any_seed(study):
    subjects = np.array(dict(study.documents.other_columns())["subject"])[study.known]
    found = study.theta[study.known].argmax(axis=1)
    assert normalized_mutual_info_score(subjects, found) == pytest.approx(1)
    assert study.model.fit.stability.min() > 0.9 and study.model.fit.coherence.min() > 0.3
    assert study.sizes == pytest.approx([1 / 3] * 3, abs=0.03) and list(study.leads) == [30] * 3
    assert study.model.fit.size_range == pytest.approx(np.full((2, 3), 1 / 3), abs=0.03)
    for k in range(3):
        assert min(own for _, own in study.model.particular_words(k, 5)) > 0.9
        assert all(share > 0.8 for _, _, share in study.examples(k))


def test_a_model_whose_min_df_was_calculated_opens_again(table, tmp_path):
    analyse(table, 3, method="nmf", min_df=2.5).model.write(tmp_path / "model.json")
    assert TopicModel.read(tmp_path / "model.json").word_rules.min_df == 2.5


def test_a_saved_model_is_the_fitted_one_in_any_batch(study, tmp_path):
    study.model.write(tmp_path / "model.json")
    texts = list(study.texts.values())
    applied = apply_model(TopicModel.read(tmp_path / "model.json"), texts[:-9:-1])
    np.testing.assert_allclose(applied.theta, study.theta[:-9:-1], atol=1e-12)


def test_a_seed_fixes_the_result(study, table):
    again = analyse(table, 3, method=study.model.fit.method)
    assert np.array_equal(again.theta, study.theta)


VERSION_1 = {
    "format": "tutor-topics",
    "version": 1,
    "method": "lda",
    "names": ["pets", ""],
    "documents": 10,
    "seed": 0,
    "versions": {},
    "trials": [],
    "word_rules": {"stop_words": [], "terms": ["New York"], "min_df": 2, "max_df": 5},
    "sizes": [0.5, 0.5],
    "coherence": [0, 0],
    "stability": [1, 1],
    "alpha": [1, 1],
    "vocabulary": ["cat", "new york"],
    "idf": None,
    "topics": [[1, 1e-20], [1e-20, 1]],
}


def read(tmp_path, **changes):
    (tmp_path / "model.json").write_text(json.dumps(VERSION_1 | changes))
    return TopicModel.read(tmp_path / "model.json")


def test_version_1_opens_with_its_word_rules(tmp_path):
    study = apply_model(read(tmp_path), ["New York, NEW YORK and a cat", "cats, a cat"])
    assert study.X.toarray().tolist() == [[1, 2], [1, 0]] and study.known.all()
    assert study.theta[0] == pytest.approx([2 / 5, 3 / 5])  # (n_k + α) / (n + Σ α)
    with pytest.raises(ValueError, match="None of these texts"):
        apply_model(study.model, ["fish"])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "version 3 of the format"),
        ({"format": "other"}, "damaged"),
        ({"alpha": [1]}, "damaged"),
        ({"topics": [[1, float("nan")], [1, 1]]}, "damaged"),
        ({"vocabulary": ["cat", "cat"]}, "damaged"),
        ({"word_rules": None}, "damaged"),
    ],
)
def test_a_bad_model_is_refused(tmp_path, changes, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, **changes)


def test_nmf_predicts_counts_and_not_weights():
    X, idf = np.array([[9, 1, 0, 4], [0, 5, 5, 2]]), np.array([1, 2, 3, 4])
    uniform = Factors("nmf", np.array([idf, idf]) / 10, None, idf).word_model()
    assert held_out_perplexity(uniform, X).value == pytest.approx(4)


def test_no_one_measure_chooses_k():
    trials = [Trial(2, 900, 0.05, 1), Trial(5, 700, 0.15, 0.9), Trial(9, 690, 0.16, 0.6)]
    assert best(trials) == 5


def test_a_stop_word_goes_even_if_it_would_be_cut(tmp_path):
    (tmp_path / "stop.txt").write_text("# 说明\r\n主题模型，thank you\r\n\r\n", "gb18030")
    texts = {str(n): "主题模型 thank you cat dog 模型" for n in range(10)}
    found = count(texts, read_word_list(tmp_path / "stop.txt"), [], 1, 1)
    assert found.vocabulary == ["cat", "dog", "模型"] and found.X.sum() == 30


@pytest.mark.parametrize("study", ["nmf"], indirect=True)
def test_answers_that_say_nothing_are_set_aside(study):
    nothing = ["没有", "暂无", "没有意见", "暂时没有什么意见", "nope", "No comments!"] * 15
    told = []
    found = analyse([*study.texts.values(), *nothing], 3, method="nmf", tell=told.append)
    assert found.model.vocabulary == study.model.vocabulary and list(found.leads) == [30] * 3
    assert any(line.startswith("Set aside: 91 with too little text") for line in told)
    assert list(apply_model(found.model, ["cat", "cat dog paw"]).known) == [False, True]


def test_a_name_has_words_that_the_topic_s_documents_use():
    X = np.zeros((20, 3), int)
    X[0, 0], X[:9, 1], X[:, 2] = 90, 1, 1
    theta, phi = np.repeat(np.eye(2), 10, axis=0), np.array([[0.8, 0.1, 0.1], [0, 0, 1]])
    found = keywords(sparse.csr_array(X), theta, phi, ["diabetes", "internet", "paper"])
    assert found[0][0] == "internet" and "paper" not in found[0]


def test_a_phrase_is_found_though_one_of_its_words_is_everywhere():
    texts = [f"w{n} x{n} y{n}, " + ("mental health" if n % 3 else "health") for n in range(60)]
    assert phrases(texts, WordRules([], [])) == ["mental health"]
