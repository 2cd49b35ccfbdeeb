import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the children that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def sample():
    """Real speech: a folder with commands/ and sentences/, named by OSSICLE_SAMPLE."""
    if not os.environ.get("OSSICLE_SAMPLE"):
        pytest.skip("set OSSICLE_SAMPLE to a folder of real speech")
    return Path(os.environ["OSSICLE_SAMPLE"])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("OSSICLE_NO_SKIPS"):
        report.outcome = "failed"
    return report
