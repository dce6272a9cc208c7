"""What a user may choose about a training run."""

from pydantic import BaseModel, ConfigDict, Field

DEFAULT_CHECKPOINT = "dbmdz/bert-base-turkish-cased"


class Settings(BaseModel):
    """A model ignores the settings that it has no use for. None means the model's own default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    seed: int = Field(default=0, ge=0, lt=2**32)
    checkpoint: str | None = Field(default=None, min_length=1)
    epochs: int | None = Field(default=None, ge=1)
    batch_size: int | None = Field(default=None, ge=1)
    learning_rate: float | None = Field(default=None, gt=0)
    feature_set_1: bool = True
    feature_set_2: bool = True
