//! The axes of an experiment, and how its cells are numbered along them.

use crate::text::Text;

/// One swept key, or `variant`.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub path: String,
    pub values: Vec<AxisValue>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AxisValue {
    /// The value as a CSV cell shows it: `3`, `knife`, `3..5`, `tough+rock`.
    pub label: String,
    /// Set when the value is a plain number.
    pub number: Option<f64>,
    /// It sets several keys.
    pub is_table: bool,
    /// How a range or a list is put into words.
    pub phrase: Option<Text>,
    /// What the game calls this value in every cell that has it.
    pub nickname: Option<&'static Text>,
}

impl AxisValue {
    pub fn new(label: String, number: Option<f64>) -> Self {
        Self { label, number, ..Self::default() }
    }

    pub fn words(&self) -> Text {
        self.phrase.clone().unwrap_or_else(|| Text::name(&self.label))
    }
}

/// Numbers every combination of some values from 0. The last axis varies fastest.
#[derive(Clone, Debug, Default)]
pub struct Grid(Vec<usize>);

impl Grid {
    pub fn new(lengths: impl IntoIterator<Item = usize>) -> Self {
        Self(lengths.into_iter().collect())
    }

    pub fn of(axes: &[Axis]) -> Self {
        Self::new(axes.iter().map(|axis| axis.values.len()))
    }

    pub fn cells(&self) -> usize {
        self.0.iter().product()
    }

    /// How far apart two cells are that differ by one step along `axis`.
    pub fn stride(&self, axis: usize) -> usize {
        self.0[axis + 1..].iter().product()
    }

    /// Which value of `axis` a cell has.
    pub fn position(&self, cell: usize, axis: usize) -> usize {
        cell / self.stride(axis) % self.0[axis]
    }

    /// A cell's position on each axis.
    pub fn place(&self, cell: usize) -> Vec<usize> {
        (0..self.0.len()).map(|axis| self.position(cell, axis)).collect()
    }

    pub fn cell_at(&self, place: impl IntoIterator<Item = usize>) -> usize {
        place.into_iter().zip(&self.0).fold(0, |cell, (position, length)| cell * length + position)
    }

    /// The cell that has `position` on `axis`, and is otherwise like `cell`.
    pub fn moved(&self, cell: usize, axis: usize, position: usize) -> usize {
        cell + position * self.stride(axis) - self.position(cell, axis) * self.stride(axis)
    }
}
