//! Files as they are saved, and files that must be refused.

use super::*;

fn read(bytes: &[u8]) -> Result<(Vec<i64>, Vec<String>)> {
    let mut reader = Reader::new(bytes);
    let values = reader.by_ref().map(|term| Ok(term?.value)).collect::<Result<_>>()?;
    Ok((values, reader.remarks()))
}

#[test]
fn the_oeis_format_earns_no_remark() {
    let text = "# Author\n\n-1 0\n0 -9223372036854775808\n# More\n1 1234\n\n\n";
    assert_eq!(read(text.as_bytes()), Ok((vec![0, i64::MIN, 1234], vec![])));
}

#[test]
fn other_habits_are_read_with_a_remark() {
    for (text, remark) in [
        ("1 5\r\n2 -1234\r\n", "line 1 ends with a carriage return"),
        ("1 5\r2 -1234\r", "line 1 ends with a carriage return"),
        ("1 5\r\r\n2 -1234", "line 2 has no final newline"),
        ("\u{FEFF}1 5\n2 -1234\n", "byte-order mark"),
        ("1 5\n2\t-1234\n", "line 2 has a tab"),
        ("\"1\",\"5\"\n2, -1234,\n,,\n", "line 1 has a tab, a comma"),
        ("  1     5\n  2 -1234  \n", "line 1 is padded"),
        ("Table of n, a(n) for n = 1..2\n-----\n1 5\n2 -1234\n", "line 1 was taken for a title"),
        ("2 terms of A000001\n1 5\n2 -1234\n", "line 1 was taken for a title"),
        ("5\n-1234\n", "line 1 has a bare term"),
        ("1 5 # prime\n2 -1234\n", "line 1 has a comment"),
        ("1.0 +5\n2.000000e+00 −1234\n", "line 1 has a number in another notation"),
        ("1,5\n2,\"-1,234\"\n", "line 2 has a number in another notation"),
        ("1;5\n2;-1\u{A0}234\n", "line 2 has a number in another notation"),
        ("Exported May 5, 2024 at 12:30:15\n1 5\n2 -1234\n", "line 1 was taken for a title"),
        ("Made on May 5, 2024\n1 5\n2 -1234\n", "line 1 was taken for a title"),
        ("  # note\n1 5\n2 -1234\n", "line 1 has spaces but no term"),
        ("1 5\n \n2 -1234\n", "line 2 has spaces but no term"),
        ("1 5 a prime, and odd\n2 -1234 (even)\n", "line 1 has further columns"),
        ("1,5,\"a, b\"\n2,\"-1,234\",3rd\n", "line 1 has further columns"),
        ("n,a(n),ring\n1,5,100\n2,-1234,200\n", "line 2 has further columns"),
        ("1 5 100\n2 -1234 200\n", "line 1 has further columns"),
        (",n,value\n0,1,5\n1,2,-1234\n", "line 2 has further columns"),
        ("Note;A(n);N\nfirst;5;1\n;-1234;2\n", "line 2 has further columns"),
        ("a(1) = 5\na(2)=-1234.\n", "line 1 has a tab"),
        ("a(1) = 5, a(2) = -1234\n", "line 1 has a tab"),
        ("[[1, 5], [2, -1234]]\n", "line 1 has a tab"),
        ("[1, 5]\n[2, -1234]\n", "line 1 has a tab"),
        ("5, -1234\n", "line 1 was read as a list"),
        ("[5,-1234]\n", "line 1 was read as a list"),
        ("[\n  5,\n  -1234\n]\n", "line 2 has a bare term"),
    ] {
        let (values, remarks) = read(text.as_bytes()).unwrap();
        assert_eq!(values, [5, -1234], "{text:?}");
        assert!(remarks.iter().any(|found| found.contains(remark)), "{text:?}: {remarks:?}");
    }
}

#[test]
fn lists_are_read_as_they_are_printed() {
    for text in [
        "1, 10, 3, 6, 9",
        "[1,10,3,6,9]\n",
        "1 10 3 6 9\n",
        "```json\n[1, 10, 3, 6, 9]\n```\n",
        "The knight\n1, 10, 3,\n6, 9, ...\n",
        "terms = {1, 10, 3, 6, 9};\n",
        "A316667 ,1,10,3,6,9,\n",
        "%I A316667 #9\n%S A316667 1,10,\n%T A316667 3,6,\n%U A316667 9\n%O A316667 1,2\n",
    ] {
        assert_eq!(read(text.as_bytes()).map(|read| read.0), Ok(vec![1, 10, 3, 6, 9]), "{text}");
    }
    let terms = Vec::from_iter((0..100_000).map(|n| n * 37 - 500));
    assert_eq!(read(format!("{terms:?}").as_bytes()).unwrap().0, terms);
}

#[test]
fn a_line_of_data_is_never_a_title() {
    assert_eq!(read(b"1 999 wrong\n2 999 x\n3 3\n").unwrap().0, [999, 999, 3]);
    for line in [
        "1 wrong",
        "1 99x9 a slip here",
        "1,nine,a slip here",
        "l 999",
        "1x 999 a slip here",
        "wrong 1 999",
        "n=1: value 999",
        "the very start,1,999",
        "NaN 999",
        "n/a,999,checked by hand",
        "１,９９９,checked by hand",
    ] {
        let error = read(format!("{line}\n2 10\n").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("line 1 has `"), "{line}: {error}");
    }
}

#[test]
fn long_files_are_read_in_every_encoding() {
    let lines = (0..30_000).map(|n| format!("{n} {}\r\n", n * 3));
    let text = format!("# Rémy 😀\r\n{}", lines.collect::<String>());
    let marked = format!("\u{FEFF}{text}");
    let latin1 = b"# R\xE9my\r\n".iter().copied().chain(text.bytes().skip(14)).collect();
    let mut files = vec![text.clone().into_bytes(), latin1];
    files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    for file in files {
        let found = Reader::new(&file[..]).map(|term| term.unwrap()).map(|t| (t.line, t.value));
        assert!(found.eq((0..30_000).map(|n| (n as u64 + 2, n * 3))));
    }
}

#[test]
fn a_doubtful_line_is_named() {
    for (text, message) in [
        ("1 5\n3 6\n", "line 2 has index 3 after 1, a gap; add term 2"),
        ("1 5\n\n9 6\n", "line 3 has index 9 after 1, a gap; add terms 2 to 8"),
        ("1 5\n1 5\n", "line 2 repeats the index 1 of line 1"),
        ("9223372036854775807 5\n-9223372036854775808 5\n", "line 2 goes back"),
        ("1 5\n2\n", "line 2 (`2`) has one number"),
        ("5\n1,234\n", "line 2 (`1,234`) has two numbers"),
        ("1 5\n2 1,234\n", "line 2 (`2 1,234`) has more than two"),
        ("1,5\n2,1,234\n", "line 2 (`2,1,234`) has more than two"),
        ("1000 1,234\n", "line 1 (`1000 1,234`) has more than two"),
        ("1, 10, 3, ..., 2084\n", "line 1 has `...`, which leaves out terms"),
        ("1, 10, 3, ...\n2084\n", "line 2 comes after a `...`"),
        ("A000001 ,1,2,\nA000002 ,3,\n", "line 2 begins another sequence"),
        ("%T A000001 4,5\n", "line 1 continues a list"),
        ("note,n,value\nx,1,\n", "line 2 has nothing in column 3"),
        (&format!("# {}", "7 ".repeat(40_000)), "line 1 is over 65536 bytes"),
        ("1 5\n2 1.000\n", "line 2 has `1.000`, which is not an integer"),
        ("1 l0\n", "line 1 has `l0`"),
        ("1 5\nThe end\n", "line 2 has `The`"),
        ("1 99999999999999999999\n", "past 2^63"),
        ("\x1f\u{8b}\x08\0\0", "line 1 is not text"),
        (&"7".repeat(200_000), "line 1 is over 65536 bytes"),
    ] {
        let error = read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
