//! Matching the names that users write against the ones we know.

use itertools::Itertools;

/// Whether two names differ only in case, `-`, `_` and spaces.
pub fn same_name(one: &str, other: &str) -> bool {
    folded(one).eq(folded(other))
}

/// `Allreduce` of `MPI_Allreduce`, and `Float32` of `ncclFloat32`.
pub fn without_library(name: &str) -> &str {
    let rest = |prefix: &str| {
        name.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
    };
    rest("mpi_").or_else(|| rest("nccl")).map_or(name, |(_, rest)| rest)
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !['-', '_', ' '].contains(c)).map(|c| c.to_ascii_lowercase())
}

/// A remedy for an unknown name: the nearest known one if any is near, and else all of them.
pub fn did_you_mean<S: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = S>) -> String {
    let known = known.into_iter().collect_vec();
    let unknown: String = folded(unknown).take(64).collect();
    let nearest = (known.iter().map(AsRef::as_ref))
        .map(|name| (strsim::damerau_levenshtein(&unknown, &String::from_iter(folded(name))), name))
        .filter(|&(distance, name)| distance <= name.len().div_ceil(3))
        .min_by_key(|&(distance, _)| distance);
    match nearest {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "remove it".to_owned(),
        None => {
            let names = known.iter().map(|name| format!("`{}`", name.as_ref()));
            format!("use one of {}", names.format(", "))
        }
    }
}
