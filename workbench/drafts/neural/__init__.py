"""Neural drafts and joint EM. `neural`, `runs`, `texts` and `fetching` can be imported without PyTorch."""
