"""The Celery app. Its broker is a folder, so nothing else has to be installed."""

from celery import Celery
from django.conf import settings

SWEEP_SECONDS = 10

_folder = settings.MERCEK_HOME / "broker"
_folder.mkdir(exist_ok=True)

app = Celery("mercek", broker="filesystem://localhost", include=["monitor.jobs.tasks"])
app.conf.update(
    broker_transport_options={
        "data_folder_in": str(_folder),
        "data_folder_out": str(_folder),
        "control_folder": str(settings.MERCEK_HOME / "broker-routes"),
        "polling_interval": 0.2,
    },
    task_default_queue="default",
    task_ignore_result=True,
    worker_enable_remote_control=False,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "sweep": {"task": "sweep", "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS}}
    },
)
