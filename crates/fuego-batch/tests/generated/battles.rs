//! The text of odd battles, not all of which will load.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn one_of(texts: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    select(texts)
}

fn side(name: &'static str) -> impl Strategy<Value = String> {
    let stand = one_of(&[
        "Rifle",
        "SMG [reckless]",
        "HMG",
        "Engineer",
        "CC (+6)",
        "PC (-3)",
        "BC",
        "Sniper",
        "Cavalry [mounted]",
        "Charging Cavalry",
        "T-26",
        "Truck",
        "CV-33 Flame",
        "Unmanned Panzer I",
        "Towed Field Gun",
        "AT Gun",
        "FO for 81mm mortar",
        "On-table 81mm mortar",
        "50mm mortar (0 FM)",
        "Minefield",
        "Wire",
        "Bunker",
        "Entrenchment",
        "Trench",
        "Rifle + Panzerfaust",
        "PIAT",
        "Towed 88mm Flak",
        "StuG",
        "HMG (from initiative 2)",
        "2 x Wire [hidden]",
        "Bunker [hidden]",
        "Rifle [recon]",
        "Rifle [suppressed]",
        "Rifle [hidden]",
        "Rifle or 2 x HMG",
        "Platoon: PC, 3 x Rifle",
        "Platoon [anarchist, timid]: PC, 2 x Rifle",
    ]);
    let extra = one_of(&[
        "",
        "morale = 'green'",
        "command = 'poor'",
        "casualty_limit = { stands = 1 }",
        "hand_of_fate = 255",
        "traits = ['untrained']",
        "unit.NAME.state = 'pinned'",
        "state = 'pinned'",
        "unit.NAME.immobile = true",
        "unit.NAME.deploy = { at = [6, 6], facing = 45 }",
        "unit.NAME.arrive = { initiative = 3 }",
        "traits = ['human-wave']\nwave_pool = 9",
        "briefing = 'Go.'\nedge = 'west'\nallegiance = 'anarchist'\nunit.NAME.arrive = { time = '23:30', edge = 'east' }",
        "adjust = { stands.rifle = 2, morale = 1, command = -1, traits.timid = true }",
        "casualty_limit = { stands = 2, exclude = ['hmg'], include = ['cc'] }",
        "unit.NAME = { count = 2, morale = 'veteran', allegiance = 'communist' }",
        "unit.NAME.deploy = { zone = 'middle', hidden = true }",
        "unit.NAME.deploy = { enter = 'east' }",
        "unit.NAME.aboard = 'NAME-lorry'",
        "unit.NAME-extra.choose = 2",
        "army = 'republican'\nlibrary = 'legion'\naircraft = ['I-16']",
    ]);
    (vec((0..4, stand), 0..6), extra).prop_map(move |(lines, extra)| {
        let list = String::from_iter(lines.iter().map(|(count, stand)| format!("{count} x {stand}\n")));
        let named = match extra {
            _ if extra.contains("-lorry") => format!("Truck [#{name}-lorry]\n"),
            _ if extra.contains("-extra") => format!("Sniper or HMG [#{name}-extra]\n"),
            _ => String::new(),
        };
        format!("[side.{name}]\nforce = '''\nRifle [#{name}]\n{named}{list}'''\n{}\n", extra.replace("NAME", name))
    })
}

fn table() -> impl Strategy<Value = String> {
    let area = one_of(&[
        "woods",
        "building",
        "hill",
        "depression",
        "bunker",
        "field",
        "rough",
        "building",
        "contour",
        "foxhole",
        "rubble",
    ]);
    let line = one_of(&["wall", "river", "road", "wire", "crest", "bridge", "hedge", "trench", "ford", "cliff"]);
    let generator = one_of(&[
        "",
        "",
        "generator = 'africa'",
        "generator = 'fuego-cruzado'",
        "generator = 'africa'\nseed = 1",
        "generator = 'town'",
        "generator = 'africa'\nfeature_count = { random = [2, 9] }",
    ]);
    let odd_one = one_of(&[
        "",
        "{ type = 'woods', polygon = [[2, 2], [11, 2], [11, 11], [7, 5], [2, 11]], capacity = 1 }",
        "{ type = 'contour', polygon = [[0, 0], [12, 0], [0, 12]] }",
        "{ type = 'building', at = [7, 7], size = [4, 4], storeys = 3 }",
        "{ type = 'minefield', at = [8, 8], size = [4, 4], owner = 'b', hidden = true }",
        "{ type = 'wire', path = [[0, 9], [12, 9]], owner = 'a', hidden = true }",
        "{ type = 'woods', at = [6, 6], size = [4, 4], remove = true }",
    ]);
    let (areas, lines) =
        (vec((area, [0..5, 0..5, 1..20, 1..20, -90..90]), 1..6), vec((line, [0..5, 0..5, 0..5, 0..5]), 0..3));
    ([12..50, 12..40], generator, areas, lines, odd_one).prop_map(
        |([width, depth], generator, areas, lines, odd_one)| {
            let point = |x: i32, y: i32| format!("[{}, {}]", x * width / 4, y * depth / 4);
            let areas = areas.iter().zip(1..).map(|((kind, [x, y, wide, deep, angle]), number): (_, u8)| {
            let more = match (*kind, i32::rem_euclid(*angle, 3)) {
                ("building", 0) if *wide >= 4 && *deep >= 4 => ", sectors = [3, 2]",
                ("bunker", 0) => ", sides = { south = 'slit', north = 'door', east = 'open', west = 'slit-door' }",
                ("bunker" | "foxhole", 1) => ", hidden = true, owner = 'b'",
                (_, 0) => ", shape = 'oval'",
                _ => "",
            };
            format!(
                "{{ name = 'f{number}', type = '{kind}', at = {}, size = [{wide}, {deep}], angle = {angle}{more} }},\n",
                point(*x, *y)
            )
        });
            let lines = lines.iter().map(|(kind, [x, y, u, v])| {
                format!("{{ type = '{kind}', path = [{}, {}] }},\n", point(*x, *y), point(*u, *v))
            });
            format!(
                "[table]\nsize = [{width}, {depth}]\n{generator}\nfeature = [\n{}{odd_one}]\n\
             [zone]\nmiddle.area = [[2, 2], [12, 12]]\ncorner.polygon = [[0, 0], [12, 0], [0, 12]]\n\
             [line.A]\npath = [[8, 0], [5, 6], [8, {depth}]]\n",
                String::from_iter(areas.chain(lines))
            )
        },
    )
}

pub fn any_battle() -> impl Strategy<Value = String> {
    let deploy = || {
        one_of(&[
            "{ edge = 'south', depth = 8 }",
            "{ edge = 'north', depth = 12, hidden = true }",
            "{ edge = 'west', depth = 12 }",
            "{ edge = 'east', depth = 0.1 }",
            "{ edge = 'north', depth = 6 }",
            "{ features = ['f1'] }",
            "{ enter = 'west' }",
            "{ enter = 'north' }",
            "{ between = ['west', 'east'], hidden = ['woods', 'building'], occupy = [{ feature = 'f1' }] }",
            "{ edge = 'east', depth = 12, unseen_from = 'west' }",
            "{ between = ['A', 'east'], facing = 180 }",
            "{ zone = 'corner', occupy = [{ type = 'woods', count = 1 }] }",
        ])
    };
    let ending = one_of(&[
        "",
        "[clock]\non = 1\nstep = 60\nlength = 60",
        "[clock]\non = 5\nstep = 30\nlength = 240\nstart = '23:00'\n[victory]\nfire_kill = 32767",
        "[clock]\non = 4\nstep = 30\nlength = 120\n[victory]\nfire_kill = -1",
        "[victory]\nfire_kill = 1\nsudden_death = { points = 1, lead = 1 }",
        "[clock]\non = 3\nstep = 20\nstart = '22:40'\nend = '01:00'\nafter = 'a'\n[victory]\ntime_out = 'b'",
        "[clock]\non = 3\nstep = 30\nlength = { random = [60, 180] }\nstart = '23:00'\n\
         [victory]\nclose_combat_kill = 2\nlevels = { decisive = 4, minor = 2 }",
    ]);
    let objective = one_of(&[
        "type = 'hold'\nfeatures = ['f1']\ninitiatives = 0\nresult = 'win'",
        "type = 'hold'\nfeatures = ['f1']\ninitiatives = 2\npoints = -3\noccupy = true",
        "type = 'exit'\nside = 'a'\nedge = 'north'\npoints = 1",
        "type = 'exit'\nside = 'b'\nedge = 'west'\nunits = ['b']\nresult = 'win'",
        "type = 'destroy'\nside = 'b'\ntarget = 'a'\nresult = 'win'",
        "type = 'contact'\nside = 'b'\neach = true\npoints = 1",
        "type = 'contact'\nside = 'a'\ntarget = 'b'\npoints = 2",
        "type = 'hold'\nfeatures = ['f1']\nincluding = ['f1']\ncount = 1\ninitiatives = 1\npoints = 2",
        "type = 'hold'\nzone = 'middle'\ninitiatives = 3\npoints = 1",
        "type = 'destroy'\nside = 'a'\neach = true\npoints = 1",
        "type = 'reveal'\nside = 'a'\neach = true\npoints = 1",
        "type = 'capture'\nside = 'a'\ntarget = 'prize'\npoints = 3",
        "type = 'capture'\nside = 'a'\ntarget = 'prize'\nedge = 'south'\nresult = 'win'",
    ]);
    let besides = one_of(&[
        "",
        "",
        "",
        "[text]\nsetting = 'a'\nhistory = 'b'\npreparation = 'c'\nspecial_rules = 'd'\ncredit = 'e'",
        "[reinforcements.a]\ndie = '0,0,1,1,1,2'\ncalls = 2\ncall = 'judgement'\nedge = 'south'\npool = 'common'\n\
         menu = [{ roll = [1, 2, 3], force = 'Platoon: PC, Rifle', hq = 'CC' }, { roll = [4, 5, 6], list = ['T-26'] }]",
        "[reinforcements.b]\nscheme = 'purchase'\npricing = 'secret'\nmenu = [{ force = 'Rifle', price = 1, count = 2 }]",
        "[politics]\nsite.radio = { type = 'radio', feature = 'f1' }\n\
         unaligned.cnt = { leaning = 1, allegiance = 'anarchist', at = [6, 6] }",
    ]);
    let rules = one_of(&["crossfire", "fuego-cruzado", "fuego-cruzado", "fogo-cruzado"]);
    let house_rules = one_of(&[
        "",
        "",
        "rules.morale = { test_below = 80, test_failure = 'by-margin', army = true }",
        "rules.morale = { break_at = 30, break_unit = 'company' }",
        "rules.initiative = { moves = 2, close_combats = 1 }",
        "rules.armour.as_infantry = true",
        "rules.modifier.near = { roll = 'fire', when = { within = 9, arc = 'front' }, forbid = true }",
        "rules.modifier.stuck = { roll = 'rally', when.actor.in = 'open', forbid = true }",
        "rules.modifier.shy = { roll = 'close-combat', when.target.state = 'fresh', forbid = true }",
        "rules.modifier.keen = { roll = 'fire', when = { reacting = true, actor.class = 'squad' }, dice = 2, hit_on = 4 }",
        "rules.modifier.dim = { roll = 'indirect', when.night = true, penalty_dice = 1 }",
        "rules.modifier.bold = { roll = 'close-combat', when = { attacking = true, actor.label = 'a' }, add = 2 }",
        "rules.modifier.sly = { roll = 'recon', when.actor = { side = 'a', morale = 'regular' }, add = 1 }",
        "rules.modifier.hard = { roll = 'anti-tank', when.target.type = 't-26', add = -1 }",
        "rules.modifier.dense = { roll = 'mines', when.target.trait = 'reckless', dice = 1 }",
        "rules.modifier.luck = { roll = 'hand-of-fate', when.actor.side = 'b', add = 1 }",
    ]);
    let parts = (
        (rules, house_rules),
        table(),
        side("a"),
        side("b"),
        proptest::option::weighted(0.8, (deploy(), deploy())),
        (ending, besides),
        vec(objective, 0..3),
    );
    parts.prop_map(|((rules, house_rules), table, a, b, zones, (ending, besides), objectives)| {
        let has_prize = objectives.iter().any(|each| each.contains("prize"));
        let b = if has_prize { b.replacen("[#b]\n", "[#b]\nUnmanned T-26 [#prize]\n", 1) } else { b };
        let (rules, a, b) = match besides.starts_with("[politics]") {
            true => {
                ("fuego-cruzado", a + "army = 'republican'\nseats = 2\ncards = 'block'\n", b + "army = 'nationalist'\n")
            }
            false => (rules, a, b),
        };
        let top = if zones.is_some() { "name = 'Odd'\nfirst = 'b'\nyear = 1937\nvars.n = 1" } else { "" };
        let sides = zones.map_or(format!("[ambush]\nambusher = 'random'\n{a}{b}"), |(first, second)| {
            format!("{a}deploy = {first}\n{b}deploy = {second}\n")
        });
        let objectives = String::from_iter(objectives.iter().map(|each| format!("\n[[victory.objective]]\n{each}")));
        format!(
            "kind = 'battle'\nruleset = '{rules}'\n{top}\n{house_rules}\n{table}{sides}{ending}{objectives}\n{besides}"
        )
    })
}
