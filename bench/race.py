"""Racing an earlier build, so that a slowdown is seen."""

import json

from harness import Gambado, Usage
from table import header, row

# A command counts as slower if its best time is more than this many times the earlier build's.
TOLERANCE = 1.1
# A command that looks slower is run again on both builds, up to this many times in all.
TRIES = 3


def agree(earlier: Usage, current: Usage) -> bool:
    """Whether each line of JSON is as before. The current build may have added fields."""
    old, new = (
        [json.loads(line) for line in usage.stdout.splitlines()] for usage in (earlier, current)
    )
    return len(old) == len(new) and all(
        a.items() <= b.items() for a, b in zip(old, new, strict=True)
    )


def race(earlier: Gambado, current: Gambado, lines: list[str]) -> bool:
    """Prints both builds' times for each command line, and says whether all is well."""
    header("command", "earlier, CPU s", "now", "times as fast", "")
    failures = 0
    for line in lines:
        before = now = float("inf")
        for _ in range(TRIES):
            theirs, ours = earlier(line), current(line)
            before, now = min(before, theirs.cpu), min(now, ours.cpu)
            verdict = "SLOWER" if now > TOLERANCE * before else ""
            if not agree(theirs, ours):
                verdict = "ANOTHER ANSWER"
            if verdict != "SLOWER":
                break
        failures += bool(verdict)
        row(f"`{line}`", f"{before:.2f}", f"{now:.2f}", f"{before / now:.2f}", verdict)
    print(f"\n{failures} of {len(lines)} commands are slower or give another answer.")
    return failures == 0
