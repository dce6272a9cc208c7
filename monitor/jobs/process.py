"""The process of one job: `python -m monitor.jobs.process JOB ATTEMPT NICENESS`."""

import os
import sys

import django

if __name__ == "__main__":
    job, attempt, niceness = map(int, sys.argv[1:])
    os.nice(niceness)  # before any library starts a thread, which would keep the old priority
    django.setup()
    from monitor.jobs.attempt import Attempt

    Attempt(job, attempt).run()
