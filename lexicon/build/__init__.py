"""Variants, validation, mining, priors, and the pipeline that orders them."""
