"""What some tests need of the operating system."""

import os

import pytest

needs_posix = pytest.mark.skipif(os.name != "posix", reason="it forks, or sends a signal")
