"""Folders that appear whole or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from safetensors import SafetensorError

from ml.messages import UserError


@contextmanager
def replacing(out: Path, is_ours: Callable[[Path], bool]) -> Iterator[Path]:
    """Lend an empty folder that becomes `out` if all goes well.

    What `out` held is deleted, so it must be empty or pass `is_ours`.
    """

    def check() -> None:
        if out.exists() and not (out.is_dir() and (not any(out.iterdir()) or is_ours(out))):
            raise UserError("%(out)s holds other files. Choose a new or empty folder.", out=out)

    try:
        check()
        target = out.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as scratch:
            new = Path(scratch, "new")
            new.mkdir()
            yield new
            check()
            if target.exists():
                target.rename(Path(scratch, "old"))
            new.rename(target)
    except BrokenPipeError:
        raise
    except (OSError, SafetensorError) as error:
        raise UserError(
            "The model can't be written to %(out)s (%(cause)s). Choose another folder.",
            out=out,
            cause=getattr(error, "strerror", None) or error,
        ) from error
