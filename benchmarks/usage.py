"""Runs a command, and prints its exit status, CPU seconds and peak memory after its own output.

A child's peak memory starts from its parent's, so this small process stands between the two.
"""

import os
import sys

if __name__ == "__main__":
    _, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, peak)
