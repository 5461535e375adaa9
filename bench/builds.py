"""Building the programs that are timed."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def build(folder: Path, program: str, target: Path | None = None) -> Path:
    """Builds the package in `folder` for release, and returns the path of its program."""
    target = target or folder / "target"
    command = ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir", str(target)]
    subprocess.run(command, cwd=folder, check=True)
    return target / "release" / program


def build_commit(name: str) -> Path:
    """The gambado of a commit. It is built once, and then kept in `target/earlier`."""
    query = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    found = subprocess.run(query, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    commit = found.stdout.strip()
    if not commit:
        sys.exit(f"`{name}` is neither a commit nor a file; name one of the two")
    kept = ROOT / "target" / "earlier" / f"gambado-{commit[:12]}"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder:
            archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            # New times on the files keep cargo from taking another commit's build for this one's.
            subprocess.run(["tar", "-x", "-m"], input=archive, cwd=folder, check=True)
            shutil.copy(build(Path(folder), "gambado", kept.parent), kept)
    return kept
