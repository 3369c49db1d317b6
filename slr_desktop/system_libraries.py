"""The system libraries that Qt needs on Linux. Run as a script, it prints the Debian packages that are missing."""

import ctypes
import sys

DEBIAN_PACKAGES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libX11-xcb.so.1": "libx11-xcb1",
}


def missing_packages() -> list[str]:
    return [package for library, package in DEBIAN_PACKAGES.items() if sys.platform == "linux" and not _loads(library)]


def missing_library_advice(error: Exception) -> str:
    problem = f"SLR Desktop draws with Qt, which could not be loaded: {error}"
    if packages := missing_packages():
        return f"{problem}\nOn Debian or Ubuntu, run: sudo apt-get install {' '.join(packages)}"
    return f"{problem}\nInstall the library that is named there, or install SLR Desktop again."


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":
    print(*missing_packages())
