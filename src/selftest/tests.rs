use gambado_core::catalogue::Length;

use super::*;

#[test]
fn every_entry_gives_its_published_values() {
    let failed = |check: &Check| Some(format!("{check}: {:?}", check.run(Depth::Quick).err()?));
    let checks = Check::all().unwrap();
    let failures: Vec<_> =
        checks.iter().filter(|check| check.is_sequence()).filter_map(failed).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_catalogue_agrees_on_authors_and_ends() {
    for entry in catalogue::entries() {
        let Ok(Check::Sequence(_, published)) = Check::of(entry) else { panic!("{}", entry.id()) };
        assert_eq!(entry.author(), published.author, "{}", entry.id());
        assert!(published.length.is_none() || entry.length() != Length::Infinite, "{}", entry.id());
    }
}

#[test]
fn each_kind_of_difference_is_noticed() {
    let entry = catalogue::find("A316667").unwrap();
    let Ok(Check::Sequence(_, sound)) = Check::of(entry) else { panic!("it is published") };
    let complaint = |spoil: fn(&mut Published)| {
        let mut published = sound.clone();
        spoil(&mut published);
        format!("{:?}", sequence(entry, &published, i64::MAX).unwrap_err())
    };
    assert!(complaint(|p| p.offset = 0).contains("the offset is 1"));
    assert!(complaint(|p| p.terms[1] = 9).contains("a(2) is 10"));
    assert!(complaint(|p| p.facts.push((2015, 0))).contains("a(2015) is 2467"));
    assert!(complaint(|p| p.length = Some(2017)).contains("a(2017) is past the end"));
    assert!(complaint(|p| p.bfile.as_mut().unwrap().trailing_blank_lines = 1).contains("b-file"));
    let shorter = |p: &mut Published| (p.length, p.last, p.bfile) = (Some(2015), Some(2467), None);
    assert!(complaint(shorter).contains("goes on after a(2015)"));
}
