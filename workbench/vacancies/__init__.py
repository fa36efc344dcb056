"""Culture-specific items: the catalogue, the rules that find others, and the translator's annotations."""
