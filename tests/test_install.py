"""The package works when it is installed from a wheel or a git URL, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_builds_and_converts(origin, needs, tmp_path):
    needs(os.environ.get("LEXICON_TEST_ALL"), "LEXICON_TEST_ALL, since pip fetches hatchling")
    pip = (sys.executable, "-m", "pip", "--quiet")
    if origin == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    else:
        needs(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
        package = f"git+{ROOT.as_uri()}"
    run(*pip, "install", "--no-deps", "--target", tmp_path / "site", package)

    own = {"PYTHONPATH": str(tmp_path / "site"), "LEXICON_DB": str(tmp_path / "lexicon.db")}
    away = {"cwd": tmp_path, "env": os.environ | own}
    where = run(sys.executable, "-c", "import lexicon; print(lexicon.__file__)", **away)
    assert where.startswith(str(tmp_path))
    lexicon = tmp_path / "site" / "bin" / "lexicon"
    run(lexicon, "build", **away)
    assert run(lexicon, "convert", "경제 발전", **away) == "經濟 發展\n"
    for name in ("data/NOTICE", "web/static/index.html", "py.typed"):
        assert (tmp_path / "site" / "lexicon" / name).is_file()
