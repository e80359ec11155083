//! One or more tests for each rule, with scripted dice. A test's name starts with the ids that it covers.

mod ambush;
mod close_combat;
mod drill;
mod exchange;
mod fate;
mod fire;
mod fogo;
mod house_rules;
mod indirect;
mod movement;
mod rally;
mod reaction;
mod terrain;
mod victory;

/// The rules that Fuego plays, as a prefix and a range of numbers.
const IN_SCOPE: [(&str, u32); 16] = [
    ("i", 4),
    ("f", 9),
    ("x", 5),
    ("m", 6),
    ("t", 5),
    ("h", 3),
    ("r", 3),
    ("c", 5),
    ("n", 3),
    ("o", 1),
    ("k", 2),
    ("fg", 11),
    ("aa", 13),
    ("hf", 5),
    ("pc", 3),
    ("s", 2),
];

#[test]
fn every_rule_that_is_played_has_a_test() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rules")).unwrap();
    let source: String = folder.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let names = source.split("#[test]\nfn ").skip(1).filter_map(|rest| rest.split('(').next());
    let covered: Vec<&str> = names
        .flat_map(|name| name.split('_').take_while(|word| word.ends_with(|c: char| c.is_ascii_digit())))
        .collect();
    let ids = IN_SCOPE.into_iter().flat_map(|(prefix, last)| (1..=last).map(move |number| format!("{prefix}{number}")));
    let missing: Vec<String> = ids.chain(["g3".into(), "g4".into()]).filter(|id| !covered.contains(&&id[..])).collect();
    assert!(missing.is_empty(), "no test is named for {missing:?}");
}
