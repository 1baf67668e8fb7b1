//! Results as typed slices.

use crate::{ColumnType, Error, Figures, Result, Status, Table};

/// The values of one column of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// NaN where one is missing.
    Real(Vec<f64>),
    Whole(Vec<i64>),
    Word(Words),
}

/// A column of words, such as chromosomes' names. Row `i` holds `words[indices[i]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub words: Vec<String>,
    pub indices: Vec<u32>,
}

impl Words {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.indices.len()).map(|row| &self[row])
    }
}

impl std::ops::Index<usize> for Words {
    type Output = str;
    fn index(&self, row: usize) -> &str {
        &self.words[self.indices[row] as usize]
    }
}

/// A copy of a [`Table`], with each column in its own type.
///
/// ```
/// use giloop::{Context, Labels};
/// let ctx = &mut Context::new(1)?;
/// let labels = Labels::from_arrays(ctx, &["chr1"], &[0], &[500_000], &[100_000], Some(&[0.9]))?;
/// let columns = labels.table(ctx)?.columns();
/// assert_eq!(&columns.words("chrom")?[0], "chr1");
/// assert_eq!(columns.wholes("left")?, [100_000]);
/// assert_eq!(columns.reals("score")?, [0.9]);
/// assert!(columns.reals("left").is_err());
/// # Ok::<(), giloop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Columns {
    pub rows: usize,
    /// In the table's order.
    pub named: Vec<(String, Column)>,
}

impl Columns {
    pub fn reals(&self, name: &str) -> Result<&[f64]> {
        self.find(name, "real numbers", |column| if let Column::Real(values) = column { Some(&**values) } else { None })
    }

    pub fn wholes(&self, name: &str) -> Result<&[i64]> {
        self.find(
            name,
            "whole numbers",
            |column| if let Column::Whole(values) = column { Some(&**values) } else { None },
        )
    }

    pub fn words(&self, name: &str) -> Result<&Words> {
        self.find(name, "words", |column| if let Column::Word(words) = column { Some(words) } else { None })
    }

    fn find<'a, T>(&'a self, name: &str, kind: &str, typed: impl Fn(&'a Column) -> Option<T>) -> Result<T> {
        let found = self.named.iter().find(|(other, _)| other == name).and_then(|(_, column)| typed(column));
        found.ok_or_else(|| Error::new(Status::Argument, format!("the table has no column \"{name}\" of {kind}")))
    }
}

impl Table {
    pub fn columns(&self) -> Columns {
        let named = self.column_names().into_iter().map(|name| (name.to_string(), self.typed(&name))).collect();
        Columns { rows: self.rows() as usize, named }
    }

    fn typed(&self, name: &str) -> Column {
        let values = self.column(name).unwrap_or_default();
        match self.column_type(name) {
            Some(ColumnType::Whole) => Column::Whole(values.iter().map(|&value| value as i64).collect()),
            Some(ColumnType::Word) => Column::Word(Words {
                words: self.words(name).into_iter().map(String::from).collect(),
                indices: values.iter().map(|&value| value as u32).collect(),
            }),
            _ => Column::Real(values.to_vec()),
        }
    }
}

impl Figures {
    /// Each figure's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (String, f64)> {
        self.names().into_iter().map(|name| (name.to_string(), self.value(&name)))
    }
}
