//! The typed reads of a field. Each `_or` form gives its default for an absent or wrong value.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Field, Given, ParameterValue, Shape};
use crate::dice::Dice;
use crate::program::{Parameter, Span};
use crate::spec::limits;
use crate::spec::tree::{SpecNode, SpecValue};
use crate::text::{self, Mistake, Named, Text, text};

/// A whole number that is fixed, or drawn anew in each trial.
#[derive(Clone, Debug, PartialEq)]
pub enum Drawn {
    /// Both ends are included, and equal when the number is fixed.
    Range(i32, i32),
    /// Values with their weights, which are all above 0.
    OneOf(Vec<(i32, u32)>),
    /// It is fixed, but only its range is known until the cell is played.
    Parameter(Parameter),
}

impl Drawn {
    /// The least and the most that it can be.
    pub fn ends(&self) -> (i32, i32) {
        match self {
            Self::Range(least, most) => (*least, *most),
            Self::Parameter(parameter) => (parameter.span.least, parameter.span.most),
            Self::OneOf(values) => {
                let numbers = values.iter().map(|(number, _)| *number);
                numbers.minmax().into_option().unwrap_or((i32::MAX, i32::MIN))
            }
        }
    }

    fn given(&self) -> Given {
        match *self {
            Self::Parameter(_) => unreachable!("a shared reading notes no settings"),
            Self::Range(low, high) if low == high => Given::Whole(low.into()),
            Self::Range(low, high) => Given::Range(low, high),
            Self::OneOf(ref values) => Given::OneOf(values.clone()),
        }
    }
}

fn widened(allowed: &RangeInclusive<impl Into<i128> + Copy>) -> RangeInclusive<i128> {
    (*allowed.start()).into()..=(*allowed.end()).into()
}

/// An error with no mistake is for a value that is simply not what the key takes.
type Parsed<T> = Result<T, Option<Mistake>>;

fn as_whole(node: &SpecNode) -> Parsed<i128> {
    let parsed = match &node.value {
        SpecValue::Whole(whole) => return Ok(*whole),
        SpecValue::Number(number) => text::whole(&number.to_string()),
        SpecValue::Text(text) => text::whole(text),
        _ => return Err(None),
    };
    parsed.map_err(with_remedy)
}

/// A mistake with no remedy of its own is better told by what the key accepts.
fn with_remedy(mistake: Mistake) -> Option<Mistake> {
    (!mistake.hints.is_empty()).then_some(mistake)
}

impl<'a> Field<'a> {
    /// Reports the mistake in `parsed`, or else that the value is not what is `wanted`.
    fn checked<T>(&self, parsed: Parsed<T>, wanted: impl FnOnce() -> Text) -> Option<T> {
        match parsed {
            Ok(value) => Some(value),
            Err(None) => self.refuse(wanted()),
            Err(Some(mistake)) => self.fail(mistake),
        }
    }

    /// It is a number, in quotes or not, or a range of them.
    pub fn is_numeric(&self) -> bool {
        self.node.is_some_and(|node| match &node.value {
            SpecValue::Whole(_) | SpecValue::Number(_) => true,
            SpecValue::Text(text) => text::number(text).is_ok() || text::range(text).is_some(),
            _ => false,
        })
    }

    /// Its text, for a look that decides how to read it.
    pub fn peek(&self) -> Option<&'a str> {
        self.node?.as_text()
    }

    pub fn is_text(&self) -> bool {
        self.peek().is_some()
    }

    pub fn is_whole(&self) -> bool {
        self.node.is_some_and(|node| as_whole(node).is_ok())
    }

    /// It is this word, or a list of that alone. That doesn't count as reading it.
    pub fn asks_for(&self, word: &str) -> bool {
        matches!(&self.unnoted_items()[..], [only] if only.says(word))
    }

    /// As [`Self::asks_for`], and if so it has been read.
    pub fn is_only(&self, word: &'static str) -> bool {
        self.is_word(word) || self.asks_for(word) && self.items()[0].is_word(word)
    }

    /// It is this word, in any spelling.
    pub fn says(&self, word: &str) -> bool {
        self.peek().is_some_and(|text| self.syntax().find(text, [word]).is_some())
    }

    /// As [`Self::says`], for a key that takes the word in place of its usual type.
    pub fn is_word(&self, word: &'static str) -> bool {
        let found = self.says(word);
        if let Some(node) = self.node.filter(|_| !found) {
            self.pass.offer_word(node, word);
        }
        // A note would make a shared reading take the value as it stands.
        if found || self.pass.records() {
            let field = if found { self.clone() } else { self.unassigned() };
            let given = || found.then(|| Given::Word(word.into()));
            field.note(|| (Shape::Choice([word.to_owned()].into()), given()));
        }
        found
    }

    fn wide(&self, default: Option<i128>, allowed: RangeInclusive<i128>) -> Option<i128> {
        let read = |node| {
            let parsed = as_whole(node).and_then(|n| allowed.contains(&n).then_some(n).ok_or(None));
            let (least, most) = (allowed.start(), allowed.end());
            self.checked(parsed, || text!("a whole number from {least} to {most}", least, most))
        };
        let value = self.node.and_then(read).or(default);
        self.note(|| (Shape::Whole(allowed), value.map(Given::Whole)));
        value
    }

    pub fn whole(&self, allowed: RangeInclusive<i32>) -> Option<i32> {
        self.wide(None, widened(&allowed)).map(|whole| whole as i32)
    }

    pub fn whole_or(&self, default: i32, allowed: RangeInclusive<i32>) -> i32 {
        self.wide(Some(default.into()), widened(&allowed)).map_or(default, |whole| whole as i32)
    }

    /// A limit on a trial's length. Unless the spec gives it, it is the first of `usual`, and
    /// each of the rest in turn for a cell that needs longer.
    pub fn limit(&self, usual: &[i32], allowed: RangeInclusive<i32>) -> i32 {
        let longer = usual.get(self.pass.lengthened.get()).filter(|_| !self.is_present());
        self.pass.found().is_lengthened |= longer.is_some();
        self.whole_or(*longer.unwrap_or(&usual[0]), allowed)
    }

    pub fn large(&self, allowed: RangeInclusive<u64>) -> Option<u64> {
        self.wide(None, widened(&allowed)).map(|whole| whole as u64)
    }

    /// A number of dice with `sides` faces: `5`, `"5d10"` or `"5к10"`.
    pub fn pool(&self, sides: i32, allowed: RangeInclusive<i32>) -> Option<i32> {
        let text = self.node.filter(|_| !self.is_numeric()).and_then(SpecNode::as_text);
        let Some(dice) = text.and_then(text::dice) else { return self.whole(allowed) };
        if dice.sides != sides || dice.plus != 0 || !allowed.contains(&dice.count) {
            let most = allowed.end();
            return self.refuse(text!(
                "up to {most} d{sides} with nothing added, as in \"5d{sides}\"",
                most,
                sides
            ));
        }
        self.note(|| (Shape::Whole(widened(&allowed)), Some(Given::Whole(dice.count.into()))));
        Some(dice.count)
    }

    fn fraction(&self, default: Option<f64>, allowed: RangeInclusive<f64>) -> Option<f64> {
        let read = |node: &SpecNode| {
            let parsed = match &node.value {
                SpecValue::Whole(whole) => Ok(*whole as f64),
                SpecValue::Number(number) => Ok(*number),
                SpecValue::Text(text) => text::number(text).map_err(with_remedy),
                _ => Err(None),
            };
            let parsed = parsed.and_then(|n| allowed.contains(&n).then_some(n).ok_or(None));
            let (least, most) = (allowed.start(), allowed.end());
            self.checked(parsed, || match *most <= 1.0 {
                true => text!(
                    "a number from {least} to {most}, or a percentage with its sign, as in \"5%\"",
                    least,
                    most
                ),
                false => text!("a number from {least} to {most}", least, most),
            })
        };
        let value = self.node.and_then(read).or(default);
        self.note(|| (Shape::Number(allowed), value.map(Given::Number)));
        value
    }

    pub fn number(&self, allowed: RangeInclusive<f64>) -> Option<f64> {
        self.fraction(None, allowed)
    }

    pub fn probability_or(&self, default: f64) -> f64 {
        self.fraction(Some(default), 0.0..=1.0).unwrap_or(default)
    }

    fn switch(&self, default: Option<bool>) -> Option<bool> {
        let read = |node: &SpecNode| match &node.value {
            SpecValue::Flag(flag) => Some(*flag),
            _ => {
                node.as_text().and_then(text::flag).or_else(|| self.refuse(text!("true or false")))
            }
        };
        let value = self.node.and_then(read).or(default);
        self.note(|| (Shape::Flag, value.map(Given::Flag)));
        value
    }

    pub fn flag(&self) -> Option<bool> {
        self.switch(None)
    }

    pub fn flag_or(&self, default: bool) -> bool {
        self.switch(Some(default)).unwrap_or(default)
    }

    /// The value as text, unless it is a list or a table.
    fn word(&self, wanted: impl FnOnce() -> Text) -> Option<String> {
        match self.node?.value {
            SpecValue::List(_) | SpecValue::Table(_) => self.refuse(wanted()),
            _ => self.node.map(SpecNode::label),
        }
    }

    pub fn text(&self) -> Option<String> {
        let text = self.word(|| text!("text in quotes"));
        self.note(|| (Shape::Text, text.clone().map(Given::Word)));
        text
    }

    fn among<'n>(
        &self,
        default: Option<usize>,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Option<usize> {
        let word = self.word(|| text!("one of: {names}", names = names.clone().join(", ")));
        let found = word.and_then(|word| {
            self.syntax().find(&word, names.clone()).or_else(|| {
                let valid = [names.clone().collect(), self.pass.words_for(self.node)].concat();
                self.fail(self.syntax().unknown(self.noun(), &word, &valid))
            })
        });
        let index = found.or(default);
        self.note(|| {
            let names = self.pass.shared(names);
            let value = index.and_then(|index| names.get(index).cloned()).map(Given::Word);
            (Shape::Choice(names), value)
        });
        index
    }

    /// Which of `names` it is. For names known only at run time, such as presets.
    pub fn pick(&self, names: &[impl AsRef<str>]) -> Option<usize> {
        self.among(None, names.iter().map(AsRef::as_ref))
    }

    /// Which of `names` each entry of a list is, with the entry to report errors at.
    pub fn pick_all(&self, names: &[impl AsRef<str>]) -> Vec<(usize, Self)> {
        let items = self.unnoted_items().into_iter();
        let picked: Vec<_> = items.filter_map(|item| Some((item.pick(names)?, item))).collect();
        self.note(|| {
            let value = picked.iter().map(|(index, _)| names[*index].as_ref().to_owned()).collect();
            (
                Shape::Choices(self.pass.shared(names.iter().map(AsRef::as_ref))),
                Some(Given::Words(value)),
            )
        });
        picked
    }

    pub fn choice<T: Named>(&self) -> Option<T> {
        self.among(None, T::ALL.iter().map(|choice| choice.name())).map(|index| T::ALL[index])
    }

    pub fn choice_or<T: Named>(&self, default: T) -> T {
        let index = T::ALL.iter().position(|choice| *choice == default);
        self.among(index, T::ALL.iter().map(|choice| choice.name()))
            .map_or(default, |at| T::ALL[at])
    }

    /// A whole number, a range such as `"3..5"`, or a `one_of` of whole numbers.
    pub fn drawn_or(&self, default: i32, allowed: RangeInclusive<i32>) -> Drawn {
        let read = match self.one_of() {
            Some(alternatives) => {
                let read =
                    |(field, weight): (Self, _)| Some((field.whole(allowed.clone())?, weight));
                let values = alternatives.into_iter().filter_map(read);
                let values: Vec<_> = values.filter(|(_, weight)| *weight > 0).collect();
                (!values.is_empty()).then_some(Drawn::OneOf(values))
            }
            None => self.node.and_then(|node| self.ends(node, &allowed)),
        };
        let value = read.unwrap_or(Drawn::Range(default, default));
        self.note(|| (Shape::Drawn(widened(&allowed)), Some(value.given())));
        value
    }

    fn ends(&self, node: &SpecNode, allowed: &RangeInclusive<i32>) -> Option<Drawn> {
        let ends = match node.as_text().and_then(text::range) {
            Some(range) => range.map_err(Some),
            None => as_whole(node).map(|fixed| (fixed, fixed)),
        };
        let within = |end| widened(allowed).contains(&end).then_some(end as i32).ok_or(None);
        let parsed = ends.and_then(|(low, high)| Ok(Drawn::Range(within(low)?, within(high)?)));
        let wanted = || {
            text!(
                "a whole number from {least} to {most}, a range such as \"3..5\", or a draw such as {{ one_of = [3, 5] }}",
                least = allowed.start(),
                most = allowed.end()
            )
        };
        match parsed {
            // A range is of the right form here, and no attempt at a sweep.
            Err(None) => self.refuse_values(wanted(), self.is_list()),
            _ => self.checked(parsed, wanted),
        }
    }

    /// As [`Self::drawn_or`], for a stat that the rules can take as a parameter.
    pub fn drawn_stat_or(&self, default: i32, allowed: RangeInclusive<i32>) -> Drawn {
        let parameter = self.parameter(default, &allowed).map(Drawn::Parameter);
        parameter.unwrap_or_else(|| self.drawn_or(default, allowed))
    }

    /// The same for one that is never drawn.
    pub fn stat_or(&self, default: i32, allowed: RangeInclusive<i32>) -> Parameter {
        let parameter = self.parameter(default, &allowed);
        parameter.unwrap_or_else(|| Parameter::fixed(self.whole_or(default, allowed)))
    }

    /// None unless this is a shared reading of a whole number that has others in its range.
    fn parameter(&self, default: i32, allowed: &RangeInclusive<i32>) -> Option<Parameter> {
        self.pass.has_parameters.get().then_some(())?;
        let value = self.node.map_or(Some(default), |node| as_whole(node).ok()?.try_into().ok())?;
        let Span { least, most } = Parameter::range_of(value);
        let span = Span { least: least.max(*allowed.start()), most: most.min(*allowed.end()) };
        let argument = ParameterValue { value, span, at: self.node.map(|node| node.at) };
        (allowed.contains(&value) && span.single().is_none()).then(|| self.pass.parameter(argument))
    }

    /// Dice such as `"2d6+1"`, or a whole number, whose every total is `allowed`.
    pub fn dice(&self, allowed: RangeInclusive<i32>) -> Option<Dice> {
        self.handful(None, allowed)
    }

    pub fn dice_or(&self, default: Dice, allowed: RangeInclusive<i32>) -> Dice {
        self.handful(Some(default), allowed).unwrap_or(default)
    }

    fn handful(&self, default: Option<Dice>, allowed: RangeInclusive<i32>) -> Option<Dice> {
        let wanted = || {
            let (least, most) = (allowed.start(), allowed.end());
            text!(
                "a whole number or dice such as \"2d6+1\", with totals from {least} to {most} and at most {dice} dice of {sides} sides",
                least,
                most,
                dice = limits::DICE_COUNT,
                sides = limits::DICE_SIDES
            )
        };
        let fits = |&Dice { count, sides, plus }: &Dice| {
            let total = |face: i32| i128::from(count * face) + i128::from(plus);
            count <= limits::DICE_COUNT
                && sides <= limits::DICE_SIDES
                && [1, sides].iter().all(|face| widened(&allowed).contains(&total(*face)))
        };
        let parsed = |text: String| text::dice(&text).filter(fits).ok_or(None);
        let dice = self.word(wanted).and_then(|text| self.checked(parsed(text), wanted));
        let dice = dice.or(default);
        self.note(|| match dice {
            Some(Dice { count: 0, plus, .. }) => {
                (Shape::Whole(widened(&allowed)), Some(Given::Whole(plus.into())))
            }
            Some(dice) => (Shape::Text, Some(Given::Dice(dice))),
            None => (Shape::Text, None),
        });
        dice
    }

    /// A duration such as `"30m"` or `"2d"`, in minutes.
    pub fn minutes(&self) -> Option<i64> {
        text::minutes(&self.text()?).map(Some).unwrap_or_else(|mistake| {
            let hints = mistake.hints.into_iter().map(|hint| self.or_words(hint)).collect();
            self.fail(Mistake { hints, ..mistake })
        })
    }
}
