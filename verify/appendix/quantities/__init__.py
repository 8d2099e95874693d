"""The named quantities of the model that the claims speak of, one topic a module."""
