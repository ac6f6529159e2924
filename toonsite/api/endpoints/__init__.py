"""Each function's docstring is its description in the reference. The first function of a path names its URL."""
