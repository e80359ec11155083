//! A result table, from which both the Parquet file and the JSON are written, so that they agree.

use serde_json::{Map, Value, json};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) enum Values {
    Text(Vec<Option<String>>),
    Whole(Vec<Option<i64>>),
    Fraction(Vec<Option<f64>>),
}

impl Values {
    fn resize(&mut self, height: usize) {
        match self {
            Self::Text(values) => values.resize(height, None),
            Self::Whole(values) => values.resize(height, None),
            Self::Fraction(values) => values.resize(height, None),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: &'static str,
    pub(crate) height: usize,
    pub(crate) columns: Vec<(String, Values)>,
}

/// Builds a sheet one column at a time, each from the same rows.
pub struct Builder<'r, R> {
    rows: &'r [R],
    sheet: Sheet,
}

impl<'r, R> Builder<'r, R> {
    pub fn new(name: &'static str, rows: &'r [R]) -> Self {
        Self { rows, sheet: Sheet { name, height: rows.len(), columns: Vec::new() } }
    }

    fn column(mut self, name: &str, values: Values) -> Self {
        self.sheet.columns.push((name.to_owned(), values));
        self
    }

    pub fn text<T: ToString>(self, name: &str, value: impl Fn(&'r R) -> T) -> Self {
        self.optional_text(name, |row| Some(value(row)))
    }

    pub fn optional_text<T: ToString>(self, name: &str, value: impl Fn(&'r R) -> Option<T>) -> Self {
        let values = self.rows.iter().map(|row| value(row).map(|text| text.to_string())).collect();
        self.column(name, Values::Text(values))
    }

    pub fn whole<T: TryInto<i64>>(self, name: &str, value: impl Fn(&R) -> T) -> Self {
        self.optional_whole(name, |row| Some(value(row)))
    }

    pub fn optional_whole<T: TryInto<i64>>(self, name: &str, value: impl Fn(&R) -> Option<T>) -> Self {
        let values = self.rows.iter().map(|row| value(row)?.try_into().ok()).collect();
        self.column(name, Values::Whole(values))
    }

    pub fn fraction(self, name: &str, value: impl Fn(&R) -> f64) -> Self {
        self.optional_fraction(name, |row| Some(value(row)))
    }

    pub fn optional_fraction(self, name: &str, value: impl Fn(&R) -> Option<f64>) -> Self {
        let values = self.rows.iter().map(value).collect();
        self.column(name, Values::Fraction(values))
    }

    pub fn done(self) -> Sheet {
        self.sheet
    }
}

impl Sheet {
    /// Adds a column with the same text or number in every row.
    pub fn tag(&mut self, name: &str, value: &Value) {
        let values = match (value.as_i64(), value.as_f64()) {
            (Some(whole), _) => Values::Whole(vec![Some(whole); self.height]),
            (None, Some(fraction)) => Values::Fraction(vec![Some(fraction); self.height]),
            (None, None) => Values::Text(vec![value.as_str().map(str::to_owned); self.height]),
        };
        self.columns.push((name.to_owned(), values));
    }

    /// Adds the rows of another sheet. A column that only one of the two has is null in the other's rows.
    pub fn append(&mut self, other: Self) {
        for (name, more) in other.columns {
            let index = self.columns.iter().position(|(each, _)| *each == name).unwrap_or(self.columns.len());
            if index == self.columns.len() {
                let mut nulls = more.clone();
                nulls.resize(0);
                nulls.resize(self.height);
                self.columns.push((name, nulls));
            }
            match (&mut self.columns[index].1, more) {
                (Values::Text(values), Values::Text(more)) => values.extend(more),
                (Values::Whole(values), Values::Whole(more)) => values.extend(more),
                (Values::Fraction(values), Values::Fraction(more)) => values.extend(more),
                _ => unreachable!("columns of one name are built by the same code"),
            }
        }
        self.height += other.height;
        self.columns.iter_mut().for_each(|(_, values)| values.resize(self.height));
    }

    /// A list with an object for each row.
    pub fn to_json(&self) -> Value {
        let cell = |values: &Values, row: usize| match values {
            Values::Text(values) => json!(values[row]),
            Values::Whole(values) => json!(values[row]),
            Values::Fraction(values) => json!(values[row]),
        };
        let object =
            |row| self.columns.iter().map(|(name, values)| (name.clone(), cell(values, row))).collect::<Map<_, _>>();
        (0..self.height).map(object).collect()
    }
}
