"""The SVM Playground app. Only the `svm-playground` command is public; every module is internal."""

__all__: list[str] = []
