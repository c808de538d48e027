"""Every model. Only this folder imports torch, and only when a model is loaded."""
