//! Says in words how a formula was read.

use super::tree::{Applied, Expr, FaceRun, Faces, Form, Function, Keep, Modifiers, Sign, Test};
use super::{Comparison, Formula};
use crate::text::{Language, Text, text};

impl Formula {
    /// As it is read in play, where `/` rounds down.
    pub fn in_words(&self, language: Language) -> String {
        Speaker { text: &self.text, names: &[] }.whole(&self.root).say(language)
    }

    /// The same inside a sentence, where a condition is said and not asked.
    pub fn as_clause(&self, language: Language) -> String {
        self.as_clause_with(language, &[])
    }

    /// The same with other words for its [`Self::names`].
    pub fn as_clause_with(&self, language: Language, names: &[&str]) -> String {
        Speaker { text: &self.text, names }.said(&self.root, false).say(language)
    }

    /// The same for a value that gets a name, where dice stay a pool.
    pub fn as_named(&self, language: Language) -> String {
        Speaker { text: &self.text, names: &[] }.said(&self.root, true).say(language)
    }
}

struct Speaker<'a> {
    text: &'a str,
    names: &'a [&'a str],
}

impl Speaker<'_> {
    fn whole(&self, expr: &Expr) -> Text {
        match &expr.form {
            Form::Let(named, body) => {
                let namings = named.iter().map(|(name, value)| {
                    text!("{name} is {value}", name, value = self.said(value, true))
                });
                Text::joined(namings.chain([self.whole(body)]), "; ")
            }
            Form::Compare(..) | Form::Not(_) | Form::All(_) | Form::Any(_) => {
                text!("whether {test}", test = self.said(expr, false))
            }
            _ => self.said(expr, false),
        }
    }

    /// In brackets, unless nothing around it could be taken for a part of it.
    fn part(&self, expr: &Expr, as_dice: bool) -> Text {
        let is_bare = match &expr.form {
            Form::Dice(.., modifiers) => **modifiers == Modifiers::default(),
            form => {
                matches!(form, Form::Number(_) | Form::Word(_) | Form::Name(_) | Form::Local(_))
            }
        };
        let words = self.said(expr, as_dice);
        if is_bare { words } else { text!("({words})", words) }
    }

    fn list(&self, parts: &[Expr], joint: Text, as_dice: bool) -> Text {
        let part = |part: &Expr| match part.form {
            Form::Compare(..) => self.said(part, as_dice),
            _ => self.part(part, as_dice),
        };
        Text::joined(parts.iter().map(part), joint)
    }

    /// `as_dice` where dice are wanted, and not their sum.
    fn said(&self, expr: &Expr, as_dice: bool) -> Text {
        let part = |expr: &Expr| self.part(expr, as_dice);
        match &expr.form {
            Form::Number(number) => Text::Decimal(number.to_string()),
            Form::Word(word) => text!("'{word}'", word),
            Form::Name(at) if *at < self.names.len() => self.names[*at].into(),
            Form::Name(_) | Form::Local(_) | Form::Phrase { .. } => {
                self.text[expr.at.clone()].into()
            }
            Form::Let(..) => self.whole(expr),
            Form::Sides(sides) => {
                let sides = Text::joined(sides.iter().map(|side| self.whole(side)), "; ");
                text!("side by side: {sides}", sides)
            }
            Form::Draw(count, cards) => {
                let many = self.part(count, false);
                let cards = match &**cards {
                    Faces::Named(name) => text!("the deck {name}", name),
                    listed => text!("a new deck of {faces}", faces = self.faces(listed)),
                };
                summed(text!("a draw of {many} from {cards}, not put back", many, cards), as_dice)
            }
            Form::Applied(call) => self.applied(call, as_dice),
            Form::Negated(inner) => text!("minus {number}", number = part(inner)),
            Form::Not(inner) => text!("not {other}", other = part(inner)),
            Form::All(parts) => self.list(parts, text!(" and "), as_dice),
            Form::Any(parts) => self.list(parts, text!(" or "), as_dice),
            Form::Arithmetic(first, rest) => self.arithmetic(first, rest, Function::Floor, as_dice),
            Form::Compare(first, rest) => {
                let each = rest.iter().map(|(comparison, right)| test(*comparison, part(right)));
                let tests = each.reduce(|test, next| text!("{test}, which is {next}", test, next));
                text!("{number} is {tests}", number = part(first), tests)
            }
            Form::If(cases, other) => cases.iter().rfold(part(other), |other, (test, value)| {
                let (test, value) = (self.said(test, as_dice), part(value));
                text!("if {test}, then {value}, otherwise {other}", test, value, other)
            }),
            Form::Call(function, arguments) => self.call(*function, arguments, as_dice),
            Form::Dice(count, faces, modifiers) => {
                let is_one = count.form == Form::Number(1.0) && modifiers.explosion.is_none();
                self.modified(self.dice(count, faces), modifiers, as_dice || is_one)
            }
            Form::Group(members, modifiers) => {
                let members = self.list(members, ", ".into(), false);
                self.modified(text!("a pool of {members}", members), modifiers, as_dice)
            }
            Form::Modified(pool, modifiers) => {
                self.modified(self.part(pool, true), modifiers, as_dice)
            }
            Form::Symbol(pool, symbol) => {
                text!("the total of {symbol} on {pool}", symbol, pool = self.part(pool, true))
            }
        }
    }

    fn applied(&self, call: &Applied, as_dice: bool) -> Text {
        let text = call.source.as_ref().map_or(self.text, |function| &function.body);
        let body = Speaker { text, ..*self }.said(&call.body, as_dice);
        let given = call.parameters.iter().zip(&call.arguments);
        let given = given
            .map(|(name, value)| text!("{name} is {value}", name, value = self.part(value, true)));
        match call.arguments.is_empty() {
            true => body,
            false => text!("{body}, where {given}", body, given = Text::joined(given, ", ")),
        }
    }

    fn arithmetic(
        &self,
        first: &Expr,
        rest: &[(Sign, Expr)],
        rounding: Function,
        as_dice: bool,
    ) -> Text {
        rest.iter().fold(self.part(first, as_dice), |left, (sign, right)| {
            let right = self.part(right, as_dice);
            match sign {
                Sign::Plus => text!("{left} plus {right}", left, right),
                Sign::Minus => text!("{left} minus {right}", left, right),
                Sign::Times => text!("{left} times {right}", left, right),
                Sign::Remainder => text!("the remainder of {left} divided by {right}", left, right),
                Sign::Power => text!("{left} to the power of {right}", left, right),
                Sign::Ratio => text!("{left} divided by {right}", left, right),
                Sign::Over => match rounding {
                    Function::Floor => {
                        text!("{left} divided by {right} and rounded down", left, right)
                    }
                    Function::Ceil => {
                        text!("{left} divided by {right} and rounded up", left, right)
                    }
                    _ => text!(
                        "{left} divided by {right} and rounded to the nearest, halves up",
                        left,
                        right
                    ),
                },
            }
        })
    }

    fn fits(&self, (comparison, face): &Test) -> Text {
        test(*comparison, self.part(face, false))
    }

    fn bracketed(&self, expr: &Expr) -> Text {
        match expr.form {
            Form::Number(_) => self.said(expr, false),
            _ => text!("({words})", words = self.said(expr, false)),
        }
    }

    fn dice(&self, count: &Expr, faces: &Faces) -> Text {
        text!("{count}d{faces}", count = self.bracketed(count), faces = self.faces(faces))
    }

    fn faces(&self, faces: &Faces) -> Text {
        let run = |FaceRun { first, last, count }: &FaceRun| {
            let (first, last) =
                (self.part(first, false), last.as_ref().map(|it| self.part(it, false)));
            let faces = last.map_or(first.clone(), |last| text!("{first} to {last}", first, last));
            let count = count.as_ref().map(|count| self.part(count, false));
            count.map_or(faces.clone(), |count| text!("{count} that show {faces}", count, faces))
        };
        match faces {
            Faces::Sides(sides) => self.bracketed(sides),
            Faces::Listed(runs) => Text::from("[") + Text::joined(runs.iter().map(run), ", ") + "]",
            Faces::Named(name) => format!("[{name}]").into(),
        }
    }

    fn modified(&self, dice: Text, modifiers: &Modifiers, as_dice: bool) -> Text {
        let mut parts = vec![dice];
        if !modifiers.rerolls.is_empty() {
            let tests = modifiers.rerolls.iter().map(|test| self.fits(test));
            let tests = Text::joined(tests, text!(" or "));
            parts.push(match modifiers.rerolls_again {
                true => text!("each thrown again for as long as it shows {tests}", tests),
                false => text!("each thrown again once if it shows {tests}", tests),
            });
        }
        if let Some((how, test)) = &modifiers.explosion {
            let face = test.as_ref().map_or(text!("its top face"), |test| self.fits(test));
            parts.push(match how.compounds {
                true => text!("a die that shows {face} adds another throw to itself", face),
                false => text!("a die that shows {face} brings another die", face),
            });
            parts.extend(how.penetrates.then_some(text!("which counts one less")));
            parts.push(match &modifiers.cap {
                Some(cap) => {
                    text!("adding at most {cap} for each die", cap = self.part(cap, false))
                }
                None if how.is_once => text!("once only"),
                None => text!("again and again"),
            });
        }
        let limits =
            [(&modifiers.least, Comparison::AtLeast), (&modifiers.most, Comparison::AtMost)];
        for (limit, comparison) in limits {
            let limit = limit.as_ref().map(|limit| test(comparison, self.part(limit, false)));
            parts.extend(limit.map(|limit| text!("each counting as {limit}", limit)));
        }
        parts.extend(
            modifiers.keeps.iter().map(|(keep, number)| kept(*keep, self.part(number, false))),
        );
        let dice = Text::joined(parts, ", ");
        let tests = [&modifiers.counted, &modifiers.deducted];
        match tests.map(|test| test.as_ref().map(|test| self.fits(test))) {
            [None, _] => summed(dice, as_dice),
            [counted, None] => {
                text!("the number of dice that show {counted} among {dice}", counted, dice)
            }
            [counted, deducted] => text!(
                "the number of dice that show {counted}, less those that show {deducted}, among {dice}",
                counted,
                deducted,
                dice
            ),
        }
    }

    fn call(&self, function: Function, arguments: &[Expr], as_dice: bool) -> Text {
        let number = |at: usize| self.part(&arguments[at], as_dice && function.is_arithmetic());
        let all = |as_dice| self.list(arguments, ", ".into(), as_dice);
        let pool = |at: usize| self.part(&arguments[at], true);
        match function {
            Function::Abs => text!("the size of {number}", number = number(0)),
            Function::Min => text!("the least of {all}", all = all(as_dice)),
            Function::Max => text!("the greatest of {all}", all = all(as_dice)),
            Function::Floor | Function::Ceil | Function::Round => match &arguments[0].form {
                Form::Arithmetic(first, rest) if rest[rest.len() - 1].0 == Sign::Over => {
                    self.arithmetic(first, rest, function, as_dice)
                }
                _ if function == Function::Floor => {
                    text!("{number} rounded down", number = number(0))
                }
                _ if function == Function::Ceil => text!("{number} rounded up", number = number(0)),
                _ => text!("{number} rounded to the nearest, halves up", number = number(0)),
            },
            Function::Count => {
                text!("the number of dice for which {a} holds die by die", a = pool(0))
            }
            Function::Reroll => {
                text!("the pool with each die thrown again for which {a}", a = pool(0))
            }
            Function::Highest if arguments.len() == 1 => {
                text!("the highest die of {a}", a = pool(0))
            }
            Function::Lowest if arguments.len() == 1 => text!("the lowest die of {a}", a = pool(0)),
            Function::Highest => {
                text!("the sum of the highest {many} of {a}", many = number(1), a = pool(0))
            }
            Function::Lowest => {
                text!("the sum of the lowest {many} of {a}", many = number(1), a = pool(0))
            }
            Function::Sets => text!("the number of faces shown twice or more in {a}", a = pool(0)),
            Function::LargestSet => text!("the most dice that show one face in {a}", a = pool(0)),
            Function::LongestRun => text!("the longest run of faces in a row in {a}", a = pool(0)),
            Function::Join => text!("one pool of {all}", all = all(true)),
            Function::Cancel => text!(
                "what is left of {a} once each die of {b} has removed an equal one",
                a = pool(0),
                b = pool(1)
            ),
            Function::Beats => text!(
                "the number of pairs, from the top, in which {a} is higher than {b}",
                a = pool(0),
                b = pool(1)
            ),
            Function::Repeat => {
                text!(
                    "the sum of {times} fresh throws of {roll}",
                    times = number(0),
                    roll = number(1)
                )
            }
            Function::Pool => {
                let (times, roll) = (number(0), number(1));
                summed(text!("a pool of {times} fresh throws of {roll}", times, roll), as_dice)
            }
            Function::Keep | Function::KeepLowest => {
                let keep = Keep { drops: false, highest: function == Function::Keep };
                summed(Text::joined([pool(0), kept(keep, number(1))], ", "), as_dice)
            }
            Function::Nth => {
                text!("die number {nth} from the top in {a}, or 0", nth = number(1), a = pool(0))
            }
            Function::Until | Function::While => {
                let Form::Let(named, test) = &arguments[0].form else {
                    unreachable!("a loop names its throw")
                };
                let ((name, value), test) = (&named[0], self.said(test, false));
                let roll = self.part(value, as_dice && function == Function::Until);
                match function {
                    Function::Until => {
                        text!("{roll}, named {name} and thrown anew until {test}", roll, name, test)
                    }
                    _ => text!(
                        "{roll}, named {name}, with another such throw added for as long as, in the last, {test}",
                        roll,
                        name,
                        test
                    ),
                }
            }
            Function::Draw => unreachable!("it has a form of its own"),
            Function::Chance => text!("a chance of {share}", share = number(0)),
            Function::Tries => text!(
                "the number of throws of {roll} until they add up to {goal}, stopping at {most}",
                goal = number(0),
                roll = number(1),
                most = number(2)
            ),
        }
    }
}

fn summed(dice: Text, as_dice: bool) -> Text {
    if as_dice { dice } else { text!("the sum of {dice}", dice) }
}

fn test(comparison: Comparison, other: Text) -> Text {
    match comparison {
        Comparison::Less => text!("less than {other}", other),
        Comparison::AtMost => text!("at most {other}", other),
        Comparison::Equal => text!("exactly {other}", other),
        Comparison::Unequal => text!("not {other}", other),
        Comparison::AtLeast => text!("at least {other}", other),
        Comparison::Greater => text!("more than {other}", other),
    }
}

fn kept(Keep { drops, highest }: Keep, number: Text) -> Text {
    match (drops, highest) {
        (false, true) => text!("keeping the highest {number}", number),
        (false, false) => text!("keeping the lowest {number}", number),
        (true, true) => text!("dropping the highest {number}", number),
        (true, false) => text!("dropping the lowest {number}", number),
    }
}
