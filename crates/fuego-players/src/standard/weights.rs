//! The rules of thumb by which each action gets a first worth, for the networks to correct. The unit is about one rifle
//! squad. The networks were trained with these numbers, so a change to one calls for training again.

macro_rules! weights {
    ($($(#[$about:meta])* $name:ident = $value:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Weights {
            $($(#[$about])* pub $name: f32,)*
        }

        impl Weights {
            pub const USUAL: Self = Self { $($name: $value),* };
        }
    };
}

weights! {
    /// How far a pin matters more to a side that must attack.
    eagerness = 1.3,
    /// Parting a squad from the PC that it needs.
    parting = 0.44,
    /// A victory point.
    point = 1.2,
    /// Meeting an objective that wins the game.
    win = 2.5,
    /// The last loss before a side breaks; earlier ones are a share of it.
    breaking = 0.39,
    /// A commander, beside a rifle squad.
    leader = 0.61,
    /// A weapon with fire missions, beside a rifle squad.
    battery = 1.6,
    /// The share of a stand's fighting value that is gone when time is almost up.
    fading = 1.2,
    /// One's own stands, beside the enemy's.
    caution = 0.98,
    /// How far being behind on the clock lowers that caution.
    daring = 1.3,
    /// How far being behind on the clock speeds the advance.
    urgency = 0.47,
    /// Holding an objective early, as a share of holding it at the end.
    early = 0.33,
    /// Guarding an objective, as a share of taking it.
    guard = 0.58,
    /// Pinning an enemy, as a share of killing it.
    pin = 0.031,
    /// Suppressing an enemy, as a share of killing it.
    suppress = 0.35,
    /// Rallying from a pin, as a share of the stand.
    unpin = 0.054,
    /// Rallying from suppression, as a share of the stand.
    recover = 0.71,
    /// Each squad that a new PC would set moving again.
    succession = 0.14,
    /// A position's chance to shoot.
    fire = 0.51,
    /// How much more a strong volley is worth than its parts.
    volley = 0.17,
    /// A position's exposure to the enemy's fire.
    danger = 0.1,
    /// The exposure that each further stand in one place adds.
    bunching = 0.087,
    /// The fire of platoons other than the strongest that sees a place.
    others = 1.1,
    /// The fire of a suppressed enemy, which may rally.
    dormant = 0.55,
    /// Each further fighting stand in one place.
    mass = 0.17,
    /// Being in cover.
    cover = 0.3,
    /// A foot nearer to the next goal.
    advance = 0.39,
    /// A square foot of the open ground in view that the enemy must cross.
    lanes = 0.044,
    /// A foot of walking.
    distance = 0.0047,
    /// A squad seeing its PC.
    command = 0.3,
    /// A shaken stand having a commander near, for each point of his rating.
    help = 0.12,
    /// Being pinned on the way, in the open.
    stranded = 0.8,
    /// Being suppressed on the way.
    stopped = 0.44,
    /// The spoils of a close combat.
    assault = 1.0,
    /// Losing one.
    defeat = 1.1,
    /// The shots of one's own that a screen would spoil.
    blinding = 0.23,
    /// A fire mission kept for later.
    mission = 0.03,
    /// The fire of enemies that are still hidden.
    lurking = 0.65,
    /// Open ground where hidden fire is likelier than this is avoided.
    wariness = 0.06,
    /// Finding hidden enemies by walking in.
    probe = 0.1,
    /// Finding them by fire.
    recon = 0.22,
    /// A stand staying hidden on its own initiative.
    hiding = 0.042,
    /// A stand staying hidden when it could react.
    hold_fire = 0.082,
    /// Taking the initiative from the enemy.
    initiative = 0.28,
    /// The same, for the worth of the objectives that nobody has reached yet.
    race = 1.0,
    /// Stopping an assault.
    repel = 1.8,
    /// Halting an enemy under one's guns.
    catch = 0.26,
    /// Being marked NO FIRE.
    no_fire = 0.059,
    /// What a Hand of Fate roll must be worth to be spent at the start of the game.
    fate = 1.2,
    /// The chance that the enemy spends one on a move, for each unit that the initiative is worth.
    dread = 0.33,
    /// A minefield, beside the stand that pays for it.
    mines = 0.32,
    /// Deploying for an ambush with a view of the killing ground.
    overwatch = 0.73,
    /// Deploying with the rest of the platoon.
    together = 1.3,
    /// Deploying where a squad of the platoon will not fit.
    cramped = 0.4,
    /// Deploying clear of each stand of another platoon.
    apart = 0.27,
    /// Deploying in an objective, as a share of its worth in play.
    garrison = 0.47,
    /// A defender or a machine gun deploying with a square foot of open ground in view.
    sentry = 0.17,
    /// Deploying hidden.
    concealment = 0.58,
    /// The risk to the initiative that even a safe action is counted as having.
    patience = 0.12,
    /// The least gain that is worth a move.
    inertia = 0.07,
    /// How far the worth of being in each feature does.
    liking = 0.05,
    /// Each enemy squad that could assault a place in one move, as danger.
    stalked = 0.1,
    /// Drawing NO FIRE, beside the move that it opens.
    feint = 0.8,
    /// How far objectives gain in worth as the last chance to turn the game comes.
    last_chance = 7.0,
    /// How far caution falls as it does.
    abandon = 2.0,
}

impl Weights {
    /// Killing an enemy that is already suppressed, which is the rest of its worth.
    #[inline]
    pub(super) fn finish(&self) -> f32 {
        1.0 - self.suppress
    }
}
