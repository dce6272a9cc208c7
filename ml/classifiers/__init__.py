"""Classifiers behind one interface. Importing this loads no torch, scikit-learn or gensim."""

from ml.classifiers.bundle import Manifest
from ml.classifiers.catalogue import MODELS
from ml.classifiers.classifier import Classifier, load
from ml.classifiers.evaluation import Scores, evaluate
from ml.classifiers.logbook import CurvePoint, Note
from ml.classifiers.pattern_model import PatternModel
from ml.classifiers.prediction import Attention, GroupScore, Prediction, Predictor
from ml.classifiers.settings import DEFAULT_CHECKPOINT, Settings
from ml.classifiers.training import MIN_PER_CLASS, train

__all__ = [
    "DEFAULT_CHECKPOINT",
    "MIN_PER_CLASS",
    "MODELS",
    "Attention",
    "Classifier",
    "CurvePoint",
    "GroupScore",
    "Manifest",
    "Note",
    "PatternModel",
    "Prediction",
    "Predictor",
    "Scores",
    "Settings",
    "evaluate",
    "load",
    "train",
]
