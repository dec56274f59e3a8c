"""The spool's time: the system's as it was at the start, and steady from then on, whoever sets the clock."""

import time

_OFFSET = time.time() - time.monotonic()


def now() -> float:
    return _OFFSET + time.monotonic()
