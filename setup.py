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
    engine/audit engine/core/cards engine/core/game engine/core/hand_orders engine/core/money
    engine/core/ranking engine/equity/matchups engine/floor/interpreter engine/floor/places
    engine/floor/suits engine/judging/auditor engine/judging/dealing
    engine/judging/ending engine/judging/follow_on_errors engine/judging/replay
    engine/judging/rounds engine/play/betting_round engine/play/buying_the_river
    engine/play/card_checks engine/play/card_tracker engine/play/dealer engine/play/decision_log
    engine/play/draws engine/play/finding_log engine/play/fluffer engine/play/forced_bets
    engine/play/judgement engine/play/openers engine/play/player engine/play/state engine/play/turns
    engine/play/wagers engine/record/events engine/record/hand_record engine/record/known_cards
    engine/record/lookahead engine/record/seating engine/record/spoken engine/record/tournament
    engine/record/statements engine/record/vague_cards
    engine/settlement/claims engine/settlement/divisions engine/settlement/payout
    engine/settlement/pot_checks engine/settlement/pots engine/settlement/recaps
    engine/settlement/settle engine/settlement/showdown
    engine/table/button engine/table/session engine/table/stacks engine/table/table
    engine/table/trials
    parsers/common/corrections parsers/common/fields parsers/common/headings
    parsers/common/line_handlers parsers/common/line_patterns parsers/common/line_reader
    parsers/common/notation parsers/common/records
    parsers/formats/dealer_log/hand parsers/formats/dealer_log/misfits
    parsers/formats/dealer_log/open_log
    parsers/formats/dealer_log/reader parsers/formats/dealer_log/table
    parsers/formats/dealer_log/text
    parsers/formats/dealer_log/grammar/amounts parsers/formats/dealer_log/grammar/cards
    parsers/formats/dealer_log/grammar/description parsers/formats/dealer_log/grammar/gestures
    parsers/formats/dealer_log/grammar/heading parsers/formats/dealer_log/grammar/keywords
    parsers/formats/dealer_log/grammar/line parsers/formats/dealer_log/grammar/moves
    parsers/formats/dealer_log/grammar/newcomers parsers/formats/dealer_log/grammar/people
    parsers/formats/dealer_log/grammar/players parsers/formats/dealer_log/grammar/posts
    parsers/formats/dealer_log/grammar/results parsers/formats/dealer_log/grammar/showdown
    parsers/formats/dealer_log/grammar/statements parsers/formats/dealer_log/grammar/streets
    parsers/formats/dealer_log/grammar/table_talk parsers/formats/dealer_log/grammar/tokens
    parsers/formats/dealer_log/grammar/vocabulary parsers/formats/dealer_log/grammar/wagers
    parsers/formats/ipoker/elements parsers/formats/ipoker/reader parsers/formats/ohh/reader
    parsers/formats/phh/reader parsers/formats/pokernow/blinds parsers/formats/pokernow/lines
    parsers/formats/pokernow/logins parsers/formats/pokernow/reader parsers/formats/pokernow/rows
    parsers/formats/pokerstars/dialects parsers/formats/pokerstars/header
    parsers/formats/pokerstars/lines parsers/formats/pokerstars/reader
    parsers/formats/pokerstars/summary parsers/formats/wpn/current parsers/input/decoding
    queries/identity/hands queries/identity/match_keys queries/identity/parts queries/ingest/columns
    queries/ingest/rates queries/ingest/rows queries/ingest/tables
    queries/store/rate_table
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
    compiled = mypycify(
        [*options, *paths],
        opt_level="2",
        debug_level="0",
        target_dir=str(root / "c"),
        group_name="handaudit.engine.compiled",
    )
    if sys.platform == "linux":
        for extension in compiled:
            # Calls within the library are then direct, and can be inlined.
            direct = ["-fno-plt", "-fvisibility=hidden"]
            extension.extra_compile_args = [*extension.extra_compile_args, *direct]
    return compiled


setup(ext_modules=extensions())
