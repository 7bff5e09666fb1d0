"""Compiles the hot modules with mypyc when a wheel is built, if there is a C compiler.

The same source runs without it, more slowly. HANDAUDIT_PURE=1 turns it off.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

COMPILED = """
    engine/audit engine/auditor engine/betting_round engine/blinds engine/cards engine/claims
    engine/deck engine/events engine/hand engine/payout engine/player engine/pots engine/ranking
    engine/record engine/replay engine/rereading engine/shares engine/showdown engine/turns
    engine/table engine/wagers parsers/notation parsers/splitting parsers/pokerstars/header
    parsers/pokerstars/lines parsers/pokerstars/reader parsers/pokerstars/summary queries/rows
""".split()


def has_compiler():
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(probe)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def extensions():
    if "bdist_wheel" not in sys.argv:
        return []
    # What an earlier build left here would be packed in place of newer source.
    for stale in [*Path("build").glob("lib*"), *Path("build").glob("mypyc")]:
        shutil.rmtree(stale)
    if os.environ.get("HANDAUDIT_PURE") or not has_compiler():
        return []
    from mypyc.build import mypycify

    # mypyc takes a module's name from its path, so it is given the layout that is installed.
    root = Path("build", "mypyc")
    for package in ("engine", "parsers", "queries"):
        shutil.copytree(package, root / "handaudit" / package)
    (root / "handaudit" / "__init__.py").touch()
    paths = [str(root / "handaudit" / f"{module}.py") for module in COMPILED]
    options = ["--ignore-missing-imports", "--follow-imports=silent", "--config-file="]
    return mypycify(
        [*options, *paths],
        opt_level="3",
        debug_level="0",
        target_dir=str(root / "c"),
        group_name="handaudit.engine.compiled",
    )


setup(ext_modules=extensions())
