//! A whole config, and the run that turns it into results.
