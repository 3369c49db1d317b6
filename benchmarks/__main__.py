import argparse
import compileall
import os
import subprocess
import sys
from importlib import import_module

from benchmarks.measure import UNSET

PARTS = {
    "processes": "peers.whole_processes",
    "engines": "engines.engines",
    "model": "peers.model",
    "terms": "terms.terms",
    "improve": "improve.improve",
    "frames": "frames.frames",
    "drags": "frames.drags",
    "lessons": "frames.lessons",
    "commands": "commands.commands",
    "options": "commands.features",
    "window": "survey.window",
    "features": "features.features",
    "cancel": "patience.cancelling",
    "background": "patience.background",
    "memory": "memory.memory",
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Prints Markdown tables.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
parts = parser.parse_args().parts or list(PARTS)
if unknown := [part for part in parts if part not in PARTS]:
    parser.error(f"there is no part called {unknown[0]}")
if len(parts) > 1 or any(name in os.environ for name in UNSET):
    compileall.compile_dir("slr_desktop", quiet=1)
    environment = {name: value for name, value in os.environ.items() if name not in UNSET}
    for part in parts:  # each in a fresh process, so that none inherits another's memory or settings
        subprocess.run([sys.executable, "-m", "benchmarks", part], env=environment, check=True)
else:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    module, function = PARTS[parts[0]].split(".")
    getattr(import_module(f"benchmarks.{module}"), function)()
