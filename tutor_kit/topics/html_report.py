"""report.html: one file, with no script, that needs nothing else."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment

from tutor_core.language import listed, lookup, say, sentences
from tutor_core.models.base import Array
from tutor_kit import files
from tutor_kit.corpus.text_documents import excerpt
from tutor_kit.corpus.words import Words, is_chinese
from tutor_kit.templating import templates_of
from tutor_kit.topics import fitting
from tutor_kit.topics.factors import METHODS
from tutor_kit.topics.study import Study

UNSTABLE, INCOHERENT = 0.6, 0.0  # a topic below either is flagged
FEW_DOCUMENTS = 100  # a model of fewer is flagged


def write_report(path: Path, study: Study) -> None:
    model, K = study.model, study.model.n_components
    others = study.similarity - 2 * np.eye(K)
    groups, template = study.by_group, _templates().get_template("report.html")
    page = template.render(
        study=study,
        model=model,
        topics=range(K),
        method=METHODS[model.fit.method],
        labels=model.labels,
        nearest=others.argmax(axis=1),
        doubtful=(model.fit.stability < UNSTABLE) | (model.fit.coherence < INCOHERENT),
        few=model.documents < FEW_DOCUMENTS,
        top=groups and np.ceil(20 * np.fmax(groups.mean, groups.high).max()) / 20,
        points=_points,
        statement=_statement(study),
        references=_references(study),
    )
    files.write_bytes(path, page.encode(errors="replace"))


@cache
def _templates() -> Environment:
    environment = templates_of("topics")
    environment.globals.update(t=_words, isnan=np.isnan)
    environment.filters.update(
        excerpt=excerpt,
        percent=lambda share: "–" if np.isnan(share) else f"{share:.1%}",
        decimal=lambda value: f"{value:z.2f}".replace("-", "−"),
        whole=lambda value: f"{value:,.0f}",
    )
    return environment


def _words(key: str, **facts: Any) -> str:
    return say(f"study.report.{key}", **facts)


def _points(times: list[float], shares: Array, top: float) -> list[str]:
    """Return the points of a curve in a box 100 wide and 100 high, whose ``top`` is a share."""
    across = 100 * (np.array(times) - times[0]) / np.ptp(times)
    return [f"{x:.1f},{100 - 100 * y / top:.1f}" for x, y in zip(across, shares, strict=True)]


def _steps(study: Study) -> list[list[str]]:
    """Return the keys of the sentences that say what was done, paragraph by paragraph."""
    model, rules, method = study.model, study.model.word_rules, study.model.fit.method
    was_cut = study.fitted and any(isinstance(text, Words) for text in study.texts.values())
    chinese = list(map(is_chinese, model.vocabulary))
    paragraphs = [
        {
            "source": bool(study.documents.columns),
            "read": True,
            "repeated": study.documents.skipped["repeated"] > 0,
            "excluded": not study.known.all(),
            "fitted" if study.fitted else "applied": True,
        },
        {
            "already_cut" if was_cut else "cleaned": True,
            "chinese": any(chinese) and not was_cut,
            "spelt": not all(chinese) and not was_cut,
            "forms": not all(chinese) and not was_cut and rules.merge_forms,
            "function_words" if rules.merge_forms else "published_lists": True,
            "own_words": bool(rules.stop_words or rules.terms),
            "vocabulary": True,
        },
        {method: True, "compared" if model.trials else "not_compared": True},
        {
            "coherence": True,
            "pooled_stability" if method == "lda" else "stability": True,
            "groups": bool(study.grouping),
        },
        {"software": True},
    ]
    return [[key for key, applies in paragraph.items() if applies] for paragraph in paragraphs]


def _references(study: Study) -> list[str]:
    works = lookup("study.references")
    return sorted(work for keys in _steps(study) for key in keys for work in works.get(key, []))


def _statement(study: Study) -> list[str]:
    """Return the paragraphs of the statement of method."""
    model, rules = study.model, study.model.word_rules
    facts = {
        "documents": model.documents,
        "column": study.documents.heading(*study.documents.columns),
        "read": len(study.texts) + study.documents.skipped["repeated"],
        "repeated": study.documents.skipped["repeated"],
        "applied": int(study.known.sum()),
        "excluded": int(np.sum(~study.known)),
        "min_words": rules.min_words,
        "words": len(model.vocabulary),
        "min_df": rules.min_df,
        "max_df": rules.max_df,
        "stop_words": len(rules.stop_words),
        "terms": len(rules.terms),
        "K": model.n_components,
        "Ks": listed(str(trial.K) for trial in model.trials),
        "runs": fitting.RUNS,
        "first": model.seed,
        "last": model.seed + fitting.RUNS - 1,
        "sweeps": fitting.sweeps(model.documents),
        "pooled": fitting.POOLED_SWEEPS,
        "averaged": fitting.AVERAGED,
        "eta": fitting.ETA,
        "coherence": model.fit.coherence.mean(),
        "stability": model.fit.stability.mean(),
        "versions": listed(map(" ".join, model.versions.items())),
    }
    return [
        sentences(*(say(f"study.statement.{step}", **facts) for step in paragraph))
        for paragraph in _steps(study)
    ]
