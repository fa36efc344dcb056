"""The translator's own language model, behind any OpenAI-compatible address."""
