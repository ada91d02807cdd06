"""Set up `.venv` and run the tests in it. Arguments go to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]"]
    tests = [PYTHON, "-m", "pytest", "--numprocesses=auto", "--dist=loadfile", *sys.argv[1:]]
    sys.exit(subprocess.call(install, cwd=ROOT) or subprocess.call(tests, cwd=ROOT))
