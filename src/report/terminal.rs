//! What a run prints: its answer, and the verdicts.

use super::table::{Room, Wide};
use super::words::Words;
use super::{defaults, escape, policy, verdicts};
use crate::results::Results;

pub fn terminal(results: &Results) -> String {
    let words = Words::of(results);
    let mut parts = vec![escape::plain(&results.title) + "\n"];
    for table in
        [Some(defaults::answer(results)), defaults::best_play_table(results)].iter().flatten()
    {
        parts.push(match Wide::new(results, table, Room::TERMINAL) {
            Ok(wide) => wide.sheet().grouped().terminal(),
            Err(error) => format!("The table can't be shown: {error}\n"),
        });
    }
    parts.extend(policy::sheets(results, 1).iter().map(|sheet| sheet.terminal()));
    for claim in verdicts::claims(results) {
        let mut text = format!("{}  [{}]\n", claim.says, claim.expect);
        for finding in claim.findings {
            let heading =
                format!("  {}  {}", verdicts::label(finding.verdict, words), finding.scope);
            text += &format!("{}\n", heading.trim_end());
            text.extend(finding.details.iter().map(|detail| format!("      {detail}\n")));
        }
        parts.push(text);
    }
    parts.join("\n")
}
