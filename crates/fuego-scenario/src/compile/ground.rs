//! The table, its features and its zones.

use fuego_core::battle::{Ground, Zone};
use fuego_table::generate::Generator;
use fuego_table::{Feature, FeatureId, Form, Layout, MAX_FEATURES, Point, Rect, Shape, TerrainId};

use super::Compiler;
use crate::Problem;
use crate::file::{FeatureCount, FeatureFile, GeneratorName, TableFile};
use crate::spelling::Vocabulary;

const LARGEST_TABLE: [f32; 2] = [144.0, 96.0];
const SMALLEST_SIDE: f32 = 12.0;
/// The points of all the linear features together. Each piece between two costs as much as a feature.
const MOST_POINTS: usize = 4 * MAX_FEATURES;

impl Compiler<'_> {
    pub(super) fn terrain(&self, name: &str, at: &[&str], others: &[&str]) -> Result<TerrainId, Problem> {
        self.rules.terrain.find(name).ok_or_else(|| {
            let known = self.rules.terrain.names().chain(others.iter().copied());
            self.document.problem(at, format!("there is no terrain type `{name}`")).suggest(name, known)
        })
    }

    pub(super) fn ground(&self) -> Result<Ground, Problem> {
        let table =
            self.file.table.as_ref().ok_or_else(|| self.document.problem(&["kind"], "a battle needs a `[table]`"))?;
        let ([width, depth], [longest, shortest]) = (table.size, LARGEST_TABLE);
        let at = ["table", "size"];
        self.ensure(
            width >= SMALLEST_SIDE && depth >= SMALLEST_SIDE,
            &at,
            format!("a table is at least {SMALLEST_SIDE}\" each way"),
        )?;
        let fits = width.max(depth) <= longest && width.min(depth) <= shortest;
        self.ensure(fits, &at, format!("the table is over the limit of {longest}\" x {shortest}\""))?;
        let mut drawn = Layout { size: table.size.into(), features: Vec::new() };
        let generator = self.generator(table);
        let generated =
            generator.map_or(0, |each| each.most_features(drawn.size, &self.rules.generator, &self.rules.terrain));
        let most = table.feature.len() + generated;
        self.ensure(
            most <= MAX_FEATURES,
            &["table"],
            format!("up to {most} features is over the limit of {MAX_FEATURES}"),
        )?;
        let points: usize = table.feature.iter().filter_map(|feature| feature.path.as_ref()).map(Vec::len).sum();
        self.ensure(
            points <= MOST_POINTS,
            &["table"],
            format!("the paths are over the limit of {MOST_POINTS} points in all"),
        )?;
        for (index, feature) in table.feature.iter().enumerate() {
            // Something stands in for a bad one, so that whatever names it can still be checked.
            let stand_in = || Feature {
                name: feature.name.clone(),
                terrain: self.rules.terrain.find("bunker").expect("every ruleset extends the base game"),
                shape: Shape::Area(Rect::new(Point::default(), Point::new(1.0, 1.0), 0.0)),
                capacity: None,
            };
            let checked = self.problems.note(self.feature(feature, &(index + 1).to_string(), &drawn));
            drawn.features.push(checked.unwrap_or_else(stand_in));
        }
        for name in self.file.zone.keys() {
            self.problems.note(self.zone(name, &["zone", name], drawn.size));
        }
        Ok(Ground { drawn, generator, seed: table.seed })
    }

    fn generator(&self, table: &TableFile) -> Option<Generator> {
        if table.generator != Some(GeneratorName::Africa) {
            self.forbid(&["table", "feature_count"], "goes with the `africa` generator");
        }
        let squares = table.size[0] * table.size[1] / (48.0 * 48.0);
        let count = match table.feature_count {
            None => self.rules.generator.africa.features.map(|count| (f32::from(count) * squares).round() as u16),
            Some(FeatureCount::Exactly(count)) => [count; 2],
            Some(FeatureCount::Random { random }) => random,
        };
        self.check(count.is_sorted(), &["table", "feature_count"], "the least count comes first");
        match table.generator {
            None => {
                self.forbid(&["table", "seed"], "goes with a `generator`");
                None
            }
            Some(GeneratorName::Africa) => Some(Generator::Africa(count)),
            Some(GeneratorName::FuegoCruzado) => Some(Generator::Spain),
        }
    }

    pub(super) fn point(&self, [x, y]: [f32; 2], size: Point, at: &[&str]) -> Result<Point, Problem> {
        let on_table = (0.0..=size.x).contains(&x) && (0.0..=size.y).contains(&y);
        self.ensure(on_table, at, format!("[{x}, {y}] is off the {}\" x {}\" table", size.x, size.y))?;
        Ok(Point::new(x, y))
    }

    fn feature(&self, file: &FeatureFile, number: &str, drawn: &Layout) -> Result<Feature, Problem> {
        let at = |key| ["table", "feature", number, key];
        let terrain = self.terrain(&file.terrain, &at("type"), &[])?;
        let taken = file.name.is_some() && drawn.features.iter().any(|other| other.name == file.name);
        self.check(!taken, &at("name"), "another feature already has this name");
        self.check(file.capacity != Some(0), &at("capacity"), "a feature holds at least one stand");
        let shape = match (self.rules.terrain[terrain].shape, file) {
            (Form::Area, FeatureFile { at: Some(centre), size: Some(size), path: None, .. }) => {
                let sound = size.iter().all(|side| (0.5..=LARGEST_TABLE[0]).contains(side));
                self.check(sound, &at("size"), format!("each side must be from 0.5\" to {}\"", LARGEST_TABLE[0]));
                let angle = file.angle.unwrap_or(0.0);
                self.check((-360.0..=360.0).contains(&angle), &at("angle"), "an angle is from -360 to 360 degrees");
                Shape::Area(Rect::new(self.point(*centre, drawn.size, &at("at"))?, (*size).into(), angle))
            }
            (Form::Linear, FeatureFile { path: Some(path), at: None, size: None, angle: None, capacity: None, .. }) => {
                let points = path
                    .iter()
                    .map(|&point| self.point(point, drawn.size, &at("path")))
                    .collect::<Result<Vec<_>, _>>()?;
                let sound = points.len() >= 2 && points.windows(2).all(|pair| pair[0].distance(pair[1]) >= 0.1);
                self.ensure(sound, &at("path"), "a path needs two or more points, each apart from the last")?;
                Shape::Line(points)
            }
            (Form::Area, _) => {
                return Err(self.document.problem(
                    &at("type"),
                    format!("`{}` is an area: give it `at` and `size`, and no `path`", file.terrain),
                ));
            }
            (Form::Linear, _) => {
                return Err(self
                    .document
                    .problem(&at("type"), format!("`{}` is linear: give it only a `path`", file.terrain)));
            }
        };
        Ok(Feature { name: file.name.clone(), terrain, shape, capacity: file.capacity })
    }

    /// A zone by its name, which is written at `at`.
    pub(super) fn zone(&self, name: &str, at: &[&str], size: Point) -> Result<Zone, Problem> {
        let unknown =
            || self.document.problem(at, format!("there is no `[zone.{name}]`")).suggest(name, self.file.zone.keys());
        let zone = self.file.zone.get(name).ok_or_else(unknown)?;
        let (corners, key) = match (zone.area, &zone.polygon) {
            (Some([[west, south], [east, north]]), None) => {
                (vec![[west, south], [east, south], [east, north], [west, north]], "area")
            }
            (None, Some(corners)) if corners.len() > MOST_POINTS => {
                return Err(self
                    .document
                    .problem(&["zone", name, "polygon"], format!("this is over the limit of {MOST_POINTS} corners")));
            }
            (None, Some(corners)) if corners.len() >= 3 => (corners.clone(), "polygon"),
            _ => {
                return Err(self
                    .document
                    .problem(&["zone", name], "a zone is either an `area` or a `polygon` of three or more corners"));
            }
        };
        corners
            .into_iter()
            .map(|corner| self.point(corner, size, &["zone", name, key]))
            .collect::<Result<_, _>>()
            .map(Zone::Polygon)
    }

    pub(super) fn features(&self, names: &[String], at: &[&str], drawn: &Layout) -> Result<Vec<FeatureId>, Problem> {
        let mut found = Vec::new();
        let known = || drawn.features.iter().filter_map(|feature| feature.name.as_deref());
        let vocabulary = Vocabulary::new(known());
        for name in names {
            let unknown = || self.document.problem(at, format!("no feature is named `{name}`")).suggest(name, known());
            let meant = vocabulary.find(name).ok_or_else(unknown)?;
            let index =
                drawn.features.iter().position(|feature| feature.name.as_deref() == Some(meant)).ok_or_else(unknown)?;
            self.ensure(!found.contains(&FeatureId::new(index)), at, format!("`{name}` is listed twice"))?;
            found.push(FeatureId::new(index));
        }
        Ok(found)
    }
}
