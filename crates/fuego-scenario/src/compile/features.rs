//! The drawn features: their outlines, sectors and sides, and the minefields among them.

use fuego_core::Side;
use fuego_core::battle::{DrawnMines, Ground, MAX_MINEFIELDS};
use fuego_core::rules::War;
use fuego_table::{Feature, Flaw, Form, Outline, Point, Rect, Shape, Terrain, TerrainId, Wall, Walls};

use super::Compiler;
use super::ground::LARGEST_TABLE;
use crate::Problem;
use crate::file::{FeatureFile, ShapeName, SidesFile};

const MOST_CORNERS: usize = 200;
const MOST_STOREYS: u8 = 20;
const MINEFIELD: [&str; 2] = ["minefield", "mines"];

/// One entry of `table.feature`.
#[derive(Clone, Copy)]
struct Entry<'f> {
    file: &'f FeatureFile,
    number: &'f str,
    table: Point,
}

impl<'f> Entry<'f> {
    fn at(&self, key: &'f str) -> [&'f str; 4] {
        ["table", "feature", self.number, key]
    }
}

/// B1: the sectors of a rectangle, row by row from the north-west.
fn cut_into_sectors(whole: Rect, [columns, rows]: [u8; 2]) -> Vec<Outline> {
    let size = Point::new(2.0 * whole.half.x / f32::from(columns), 2.0 * whole.half.y / f32::from(rows));
    let sector = |row: u8, column: u8| {
        let local = Point::new(
            (f32::from(column) + 0.5) * size.x - whole.half.x,
            whole.half.y - (f32::from(row) + 0.5) * size.y,
        );
        Outline::rectangle(Rect { centre: whole.world(local), half: size * 0.5, ..whole })
    };
    (0..rows).flat_map(|row| (0..columns).map(move |column| sector(row, column))).collect()
}

/// How many sectors of about one length make up another.
fn sectors_in(length: f32, usual: f32) -> u8 {
    (length / usual).round().clamp(1.0, 255.0) as u8
}

/// T13: the sectors of a trench that follows a path. Each bend is dug a little past its corner, so that the sectors
/// on either side of it adjoin.
fn dig(path: &[Point], [length, width]: [f32; 2]) -> Vec<Outline> {
    let leg = |(index, pair): (usize, &[Point])| {
        let past = (pair[1] - pair[0]) * (0.5 * width / pair[0].distance(pair[1]));
        let (from, to) = (
            if index > 0 { pair[0] - past } else { pair[0] },
            if index + 2 < path.len() { pair[1] + past } else { pair[1] },
        );
        cut_into_sectors(Rect::strip(from, to, width), [sectors_in(from.distance(to), length), 1])
    };
    path.windows(2).enumerate().flat_map(leg).collect()
}

impl Compiler<'_> {
    pub(super) fn draw_features(&mut self, files: &[FeatureFile], ground: &mut Ground) {
        // The entry that each feature comes from.
        let mut sources = Vec::new();
        for (index, file) in files.iter().enumerate().filter(|(_, file)| !file.remove) {
            let number = (index + 1).to_string();
            let entry = Entry { file, number: &number, table: ground.drawn.size };
            let is_taken =
                file.name.is_some() && files[..index].iter().any(|other| !other.remove && other.name == file.name);
            self.check(!is_taken, &entry.at("name"), "another feature already has this name");
            if MINEFIELD.contains(&&file.terrain[..]) && self.rules.terrain.find(&file.terrain).is_none() {
                ground.minefields.extend(self.problems.note(self.minefield(entry, &ground.minefields)));
                continue;
            }
            // Something stands in for a bad one, so that whatever names it can still be checked.
            let stand_in = || {
                let shape = Shape::Area(Outline::rectangle(Rect::upright(Point::default(), Point::new(1.0, 1.0))));
                let bunker = self.rules.terrain.find("bunker").expect("every ruleset extends the base game");
                vec![Feature { name: file.name.clone(), ..Feature::unnamed(bunker, shape) }]
            };
            let features = self.problems.note(self.feature(entry));
            let (sound_entry, features) = (features.as_ref().map(|_| index + 1), features.unwrap_or_else(stand_in));
            self.sound_entries.extend(features.iter().map(|_| sound_entry));
            let is_clash = |sector: &Feature| {
                sector.name != file.name && files.iter().any(|other| !other.remove && other.name == sector.name)
            };
            self.check(
                !features.iter().any(is_clash),
                &entry.at("name"),
                "another feature has the name of one of its sectors",
            );
            self.doubt_feature(entry, features[0].terrain);
            sources.extend(features.iter().map(|_| number.clone()));
            ground.drawn.features.extend(features);
            if sources.len() > fuego_table::MAX_FEATURES {
                return;
            }
        }
        self.check_heights(&ground.drawn, &sources);
        self.doubt_placing(&ground.drawn, &sources);
    }

    /// Refuses those of some keys that are given.
    fn refuse_keys(&self, entry: Entry, keys: &[&'static str], reason: &str) -> Result<(), Problem> {
        match keys.iter().find(|key| self.document.get(&entry.at(key)).is_some()) {
            Some(key) => Err(self.document.problem(&entry.at(key), format!("`{key}` {reason}"))),
            None => Ok(()),
        }
    }

    /// The rectangle that `at`, `size` and `angle` give, where the size may be left to a usual one.
    fn frame(&self, entry: Entry, usual: Option<[f32; 2]>) -> Result<Option<(Point, Point, f32)>, Problem> {
        let Some((centre, size)) = entry.file.at.zip(entry.file.size.or(usual)) else { return Ok(None) };
        let is_sound = entry.file.size.is_none() || size.iter().all(|side| (0.5..=LARGEST_TABLE[0]).contains(side));
        self.ensure(is_sound, &entry.at("size"), format!("each side must be from 0.5\" to {}\"", LARGEST_TABLE[0]))?;
        let angle = entry.file.angle.unwrap_or(0.0);
        self.ensure((-360.0..=360.0).contains(&angle), &entry.at("angle"), "an angle is from -360 to 360 degrees")?;
        Ok(Some((self.point(centre, entry.table, &entry.at("at"))?, size.into(), angle)))
    }

    fn polygon(&self, entry: Entry, corners: &[[f32; 2]]) -> Result<Outline, Problem> {
        let at = entry.at("polygon");
        self.refuse_keys(
            entry,
            &["at", "size", "angle", "shape"],
            "has no place beside a `polygon`, which gives the whole outline",
        )?;
        self.ensure(corners.len() <= MOST_CORNERS, &at, format!("this is over the limit of {MOST_CORNERS} corners"))?;
        let corners =
            corners.iter().map(|&corner| self.point(corner, entry.table, &at)).collect::<Result<Vec<_>, _>>()?;
        Outline::polygon(&corners).map_err(|flaw| match flaw {
            Flaw::NoArea => {
                self.document.problem(&at, "a polygon needs three or more corners, with some area between them")
            }
            Flaw::CrossesItself(sides) => {
                let [one, other] =
                    sides.map(|[from, to]| format!("from [{}, {}] to [{}, {}]", from.x, from.y, to.x, to.y));
                let problem = self
                    .document
                    .problem(&at, format!("this outline crosses itself: the side {one} meets the side {other}"));
                problem.help("list the corners in order, going once round the edge")
            }
        })
    }

    /// An area's outline, and if that is a rectangle the same as it was drawn, with its own north uppermost.
    fn outline(&self, entry: Entry, usual: Option<[f32; 2]>) -> Result<(Outline, Option<Rect>), Problem> {
        let file = entry.file;
        if let (Some(corners), None) = (&file.polygon, &file.path) {
            let outline = self.polygon(entry, corners)?;
            let rect = outline.is_rectangle().then_some(*outline.bounds());
            return Ok((outline, rect));
        }
        let Some((centre, size, angle)) = self.frame(entry, usual)?.filter(|_| file.path.is_none()) else {
            let message =
                format!("`{}` is an area: give it `at` and `size`, or a `polygon`, and no `path`", file.terrain);
            return Err(self.document.problem(&entry.at("type"), message));
        };
        Ok(match file.shape {
            Some(ShapeName::Oval) => (Outline::oval(Rect::new(centre, size, angle)), None),
            _ => (Outline::drawn_rectangle(centre, size, angle), Some(Rect::new(centre, size, angle))),
        })
    }

    fn owner(&self, entry: Entry) -> Result<Option<Side>, Problem> {
        let owner = entry.file.owner.as_deref().map(|name| self.party(name, &entry.at("owner"), &[], false));
        Ok(owner.transpose()?.flatten().map(|party| party.side(Side::First)))
    }

    /// O1: a minefield is a rectangle that belongs to one side.
    fn minefield(&self, entry: Entry, earlier: &[DrawnMines]) -> Result<DrawnMines, Problem> {
        self.refuse_keys(entry, &["capacity", "sectors", "storeys", "sides"], "has no place in a minefield")?;
        let (outline, rect) = self.outline(entry, Some([self.rules.mines.size; 2]))?;
        self.ensure(rect.is_some(), &entry.at("type"), "a minefield is a rectangle; draw several for another shape")?;
        let side = self
            .owner(entry)?
            .ok_or_else(|| self.document.problem(&entry.at("type"), "a minefield needs an `owner`"))?;
        let has_room = earlier.iter().filter(|other| other.side == side).count() < MAX_MINEFIELDS;
        self.ensure(
            has_room,
            &entry.at("type"),
            format!("this is over the limit of {MAX_MINEFIELDS} for a side's minefields"),
        )?;
        Ok(DrawnMines {
            name: entry.file.name.clone(),
            side,
            area: *outline.bounds(),
            hidden: entry.file.hidden.unwrap_or(self.rules.mines.hidden),
        })
    }

    /// The features of an entry, which are several if it is cut into sectors.
    fn feature(&self, entry: Entry) -> Result<Vec<Feature>, Problem> {
        let file = entry.file;
        let id = self.terrain(&file.terrain, &entry.at("type"), &MINEFIELD[..1])?;
        let terrain = &self.rules.terrain[id];
        self.check(file.capacity != Some(0), &entry.at("capacity"), "a feature holds at least one stand");
        if !terrain.structure {
            self.refuse_keys(entry, &["sectors", "storeys", "sides"], "belongs to a building or a bunker")?;
        } else if !terrain.blocks_sight {
            self.refuse_keys(entry, &["storeys"], "belongs to a building or a bunker")?;
        }
        if !terrain.sixes_only {
            self.refuse_keys(entry, &["sides"], "belongs to a bunker (B7)")?;
        }
        let hidden_by = self.hidden_by(entry, terrain)?;
        let whole = |shape| Feature { name: file.name.clone(), hidden_by, ..Feature::unnamed(id, shape) };
        if terrain.shape == Form::Linear {
            return Ok(vec![whole(Shape::Line(self.line(entry, terrain)?))]);
        }
        let capacity = self.capacity(entry, terrain)?;
        let (outlines, walls) = self.sectors(entry, terrain)?;
        let table = Rect::upright(entry.table * 0.5, entry.table);
        if let Some(number) = outlines.iter().position(|each| !table.contains(each.centre())) {
            return Err(self
                .document
                .problem(&entry.at("at"), format!("the middle of its sector {} is off the table", number + 1)));
        }
        let is_cut = outlines.len() > 1 || file.sectors.is_some();
        let sector = |(outline, number): (Outline, usize)| {
            let name = file.name.as_ref().map(|name| if is_cut { format!("{name}.{number}") } else { name.clone() });
            Feature { name, capacity, walls, ..whole(Shape::Area(outline)) }
        };
        Ok(outlines.into_iter().zip(1..).map(sector).collect())
    }

    fn line(&self, entry: Entry, terrain: &Terrain) -> Result<Vec<Point>, Problem> {
        let is_bare = matches!(entry.file, FeatureFile { size: None, capacity: None, polygon: None, shape: None, .. });
        match entry.file {
            FeatureFile { path: Some(path), at: None, angle: None, .. } if is_bare => {
                self.path(path, entry.table, &entry.at("path"))
            }
            // T13: a barricade has a usual length.
            FeatureFile { path: None, .. }
                if is_bare
                    && terrain.size[0] > 0.0
                    && let Some((centre, size, angle)) = self.frame(entry, Some(terrain.size))? =>
            {
                Ok(Rect::new(centre, size, angle).ends().to_vec())
            }
            file => Err(self
                .document
                .problem(&entry.at("type"), format!("`{}` is linear: give it only a `path`", file.terrain))),
        }
    }

    /// B1, B7, T13: the outline of an area or of each of its sectors, and a bunker's sides.
    fn sectors(&self, entry: Entry, terrain: &Terrain) -> Result<(Vec<Outline>, Option<Walls>), Problem> {
        let (file, usual) = (entry.file, Some(terrain.size).filter(|size| size.iter().all(|&side| side > 0.0)));
        let trench = usual.filter(|_| terrain.structure);
        if let Some((path, size)) = file.path.as_ref().zip(trench) {
            self.refuse_keys(
                entry,
                &["at", "size", "angle", "shape", "polygon", "sectors", "sides"],
                "has no place beside a `path`",
            )?;
            return Ok((dig(&self.path(path, entry.table, &entry.at("path"))?, size), None));
        }
        self.ensure(
            file.sectors.is_none_or(|counts| !counts.contains(&0)),
            &entry.at("sectors"),
            "there is at least one column and one row",
        )?;
        let by_sectors = |counts: [u8; 2]| {
            [0, 1].map(|axis| f32::from(counts[axis]) * usual.map_or(self.rules.buildings.sector, |size| size[axis]))
        };
        let (outline, rect) = self.outline(entry, file.sectors.map(by_sectors).or(usual))?;
        let Some(rect) = rect else {
            self.refuse_keys(
                entry,
                &["sectors", "sides"],
                "needs a rectangle; draw any other shape as several that adjoin",
            )?;
            return Ok((vec![outline], None));
        };
        if let Some(SidesFile { north, south, east, west }) = file.sides {
            self.refuse_keys(
                entry,
                &["sectors"],
                "has no place beside `sides`, which belong to a bunker of one sector",
            )?;
            let sides = [north, south, east, west];
            self.ensure(
                sides.into_iter().any(Wall::is_way_in),
                &entry.at("sides"),
                "this bunker has no way in (B8): make a side a `door`, a `slit-door` or `open`",
            )?;
            return Ok((vec![outline], Some(Walls { frame: rect, sides })));
        }
        let along_trench =
            |[length, _]: [f32; 2]| [rect.half.x, rect.half.y].map(|half| sectors_in(2.0 * half, length));
        let Some(counts) = file.sectors.or(trench.map(along_trench)).filter(|&counts| counts != [1, 1]) else {
            return Ok((vec![outline], None));
        };
        let (narrowest, least) = (
            (rect.half.x / f32::from(counts[0])).min(rect.half.y / f32::from(counts[1])) * 2.0,
            self.rules.table.stand_width,
        );
        self.ensure(
            narrowest >= least - 0.01,
            &entry.at("sectors"),
            format!("a sector must be at least a stand's width, {least}\", each way"),
        )?;
        Ok((cut_into_sectors(rect, counts), None))
    }

    /// B5: each storey above the first adds to what a sector holds.
    fn capacity(&self, entry: Entry, terrain: &Terrain) -> Result<Option<u16>, Problem> {
        let Some(storeys) = entry.file.storeys else { return Ok(entry.file.capacity) };
        self.ensure(
            (1..=MOST_STOREYS).contains(&storeys),
            &entry.at("storeys"),
            format!("a building has from 1 to {MOST_STOREYS} storeys"),
        )?;
        let usual = if terrain.holds > 0 { terrain.holds } else { self.rules.table.structure_capacity };
        let upstairs = u16::from(storeys - 1) * u16::from(self.rules.buildings.per_storey);
        Ok(Some(entry.file.capacity.unwrap_or(usual).saturating_add(upstairs)))
    }

    fn hidden_by(&self, entry: Entry, terrain: &Terrain) -> Result<Option<u8>, Problem> {
        if !terrain.can_be_hidden() {
            self.refuse_keys(entry, &["hidden", "owner"], "belongs to wire, mines and fortifications")?;
        }
        let (owner, is_hidden) = (self.owner(entry)?, entry.file.hidden == Some(true));
        self.ensure(
            owner.is_some() || !is_hidden,
            &entry.at("hidden"),
            "a hidden feature needs an `owner`, who knows where it is",
        )?;
        Ok(owner.filter(|_| is_hidden).map(|side| side as u8))
    }

    fn doubt_feature(&mut self, entry: Entry, id: TerrainId) {
        let (file, rules) = (entry.file, self.rules);
        if rules.terrain.name(id) == "bocage" && matches!(rules.war, War::Civil | War::Rif) {
            let name = file.name.as_ref().map_or(format!("feature {}", entry.number), |name| format!("`{name}`"));
            let warning = self
                .document
                .problem(&entry.at("type"), format!("{name} is bocage, which does not suit Spain or the Rif (G1)"));
            self.warnings.push(warning.help("a `hedge` or a `cactus-hedge` would"));
        }
        self.idle_if(
            file.hidden.is_none(),
            &entry.at("owner"),
            "either side can use a feature, and only a `hidden` one needs an owner",
        );
        self.idle_if(rules.buildings.per_storey == 0, &entry.at("storeys"), "`buildings.per_storey` is 0");
        self.idle_if(rules.terrain[id].is_bare_height(), &entry.at("capacity"), "the top of a contour is open ground");
    }
}
