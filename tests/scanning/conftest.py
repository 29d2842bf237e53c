import pytest

import certify


@pytest.fixture
def scan(tmp_path):
    """The steps of a paper with this text."""

    def run(text, timeout=60):
        (tmp_path / "paper.tex").write_text(text, encoding="utf-8")
        return certify.scan(tmp_path / "paper.tex", isolate=False, timeout=timeout)

    return run
