"""Languages, folding, tokens, sentences and term spotting; quantities, dates and pinyin."""
