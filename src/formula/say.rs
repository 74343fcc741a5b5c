//! Says in words how a formula was read.

use super::tree::{Expr, Faces, Form, Function, Modifiers, Sign, Test};
use super::{Comparison, Formula};
use crate::text::{Language, Text, text};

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
    fn say(&self, text: &Text) -> String {
        text.say(self.language)
    }

    fn whole(&self, expr: &Expr) -> String {
        match &expr.form {
            Form::Let(named, body) => {
                let naming = |(name, value): &(String, Expr)| {
                    let value = self.pool(value);
                    self.say(&text!("{name} is {value}; ", name, value))
                };
                named.iter().map(naming).collect::<String>() + &self.whole(body)
            }
            Form::Compare(..) | Form::Not(_) | Form::All(_) | Form::Any(_) => {
                let test = self.said(expr, false);
                self.say(&text!("whether {test}", test))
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
        match &expr.form {
            Form::Number(number) => number.to_string().replace('.', self.language.decimal_mark()),
            Form::Word(word) => format!("'{word}'"),
            Form::Name(at) if *at < self.names.len() => self.names[*at].to_owned(),
            Form::Name(_) | Form::Local(_) => self.text[expr.at.clone()].to_owned(),
            Form::Let(..) => self.whole(expr),
            Form::Negated(inner) => format!("{} {}", self.say(&text!("minus")), part(inner)),
            Form::Not(inner) => format!("{} {}", self.say(&text!("not")), part(inner)),
            Form::All(parts) => self.list(parts, &self.say(&text!(" and ")), as_dice),
            Form::Any(parts) => self.list(parts, &self.say(&text!(" or ")), as_dice),
            Form::Arithmetic(first, rest) => {
                self.arithmetic(first, rest, &self.say(&text!("down")), as_dice)
            }
            Form::Compare(first, rest) => {
                let each =
                    rest.iter().map(|(comparison, right)| self.test(*comparison, &part(right)));
                let tests = each.collect::<Vec<_>>().join(&self.say(&text!(", which is ")));
                format!("{} {}{tests}", part(first), self.say(&text!("is ")))
            }
            Form::If(cases, other) => {
                let case = |(test, value): &(Expr, Expr)| {
                    let (test, value) = (self.said(test, as_dice), part(value));
                    self.say(&text!("if {test}, then {value}, otherwise ", test, value))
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
                let pool = self.say(&text!("a pool of {members}", members));
                self.modified(pool, modifiers, as_dice)
            }
            Form::Symbol(pool, symbol) => {
                let pool = self.part(pool, true);
                self.say(&text!("the total of {symbol} on {pool}", symbol, pool))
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
                Sign::Plus => self.say(&text!("{left} plus {right}", left, right)),
                Sign::Minus => self.say(&text!("{left} minus {right}", left, right)),
                Sign::Times => self.say(&text!("{left} times {right}", left, right)),
                Sign::Over => self.say(&text!(
                    "{left} divided by {right} and rounded {rounded}",
                    left,
                    right,
                    rounded
                )),
            }
        })
    }

    fn test(&self, comparison: Comparison, other: &str) -> String {
        match comparison {
            Comparison::Less => self.say(&text!("less than {other}", other)),
            Comparison::AtMost => self.say(&text!("at most {other}", other)),
            Comparison::Equal => self.say(&text!("exactly {other}", other)),
            Comparison::Unequal => self.say(&text!("not {other}", other)),
            Comparison::AtLeast => self.say(&text!("at least {other}", other)),
            Comparison::Greater => self.say(&text!("more than {other}", other)),
        }
    }

    fn fits(&self, (comparison, face): &Test) -> String {
        self.test(*comparison, &self.part(face, false))
    }

    fn dice(&self, count: &Expr, faces: &Faces) -> String {
        let die = text!("d").say(self.language);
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
        let mut parts = vec![dice];
        if !own.rerolls.is_empty() {
            let tests: Vec<_> = own.rerolls.iter().map(|test| self.fits(test)).collect();
            let tests = tests.join(&self.say(&text!(" or ")));
            parts.push(match own.rerolls_again {
                true => {
                    self.say(&text!("each thrown again for as long as it shows {tests}", tests))
                }
                false => self.say(&text!("each thrown again once if it shows {tests}", tests)),
            });
        }
        if let Some((how, test)) = &own.explosion {
            let face = test.as_ref().map(|test| self.fits(test));
            let face = face.unwrap_or_else(|| self.say(&text!("its top face")));
            parts.push(match how.compounds {
                true => {
                    self.say(&text!("a die that shows {face} adds another throw to itself", face))
                }
                false => self.say(&text!("a die that shows {face} brings another die", face)),
            });
            parts.extend(how.penetrates.then(|| self.say(&text!("which counts one less"))));
            let again = self.say(&text!("again and again"));
            parts.push(if how.is_once { self.say(&text!("once only")) } else { again });
        }
        for (limit, comparison) in
            [(&own.least, Comparison::AtLeast), (&own.most, Comparison::AtMost)]
        {
            let limit = limit.as_ref().map(|limit| self.test(comparison, &self.part(limit, false)));
            parts.extend(limit.map(|limit| self.say(&text!("each counting as {limit}", limit))));
        }
        for (keep, number) in &own.keeps {
            let verb =
                if keep.drops { self.say(&text!("dropping")) } else { self.say(&text!("keeping")) };
            let end = if keep.highest {
                self.say(&text!("dice" | "highest"))
            } else {
                self.say(&text!("dice" | "lowest"))
            };
            let number = self.part(number, false);
            parts.push(self.say(&text!("{verb} the {end} {number}", verb, end, number)));
        }
        let dice = parts.join(", ");
        let Some(counted) = own.counted.as_ref().map(|test| self.fits(test)) else {
            return if as_dice { dice } else { self.say(&text!("the sum of {dice}", dice)) };
        };
        let less = own.deducted.as_ref().map(|test| self.fits(test));
        let less = less.map(|test| self.say(&text!(", less those that show {test},", test)));
        let less = less.unwrap_or_default();
        self.say(&text!(
            "the number of dice that show {counted}{less} among {dice}",
            counted,
            less,
            dice
        ))
    }

    fn call(&self, function: Function, arguments: &[Expr], as_dice: bool) -> String {
        let number = |at: usize| self.part(&arguments[at], as_dice && function.is_arithmetic());
        let is_number = function.is_arithmetic() || function >= Function::Repeat;
        let a = if is_number { String::new() } else { self.part(&arguments[0], true) };
        let b = || self.part(&arguments[1], true);
        match function {
            Function::Abs => format!("{} {}", self.say(&text!("the size of")), number(0)),
            Function::Min | Function::Max => {
                let all = self.list(arguments, ", ", as_dice);
                match function {
                    Function::Min => self.say(&text!("the least of {all}", all)),
                    _ => self.say(&text!("the greatest of {all}", all)),
                }
            }
            Function::Floor | Function::Ceil | Function::Round => {
                let way = match function {
                    Function::Floor => self.say(&text!("down")),
                    Function::Ceil => self.say(&text!("up")),
                    _ => self.say(&text!("to the nearest, halves up")),
                };
                match &arguments[0].form {
                    Form::Arithmetic(first, rest) if rest[rest.len() - 1].0 == Sign::Over => {
                        self.arithmetic(first, rest, &way, as_dice)
                    }
                    _ => format!("{} {} {way}", number(0), self.say(&text!("rounded"))),
                }
            }
            Function::Count => {
                self.say(&text!("the number of dice for which {a} holds die by die", a))
            }
            Function::Reroll => {
                self.say(&text!("the pool with each die thrown again for which {a}", a))
            }
            Function::Highest | Function::Lowest => {
                let is_highest = function == Function::Highest;
                let Some(many) = (arguments.len() > 1).then(|| number(1)) else {
                    let end = if is_highest {
                        self.say(&text!("die" | "highest"))
                    } else {
                        self.say(&text!("die" | "lowest"))
                    };
                    return self.say(&text!("the {end} die of {a}", end, a));
                };
                let end = if is_highest {
                    self.say(&text!("of dice" | "highest"))
                } else {
                    self.say(&text!("of dice" | "lowest"))
                };
                self.say(&text!("the sum of the {end} {many} of {a}", end, many, a))
            }
            Function::Sets => self.say(&text!("the number of faces shown twice or more in {a}", a)),
            Function::LargestSet => self.say(&text!("the most dice that show one face in {a}", a)),
            Function::LongestRun => self.say(&text!("the longest run of faces in a row in {a}", a)),
            Function::Join => {
                let all = self.list(arguments, ", ", true);
                self.say(&text!("one pool of {all}", all))
            }
            Function::Cancel => {
                let b = b();
                self.say(&text!(
                    "what is left of {a} once each die of {b} has removed an equal one",
                    a,
                    b
                ))
            }
            Function::Beats => {
                let b = b();
                self.say(&text!(
                    "the number of pairs, from the top, in which {a} is higher than {b}",
                    a,
                    b
                ))
            }
            Function::Repeat => {
                let (times, roll) = (number(0), number(1));
                self.say(&text!("the sum of {times} fresh throws of {roll}", times, roll))
            }
            Function::Tries => {
                let (goal, roll, most) = (number(0), number(1), number(2));
                self.say(&text!("the number of throws of {roll} until they add up to {goal}, stopping at {most}", roll, goal, most))
            }
        }
    }
}
