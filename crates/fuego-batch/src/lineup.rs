//! Which player takes which side.

use fuego_core::Side;
use fuego_players::Style;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lineup {
    pub styles: [Style; 2],
    /// The styles are the ambusher's and the ambushed side's, rather than the first and second side's.
    pub by_role: bool,
}

impl Lineup {
    pub fn both(style: Style) -> Self {
        Self::sides(style.clone(), style)
    }

    pub fn sides(first: Style, second: Style) -> Self {
        Self { styles: [first, second], by_role: false }
    }

    /// Which of the styles plays a side.
    #[inline]
    pub(crate) fn seat(&self, side: Side, ambusher: Option<Side>) -> usize {
        usize::from(side != ambusher.filter(|_| self.by_role).unwrap_or(Side::First))
    }

    /// As `--players` takes it.
    pub fn describe(&self, names: &[String; 2]) -> String {
        let [first, second] = &self.styles;
        match (first == second, self.by_role) {
            (true, _) => first.to_string(),
            (false, true) => format!("ambusher={first},ambushed={second}"),
            (false, false) => format!("{}={first},{}={second}", names[0], names[1]),
        }
    }
}
