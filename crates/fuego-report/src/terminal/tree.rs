//! A side's force as the tree that its list was read into.

use fuego_analysis::force::notes;
use fuego_analysis::words::{type_name, word};
use fuego_core::roster::{Alternative, ForceOption};
use fuego_core::rules::{Allegiance, Class};
use fuego_core::{Contest, Side, Stand, StandId, StandList};

#[derive(PartialEq)]
pub(crate) struct Node {
    /// How many alike stand side by side, or 0 for a line that is not counted.
    pub count: usize,
    pub text: String,
    pub inside: Vec<Node>,
}

impl Node {
    fn line(text: String, inside: Vec<Node>) -> Self {
        Self { count: 0, text, inside }
    }
}

fn qualities(stand: &Stand) -> [String; 3] {
    let allegiance =
        if stand.allegiance == Allegiance::RegularArmy { "regular army".to_owned() } else { word(stand.allegiance) };
    [word(stand.morale), format!("{} command", word(stand.command)), allegiance]
}

struct Tree<'a> {
    contest: &'a Contest,
    /// The morale, command and allegiance of most of the side, which its lines do not repeat.
    usual: [String; 3],
    platoons: Vec<StandList>,
}

impl Tree<'_> {
    fn upward(&self, stand: StandId) -> impl Iterator<Item = usize> {
        let roster = self.contest.roster();
        std::iter::successors(Some(roster[stand].formation), |&each| roster.formations[each].parent)
    }

    fn stand(&self, id: StandId) -> Node {
        let stand = &self.contest.roster()[id];
        let kind = type_name(self.contest, stand.kind);
        let name = stand.make.as_ref().map_or(kind.to_owned(), |make| format!("{make} (assumed to be like {kind})"));
        let is_support = !matches!(stand.profile.class, Class::Squad | Class::Commander);
        let is_attached = is_support && self.platoons.iter().any(|platoon| platoon.has(id));
        let own =
            qualities(stand).into_iter().zip(&self.usual).filter(|(own, usual)| own != *usual).map(|(own, _)| own);
        let price = stand.price(self.contest.rules()).map_or("no price".to_owned(), |points| format!("{points} pt"));
        let notes = is_attached.then(|| "attached".to_owned()).into_iter().chain(own).chain(notes(stand, self.contest));
        Node {
            count: 1,
            text: format!("{}  [{price}]", Vec::from_iter([name].into_iter().chain(notes)).join(", ")),
            inside: Vec::new(),
        }
    }

    /// Some stands, as far as they are under a formation. Those of the side's `options` are shown with their choice.
    fn nodes(&self, formation: usize, stands: StandList, options: &[&ForceOption]) -> Vec<Node> {
        let (roster, mut left, mut nodes) = (self.contest.roster(), stands, Vec::<Node>::new());
        let all_of =
            |option: &ForceOption| option.alternatives.iter().fold(StandList::NONE, |all, each| all | each.stands);
        while let Some(first) = left.first() {
            let below = self.upward(first).take_while(|&each| each != formation).last();
            let inside = left.filter(|stand| below.is_some_and(|below| self.upward(stand).any(|each| each == below)));
            let option = options.iter().find(|option| all_of(option).has(first) && inside.within(all_of(option)));
            let node = match (option, below) {
                (Some(option), _) => {
                    left -= all_of(option);
                    self.choice(formation, option)
                }
                (None, Some(below)) => {
                    left -= inside;
                    let is_its_platoon = |platoon: &&StandList| {
                        platoon.within(inside) && platoon.iter().any(|stand| roster[stand].formation == below)
                    };
                    let size = self.platoons.iter().find(is_its_platoon).map_or(String::new(), |&platoon| {
                        let others = inside - platoon;
                        match others.meets(roster.leaders) {
                            true => format!(": {} of its own stands act as one platoon", platoon.len()),
                            false => format!(": a platoon of {}", platoon.len()),
                        }
                    });
                    Node {
                        count: 1,
                        text: format!("{}{size}", roster.formations[below].name),
                        inside: self.nodes(below, inside, options),
                    }
                }
                (None, None) => {
                    left.remove(first);
                    self.stand(first)
                }
            };
            match nodes.last_mut().filter(|last| node.count > 0 && last.text == node.text && last.inside == node.inside)
            {
                Some(alike) => alike.count += 1,
                None => nodes.push(node),
            }
        }
        nodes
    }

    fn choice(&self, formation: usize, option: &ForceOption) -> Node {
        let alternative = |each: &Alternative| match self.nodes(formation, each.stands, &[]) {
            nodes if nodes.is_empty() => Node::line("nothing".to_owned(), nodes),
            mut nodes if nodes.len() == 1 => nodes.remove(0),
            nodes => Node::line("all of".to_owned(), nodes),
        };
        Node::line(
            "one of these, as its player picks (the first is counted)".to_owned(),
            option.alternatives.iter().map(alternative).collect(),
        )
    }
}

fn draw(nodes: &[Node], margin: &str, lines: &mut Vec<String>) {
    for (index, Node { count, text, inside }) in nodes.iter().enumerate() {
        let (branch, stem) = if index + 1 == nodes.len() { ("└─", "   ") } else { ("├─", "│  ") };
        let count = if *count == 0 { String::new() } else { format!("{count} x ") };
        lines.push(format!("{margin}{branch} {count}{text}"));
        draw(inside, &format!("{margin}{stem}"), lines);
    }
}

pub(super) fn lines(contest: &Contest, side: Side) -> Vec<String> {
    let (usual, nodes) = tree(contest, side);
    let mut lines = vec![format!("  {usual}")];
    draw(&nodes, "  ", &mut lines);
    lines
}

/// What holds for most of a side, and the top of its tree.
pub(crate) fn tree(contest: &Contest, side: Side) -> (String, Vec<Node>) {
    let roster = contest.roster();
    let stands = roster.sides[side] - roster.spare;
    let all = Vec::from_iter(stands.iter().map(|stand| qualities(&roster[stand])));
    let commonest = |index: usize| {
        let count = |one: &&[String; 3]| all.iter().filter(|other| other[index] == one[index]).count();
        all.iter().rev().max_by_key(count).map_or(String::new(), |one| one[index].clone())
    };
    let tree = Tree { contest, usual: [0, 1, 2].map(commonest), platoons: roster.listed_platoons(side).collect() };
    let options = Vec::from_iter(roster.options.iter().filter(|option| option.side == side));
    let root = stands.first().and_then(|first| tree.upward(first).last()).unwrap_or_default();
    let mut nodes = tree.nodes(root, stands, &options);
    let mines = options.iter().filter(|option| option.offers_mines());
    nodes.extend(mines.map(|option| {
        Node::line(
            Vec::from_iter(
                option.alternatives.iter().map(|each| if each.minefields == 0 { "none" } else { &each.name[..] }),
            )
            .join(", or "),
            Vec::new(),
        )
    }));
    let shown = tree
        .usual
        .iter()
        .filter(|quality| *quality != "regular army" && (contest.battle().is_some() || !quality.ends_with("command")));
    (format!("Unless a line says otherwise: {}.", Vec::from_iter(shown.map(String::as_str)).join(", ")), nodes)
}
