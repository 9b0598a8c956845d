from datetime import datetime

import pytest

from memcheck.dream.notes import open_workspace
from memcheck.dream.run import DreamRequest, dream


@pytest.fixture
def run(folder):
    """Writes files into a workspace and consolidates it, in this process."""

    def consolidate(files=None, now="2026-03-20T04:30:00Z", force=True, **options):
        folder.write({"SOUL.md": "Be brief.\n", **(files or {})})
        request = DreamRequest(datetime.fromisoformat(now), force, **options)
        return dream(open_workspace(folder.path), request, lambda start: None)

    return consolidate
