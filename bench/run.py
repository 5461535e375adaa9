#!/usr/bin/env python3
"""Times gambado beside `ulam-leapers`, its own reference engines, or an earlier gambado.

Every figure is the CPU time (user + system, all threads) of a whole process, unless it says wall,
and every ratio is taken within this one run. Run it with nothing else busy.
"""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

import parts
from builds import ROOT, build, build_commit
from harness import Bench, Gambado
from race import race


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules(parts.__path__)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--full", action="store_true", help="use the full sizes, which take longer")
    parser.add_argument("--binary", type=Path, help="time this gambado, and do not build one")
    parser.add_argument("--peer", type=Path, help="use this build of bench/peer")
    parser.add_argument(
        "--yardstick", type=Path, metavar="FILE.c", help="the C loops that the part `rules` races"
    )
    parser.add_argument(
        "--against",
        metavar="COMMIT|BINARY",
        help="race an earlier gambado, and fail if this one is slower or gives another answer",
    )
    args = parser.parse_args()
    if unknown := set(args.part) - set(names):
        parser.error(f"unknown part {unknown.pop()}; choose from {', '.join(names)}")
    for path in filter(None, [args.binary, args.peer]):
        if not path.is_file():
            parser.error(f"{path} is not a file; name a built program")
    if args.yardstick and not args.yardstick.is_file():
        parser.error(f"{args.yardstick} is not a file; name a C source")
    chosen = [importlib.import_module(f"parts.{name}") for name in args.part or names]

    earlier = None
    if args.against:
        built = Path(args.against)
        earlier = Gambado(built if built.is_file() else build_commit(args.against))
    current = Gambado(args.binary or build(ROOT, "gambado"))
    if earlier:
        lines = [line for part in chosen for line in getattr(part, "RACE", [])]
        sys.exit(0 if race(earlier, current, lines) else 1)
    bench = Bench(current, args.peer, args.full)
    bench.yardstick = args.yardstick
    for part in chosen:
        part.run(bench)


if __name__ == "__main__":
    main()
