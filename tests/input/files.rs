use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::path::Path;

use collsim::input::{Bytes, OutputFile, Table, read_text, write_file};
use tempfile::{NamedTempFile, tempdir};

fn file_with(contents: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    file
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "0,1 KiB\n2,3\n",
        "\u{feff}0,1 KiB\r\n2,3\r\n",
        "0,1 KiB\r2,3",
        "Traffic, in bytes\n\nfirst;second\n0;1 KiB\n;\n2;3\n\n",
        "0\t1 KiB\t\n2\t3\t\n",
        "# a comment\n  0   1 KiB\n  2   3\n",
        "\"0\",\"1 KiB\"\n 2 , 3 \n,\n",
    ] {
        let table = Table::read(file_with(text).path()).unwrap();
        let rows: Vec<_> = table.body().map(|row| row.cells).collect();
        assert_eq!(rows, [["0", "1 KiB"], ["2", "3"]], "{text:?}");
    }
}

#[test]
fn rows_know_their_lines() {
    let table = Table::read(file_with("title\r\n\r\n1\r\n# note\r\n2\r\n").path()).unwrap();
    assert_eq!(table.body().map(|row| row.line).collect::<Vec<_>>(), [3, 5]);
}

#[test]
fn text_that_is_too_long_is_refused() {
    let long = read_text(file_with("12345").path(), Bytes(4)).unwrap_err();
    assert!(long.problem.contains("larger than 4 B"));
}

#[test]
fn an_abandoned_output_leaves_the_old_file_and_no_draft() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out.csv");
    write_file(&path, "old").unwrap();
    let mut file = OutputFile::create(&path).unwrap();
    file.write_all(b"new").and_then(|()| file.flush()).unwrap();
    drop(file);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_output_is_written_through_a_link() {
    let folder = tempdir().unwrap();
    let (target, link) = (folder.path().join("target"), folder.path().join("link"));
    write_file(&target, "old").unwrap();
    symlink(&target, &link).unwrap();
    write_file(&link, "new").unwrap();
    assert_eq!(fs::read_to_string(&target).unwrap(), "new");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let error = write_file(Path::new("/dev/full"), "anything").unwrap_err();
    assert!(error.problem.contains("No space"), "{error}");
}
