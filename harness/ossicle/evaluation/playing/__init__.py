"""Play clips into devices, here, in other processes or on a cluster. Knows nothing of labels."""
