//! The judgement of the `standard` player, as numbers. The unit is about one rifle squad.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

macro_rules! weights {
    ($name:ident tuned { $($(#[$about:meta])* $tuned:ident,)* } fixed { $($(#[$note:meta])* $fixed:ident: $kind:ty,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$about])* pub $tuned: f32,)*
            $($(#[$note])* pub $fixed: $kind,)*
        }

        impl $name {
            /// The weights that self-play adjusts. All are above zero.
            pub fn tunable(&mut self) -> Vec<&mut f32> {
                vec![$(&mut self.$tuned),*]
            }
        }
    };
}

pub(crate) use weights;

weights! {
    Weights tuned {
        /// The risk that a safe action is counted as having, beside a rival use of the same stands.
        resolve,
        /// The same, between a volley and a move by its firers.
        trigger,
        /// How far a pin matters more to a side that must attack.
        eagerness,
        /// Parting a squad from the PC that it needs.
        parting,
        /// A victory point.
        point,
        /// Meeting an objective that wins the game.
        win,
        /// The last loss before a side breaks; earlier ones are a share of it.
        breaking,
        /// A commander, beside a rifle squad.
        leader,
        /// A weapon with fire missions, beside a rifle squad.
        battery,
        /// The share of a stand's fighting value that is gone when time is almost up.
        fading,
        /// One's own stands, beside the enemy's.
        caution,
        /// How far being behind on the clock lowers that caution.
        daring,
        /// How far being behind on the clock speeds the advance.
        urgency,
        /// Holding an objective early, as a share of holding it at the end.
        early,
        /// Guarding an objective, as a share of taking it.
        guard,

        /// Pinning an enemy, as a share of killing it.
        pin,
        /// Suppressing an enemy, as a share of killing it.
        suppress,
        /// Rallying from a pin, as a share of the stand.
        unpin,
        /// Rallying from suppression, as a share of the stand.
        recover,
        /// Each squad that a new PC would set moving again.
        succession,

        /// A position's chance to shoot.
        fire,
        /// How much more a strong volley is worth than its parts.
        volley,
        /// A position's exposure to the enemy's fire.
        danger,
        /// The exposure that each further stand in one place adds.
        bunching,
        /// The fire of platoons other than the strongest that sees a place.
        others,
        /// The fire of a suppressed enemy, which may rally.
        dormant,
        /// Each further fighting stand in one place.
        mass,
        /// Being in cover.
        cover,
        /// A foot nearer to the next goal.
        advance,
        /// A square foot of the open ground in view that the enemy must cross.
        lanes,
        /// A foot of walking.
        distance,
        /// A squad seeing its PC.
        command,
        /// A shaken stand having a commander near, for each point of his rating.
        help,

        /// Being pinned on the way, in the open.
        stranded,
        /// Being suppressed on the way.
        stopped,
        /// The spoils of a close combat.
        assault,
        /// Losing one.
        defeat,
        /// A smoke screen, beside the move that it opens.
        smoke,
        /// The shots of one's own that a screen would spoil.
        blinding,
        /// A fire mission kept for later.
        mission,

        /// The fire of enemies that are still hidden.
        lurking,
        /// Open ground where hidden fire is likelier than this is avoided.
        wariness,
        /// Finding hidden enemies by walking in.
        probe,
        /// Finding them by fire.
        recon,
        /// A stand staying hidden on its own initiative.
        hiding,
        /// A stand staying hidden when it could react.
        hold_fire,

        /// Taking the initiative from the enemy.
        initiative,
        /// The same, for the worth of the objectives that nobody has reached yet.
        race,
        /// Stopping an assault.
        repel,
        /// Halting an enemy under one's guns.
        catch,
        /// Being marked NO FIRE.
        no_fire,
        /// What a Hand of Fate roll must be worth to be spent at the start of the game.
        fate,

        /// The chance that the enemy spends one on a move, for each unit that the initiative is worth.
        dread,
        /// A minefield, beside the stand that pays for it.
        mines,
        /// Deploying for an ambush with a view of the killing ground.
        overwatch,
        /// Deploying with the rest of the platoon.
        together,
        /// Deploying where a squad of the platoon will not fit.
        cramped,
        /// Deploying clear of each stand of another platoon.
        apart,
        /// Deploying in an objective, as a share of its worth in play.
        garrison,
        /// A defender or a machine gun deploying with a square foot of open ground in view.
        sentry,
        /// Deploying hidden.
        concealment,
        /// Laying a column away from where the ambushers could see it.
        evasion,
        /// The chance of laying a column through the ambusher's zone instead.
        through,
    }
    fixed {
        /// It shifts to the weights of its [`Posture`].
        postures: bool,
        moves: bool,
        crossfires: bool,
        /// It attacks whatever the clock and the score say.
        headlong: bool,
        /// The risk to the initiative that even a safe action is counted as having.
        patience: f32,
        /// The least gain that is worth a move. Self-play would lower it, for much fidgeting and little strength.
        inertia: f32,
        /// A volley this likely to keep the initiative follows the last without a look at the moves.
        sure_shot: f32,
        /// The most stands that all get a look at their moves whenever anything changes.
        span: f32,
        /// The longest walk through dead ground that is planned at once, in inches.
        range: f32,
        /// The spread of chance in deployment, so that no two games are alike.
        variety: f32,
        /// How far each tuned weight strays from game to game, as a share of itself.
        temper: f32,
        /// How far the worth of being in each feature does.
        liking: f32,
    }
}

impl Weights {
    /// Killing an enemy that is already suppressed, which is the rest of its worth.
    #[inline]
    pub(super) fn finish(&self) -> f32 {
        1.0 - self.suppress
    }

    pub fn standard() -> Self {
        static STANDARD: LazyLock<Weights> = LazyLock::new(|| Weights::read(""));
        *STANDARD
    }

    /// The standard weights, as they are for a side in a posture.
    pub fn posed(posture: Posture) -> Self {
        static POSED: LazyLock<[Weights; 2]> = LazyLock::new(|| {
            [include_str!("weights-attack.toml"), include_str!("weights-defence.toml")].map(Weights::read)
        });
        POSED[posture as usize]
    }

    fn read(changes: &str) -> Self {
        let parse = |text: &str| text.parse::<toml::Table>().expect("every test plays with these weights");
        let mut weights = parse(include_str!("weights.toml"));
        weights.extend(parse(changes));
        weights.try_into().expect("every test plays with these weights")
    }

    /// Shifts each weight by as much as the posture shifts `standard`'s.
    pub(super) fn in_posture(mut self, posture: Option<Posture>) -> Self {
        if let Some(posture) = posture.filter(|_| self.postures) {
            let (mut posed, mut usual) = (Self::posed(posture), Self::standard());
            for (weight, (posed, usual)) in
                self.tunable().into_iter().zip(posed.tunable().into_iter().zip(usual.tunable()))
            {
                *weight *= *posed / *usual;
            }
        }
        self
    }
}

/// A side's part in a game that one of them wins when time is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Attack,
    Defence,
}
