"""Neural drafts and joint EM. `neural`, `runs`, `texts` and `fetching` can be imported without PyTorch."""

import os

# Read when PyTorch loads. Its threads otherwise spin between operations, and with any other program at work on the
# machine a training of seconds takes minutes.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
