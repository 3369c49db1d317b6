"""The bundle's two programs are this one script under two names."""

import sys
from pathlib import Path

from slr_desktop.__main__ import command_line, main

(command_line if Path(sys.executable).stem == "slr" else main)()
