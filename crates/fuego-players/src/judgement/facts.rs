//! What the networks are told. No fact names a scenario or a type of stand, and all odds come from the rules in force.
//! A yes is 1 and a no is 0. Worths are in squads, and are [`eased`] so that none is huge.

macro_rules! facts {
    ($($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $fact:ident,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name<T = f32> {
            $($(#[$note])* pub $fact: T,)*
        }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($fact)),*];
        }

        impl<T> $name<T> {
            #[inline(always)]
            pub fn values(self) -> [T; $name::NAMES.len()] {
                [$(self.$fact),*]
            }
        }
    )*};
}

pub(crate) use facts;

#[inline(always)]
pub(crate) fn flag(is_so: bool) -> f32 {
    f32::from(u8::from(is_so))
}

/// Nearly the same for a small number, and never beyond 4.
#[inline(always)]
pub(crate) fn eased(number: f32) -> f32 {
    number / (1.0 + 0.25 * number.abs())
}

facts! {
    /// How the game stands. Every question comes with this.
    Situation {
        constant,
        /// From -1 for a side that only has to wait, to 1 for one that must attack.
        mood,
        elapsed,
        /// It loses unless it changes things, and one over the initiatives that it has for that.
        must_attack,
        crisis,
        /// It wins if it keeps what it has.
        has_only_to_hold,
        /// The evaluation, from -1 to 1.
        winning,
        /// The side's share of the fighting stands, from -1 to 1.
        numbers,
        enemy_hidden,
        night,
        ambusher,
        ambushed,
        points_count,
        lead,
        /// How near each side is to breaking.
        frailty,
        enemy_frailty,
        fate_rolls,
        enemy_fate_rolls,
        enemy_no_fire,
        enemy_suppressed,
        own_suppressed,
        /// The chance of the best volley that each side had as the initiative began.
        volley,
        enemy_volley,
        has_shells,
        must_leave,
        enemy_must_leave,
        /// He has these on the table, or in the air.
        enemy_armour,
        enemy_shells,
        enemy_aircraft,
    }

    /// What any action promises, by rule of thumb.
    Promise {
        /// Its gain for its risk, as a merit.
        prior,
        gain,
        /// The chance of keeping the initiative.
        keep,
    }

    /// Some stands that might be worth a look for a move.
    Glance {
        prior,
        /// The merit of the best option so far, how far the best move of their last look was above that, and its merit.
        bar,
        lead,
        found,
        /// How much has happened around them since.
        change,
        /// They are all of their cluster that can move.
        whole,
        lone_squad,
        fighters,
        squads,
        led,
        needs_pc,
        observers,
        vehicle,
        hidden,
        cover,
        hugging,
        objective,
        /// The fighting stands that they would leave behind, and their platoon's stands that are elsewhere.
        stayers,
        strayed,
        shaken_here,
        /// The suppressed stands elsewhere that their commanders could help.
        needed,
        supporting,
        holding,
        assaulting,
        seen,
        guns,
        alert_guns,
        lurking,
        /// One move leads to a suppressed enemy.
        ripe_contact,
        ripe_closeness,
        closeness,
        goal_closeness,
    }

    /// The way that some stands would take.
    Passage {
        /// The stands that it is expected to cost, and the share of them that gets there.
        harm,
        arriving,
        feet,
        /// It goes behind smoke or after a feint, which would add this to the chance of keeping the initiative.
        screened,
        feinting,
        relief,
    }

    /// Some stands that could move together, and the place that they would leave.
    Movers {
        fighters,
        punch,
        squads,
        crews,
        observers,
        led,
        /// Their morale and their commander's rating, together.
        quality,
        /// The share of the side's fighting stands that they are, and the fighting stands that they leave behind.
        share,
        stayers,
        hidden,
        /// They may make several moves in a row.
        roam,
        probing,
        supporting,
        assaulting,
        garrisoning,
        in_reserve,
        cover,
        danger,
        prize,
        remoteness,
        closeness,
        support,
        covering,
        /// The worth of the objectives that they would leave empty.
        abandoned,
    }

    /// A place to go to.
    Place {
        /// The worth of the enemy that it has to shoot at, in the open or in cover.
        open_prize,
        covered_prize,
        /// The fire that it takes in the enemy's initiative, and on arriving.
        danger,
        hazard,
        /// The hidden enemies that going there may find.
        discovery,
        /// Its cover and its view, by rule of thumb.
        setting,
        /// Feet to the nearest goal.
        remoteness,
        /// The worth of objectives there that the side has nobody in.
        unclaimed,
        cover,
        indoors,
        objective,
        /// The share of the approaches to the objectives that it sees, and whether it sees an objective.
        covering,
        watching,
        /// How much of the cover on the enemy's side looks into it.
        overlooked,
        /// How near the nearest known enemy is.
        closeness,
        /// One move leads from it to a known enemy, to a suppressed one, or to a goal.
        contact,
        ripe_contact,
        gateway,
        /// The other fighting stands of the side that see it, and that are on it.
        support,
        company,
        /// What engineers or tank hunters could do there.
        calling,
        feet,
        /// One straight move leads to it; it is at most a dash from dead ground.
        straight,
        dash,
        /// Their PC would see it, and it sees the enemy that the rest of their platoon can fire at too.
        commanded,
        joining,
    }

    /// What else a move changes.
    Shift {
        /// For commanders' control of their stands, and their help in rallying them.
        cohesion,
        /// The squads of the platoon elsewhere that could join a crossfire at the place's target.
        crossfire,
        /// The side's best shot and worst danger at present.
        best_shot,
        worst_danger,
    }

    Assault {
        chance,
        spoils,
        stake,
        attackers,
        defenders,
        suppressed,
        objective,
        /// The danger and the cover that winners would be left in.
        danger,
        cover,
        vehicle,
        reckless,
        reaching,
    }

    /// A volley or a barrage.
    Volley {
        kills,
        suppresses,
        pins,
        worth,
        firers,
        /// The hidden stands that it gives away.
        reveals,
        indirect,
        missions_left,
        target_suppressed,
        target_pinned,
        target_alert,
        target_crew,
        target_commander,
        target_in_objective,
        target_in_cover,
        /// The squads that could assault the target in one move, and the stands that have a line of fire to it.
        stalkers,
        guns,
        closeness,
    }

    Rally {
        suppressed,
        backfires,
        worth,
        under_fire,
        cover,
        objective,
        commander,
        crew,
        vehicle,
        closeness,
        /// Its platoon's stands on its spot that are free to move.
        mates_waiting,
        /// A commander would help it more if he came to it.
        help_elsewhere,
    }

    /// Any other action.
    Chore {
        recon,
        pivot,
        exit,
        drive,
        air_attack,
        new_pc,
        reveals,
    }

    /// Reactive fire, or a Hand of Fate roll.
    Reaction {
        fate,
        kills,
        suppresses,
        misses,
        worth,
        firers,
        /// The share of the side's alert stands that they are.
        share,
        reveals,
        /// The stands of the group that are yet to move, and whether the initiative is won already.
        following,
        has_failed,
        assault,
        leaving,
        to_objective,
        to_cover,
        /// The mover would be halted short of its place, and in the open.
        halted_short,
        halted_in_open,
        commander,
        vehicle,
        closeness,
    }

    /// A stand that is to be set up.
    Recruit {
        squad,
        crew,
        anti_tank,
        observer,
        commander,
        vehicle,
        led,
        punch,
        /// Its platoon's stands that are down already, and the side's fighting stands that are not.
        mates_down,
        to_come,
        late,
    }

    /// A place to set up in.
    Site {
        /// Its worth by rule of thumb.
        prior,
        prize,
        danger,
        remoteness,
        unclaimed,
        cover,
        indoors,
        objective,
        covering,
        /// The share of the approaches that it sees and that no friend does yet, or that only one does.
        uncovered,
        crossing,
        watching,
        lanes,
        overlooked,
        /// Feet from where the enemy is expected.
        depth,
        hidden,
        with_mates,
        sees_mates,
        strangers,
        support,
        room,
        /// Its view of an ambush's killing ground.
        killing_ground,
        gateway,
        company,
    }

    /// A place for a vehicle to drive to.
    Halt {
        prior,
        gunnery,
        peril,
        lurking,
        moves_to_go,
        cover,
        objective,
        /// Friendly infantry see it, or are close by.
        support,
        escort,
        closeness,
        mired,
        overlooked,
    }

    Driver {
        armoured,
        armed,
        leaving,
        lateness,
        worth,
        enemy_anti_tank,
        last_move,
    }

    /// A place for the next stand of an ambushed column.
    Berth {
        prior,
        cover,
        closed_up,
        lurking,
        suspect,
        from_zone,
        onward,
    }

    /// A place for mines.
    Minefield {
        prior,
        cover,
        open_lane,
        feet_from_enemy,
        feet_from_objective,
        on_exit_route,
        gateway,
    }

    /// One alternative of an option in a force list.
    Alternative {
        prior,
        fighters,
        commanders,
        commissars,
        ratings,
        shells,
        armour,
        minefields,
    }
}
