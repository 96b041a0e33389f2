from pathlib import Path

import pytest

from tutor_kit.cli import main
from tutor_kit.questions.own import read_bank


@pytest.fixture
def example():
    return Path(__file__).parents[2] / "examples" / "bank.toml"


@pytest.fixture
def bank_file(tmp_path):
    """Save the lines of one question, whose id is q, or else a whole file."""

    def save(text, encoding="utf-8"):
        path = tmp_path / "bank.toml"
        path.write_bytes(
            (text if "question]" in text else f'[[question]]\nid = "q"\n{text}').encode(encoding)
        )
        return path

    return save


@pytest.fixture
def own(bank_file):
    return lambda text: next(iter(read_bank(bank_file(text)).questions.values()))


@pytest.fixture
def tutor(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(command, *paths, status=0):
        code = main([*command.split(), *map(str, paths)])
        printed = "".join(capsys.readouterr())
        assert code == status, printed
        return printed

    return run
