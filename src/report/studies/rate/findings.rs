//! What the check of the points found, in sentences.

use itertools::Itertools;

use super::Appendix;
use crate::report::digits::Estimate;
use crate::study::limit::TOLERATED;
use crate::study::rate::Lack;
use crate::text::{Text, text};

impl Appendix<'_> {
    pub(super) fn findings(&self) -> Vec<Text> {
        let stalling = self.ratings.stalling.iter().map(|&monster| {
            text!("Most fights against one {name} are a stalemate, so its points say that it is not beaten, and not that it is dangerous.", name = self.name(monster))
        });
        self.errors()
            .into_iter()
            .chain(self.widest_margin())
            .chain(self.unfinished())
            .chain(stalling)
            .collect()
    }

    /// A sentence for each reason that some bands have no fight.
    pub(super) fn lacking(&self) -> Vec<Text> {
        let said = |(lack, bands): (Lack, String)| match lack {
            Lack::NoBudget => text!(
                "No fight for {bands}: it would take more than {most} {most|monster|monsters}.",
                bands,
                most = self.ratings.most
            ),
            Lack::TooPoor => text!("No fight for {bands}: the budget pays for no monster.", bands),
            Lack::NoneInBand => text!(
                "No fight for {bands}: all that were tried within the budget lie in other bands.",
                bands
            ),
        };
        let all = &self.ratings.lacking;
        let bands = |lack: Lack| {
            let lacking = all.iter().filter(|entry| entry.2 == lack);
            (
                lack,
                lacking.map(|&(cell, band, _)| self.placed(self.band(band), Some(cell))).join("; "),
            )
        };
        all.iter().map(|entry| entry.2).unique().map(bands).map(said).collect()
    }

    /// As a share of the points. Those of a token monster are all rounding.
    fn widest_margin(&self) -> Option<Text> {
        let ratings = self.ratings;
        let (points, margins) = (&ratings.scale.points, &ratings.margins);
        let rated = (0..points.len()).filter(|&at| !ratings.is_off_scale[at] && points[at] > 1.0);
        let widest =
            rated.max_by(|&a, &b| (margins[a] / points[a]).total_cmp(&(margins[b] / points[b])))?;
        let [points, margin] = [points, margins].map(|all| Text::count(all[widest] as u64));
        Some(text!(
            "Fitted to other fights, the points would differ a little. The least sure are those of {name}: {points}, give or take {margin}.",
            name = self.name(widest),
            points,
            margin
        ))
    }

    fn unfinished(&self) -> Option<Text> {
        let fight = self.ratings.most_unfinished.as_ref()?;
        let share = self.words.number(&Estimate::chance(fight.unfinished?).rounded());
        let place = self.placed(self.mix(&fight.mix), Some(fight.cell));
        Some(match fight.unfinished?.value() > TOLERATED {
            true => text!("Trials left unfinished, at most: {share} ({place}).", share, place),
            false => text!("Trials left unfinished, at most: {share}.", share),
        })
    }

    fn errors(&self) -> Vec<Text> {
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
