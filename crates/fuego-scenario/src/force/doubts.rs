//! Warnings for lines that can be read, but that may well mean something else.

use super::enlist::Above;
use super::entry::Named;
use super::names::{has_two_weapons, identify};
use super::orders::Orders;
use super::outline::{Item, Outline};
use super::tags::Tags;
use crate::{Problem, pattern};

/// What is doubtful in the heading of a formation.
pub(super) fn of_heading(item: &Item, named: &Named, above: &Above, orders: &Orders) -> Vec<Problem> {
    let (Item { entry, line, inside, .. }, name) = (item, &named.name);
    let mut doubts = Vec::new();
    let mut doubt = |message: String, help: &str| doubts.push(line.problem(message).help(help));
    // One stray space turns a stand into a heading. `Infantry` and `Mortars` are usual headings.
    let is_kind = pattern!(r"(?i)(s|infantry|cavalry)$").is_match(name);
    if (entry.is_counted || !is_kind) && identify(name, orders.rules, line).is_ok() {
        doubt(
            format!("`{name}` has lines under it, so it is taken as a formation and not counted as a stand"),
            "if it is a stand, line the next line up with it",
        );
    }
    let given = inside.defaults.over(&above.defaults);
    let given = above.tags.over(&orders.file.tags()).over(&given);
    for (word, _) in Tags::among(name).filter(|(_, tags)| tags.would_change(&given)) {
        doubt(
            format!("`{word}` is taken as part of a name, and changes nothing"),
            &format!("to make it count, add [{}] after the name", word.to_lowercase()),
        );
    }
    let holds_count = pattern!(
        r"(?i)\b([0-9]+|two|three|four|five|six)\s*(x\s*)?\s([a-z]+\s+)?(platoons|plts|sections|companies|squadrons)\b"
    );
    let is_plural = pattern!(r"(?i)\b(platoons|plts|sections|companies|squadrons|battalions)\b").is_match(name);
    let heads_formations = inside.items.iter().any(|each| !each.inside.items.is_empty());
    if holds_count.is_match(name) || is_plural && !entry.is_counted && !heads_formations {
        doubt(
            format!("`{name}` is taken as the name of one formation"),
            "put each count at the start of a line of its own, as in 3 x Platoons",
        );
    }
    let count = *entry.count.end();
    if entry.is_bare && count > 1 && pattern!(r"(?i)^(platoon|plt?|section|company|coy)$").is_match(name) {
        doubt(
            format!("`{count} {name}` is taken as {count} of them"),
            &format!("write `{count} x {name}` if that is right, or `{name} {count}` if it is a name"),
        );
    }
    if pattern!(r"(?i)\b(either|optional|options?|choose|choice|pick)\b|(^|\b(one|1) )of( the following| these)?$")
        .is_match(name)
    {
        doubt(
            "this is taken as a heading, so the side gets all that is under it".to_owned(),
            "write a choice as `A or B`, and an option as `0-1 x A`",
        );
    }
    doubts
}

pub(super) fn of_stand(item: &Item, named: &Named) -> Option<Problem> {
    let doubt = || item.line.problem(format!("only one weapon of `{}` is counted", named.name));
    has_two_weapons(&named.name).then(|| doubt().help("give each weapon a line of its own"))
}

/// A pasted `Morale: Veteran` is easily lost under a key that was already in the file.
pub(super) fn of_defaults(list: &Outline, orders: &Orders) -> Option<Problem> {
    let key = list.defaults.clash(&orders.file.tags()).filter(|_| orders.file.library.is_none())?;
    let origin = orders.document.origin(&["side", orders.name, key]);
    let doubt = origin.problem(format!("this overrules the {key} that {}'s force list gives", orders.name));
    (!origin.is_argument()).then(|| doubt.help("take out one of the two"))
}
