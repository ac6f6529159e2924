"""Labelled portraits by five illustrators, put together from the components that DiceBear publishes."""
