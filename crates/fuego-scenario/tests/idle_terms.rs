//! Terms that load but can have no effect are warned of, and a message points to the true cause.

use fuego_scenario::{Changes, Files, Manuscript, Problem, Scenario};

const FIELD: &str = "kind = 'battle'\nruleset = 'crossfire'
table.size = [24, 24]
table.feature = [
  { name = 'farm', type = 'building', at = [12, 12], size = [3, 3] },
  { name = 'mill', type = 'building', at = [4, 12], size = [3, 3] },
]
side.red = { force = 'Rifle [#scouts]', deploy = { edge = 'south', depth = 6 } }
side.blue = { force = 'Rifle [#guard]', deploy = { edge = 'north', depth = 6 } }
clock = { on = 4, step = 30, length = 120 }
victory.objective = [{ type = 'hold', features = ['farm', 'mill'], points = 1 }]
";

fn files() -> Files {
    Files::from_iter([("field.toml", FIELD)])
}

/// The warnings, or else the errors.
fn said(settings: &[&str]) -> String {
    let changes = Changes::set(settings);
    match Scenario::load_from(&files(), "field.toml", &changes) {
        Ok(scenario) => Vec::from_iter(scenario.warnings.iter().map(Problem::summary)).join("\n"),
        Err(problem) => format!("error: {}", problem.summary()),
    }
}

#[test]
fn a_term_that_can_have_no_effect_is_warned_of() {
    let in_zone = "victory.objective.1={type='hold', zone='middle', including=['mill'], points=1}";
    let cases: [(&[&str], &str); 12] = [
        (&["victory.time_out=blue", "victory.fire_kill=1"], "`victory.fire_kill` changes nothing"),
        (&["victory.objective=[]", "victory.sudden_death.points=3"], "`victory.sudden_death` changes nothing"),
        (&["victory.objective.1.including=['farm','mill']", "victory.objective.1.count=1"], "count` changes nothing"),
        (&["zone.middle.area=[[8,8],[16,16]]", in_zone], "`mill` lies outside the objective's zone"),
        (&["victory.objective.1.initiatives=0"], "gives the reward at once"),
        (&["rules.night.moves=2"], "with no `clock.start` it is never night"),
        (&["rules.night.moves=2", "clock.start=09:00"], "over before night falls"),
        (&["rules.modifier.dark={roll='fire', when.night=true, dice=-1}"], "night"),
        (&["zone.strip.area=[[8,8],[8,16]]"], "this zone has no area"),
        (&["table.feature.3={name='FARM', type='woods', at=[20,12], size=[3,3]}"], "`farm` and `FARM` are two"),
        (&["rules.stand.t-26.moves=0"], "any number of times; for a stand that never moves"),
        (&["rules.commissar.backfire_on=2"], "neither side has a commissar"),
    ];
    assert_eq!(said(&[]), "");
    assert_eq!(said(&["rules.night.moves=2", "clock.start=23:00"]), "");
    assert_eq!(said(&["ruleset=fogo-cruzado", "side.red.force=Commissar, Rifle", "rules.commissar.backfire_on=2"]), "");
    for (settings, expected) in cases {
        let said = said(settings);
        assert!(said.contains(expected) && !said.starts_with("error"), "{settings:?}: {said}");
    }
}

#[test]
fn so_is_a_setting_that_changes_nothing() {
    let changes = Changes::set(["clock.on=4", "clock.step=20", "name=Dawn"]);
    let scenario = Scenario::load_from(&files(), "field.toml", &changes).unwrap();
    assert_eq!(
        scenario.warnings_with(&files(), "field.toml", &changes),
        ["`--set clock.on=4` changes nothing in the games"]
    );
}

#[test]
fn text_that_looks_like_a_number_needs_no_quotes_on_the_command_line() {
    for name in ["123", "1.50", "true", "[1]"] {
        let (files, changes) = (files(), Changes::set([format!("name={name}")]));
        assert_eq!(Scenario::load_from(&files, "field.toml", &changes).unwrap().title, name);
        let written = Manuscript::in_place(&files, "field.toml").unwrap().taking_in(&changes).unwrap();
        assert_eq!(Scenario::from_text("copy", &written, &Changes::default()).unwrap().title, name);
    }
}

#[test]
fn a_whole_number_may_end_in_a_point_and_nought_unless_that_could_mark_thousands() {
    assert_eq!(said(&["clock.length=90.0"]), "");
    assert!(said(&["clock.length=1.000"]).contains("if the point marks thousands"));
}

#[test]
fn an_unknown_label_is_told_from_one_of_the_wrong_side() {
    let aim =
        |label| said(&[&format!("victory.objective.1={{type='destroy', side='red', target='{label}', points=1}}")]);
    assert!(aim("scouts").contains("is in the force of red, and this needs a unit of blue"));
    assert!(aim("gaurd").contains("no line of a force list is labelled [#gaurd]; did you mean `guard`?"));
}

#[test]
fn only_a_word_that_is_near_is_suggested() {
    let help = |wrong| Problem::new("no").suggest(wrong, ["standard", "cautious", "aggressive"]).summary();
    assert_eq!(help("expert"), "no; the choices are: standard, cautious, aggressive");
    assert!(["standrad", "aggro", "Caut"].iter().all(|wrong| help(wrong).contains("did you mean")));
}

#[test]
fn a_table_with_too_many_spots_is_refused() {
    let zigzag = Vec::from_iter((0..2300).map(|step| format!("[{}, {}]", step as f32 / 16.0, 1 + step % 2 * 94)));
    let hedge = format!("table.feature.3={{type='hedge', path=[{}]}}", zigzag.join(","));
    assert!(said(&["table.size=[144,96]", &hedge]).contains("over the limit of 18000 spots"));
}
