import os

# As the command does. OpenBLAS's threads wait busily, and slow a second test process tenfold.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from mines.cli.main import app

pytest_plugins = ["support.web_fixtures"]

# Seeded, and without deadlines: a first example may pay for imports.
settings.register_profile(
    "mines",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("mines")


@pytest.fixture
def mines():
    """Run the command line in this process. The result has exit_code, stdout and stderr."""

    def run(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        runner = CliRunner(env={"MINES_TRACEBACK": "1"})
        result = runner.invoke(app, words, input=stdin, catch_exceptions=False)
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
