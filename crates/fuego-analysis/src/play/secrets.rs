//! The events of a game as one side has seen them (H1, O1, P3).

use std::collections::BTreeMap;

use fuego_core::{Action, Condition, Event, Roster, Side, StandId};
use fuego_table::Facing;
use serde::Serialize;

/// What is learnt of a stand as it is revealed, besides its place.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Bearing {
    facing: Facing,
    condition: Condition,
    hugging: bool,
}

pub(super) struct Seen {
    pub events: Vec<Event>,
    /// Each with the place of its event.
    pub revealed: Vec<(usize, Bearing)>,
}

pub(super) fn seen_by(side: Side, roster: &Roster, all: &[Event]) -> Seen {
    let (mut unseen, mut mines) = (BTreeMap::<StandId, Bearing>::new(), Vec::new());
    let (mut events, mut revealed) = (Vec::new(), Vec::new());
    let cards_turned_up = all.iter().rposition(|event| matches!(event, Event::Leaning { .. })).unwrap_or(0);
    for (number, mut event) in all.iter().copied().enumerate() {
        let is_enemy = |stand: StandId| roster[stand].side != side;
        match &mut event {
            &mut Event::Deployed { stand, facing, hidden: true, .. } if is_enemy(stand) => {
                unseen.insert(stand, Bearing { facing, condition: Condition::Ready, hugging: false });
                continue;
            }
            &mut (Event::Overflow { stand } | Event::Shifts { stand, .. }) if is_enemy(stand) => continue,
            Event::Starts { stand, condition, .. } if let Some(bearing) = unseen.get_mut(stand) => {
                bearing.condition = *condition;
                continue;
            }
            Event::Acts { stand }
                if let (Some(bearing), Some(Event::Action { action: Action::HugGround, .. })) =
                    (unseen.get_mut(stand), events.last()) =>
            {
                bearing.hugging = true;
                events.pop();
                continue;
            }
            Event::Boards { vehicle, .. } if unseen.contains_key(vehicle) => continue,
            Event::Rally { stand, rallied: true, .. } if let Some(bearing) = unseen.get_mut(stand) => {
                bearing.condition = Condition::Ready
            }
            Event::Shaken { stand, after, .. } if let Some(bearing) = unseen.get_mut(stand) => {
                bearing.condition = *after
            }
            Event::Shot { target: stand, at, .. } | Event::Killed { stand, at, .. } if unseen.contains_key(stand) => {
                *at = None
            }
            Event::Revealed { stand, .. } => {
                revealed.extend(unseen.remove(stand).map(|bearing| (events.len(), bearing)))
            }
            &mut Event::MinesLaid { side: owner, at, hidden: true, drawn } if owner != side => {
                mines.push((at, Event::MinesLaid { side: owner, at, hidden: false, drawn }));
                continue;
            }
            Event::MinesFound { at } => {
                events.extend(mines.extract_if(.., |(spot, _)| spot == at).take(1).map(|(_, laid)| laid))
            }
            Event::Cards { side: owner, .. } if *owner != side && number > cards_turned_up => continue,
            _ => {}
        }
        events.push(event);
    }
    Seen { events, revealed }
}
