"""The process of one job: `python -m monitor.jobs.process JOB ATTEMPT`."""

import sys

import django

if __name__ == "__main__":
    django.setup()
    from monitor.jobs.attempt import Attempt

    Attempt(int(sys.argv[1]), int(sys.argv[2])).run()
