//! Labels from a b-file.

mod common;

use std::fs;

use common::{stderr_in, stdout, stdout_in};

#[test]
fn a_saved_run_keeps_the_labels_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, rules) =
        (folder.path(), "walk --prefer 'abs(label - from_label), euclid' --labels");
    let rows: String = (1..=5000).map(|n| format!("{n},{}\r\n", n * n % 11 - 5)).collect();
    fs::write(folder.join("b.txt"), format!("n,a(n)\r\n{rows}")).unwrap();
    stdout_in(folder, &format!("{rules} @b.txt --moves 5 --save run"));
    let swept = |labels| {
        stdout_in(
            folder,
            &format!("sweep --for n=1..3 -- {rules}={labels} --moves 5 --start {{n}}"),
        )
    };
    assert_eq!(swept("@b.txt"), swept("number^2%11-5"));
    fs::remove_file(folder.join("b.txt")).unwrap();
    let expected = stdout(&format!("{rules} 'number^2 % 11 - 5' --moves 15"));
    assert_eq!(stdout_in(folder, "resume run --moves 15"), expected);
}

#[test]
fn a_file_that_will_not_do_is_a_wrong_call() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("gap"), "1 5\n3 7\n").unwrap();
    fs::write(folder.path().join("empty"), "# nothing\n").unwrap();
    for (file, cause) in [("gap", "line 2"), ("empty", "no labels"), ("none", "cannot be opened")] {
        let message = stderr_in(folder.path(), &format!("walk --labels @{file}"), 2);
        assert!(message.contains(cause) && message.contains(file), "{message}");
    }
}
