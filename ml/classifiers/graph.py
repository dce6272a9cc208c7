"""Running a fine-tuned encoder's ONNX graph on the processor."""

import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


@dataclass
class Graph:
    """It is opened at the first sample, which for most single articles never comes."""

    source: bytes | Path

    def save(self, path: Path) -> None:
        if isinstance(self.source, Path):
            shutil.copyfile(self.source, path)
        else:
            path.write_bytes(self.source)

    def logits(self, samples: Sequence[dict[str, Any]]) -> NDArray[np.float64]:
        """Each core takes whole passages: one is too short to be worth dividing."""
        if not samples:
            return np.empty(0)
        session = self._session

        def logit(sample: dict[str, Any]) -> float:
            inputs = {
                "tokens": np.array([sample["tokens"]], np.int64),
                "features": np.array([sample["features"] or [0]], np.float32),
            }
            return float(session.run(None, inputs)[0][0])

        with ThreadPoolExecutor(os.cpu_count()) as cores:
            return np.array(list(cores.map(logit, samples)))

    @cached_property
    def _session(self) -> "InferenceSession":
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(self.source, options, ["CPUExecutionProvider"])
