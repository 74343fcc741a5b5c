//! Moves a setting up or down, whatever form it has.

use crate::spec::forms::{self, Dice};
use crate::spec::reader::Given;

/// The value `by` higher, as `--set` reads it. A range, dice or a `one_of` keep their spread.
/// None if it is no whole number of any form.
pub fn slid(value: &Given, by: i32) -> Option<String> {
    let moved = |number: i128| number + i128::from(by);
    match *value {
        Given::Whole(number) => Some(moved(number).to_string()),
        Given::Range(low, high) => Some(format!("{}..{}", moved(low.into()), moved(high.into()))),
        Given::Word(ref word) => match word.strip_prefix("one of ") {
            Some(pairs) => {
                let mut weights = indexmap::IndexMap::<i128, u64>::new();
                for pair in pairs.split(' ') {
                    let (number, weight) = pair.split_once('=')?;
                    *weights.entry(moved(number.parse().ok()?)).or_default() +=
                        weight.parse::<u64>().ok()?;
                }
                let pairs: Vec<_> =
                    weights.iter().map(|(n, weight)| format!("{n} = {weight}")).collect();
                Some(format!("{{ one_of = {{ {} }} }}", pairs.join(", ")))
            }
            None => {
                let dice = forms::dice(word)?;
                Some(Dice { plus: dice.plus.checked_add(by)?, ..dice }.to_string())
            }
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_number_slides() {
        let word = |text: &str| Given::Word(text.to_owned());
        assert_eq!(slid(&Given::Whole(0), -1).unwrap(), "-1");
        assert_eq!(slid(&Given::Range(3, 5), 1).unwrap(), "4..6");
        assert_eq!(slid(&word("2d6+1"), -1).unwrap(), "2d6");
        assert_eq!(slid(&word("one of 3=2 5=1 3=1"), 1).unwrap(), "{ one_of = { 4 = 3, 6 = 1 } }");
        assert_eq!(slid(&word("knife"), 1), None);
    }
}
