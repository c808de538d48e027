# The run behind results/reference. It starts from the predictions kept there, and adds those that it makes.
extends: semeval.yaml
kept: results/reference/predictions
