//! What a form calls the keys that are about an experiment as a whole.

use crate::text::{Text, text};

pub const HEAD: &[(&str, Text)] = &[
    ("title", text!("Title")),
    ("description", text!("Description")),
    ("language", text!("Language of reports")),
    ("claim", text!("Claims")),
    ("says", text!("In words")),
    ("expect", text!("What must hold")),
    ("where", text!("Only where")),
    ("by", text!("By")),
    ("chart", text!("Charts")),
    ("table", text!("Tables")),
    ("labels", text!("Labels")),
    ("bands", text!("Difficulty bands")),
    ("stat_blocks", text!("key" | "Stat blocks")),
    ("appendix", text!("Page for a book")),
    ("paper", text!("Paper")),
    ("published", text!("Published points")),
    ("rating", text!("Ratings")),
    ("monsters", text!("Monsters")),
    ("most", text!("Most in a fight")),
    ("name", text!("File name")),
    ("type", text!("Type")),
    ("x", text!("Along")),
    ("series", text!("Series")),
    ("facet", text!("Panels")),
    ("rows", text!("Rows")),
    ("columns", text!("Columns")),
    ("metric", text!("Metric")),
    ("metrics", text!("Metrics")),
    ("distribution", text!("Distribution")),
    ("timeline", text!("Timeline")),
    ("at_least", text!("At least")),
    ("outcomes", text!("Outcomes")),
    ("digits", text!("Decimals")),
    ("baseline", text!("Differences from")),
    ("average", text!("Average over")),
    ("sort", text!("Sort")),
    ("top", text!("Only the first")),
];

/// Those of a claim, a table or a chart that are shown before the user asks for more.
pub const USUAL: [&str; 8] = ["says", "title", "type", "x", "series", "rows", "columns", "metric"];
