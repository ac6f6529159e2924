"""Guided synthesis (Li, Liu and Ngan 2011): patches of the examples give a drawing its look."""
