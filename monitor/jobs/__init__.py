"""Long work, done by Celery workers. The job table is the truth; a message only wakes one."""
