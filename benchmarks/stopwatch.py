"""Runs a command on a core for each of its threads, and prints its milliseconds and its peak bytes.

Linux counts a parent's memory in its child's peak, so the parent must be a process as small as this.
"""

import os
import sys
import time

# Unless it is told a number, wayfare starts as many threads as it has cores.
threads = next((int(it.partition("=")[2]) for it in sys.argv if it.startswith("--threads=")), 1)
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-threads:])
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print((time.perf_counter() - began) * 1e3, usage.ru_maxrss * 1024)
sys.exit(os.waitstatus_to_exitcode(status))
