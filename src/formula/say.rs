//! Says in words how a formula was read.

use super::tree::{Expr, Faces, Form, Function, Modifiers, Sign, Test};
use super::{Comparison, Formula};
use crate::text::Language;

/// Formats whichever of two texts, English and Russian, is in the speaker's language.
macro_rules! say {
    ($speaker:expr, $english:literal, $russian:literal) => {
        if $speaker.language == Language::Russian { format!($russian) } else { format!($english) }
    };
}

impl Formula {
    /// As it is read in play, where `/` rounds down.
    pub fn in_words(&self, language: Language) -> String {
        Speaker { text: &self.text, language, names: &[] }.whole(&self.root)
    }

    /// The same inside a sentence, where a condition is said and not asked.
    pub fn as_clause(&self, language: Language) -> String {
        self.as_clause_with(language, &[])
    }

    /// The same with other words for its [`Self::names`].
    pub fn as_clause_with(&self, language: Language, names: &[&str]) -> String {
        Speaker { text: &self.text, language, names }.said(&self.root, false)
    }

    /// The same for a value that gets a name, where dice stay a pool.
    pub fn as_named(&self, language: Language) -> String {
        Speaker { text: &self.text, language, names: &[] }.pool(&self.root)
    }
}

struct Speaker<'a> {
    text: &'a str,
    language: Language,
    names: &'a [&'a str],
}

impl Speaker<'_> {
    fn whole(&self, expr: &Expr) -> String {
        match &expr.form {
            Form::Let(named, body) => {
                let naming = |(name, value): &(String, Expr)| {
                    let value = self.pool(value);
                    say!(self, "{name} is {value}; ", "{name} — это {value}; ")
                };
                named.iter().map(naming).collect::<String>() + &self.whole(body)
            }
            Form::Compare(..) | Form::Not(_) | Form::All(_) | Form::Any(_) => {
                let test = self.said(expr, false);
                say!(self, "whether {test}", "верно ли, что {test}")
            }
            _ => self.said(expr, false),
        }
    }

    /// Where dice are wanted, and not their sum.
    fn pool(&self, expr: &Expr) -> String {
        self.said(expr, true)
    }

    /// In brackets, unless nothing around it could be taken for a part of it.
    fn part(&self, expr: &Expr, as_dice: bool) -> String {
        let words = self.said(expr, as_dice);
        let is_bare = match &expr.form {
            Form::Dice(.., modifiers) => **modifiers == Modifiers::default(),
            _ => !words.contains(' '),
        };
        if is_bare { words } else { format!("({words})") }
    }

    fn list(&self, parts: &[Expr], joint: &str, as_dice: bool) -> String {
        let part = |part: &Expr| match part.form {
            Form::Compare(..) => self.said(part, as_dice),
            _ => self.part(part, as_dice),
        };
        parts.iter().map(part).collect::<Vec<_>>().join(joint)
    }

    fn said(&self, expr: &Expr, as_dice: bool) -> String {
        let part = |expr: &Expr| self.part(expr, as_dice);
        let pick = |english, russian| self.language.pick(english, russian);
        match &expr.form {
            Form::Number(number) => number.to_string().replace('.', pick(".", ",")),
            Form::Word(word) => format!("'{word}'"),
            Form::Name(at) if *at < self.names.len() => self.names[*at].to_owned(),
            Form::Name(_) | Form::Local(_) => self.text[expr.at.clone()].to_owned(),
            Form::Let(..) => self.whole(expr),
            Form::Negated(inner) => format!("{} {}", pick("minus", "минус"), part(inner)),
            Form::Not(inner) => format!("{} {}", pick("not", "не"), part(inner)),
            Form::All(parts) => self.list(parts, pick(" and ", " и "), as_dice),
            Form::Any(parts) => self.list(parts, pick(" or ", " или "), as_dice),
            Form::Arithmetic(first, rest) => {
                self.arithmetic(first, rest, pick("down", "вниз"), as_dice)
            }
            Form::Compare(first, rest) => {
                let each =
                    rest.iter().map(|(comparison, right)| self.test(*comparison, &part(right)));
                let tests = each.collect::<Vec<_>>().join(pick(", which is ", ", а это "));
                format!("{} {}{tests}", part(first), pick("is ", ""))
            }
            Form::If(cases, other) => {
                let case = |(test, value): &(Expr, Expr)| {
                    let (test, value) = (self.said(test, as_dice), part(value));
                    say!(
                        self,
                        "if {test}, then {value}, otherwise ",
                        "если {test}, то {value}, иначе "
                    )
                };
                cases.iter().map(case).collect::<String>() + &part(other)
            }
            Form::Call(function, arguments) => self.call(*function, arguments, as_dice),
            Form::Dice(count, faces, modifiers) => {
                let is_one = count.form == Form::Number(1.0) && modifiers.explosion.is_none();
                self.modified(self.dice(count, faces), modifiers, as_dice || is_one)
            }
            Form::Group(members, modifiers) => {
                let members = self.list(members, ", ", false);
                let pool = say!(self, "a pool of {members}", "пул из {members}");
                self.modified(pool, modifiers, as_dice)
            }
            Form::Symbol(pool, symbol) => {
                let pool = self.part(pool, true);
                say!(self, "the total of {symbol} on {pool}", "сумма символов {symbol} на {pool}")
            }
        }
    }

    fn arithmetic(
        &self,
        first: &Expr,
        rest: &[(Sign, Expr)],
        rounded: &str,
        as_dice: bool,
    ) -> String {
        rest.iter().fold(self.part(first, as_dice), |left, (sign, right)| {
            let right = self.part(right, as_dice);
            match sign {
                Sign::Plus => say!(self, "{left} plus {right}", "{left} плюс {right}"),
                Sign::Minus => say!(self, "{left} minus {right}", "{left} минус {right}"),
                Sign::Times => say!(self, "{left} times {right}", "{left} умножить на {right}"),
                Sign::Over => say!(
                    self,
                    "{left} divided by {right} and rounded {rounded}",
                    "{left} разделить на {right} с округлением {rounded}"
                ),
            }
        })
    }

    fn test(&self, comparison: Comparison, other: &str) -> String {
        match comparison {
            Comparison::Less => say!(self, "less than {other}", "меньше {other}"),
            Comparison::AtMost => say!(self, "at most {other}", "не больше {other}"),
            Comparison::Equal => say!(self, "exactly {other}", "ровно {other}"),
            Comparison::Unequal => say!(self, "not {other}", "не {other}"),
            Comparison::AtLeast => say!(self, "at least {other}", "не меньше {other}"),
            Comparison::Greater => say!(self, "more than {other}", "больше {other}"),
        }
    }

    fn fits(&self, (comparison, face): &Test) -> String {
        self.test(*comparison, &self.part(face, false))
    }

    fn dice(&self, count: &Expr, faces: &Faces) -> String {
        let die = self.language.pick("d", "к");
        let bracketed = |expr: &Expr| match expr.form {
            Form::Number(_) => self.said(expr, false),
            _ => format!("({})", self.said(expr, false)),
        };
        let faces = match faces {
            Faces::Sides(sides) => bracketed(sides),
            Faces::Listed(faces) => format!("{faces:?}"),
            Faces::Named(name) => format!("[{name}]"),
        };
        format!("{}{die}{faces}", bracketed(count))
    }

    fn modified(&self, dice: String, own: &Modifiers, as_dice: bool) -> String {
        let pick = |english, russian| self.language.pick(english, russian);
        let mut parts = vec![dice];
        if !own.rerolls.is_empty() {
            let tests: Vec<_> = own.rerolls.iter().map(|test| self.fits(test)).collect();
            let tests = tests.join(pick(" or ", " или "));
            parts.push(match own.rerolls_again {
                true => say!(
                    self,
                    "each thrown again for as long as it shows {tests}",
                    "каждый кубик перебрасывается, пока на нём {tests}"
                ),
                false => say!(
                    self,
                    "each thrown again once if it shows {tests}",
                    "кубик перебрасывается один раз, если на нём {tests}"
                ),
            });
        }
        if let Some((how, test)) = &own.explosion {
            let face = test.as_ref().map(|test| self.fits(test));
            let face = face.unwrap_or_else(|| say!(self, "its top face", "высшая грань"));
            parts.push(match how.compounds {
                true => say!(
                    self,
                    "a die that shows {face} adds another throw to itself",
                    "если на кубике {face}, к нему прибавляется ещё бросок"
                ),
                false => say!(
                    self,
                    "a die that shows {face} brings another die",
                    "если на кубике {face}, добавляется ещё кубик"
                ),
            });
            parts.extend(
                how.penetrates.then(|| say!(self, "which counts one less", "на единицу меньше")),
            );
            let again = pick("again and again", "снова и снова");
            parts.push(if how.is_once { pick("once only", "только раз") } else { again }.into());
        }
        for (limit, comparison) in
            [(&own.least, Comparison::AtLeast), (&own.most, Comparison::AtMost)]
        {
            let limit = limit.as_ref().map(|limit| self.test(comparison, &self.part(limit, false)));
            parts.extend(limit.map(|limit| {
                say!(self, "each counting as {limit}", "каждый считается как {limit}")
            }));
        }
        for (keep, number) in &own.keeps {
            let verb = if keep.drops {
                pick("dropping", "отбросить")
            } else {
                pick("keeping", "оставить")
            };
            let end = if keep.highest {
                pick("highest", "наибольшие")
            } else {
                pick("lowest", "наименьшие")
            };
            let number = self.part(number, false);
            parts.push(say!(self, "{verb} the {end} {number}", "{verb} {end}: {number}"));
        }
        let dice = parts.join(", ");
        let Some(counted) = own.counted.as_ref().map(|test| self.fits(test)) else {
            return if as_dice {
                dice
            } else {
                say!(self, "the sum of {dice}", "сумма {dice}")
            };
        };
        let less = own.deducted.as_ref().map(|test| self.fits(test));
        let less = less
            .map(|test| say!(self, ", less those that show {test},", ", минус те, где {test},"));
        let less = less.unwrap_or_default();
        say!(
            self,
            "the number of dice that show {counted}{less} among {dice}",
            "число кубиков, на которых {counted}{less} среди {dice}"
        )
    }

    fn call(&self, function: Function, arguments: &[Expr], as_dice: bool) -> String {
        let pick = |english, russian| self.language.pick(english, russian);
        let number = |at: usize| self.part(&arguments[at], as_dice && function.is_arithmetic());
        let is_number = function.is_arithmetic() || function >= Function::Repeat;
        let a = if is_number { String::new() } else { self.part(&arguments[0], true) };
        let b = || self.part(&arguments[1], true);
        match function {
            Function::Abs => format!("{} {}", pick("the size of", "модуль"), number(0)),
            Function::Min | Function::Max => {
                let all = self.list(arguments, ", ", as_dice);
                match function {
                    Function::Min => say!(self, "the least of {all}", "наименьшее из {all}"),
                    _ => say!(self, "the greatest of {all}", "наибольшее из {all}"),
                }
            }
            Function::Floor | Function::Ceil | Function::Round => {
                let way = match function {
                    Function::Floor => pick("down", "вниз"),
                    Function::Ceil => pick("up", "вверх"),
                    _ => pick("to the nearest, halves up", "до ближайшего, половины вверх"),
                };
                match &arguments[0].form {
                    Form::Arithmetic(first, rest) if rest[rest.len() - 1].0 == Sign::Over => {
                        self.arithmetic(first, rest, way, as_dice)
                    }
                    _ => format!("{} {} {way}", number(0), pick("rounded", "с округлением")),
                }
            }
            Function::Count => say!(
                self,
                "the number of dice for which {a} holds die by die",
                "число кубиков, для каждого из которых {a}"
            ),
            Function::Reroll => say!(
                self,
                "the pool with each die thrown again for which {a}",
                "пул, где переброшен каждый кубик, для которого {a}"
            ),
            Function::Highest | Function::Lowest => {
                let is_highest = function == Function::Highest;
                let Some(many) = (arguments.len() > 1).then(|| number(1)) else {
                    let end = if is_highest {
                        pick("highest", "наибольший")
                    } else {
                        pick("lowest", "наименьший")
                    };
                    return say!(self, "the {end} die of {a}", "{end} кубик из {a}");
                };
                let end = if is_highest {
                    pick("highest", "наибольших")
                } else {
                    pick("lowest", "наименьших")
                };
                say!(self, "the sum of the {end} {many} of {a}", "сумма {many} {end} из {a}")
            }
            Function::Sets => say!(
                self,
                "the number of faces shown twice or more in {a}",
                "число граней, выпавших дважды или чаще в {a}"
            ),
            Function::LargestSet => say!(
                self,
                "the most dice that show one face in {a}",
                "наибольшее число одинаковых кубиков в {a}"
            ),
            Function::LongestRun => say!(
                self,
                "the longest run of faces in a row in {a}",
                "самый длинный ряд граней подряд в {a}"
            ),
            Function::Join => {
                let all = self.list(arguments, ", ", true);
                say!(self, "one pool of {all}", "общий пул из {all}")
            }
            Function::Cancel => {
                let b = b();
                say!(
                    self,
                    "what is left of {a} once each die of {b} has removed an equal one",
                    "остаток {a}, когда каждый кубик из {b} убрал равный себе"
                )
            }
            Function::Beats => {
                let b = b();
                say!(
                    self,
                    "the number of pairs, from the top, in which {a} is higher than {b}",
                    "число пар, начиная со старших, в которых {a} больше, чем {b}"
                )
            }
            Function::Repeat => {
                let (times, roll) = (number(0), number(1));
                say!(
                    self,
                    "the sum of {times} fresh throws of {roll}",
                    "сумма новых бросков {roll}, числом {times}"
                )
            }
            Function::Tries => {
                let (goal, roll, most) = (number(0), number(1), number(2));
                say!(
                    self,
                    "the number of throws of {roll} until they add up to {goal}, stopping at {most}",
                    "число бросков {roll}, пока их сумма не достигнет {goal}, но не больше {most}"
                )
            }
        }
    }
}
