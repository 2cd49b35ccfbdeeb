"""Training and fine-tuning. Nothing else in Ossicle imports PyTorch."""
