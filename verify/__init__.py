"""Machine checks of analytic claims."""
