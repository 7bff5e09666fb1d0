"""Compiles the code that runs for every hand with mypyc, when a wheel is built.

With no C compiler the same source runs, more slowly. HANDAUDIT_PURE=1 turns it off.
"""

import gc
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from pybind11.setup_helpers import ParallelCompile
from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# What runs for every hand: judging it, reading it, and making its rows. Deeper folders hold what
# few hands need. A module is also left out by a comment that starts with `# Not compiled:`.
COMPILED = [
    "engine/*.py",
    "engine/*/*.py",
    "parsers/common/*.py",
    "parsers/formats/*.py",
    "parsers/formats/*/*.py",
    "parsers/formats/dealer_log/grammar/*.py",
    *(f"queries/identity/{name}.py" for name in ("hands", "match_keys", "parts")),
    *(f"queries/ingest/{name}.py" for name in ("columns", "rates", "rows", "tables")),
    "queries/store/rate_table.py",
]
BATCHES_FOR_A_CORE = 4
GCC_FLAGS = [
    # Calls into Python are then direct.
    "-fno-plt",
    # These passes take much of the time to compile, and find little in such code.
    *(f"-fno-tree-{name}" for name in ("pta", "dominator-opts", "fre", "dse", "sink", "sra")),
    *(f"-fno-tree-{name}" for name in ("bit-ccp", "loop-optimize", "slsr", "reassoc", "phiprop")),
    *(f"-fno-ipa-{name}" for name in ("modref", "pure-const", "reference")),
    *("-fno-dse", "-fno-forward-propagate", "-fno-inline-functions-called-once"),
    *("-fno-if-conversion", "-fno-if-conversion2", "-fno-move-loop-invariants"),
    *("-fno-shrink-wrap", "-fno-ssa-backprop", "-fira-region=one"),
]
# A module's top level is a fifth of its code and runs only once, so it is not optimised.
TOP_LEVEL = re.compile(r"^char CPyDef_\w+_top_level__\(void\)", re.MULTILINE)


def compiled_modules():
    paths = [path for pattern in COMPILED for path in sorted(Path().glob(pattern))]
    modules = [path for path in paths if path.name != "__init__.py"]
    return [path for path in modules if b"\n# Not compiled:" not in path.read_bytes()]


def in_batches(sources, folder, is_gcc):
    """Each C file starts with a megabyte of declarations, which a batch reads only once."""
    own = sorted((source for source in sources if "__native" in source), key=os.path.getsize)
    count = min(BATCHES_FOR_A_CORE * (os.cpu_count() or 1), len(own))
    batches = [folder / f"batch_{number}.c" for number in range(count)]
    for number, batch in enumerate(batches):
        lines = []
        for source in map(Path, own[number::count]):
            if is_gcc:
                functions = TOP_LEVEL.findall(source.read_text(encoding="utf-8"))
                lines += [f'__attribute__((optimize("O0"))) {one};' for one in functions]
            lines.append(f'#include "{source.relative_to(folder).as_posix()}"')
        batch.write_text("\n".join(lines) + "\n")
    return [*map(str, batches), *(source for source in sources if source not in own)]


def can_compile(flags=()):
    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        extension = Extension("probe", [str(probe)], extra_compile_args=list(flags))
        command = build_ext(Distribution({"ext_modules": [extension]}))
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
    if os.environ.get("HANDAUDIT_PURE") or not can_compile():
        return []
    from mypyc.build import mypycify

    # mypyc keeps nearly all that it makes, so searching for garbage only costs time.
    gc.disable()
    # mypyc takes a module's name from its path, so it is given the layout that is installed.
    root = Path("build", "mypyc")
    for package in ("engine", "parsers", "queries"):
        shutil.copytree(package, root / "handaudit" / package)
    (root / "handaudit" / "__init__.py").touch()
    paths = [str(root / "handaudit" / module) for module in compiled_modules()]
    options = ["--ignore-missing-imports", "--follow-imports=silent", "--config-file="]
    library, *modules = mypycify(
        [*options, *paths],
        # The code is mostly calls into Python, so higher levels take longer and gain little.
        opt_level="1",
        debug_level="0",
        multi_file=True,
        target_dir=str(root / "c"),
        group_name="handaudit.engine.compiled",
    )
    library.include_dirs.append(str(root / "c" / "handaudit" / "engine"))
    is_gcc = sys.platform == "linux" and can_compile(GCC_FLAGS)
    library.sources = in_batches(library.sources, root / "c", is_gcc)
    if is_gcc:
        library.extra_compile_args = [*library.extra_compile_args, *GCC_FLAGS]
    ParallelCompile().install()
    return [library, *modules]


setup(ext_modules=extensions(), options={"build_ext": {"parallel": os.cpu_count()}})
