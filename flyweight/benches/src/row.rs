//! What a row of the report consists of.

use anyhow::{Context, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// At most this multiple of the best peer's figure.
    Ratio(f64),
    /// At most this multiple of the figure of the contender so named.
    RatioTo(&'static str, f64),
    /// At most this figure, in the row's unit.
    Absolute(f64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Ours(Option<Target>),
    Peer,
    Floor,
}

/// Contenders that are compared on one `Input`.
pub struct Row<Input, Run> {
    pub name: String,
    pub unit: &'static str,
    pub rounds: usize,
    pub input: Input,
    pub cases: Vec<Case<Run>>,
}

/// One contender in a row.
pub struct Case<Run> {
    pub contender: &'static str,
    pub role: Role,
    pub run: Run,
}

impl<Input, Run> Row<Input, Run> {
    pub fn name_of(&self, case: &Case<Run>) -> String {
        format!("{}/{}", self.name, case.contender)
    }
}

/// The input and the run of the case with this full name.
pub fn find_case<'r, Input, Run>(
    rows: &'r [Row<Input, Run>],
    name: &str,
) -> Result<(&'r Input, &'r Run)> {
    rows.iter()
        .find_map(|row| {
            let case = row.cases.iter().find(|case| row.name_of(case) == name)?;
            Some((&row.input, &case.run))
        })
        .with_context(|| format!("no such case: {name}"))
}
