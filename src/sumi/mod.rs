//! The message transport and the collective algorithms that run over it.
