"""The torch networks and their one training loop.

They take plain lists of numbers, so this package runs where there is only torch, transformers,
scikit-learn and numpy. Everything that knows Turkish is in `ml.classifiers`.
"""
