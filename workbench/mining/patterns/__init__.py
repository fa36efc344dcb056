"""Sequential patterns, association rules, and the sentence frames that a translator is offered."""
