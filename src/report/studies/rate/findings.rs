//! What the check of the points found, in sentences.

use super::Appendix;
use crate::report::digits::Estimate;
use crate::text::{Text, text};

impl Appendix<'_> {
    pub(super) fn findings(&self) -> Vec<Text> {
        let (words, ratings) = (self.words, self.ratings);
        let Some((usual, worst)) = ratings.errors() else {
            return vec![text!(
                "No fight of these monsters has a chance between 5% and 95%, so the points could not be checked."
            )];
        };
        let [fitted, checked] =
            [ratings.fitted, ratings.checks.len()].map(|count| Text::count(count as u64));
        let method = match ratings.is_rechecked {
            false => text!(
                "The points were fitted to {fitted} fights, and checked on {checked} others near the budgets, each with one to three kinds of monster and at most {most} in all.",
                fitted,
                checked,
                most = ratings.most
            ),
            true => text!(
                "The points were fitted to {fitted} fights. These monsters make too few others near the budgets, so the check of {checked} repeats those, on fresh dice.",
                fitted,
                checked
            ),
        };
        let points = |error: f64| words.number(&format!("{:.1}", error.abs() * 100.0));
        let (usual, largest) = (points(usual), points(ratings.scale.error(worst)));
        let fight = self.placed(self.mix(&worst.mix), Some(worst.cell));
        let said = Estimate::certain(ratings.scale.chance(worst.cell, &worst.mix), true);
        let [said, played] =
            [said, Estimate::chance(worst.played)].map(|chance| words.number(&chance.coarse()));
        let errors = text!(
            "The usual error is {usual} percentage points, and the worst is {largest}: {fight} should give {said}, and gives {played}.",
            usual,
            largest,
            fight,
            said,
            played
        );
        let none =
            text!("No monster or pair is steadily misjudged by 5 percentage points or more.");
        [method, errors].into_iter().chain(ratings.misjudged.is_empty().then_some(none)).collect()
    }
}
