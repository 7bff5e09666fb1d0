"""Building a wheel of the last commit, and installing it in a new environment."""

import subprocess
import sys
from pathlib import Path

from benchmarks.commands import timed

CHECKOUT = Path(__file__).parent.parent


def build_and_install(folder):
    source, wheels, environment = folder / "source", folder / "wheels", folder / "environment"
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, source], check=True)
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [environment / "bin" / "python", "-m", "pip", "--quiet"]
    built = timed([*pip, "wheel", "--no-deps", "--wheel-dir", wheels, source], cores=2)
    yield "Building the wheel, by the clock", f"{built.seconds:.0f} s"
    (wheel,) = wheels.iterdir()
    yield "Installing it, with what it needs", f"{timed([*pip, 'install', wheel]).seconds:.0f} s"
