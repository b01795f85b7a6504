//! Each layer uses only those before it, in the order that docs/architecture.md gives.

use std::fs;
use std::path::{Path, PathBuf};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn layers_depend_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let layers: Vec<_> =
        page.lines().filter_map(|row| row.strip_prefix("| `src/")?.split('`').next()).collect();
    let folders =
        fs::read_dir(root.join("src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count(), "the page lists {layers:?}");

    for (place, layer) in layers.iter().enumerate() {
        for file in files_under(&root.join("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            assert!(!source.contains("crate::{"), "{} hides its layers in braces", file.display());
            for later in &layers[place + 1..] {
                let mut paths = ["crate", "super::super"].iter().map(|start| format!("{start}::{later}::"));
                assert!(!paths.any(|path| source.contains(&path)), "{} uses {later}", file.display());
            }
        }
    }
}
