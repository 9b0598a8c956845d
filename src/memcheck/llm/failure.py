"""How a question to a model goes wrong."""

from memcheck.errors import MemcheckError
from memcheck.phrase import Phrase

TIMED_OUT = Phrase("the model gave no reply in {seconds:g} s", "模型在 {seconds:g} 秒内没有回复")


class ModelError(MemcheckError):
    """No usable reply. The phrase is a clause: the caller falls back, and says why."""
