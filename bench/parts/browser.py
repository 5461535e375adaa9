"""The static site in Chromium: its download, its first picture, and its engines against native."""

import os
import subprocess
import tempfile

from builds import ROOT
from harness import Bench


def run(bench: Bench) -> None:
    with tempfile.TemporaryDirectory() as site:
        subprocess.run(
            [ROOT / "scripts" / "build-site.sh", site], check=True, stdout=subprocess.DEVNULL
        )
        subprocess.run(
            ["node", ROOT / "crates" / "explorer" / "browser" / "benchmark.js"],
            check=True,
            env={**os.environ, "SITE": site, "GAMBADO": bench.gambado.path},
        )
