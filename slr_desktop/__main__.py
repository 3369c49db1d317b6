"""The two commands. Each prepares the process before anything heavy is imported."""

import errno
import gc
import io
import os
import sys

_CLOSED_PIPE_ERRORS = (errno.EPIPE, errno.EINVAL)  # the second is what Windows calls it


def main() -> None:
    """`slr-desktop`"""
    _prepare_process()
    from slr_desktop.cli.options import window_parser
    from slr_desktop.system_libraries import missing_library_advice

    arguments = window_parser().parse_args()
    try:
        from slr_desktop.gui.shell.app import run
    except ImportError as error:
        sys.exit(missing_library_advice(error))
    sys.exit(run(arguments))


def command_line() -> None:
    """`slr`"""
    _prepare_process()
    from slr_desktop.cli import commands

    sys.setswitchinterval(0.0002)  # while one thread imports, the readers wait this long for each turn
    status = 1
    try:
        status = commands.main()
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in _CLOSED_PIPE_ERRORS:
            raise
    os._exit(status)  # every file is closed, and unloading the libraries takes a tenth of the run


def _prepare_process() -> None:
    # The model works in small blocks, over which BLAS threads only fight: up to 27 times slower under load.
    for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    gc.disable()  # it slows imports by a third. The window collects on its own schedule
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    from slr_desktop.support.quick_start import start_libraries

    start_libraries()


if __name__ == "__main__":
    main()
