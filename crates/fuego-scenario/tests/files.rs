use fuego_core::Side;
use fuego_core::rules::{Allegiance, Command, FateMode, Morale};
use fuego_scenario::{Changes, Ruleset, Scenario, Throw, library, parse_volley};

const RED: Side = Side::First;

/// `mirror`, with this list for red.
fn with_force(list: &str, settings: &[&str]) -> Result<Scenario, String> {
    let mirror = library::find(library::SCENARIOS, "mirror").unwrap();
    let (head, rest) = mirror.split_once("force = \"\"\"").unwrap();
    let (_, tail) = rest.split_once("allegiance = \"regular-army\"").unwrap();
    Scenario::from_text("test", &format!("{head}force = '''\n{list}\n'''{tail}"), &Changes::set(settings))
        .map_err(|problem| problem.summary())
}

fn red_stands(scenario: &Scenario) -> Vec<&fuego_core::Stand> {
    let roster = scenario.contest.roster();
    roster.listed(RED).iter().map(|stand| &roster[stand]).collect()
}

fn refusal(name: &str, settings: &[&str]) -> String {
    Scenario::load(name, &Changes::set(settings)).unwrap_err().summary()
}

#[test]
fn every_built_in_loads_without_a_warning() {
    for name in library::names(library::SCENARIOS) {
        assert!(Scenario::load(name, &Changes::default()).unwrap().warnings.is_empty(), "{name}");
    }
}

/// `.gitattributes` sees to it. Otherwise a build on Windows would give other hashes.
#[test]
fn the_built_ins_have_the_same_line_ends_everywhere() {
    let all = [library::SCENARIOS, library::RULESETS, library::HOUSE_RULES].concat();
    assert!(all.iter().all(|(_, text)| !text.contains('\r')));
    assert!(include_str!("../../../.gitattributes").contains("* text=auto eol=lf"));
}

#[test]
fn every_roll_of_the_reference_table_comes_out() {
    let rules = Ruleset::load("crossfire", &Changes::default()).unwrap().rules.fire;
    for line in include_str!("fire-odds.csv").lines().skip(1) {
        let (roll, fractions) = line.split_once(',').unwrap();
        let odds = Throw::odds(&parse_volley(roll, &rules).unwrap(), &rules).0;
        for (fraction, chance) in fractions.split(',').zip(odds) {
            let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
            assert!((above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap() - chance).abs() < 1e-14, "{roll}");
        }
    }
    assert!(
        ["3d8", "1P", "3d6+", "3d6+1P+1P", "2.5d6+1P", "999d6", ""]
            .iter()
            .all(|roll| parse_volley(roll, &rules).is_err())
    );
}

#[test]
fn lists_are_read_as_designers_type_them() {
    let bullets = "• 1 x Company\n  • 1 x CC (+1/+2)\n  • 2 x HMG\n  • 1 x FO for off table 105 mm howitzer (6 FM)\n  \
        • 1 x Rifle Platoon: PC (+1), 4 x Rifle\n  • 1 x Rifle Platoon: PC (0), 3 x Rifle\n• Morale: Green\n  Command & Control: Independent (i.e. British)";
    let dashes = "- 1 x Company Commander (+2)\n- 2 × Platoons: each with 1 x PC (+1); 2 x Rifle Squads; 1 SMG Squad.\n\
        - 1 x on-table 2\"/50mm mortar (10 FM )\n- 1 x FO for off-table 3\"/81mm mortar (12 FM – NO SMOKE)\nMorale: Veteran\nCommand and Control: German";
    let terse = "1CC (+1)\nPC +1\n4-Rifle Sqds\n1 hmg\nFOO 81mm with 12 Fire Missions";
    let fortified = "Infantry\n\t2 x Platoon\n\t\t1 x Platoon Commander (+1)\n\t\t3 x Rifle Squads\nSupport\n\t1 x T-26\n\
        \t1 x Unmanned Panzer I\nFortifications\n\t2 x Wire, 1 x Minefield, 1 x Bunker (1 SQ)";
    let starred = "* 1 x Political Commissar (+2/+3 1) or Group 2-in-C Commander (+1)\n* 2 x Assault Rifle + LMG Teams\n* 1 x Scout Team [RBF on 5+]\n* Reckless";
    for (list, ruleset, count, morale, command, missions) in [
        (bullets, "crossfire", 13, Morale::Green, Command::Ok, 6),
        (dashes, "crossfire", 11, Morale::Veteran, Command::Good, 22),
        (fortified, "crossfire", 10, Morale::Regular, Command::Good, 0),
        (terse, "crossfire", 8, Morale::Regular, Command::Good, 12),
        (starred, "fogo-cruzado", 4, Morale::Regular, Command::Good, 0),
    ] {
        let scenario = with_force(list, &[&format!("ruleset={ruleset}")]).unwrap();
        let stands = red_stands(&scenario);
        assert_eq!(
            (stands.len(), stands.iter().filter_map(|stand| stand.weapon).map(|weapon| weapon.missions).sum()),
            (count, missions)
        );
        assert!(
            stands
                .iter()
                .all(|stand| (stand.morale, stand.command, stand.reckless) == (morale, command, list == starred))
        );
    }
}

#[test]
fn a_tag_beats_the_sides_key_which_beats_a_default_line() {
    let list = "Rifle\nPlatoon [#best, veteran]\n  Rifle\n  Rifle [regular]\nMorale: Regular";
    let morale = |settings| {
        red_stands(&with_force(list, settings).unwrap()).iter().map(|stand| stand.morale).collect::<Vec<_>>()
    };
    assert_eq!(morale(&["side.red.morale=green"]), [Morale::Green, Morale::Veteran, Morale::Regular]);
    assert_eq!(morale(&["side.red.unit.best.morale=green"]), [Morale::Regular, Morale::Green, Morale::Regular]);
    let warnings = with_force(list, &["side.red.morale=green"]).unwrap().warnings;
    assert!(warnings.iter().any(|warning| warning.summary().contains("misses 2 of red's stands")));
}

#[test]
fn a_label_fixes_a_count_or_an_option() {
    let list = "Rifle\nHMG or 2 x SMG [#support]\n0-2 x Platoon [#spare]: PC, Rifle";
    let count = |settings| red_stands(&with_force(list, settings).unwrap()).len();
    assert_eq!(
        [count(&[]), count(&["side.red.unit.support.choose=2"]), count(&["side.red.unit.spare.count=0"])],
        [6, 7, 2]
    );
    assert_eq!(with_force(list, &[]).unwrap().contest.roster().options[1].alternatives.len(), 3);
}

#[test]
fn a_commander_listed_in_an_hq_commands_what_the_hq_belongs_to() {
    let scenario = with_force("2 x Company\n  HQ: CC (+1), HMG\n  Platoon\n    HQ: PC\n    2 x Rifle", &[]).unwrap();
    let superiors: Vec<Vec<usize>> =
        red_stands(&scenario).iter().map(|stand| stand.superiors.iter().map(|each| each.index()).collect()).collect();
    assert_eq!([&superiors[1][..], &superiors[3], &superiors[9]], [&[0][..], &[0, 2], &[5, 7]]);
}

#[test]
fn a_bad_list_is_refused_at_its_line() {
    for (list, expected) in [
        (
            "2 x Rifle Companies\n1 x CC (+1)\n3 x Rifle Platoons: PC (+1), 3 x Rifle Squads",
            "test:19: line 1 of the force list: `Rifle Companies` is a formation",
        ),
        (
            "Rifle\n2 x Rifel Squads",
            "test:20: line 2 of the force list: unknown stand `Rifel Squads`; did you mean `Rifle`",
        ),
        ("Rifle [vetran]", "did you mean `veteran`"),
        ("Rifle (+1)", "cannot have a rating"),
        ("Rifle (green", "brackets do not match"),
        ("Rifle\n0-3 x Wire", "cannot be an option"),
        ("Rifle\nUnmanned Rifle", "cannot be unmanned"),
        ("Rifle\nMounted T-26", "cannot be mounted"),
        ("Unmanned T-26", "needs a squad or weapon"),
        ("Rifle [human wave]", "needs a `wave_pool`"),
        ("{platoons} x Rifle", "did you mean `red_platoons`"),
        ("Rifle\nFO for 240mm mortar", "no 240 mm weapon"),
        ("200 x A\n 200 x B\n  200 x Rifle", "limit of 256 stands"),
    ] {
        let message = with_force(list, &[]).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_bad_key_or_value_is_refused_with_the_nearest_good_one() {
    for (name, setting, expected) in [
        ("mirror", "side.red.moral=green", "unknown key `side.red.moral`; did you mean `morale`"),
        ("mirror", "side.red.morale=gren", "did you mean `green`"),
        ("mirror", "side.rde.morale=green", "did you mean `red`"),
        ("mirror", "vars.platoons=2", "did you mean `red_platoons`"),
        ("mirror", "rules.fire.hit=6", "did you mean `hit_on`"),
        ("mirror", "rules.fire.hit_on=9", "must be from 1 to 7"),
        ("mirror", "rules.stand.rifel.dice=4", "did you mean `rifle`"),
        ("mirror", "clock.on=often", "expected a whole number"),
        ("mirror", "table.size=[200, 48]", "limit of 144\" x 96\""),
        ("mirror", "side.red.cover=woods", "belongs to an exchange"),
        ("air-raid", "year=1941", "from 1936 to 1939"),
        ("air-raid", "side.nationalists.aircraft=['Junkers Ju 78']", "did you mean `Junkers Ju 87`"),
        ("air-raid", "side.nationalists.army=riffi", "republican or nationalist"),
        ("raid", "side.garrison.library=falanje", "did you mean `falange`"),
        ("raid", "side.raiders.unit.tank.arrive.time=12:00", "the game is over before its clock shows 12:00"),
        ("raid", "victory.objective.1.target=gnu", "labelled [#gnu]"),
        ("raid", "victory.objective.2.occupy=true", "no place in an objective of type `exit`"),
        ("raid", "victory.objective.2.count=2", "needs 2 fighting stands to leave, and 1 could"),
        ("raid", "reinforcements.garrison.die=2d6", "six faces"),
        ("raid", "reinforcements.garrison.menu.1.force=Wire", "plain stands"),
        ("raid", "reinforcements.garrison.pricing=diced", "belongs to the `purchase` scheme"),
        ("politics", "politics.site.radio.owner=rebel", "did you mean `rebels`"),
        ("politics", "politics.site.radio.owner={ rebels = 60, republic = 50 }", "more than 100"),
        ("politics", "side.rebels.morale=green", "no place in the political game alone"),
        ("politics", "side.rebels.seats=7", "from 1 to 6 seats"),
        ("six-player-town", "politics.turns=4", "a turn is a step of the clock"),
        ("mirror", "side.red.cards=block", "needs a `[politics]` section"),
        ("duel", "side.gun.force=T-26", "between ready infantry"),
        ("duel", "clock={ on = 5, step = 5, length = 30 }", "no place in an exchange"),
        ("village", "victory.objective.1.features=['chruch']", "did you mean `church`"),
        ("village", "side.militia.deploy={ features = ['mill'] }", "room for 2 fighting stands, and 7 deploy"),
        ("village", "side.militia.unit.ugt.count=2", "the choices are: cnt"),
    ] {
        let message = refusal(name, &[setting]);
        assert!(message.contains(expected) && message.starts_with("`--set "), "{setting}: {message}");
    }
}

#[test]
fn rules_are_layered_from_the_ruleset_to_the_command_line() {
    let house_rules = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/house-rules.toml");
    let own = format!(
        "{}\n[rules]\ncooperation.anarchist = 4\nrecon.on = 5\nfire.hit_on = 4",
        library::find(library::SCENARIOS, "anarchist-matchup").unwrap()
    );
    let changes = Changes(vec![fuego_scenario::Change::Rules(house_rules.into())])
        .then(&Changes::set(["rules.fire.hit_on=6", "rules.stand.rifle.hugs_ground=false"]));
    let scenario = Scenario::from_text("test", &own, &changes).unwrap();
    let rules = scenario.contest.rules();
    assert_eq!(
        (rules.recon.on, rules.cooperation.anarchist, rules.fire.hit_on, rules.hand_of_fate.mode),
        (5, 1, 6, FateMode::AutoPin)
    );
    assert!(rules.terrain[rules.terrain.find("stone-building").unwrap()].structure);
    assert!(
        scenario.ruleset.house_rules().iter().any(|setting| (&setting.key[..], setting.rule) == ("recon.on", "H2"))
    );
    let scenario = with_force("2 x Chauchat Teams [socialist]", &[&format!("ruleset={house_rules}")]).unwrap();
    let stand = red_stands(&scenario)[0];
    assert_eq!(
        (stand.profile.dice, stand.profile.close_combat, stand.profile.hugs_ground, stand.allegiance),
        (4, -1, true, Allegiance::Socialist)
    );
}

#[test]
fn a_commissar_in_an_hq_and_a_platoon_of_guns_keep_the_chain_of_command() {
    let scenario = with_force("HQ: BC, Commissar\nCompany\n  CC\n  MG Platoon: PC, 2 x HMG", &[]).unwrap();
    let stands = red_stands(&scenario);
    assert_eq!((stands[4].superiors.len(), stands[4].platoon), (4, stands[3].platoon));
}

#[test]
fn every_library_force_musters_and_a_sides_own_list_adds_to_it() {
    let load = |name: &str, force: &str| with_force(force, &[&format!("side.red.library={name}")]).unwrap();
    let counts = Vec::from_iter(library::FORCES.keys().map(|name| red_stands(&load(name, "")).len()));
    assert_eq!(counts, [16, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 14, 15, 16]);
    let scenario = load("international-brigade", "T-26");
    let (first, tank) = (red_stands(&scenario)[0], red_stands(&scenario)[16]);
    assert_eq!((first.command, first.allegiance, first.foreign), (Command::Poor, Allegiance::Communist, true));
    assert_eq!((tank.allegiance, tank.foreign), (Allegiance::Communist, false));
    let green = with_force("", &["side.red.library=legion", "side.red.morale=green"]).unwrap();
    assert!(red_stands(&green).iter().all(|stand| stand.morale == Morale::Green));
}

#[test]
fn every_setting_belongs_to_a_rule_of_the_rule_book() {
    for name in library::names(library::RULESETS) {
        for setting in Ruleset::load(name, &Changes::default()).unwrap().settings() {
            assert!(fuego_scenario::rulebook::rules().any(|(id, _)| id == setting.rule), "{}", setting.key);
        }
    }
}

#[test]
fn those_who_join_a_side_take_its_default_lines_and_leave_its_options_alone() {
    let offer = "reinforcements.red={ calls = 1, menu = [{ roll = [1, 2, 3, 4, 5, 6], force = 'HMG' }] }";
    let scenario =
        with_force("T-26 or BT-5\nMorale: Veteran\nForeign", &["side.red.library=cnt-militia", offer]).unwrap();
    let (roster, listed) = (scenario.contest.roster(), red_stands(&scenario));
    assert_eq!((listed.len(), (roster.certain & roster.sides[RED]).len()), (15, 14));
    assert_eq!(
        [listed[0], listed[14]].map(|stand| (stand.morale, stand.foreign)),
        [(Morale::Green, false), (Morale::Veteran, true)]
    );
    assert!(roster.spare.iter().all(|stand| roster[stand].allegiance == Allegiance::Anarchist));
}

#[test]
fn a_rule_file_given_as_a_scenario_is_told_where_it_goes() {
    let refused = |text| Scenario::from_text("test", text, &Changes::default()).unwrap_err().summary();
    for &(name, text) in library::HOUSE_RULES {
        assert!(refused(text).contains("this is a rule file"), "{name}: {}", refused(text));
    }
    assert!(refused("[table]\nsize = [36, 36]").contains("needs the key `kind`"));
}
