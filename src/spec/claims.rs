//! Reads each `[[claim]]`.

use super::{Field, Grid, Outline, Reader};
use crate::formula::{Condition, Operand, Quoted};
use crate::stats::Name;
use crate::text::{Mistake, mistake, text};

#[derive(Clone, Debug)]
pub struct Claim {
    pub says: String,
    /// The condition as it was written.
    pub expect: String,
    pub condition: Condition<Name>,
    /// For each cell, whether the claim is about it.
    pub covers: Vec<bool>,
    /// The axis that gets a verdict for each of its values.
    pub by: Option<usize>,
}

pub fn read(top: &Reader, outline: &Outline) -> Vec<Claim> {
    let entries = top.key("claim", "Statements that the results confirm or refute").items();
    entries.iter().filter_map(|entry| claim(&entry.table(), outline)).collect()
}

fn claim(table: &Reader, outline: &Outline) -> Option<Claim> {
    if !table.is_present() {
        return None;
    }
    let says = table.key("says", "The claim in words; without it, `expect` is shown").text();
    let expect = table.key("expect", "A condition on metrics that must be true in every cell");
    let headline = outline.metrics.first().map_or("METRIC", |(name, _)| name);
    let expect = expect.required(&format!("\"{headline} < 0.5\""));
    let condition = expectation(&expect, outline);
    let covers = covered(&table.key("where", "A condition on axes that picks the cells"), outline);
    let by = by_axis(&table.key("by", "An axis: one verdict for each of its values"), outline);

    let (field, expect) = (&expect, expect.text()?.trim().to_owned());
    let (says, covers) = (says.unwrap_or_else(|| expect.clone()), covers?);
    if !covers.contains(&true) {
        field.warn(mistake!(
            Idle,
            "the claim \"{says}\" is left out: no cell of this run is in its `where`",
            says
        ));
        return None;
    }
    Some(Claim { says, expect, condition: condition?, covers, by })
}

fn expectation(field: &Field, outline: &Outline) -> Option<Condition<Name>> {
    let condition = field.condition_among(
        &outline.metric_names(field.peek().unwrap_or_default()),
        Quoted::Refused,
    )?;
    if condition.names.is_empty() {
        let mistake = mistake!(BadValue, "`expect` names no metric");
        return field.fail(mistake.help(text!("compare a metric with a number or with another")));
    }
    odd_chances(&condition, outline).into_iter().for_each(|doubt| field.warn(doubt));
    Some(condition)
}

/// No cell at all is an error, unless `--set` has taken the claim's cells away.
fn covered(field: &Field, outline: &Outline) -> Option<Vec<bool>> {
    let picked = outline.cells_where(field);
    if !field.is_present() {
        return Some(vec![true; Grid::of(&outline.axes).cells()]);
    }
    if picked.as_ref().is_some_and(|cells| !cells.contains(&true)) && outline.pinned.is_empty() {
        let mistake = mistake!(BadValue, "`where` matches no cell");
        return field.fail(mistake.help(text!("check it against the values under [sweep]")));
    }
    picked
}

fn by_axis(field: &Field, outline: &Outline) -> Option<usize> {
    let paths: Vec<_> = outline.axes.iter().chain(&outline.pinned).map(|axis| &axis.path).collect();
    if paths.is_empty() && field.is_present() {
        let mistake = mistake!(BadValue, "`by` needs an axis, and this spec has none");
        return field.fail(mistake.help(text!("add a [sweep] or [variants], or remove this line")));
    }
    field.pick(&paths).filter(|&axis| axis < outline.axes.len())
}

/// A warning for each chance that is compared with what looks like a percentage.
pub fn odd_chances(condition: &Condition<Name>, outline: &Outline) -> Vec<Mistake> {
    let compared = condition.relations().into_iter();
    let compared = compared.filter_map(|relation| relation.name_against(Operand::constant));
    let is_odd = |&(name, number): &(&Name, f64)| number > 1.0 && outline.is_chance(name);
    let warning = |(name, number): (&Name, f64)| {
        mistake!(
            Doubtful,
            "`{name}` is a chance from 0 to 1, but is compared with {number}",
            "for a percentage, write {number}%",
            name,
            number
        )
    };
    compared.filter(is_odd).map(warning).collect()
}
