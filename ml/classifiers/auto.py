from ml.classifiers.linear import Linear as Auto
