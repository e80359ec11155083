use fuego_core::rules::Morale;
use fuego_core::{Side, Stand};
use fuego_scenario::{Changes, Edit, Lever, Scenario};

fn load(name: &str, settings: &[&str]) -> Scenario {
    Scenario::load(name, &Changes::set(settings)).unwrap()
}

fn stands(scenario: &Scenario, side: Side) -> Vec<&Stand> {
    scenario.contest.roster().listed(side).iter().map(|stand| &scenario.contest.roster()[stand]).collect()
}

#[test]
fn gains_and_losses_are_dealt_round_the_platoons() {
    let platoons = |more: i32| {
        let scenario = load("mirror", &[&format!("side.red.adjust.stands.rifle={more}")]);
        ["Rifle A", "Rifle B", "Rifle C"]
            .map(|name| stands(&scenario, Side::First).iter().filter(|stand| stand.name.starts_with(name)).count())
    };
    assert_eq!([1, 4, -2, -4].map(platoons), [[3, 3, 4], [4, 4, 5], [3, 2, 2], [2, 2, 1]]);
}

#[test]
fn options_keep_their_own_stands_when_others_come_and_go() {
    let deputies = |settings: &[&str]| {
        let scenario = load("african-ambush", settings);
        let roster = scenario.contest.roster();
        let deputy = roster.options.iter().find(|option| option.name == "deputy").unwrap();
        Vec::from_iter(
            deputy
                .alternatives
                .iter()
                .flat_map(|each| each.stands)
                .map(|stand| (roster[stand].side, roster[stand].kind)),
        )
    };
    assert_eq!(
        deputies(&["side.portuguese.adjust.stands.bazooka=-1", "side.insurgents.adjust.stands.commander=2"]),
        deputies(&[])
    );
}

#[test]
fn an_adjustment_beats_tags_and_stops_at_the_end_of_its_scale() {
    let scenario = load("village", &["side.militia.adjust={ morale = 5, traits.reckless = false }"]);
    assert!(stands(&scenario, Side::Second).iter().all(|stand| stand.morale == Morale::Veteran && !stand.reckless));
    assert_eq!(
        load("village", &["side.nationalists.adjust.morale=1"]).fingerprint(),
        load("village", &[]).fingerprint()
    );
}

#[test]
fn an_impossible_adjustment_says_why() {
    for (edit, cause) in [
        ("rifle=-10", "has 9 `rifle` to take away"),
        ("smg=1", "has 0 `smg` to copy"),
        ("rifel=1", "did you mean `rifle`"),
        ("rifle=300", "limit of 256"),
    ] {
        let problem = Scenario::load("mirror", &Changes::set([format!("side.red.adjust.stands.{edit}")])).unwrap_err();
        assert!(problem.summary().contains(cause), "{problem}");
    }
}

#[test]
fn an_edit_builds_on_what_the_scenario_already_has() {
    let scenario = load("village", &["side.militia.adjust.morale=1"]);
    let setting = |lever, steps| scenario.spell(Edit { lever, steps }).map(|(setting, _)| setting);
    assert_eq!(setting(Lever::Morale(Side::Second), 1).unwrap(), "side.militia.adjust.morale=2");
    assert_eq!(setting(Lever::Clock, -2).unwrap(), "clock.length=180");
    assert_eq!(
        [setting(Lever::CasualtyLimit(Side::Second), 1), setting(Lever::HandOfFate(Side::First), -2)],
        [None, None]
    );
}
