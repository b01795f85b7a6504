//! What ranks run: YAML steps, replayed traces and loaded programs.
