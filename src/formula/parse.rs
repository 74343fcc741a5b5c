//! From text to a tree. No word is reserved but `and`, `or`, `not`, `true` and `false`: a name
//! that exists beats any other reading.

use std::sync::Arc;

use super::doubts::LoneTest;
use super::functions::Calls;
use super::scan::{MINUS, Scanner};
use super::slips::Lacking;
use super::tree::{Checked, Dialect, Expr, Form, Function, Sign};
use super::{Phrases, UserFunction, limits, phrasebook};
use crate::text::{self, Mistake, Named, Spelling, mistake, text};

const AND: &[&str] = &["and", "и", "&&"];
const OR: &[&str] = &["or", "или", "||"];
const IF: &[&str] = &["if", "если"];

/// What a formula's words can mean.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub names: &'a [&'a str],
    pub spelling: Spelling,
    pub dialect: Dialect,
    pub functions: &'a [Arc<UserFunction>],
}

impl<'a> Vocabulary<'a> {
    /// With nothing that a spec defines.
    pub fn plain(names: &'a [&'a str], spelling: Spelling) -> Self {
        Self { names, spelling, dialect: Dialect::Strict, functions: &[] }
    }
}

/// A parsed formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub text: String,
    /// The names that it uses, as indices in its vocabulary, in the order written.
    pub names: Vec<usize>,
    pub(super) root: Expr,
}

impl Formula {
    pub fn parse(text: &str, vocabulary: Vocabulary) -> Checked<Self> {
        Self::parse_with(text, vocabulary, None)
    }

    pub fn parse_with(
        text: &str,
        vocabulary: Vocabulary,
        phrases: Option<&dyn Phrases>,
    ) -> Checked<Self> {
        Self::read(text, &|text| {
            let mut parser = Parser::new(text, vocabulary, phrases);
            Ok(Self { root: parser.whole()?, text: text.to_owned(), names: parser.used })
        })
    }

    /// As [`Self::parse`], but it may set several formulas side by side.
    pub fn parse_sides(text: &str, vocabulary: Vocabulary) -> Checked<Self> {
        Self::read(text, &|text| {
            let mut parser = Parser { takes_sides: true, ..Parser::new(text, vocabulary, None) };
            Ok(Self { root: parser.whole()?, text: text.to_owned(), names: parser.used })
        })
    }

    fn read(text: &str, parse: &dyn Fn(&str) -> Checked<Self>) -> Checked<Self> {
        Self::check_length(text)?;
        parse(text).map_err(|placed| {
            let offered = phrasebook::translate(text)
                .filter(|formula| parse(formula).is_ok_and(|it| it.has_dice()));
            offered.map_or(placed, |formula| phrasebook::offer(text, &formula))
        })
    }

    /// It needs [`super::FormulaGraph::add_sides`].
    pub fn has_sides(&self) -> bool {
        self.root.find(&|form| matches!(form, Form::Sides(_))).is_some()
    }

    pub(super) fn check_length(text: &str) -> Checked<()> {
        let Some((at, _)) = text.char_indices().nth(limits::LENGTH) else { return Ok(()) };
        Err(mistake!(
            Limit,
            "the formula is longer than {most} characters",
            "shorten it",
            most = limits::LENGTH
        )
        .under(&(at..text.len())))
    }

    pub fn has_dice(&self) -> bool {
        self.root.has_dice()
    }
}

pub(super) struct Parser<'a> {
    pub scanner: Scanner<'a>,
    pub vocabulary: Vocabulary<'a>,
    pub phrases: Option<&'a dyn Phrases>,
    pub used: Vec<usize>,
    pub locals: Vec<String>,
    /// A `/` here doesn't round.
    pub keeps_fractions: bool,
    pub depth: usize,
    /// A comma here parts the entries of a list.
    pub is_listed: bool,
    pub calls: Calls,
    pub lone_tests: Vec<LoneTest>,
    pub takes_sides: bool,
}

pub(super) type Parsed = Checked<Expr>;

impl<'a> Parser<'a> {
    pub fn new(
        text: &'a str,
        vocabulary: Vocabulary<'a>,
        phrases: Option<&'a dyn Phrases>,
    ) -> Self {
        let (used, locals, keeps_fractions, depth, is_listed, calls) = Default::default();
        let (scanner, lone_tests, takes_sides) = (Scanner { text, at: 0 }, Vec::new(), false);
        Self {
            scanner,
            vocabulary,
            phrases,
            used,
            locals,
            keeps_fractions,
            depth,
            is_listed,
            calls,
            lone_tests,
            takes_sides,
        }
    }

    /// All that is left of the text.
    pub fn whole(&mut self) -> Parsed {
        // As it is typed to a dice bot.
        let mut ahead = self.scanner;
        if ahead.next(&["/roll", "/r"]) && ahead.skip_spaces_on_this_line() {
            self.scanner = ahead;
        }
        let root = self.parts()?;
        if self.scanner.skip_spaces() < self.scanner.text.len() {
            return self.expected(Lacking::End);
        }
        self.check_lone_tests().map(|()| root)
    }

    /// What has been read since `start`.
    pub fn since(&self, start: usize, form: Form) -> Expr {
        Expr { form, at: start..self.scanner.at }
    }

    pub fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == limits::NESTING {
            return Err(mistake!(
                Limit,
                "the formula is nested more than {most} deep",
                "use fewer brackets",
                most = limits::NESTING
            )
            .under(&self.scanner.upcoming()));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    /// What follows a `(`.
    pub fn bracketed(&mut self) -> Parsed {
        let start = self.scanner.at - 1;
        let inner = self.nested(Self::parts)?;
        self.require(&[")"])?;
        // A name's place is its text, which is how it is said.
        let is_name = matches!(inner.form, Form::Name(_) | Form::Local(_));
        Ok(if is_name { inner } else { self.since(start, inner.form) })
    }

    pub fn list(&mut self, closer: &str) -> Checked<Vec<Expr>> {
        let was_listed = std::mem::replace(&mut self.is_listed, true);
        let mut entries = vec![self.nested(Self::parts)?];
        while self.scanner.next(&[","]) {
            entries.push(self.nested(Self::parts)?);
        }
        self.is_listed = was_listed;
        self.require(&[closer]).map(|()| entries)
    }

    pub fn parts(&mut self) -> Parsed {
        let (start, outer, mut named) = (self.scanner.skip_spaces(), self.locals.len(), Vec::new());
        let functions = self.calls.inline.len();
        loop {
            if self.definition()? {
                continue;
            }
            let Some(name) = self.naming() else { break };
            named.push((name.clone(), self.any()?));
            self.require(&[";"])?;
            self.locals.push(name);
        }
        let body = self.sides()?;
        if self.depth == 0 {
            self.check_lone_tests()?;
        }
        self.locals.truncate(outer);
        self.calls.inline.truncate(functions);
        Ok(if named.is_empty() { body } else { self.since(start, Form::Let(named, body.into())) })
    }

    /// Takes `NAME =`, if this part ends with `;`.
    fn naming(&mut self) -> Option<String> {
        let mut ahead = self.scanner;
        let name = ahead.name_before_equals()?;
        ahead.reaches_semicolon(self.is_listed).then(|| self.scanner = ahead).map(|()| name)
    }

    fn joined(
        &mut self,
        signs: &[&str],
        part: fn(&mut Self) -> Parsed,
        form: fn(Vec<Expr>) -> Form,
    ) -> Parsed {
        let start = self.scanner.skip_spaces();
        let mut parts = vec![part(self)?];
        while self.scanner.next(signs) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { self.since(start, form(parts)) })
    }

    pub fn any(&mut self) -> Parsed {
        self.joined(OR, |parser| parser.joined(AND, Self::denial, Form::All), Form::Any)
    }

    /// Takes one of `words`, unless it begins a name that exists.
    fn keyword(&mut self, words: &[&str]) -> Checked<bool> {
        self.scanner.skip_spaces();
        let mut ahead = self.scanner;
        if !ahead.next(words) {
            return Ok(false);
        }
        let is_name = self.scanner.is_at_name() && self.known_name()?.is_some();
        let is_reserved = words != IF && !ahead.rest().starts_with(['-', '.']);
        if is_reserved || !is_name {
            self.scanner = ahead;
        }
        Ok(is_reserved || !is_name)
    }

    fn denial(&mut self) -> Parsed {
        let start = self.scanner.skip_spaces();
        if self.keyword(&["not", "не", "!"])? {
            let inner = self.nested(Self::denial)?;
            return Ok(self.since(start, Form::Not(inner.into())));
        }
        let (first, mut rest) = (self.sum()?, Vec::new());
        while let Some(comparison) = self.scanner.next_comparison() {
            rest.push((comparison, self.sum()?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.since(start, Form::Compare(first.into(), rest))
        })
    }

    fn sum(&mut self) -> Parsed {
        let sign = |parser: &mut Self, _: &Expr| {
            let signs = [(&["+"][..], Sign::Plus), (MINUS, Sign::Minus)];
            Ok(signs.into_iter().find(|sign| parser.scanner.next(sign.0)).map(|sign| sign.1))
        };
        let earlier = self.lone_tests.len();
        let sum =
            self.arithmetic(sign, |parser| parser.arithmetic(Self::factor_sign, Self::signed))?;
        let mut own: Vec<_> =
            self.lone_tests[earlier..].iter_mut().filter(|test| test.depth == self.depth).collect();
        if own.len() > 1 {
            own.iter_mut().for_each(|test| test.spaced = None);
        }
        Ok(sum)
    }

    fn factor_sign(&mut self, last: &Expr) -> Checked<Option<Sign>> {
        let over = if self.keeps_fractions { Sign::Ratio } else { Sign::Over };
        let signs =
            [(&["*", "×", "·"][..], Sign::Times), (&["/", "÷"], over), (&["%"], Sign::Remainder)];
        if let Some((_, sign)) = signs.into_iter().find(|sign| self.scanner.next(sign.0)) {
            return Ok(Some(sign));
        }
        let (before, after) = self.scanner.text.split_at(self.scanner.at);
        let is_implied = matches!(last.form, Form::Number(_))
            && before.ends_with(|letter: char| letter.is_ascii_digit())
            && after.starts_with('(');
        if is_implied && before[..last.at.start].trim_end().ends_with(['/', '÷', '%']) {
            let formula = self.instead(&(before.len()..before.len()), " * ");
            return self.ambiguous(
                &(last.at.start..before.len() + 1),
                vec![
                    text!("`{formula}` divides first", formula),
                    text!("to divide by the whole product, put it in brackets"),
                ],
            );
        }
        Ok((is_implied || self.scanner.letter_for_times()).then_some(Sign::Times))
    }

    /// `sign` is given the part before it.
    fn arithmetic(
        &mut self,
        sign: fn(&mut Self, &Expr) -> Checked<Option<Sign>>,
        part: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let start = self.scanner.skip_spaces();
        let (first, mut rest) = (part(self)?, Vec::<(Sign, Expr)>::new());
        while let Some(sign) = sign(self, rest.last().map_or(&first, |last| &last.1))? {
            rest.push((sign, part(self)?));
        }
        Ok(self.worked(start, first, rest))
    }

    fn worked(&mut self, start: usize, first: Expr, rest: Vec<(Sign, Expr)>) -> Expr {
        if rest.is_empty() {
            return first;
        }
        self.note_operand(&first);
        rest.iter().for_each(|(_, operand)| self.note_operand(operand));
        self.since(start, Form::Arithmetic(first.into(), rest))
    }

    fn signed(&mut self) -> Parsed {
        let start = self.scanner.skip_spaces();
        if self.scanner.take(&["+"]) {
            return self.nested(Self::signed);
        }
        if self.scanner.take(MINUS) {
            let inner = self.nested(Self::signed)?;
            return Ok(match inner.form {
                Form::Number(number) => self.since(start, Form::Number(-number)),
                _ => self.since(start, Form::Negated(inner.into())),
            });
        }
        let mut value = self.single(start)?;
        if !self.scanner.rest().starts_with("..") && self.scanner.take(&["."]) {
            value = match self.scanner.quoted()?.unwrap_or_else(|| self.scanner.word()) {
                "" => return self.expected(Lacking::Symbol),
                symbol => self.since(start, Form::Symbol(value.into(), symbol.to_owned())),
            };
        }
        self.scanner.skip_label();
        let power = self.scanner.next(&["^"]).then(|| self.nested(Self::signed)).transpose()?;
        Ok(self.worked(start, value, power.map(|power| (Sign::Power, power)).into_iter().collect()))
    }

    fn single(&mut self, start: usize) -> Parsed {
        if let Some(call) = self.application(start)? {
            return Ok(call);
        }
        if let Some(phrase) = self.phrase(start)? {
            return Ok(phrase);
        }
        if let Some(word) = self.scanner.quoted()? {
            return Ok(self.since(start, Form::Word(word.to_owned())));
        }
        if self.scanner.take(&["{"]) {
            return self.group(start);
        }
        let count = if self.scanner.take(&["("]) {
            self.bracketed()?
        } else if self.scanner.is_at_digit() || self.scanner.rest().starts_with(['.', ',']) {
            let number = self.scanner.number(!self.is_listed)?;
            self.since(start, Form::Number(number))
        } else if self.scanner.is_at_name() {
            return self.worded(start);
        } else {
            return self.expected(Lacking::Value);
        };
        if self.is_at_dice() { self.dice(start, count) } else { Ok(count) }
    }

    fn worded(&mut self, start: usize) -> Parsed {
        for (word, number) in [("false", 0.0), ("true", 1.0)] {
            if self.keyword(&[word])? {
                return Ok(self.since(start, Form::Number(number)));
            }
        }
        if self.keyword(IF)? {
            return self.choice(start);
        }
        let mut ahead = self.scanner;
        let word = ahead.word();
        let functions: Vec<&str> = Function::ALL.iter().map(|function| function.name()).collect();
        let is_call = ahead.next(&["("]);
        if let Some(index) = text::find(word, &functions).filter(|_| is_call) {
            self.scanner = ahead;
            return self.call(start, Function::ALL[index]);
        }
        let is_sized = word.chars().count() == 1
            && ahead.text[start + word.len()..].starts_with(['(', '[', '%']);
        let known = self.known_name()?.filter(|_| !(is_sized && self.is_at_dice()));
        if let Some((form, end)) = known {
            self.scanner.at = end;
            let form = if let Form::Name(name) = form { self.named(name) } else { form };
            return Ok(self.since(start, form));
        }
        if self.is_at_dice() {
            return self.dice(start, self.since(start, Form::Number(1.0)));
        }
        if is_call {
            let functions: Vec<&str> = self.function_names().chain(functions).collect();
            let mistake = Mistake::unknown(text!("unknown function"), word, &functions);
            return Err(mistake.under(&self.scanner.upcoming()));
        }
        self.unknown_name(start)
    }

    /// Notes the use of the vocabulary's name at this index.
    pub fn named(&mut self, name: usize) -> Form {
        let index = self.used.iter().position(|&used| used == name).unwrap_or(self.used.len());
        self.used.extend((index == self.used.len()).then_some(name));
        Form::Name(index)
    }

    /// The longest name here that exists, and where it ends.
    pub fn known_name(&self) -> Checked<Option<(Form, usize)>> {
        let Vocabulary { names, spelling, .. } = self.vocabulary;
        let candidates = self.scanner.names()?;
        // What stops at a dot is a pool with a symbol, and no name that it begins may exist.
        let is_stem = |name: &str| {
            let stem = format!("{}.", spelling.fold(name));
            names.iter().any(|known| spelling.fold(known).starts_with(&stem))
        };
        Ok(candidates.into_iter().find_map(|(name, end)| {
            let local = spelling.find(&name, self.locals.iter().rev());
            let local = local.map(|back| Form::Local(self.locals.len() - 1 - back));
            let form = local.or_else(|| spelling.find(&name, names).map(Form::Name))?;
            (!(self.scanner.text[end..].starts_with('.') && is_stem(&name))).then_some((form, end))
        }))
    }

    fn unknown_name(&self, start: usize) -> Parsed {
        let (name, end) = self.scanner.names()?.swap_remove(0);
        let locals = self.locals.iter().map(String::as_str).filter(|local| !local.is_empty());
        let names: Vec<&str> = self.vocabulary.names.iter().copied().chain(locals).collect();
        let mut mistake = Mistake::unknown(text!("unknown name"), &name, &names);
        if text::find(&name, self.function_names().collect::<Vec<_>>()).is_some() {
            mistake =
                mistake.help(text!("a function is called with brackets: `{name}(...)`", name));
        } else if names.is_empty() {
            mistake = mistake.help(text!("give it a value: `{name} = 3; ...`, `--sweep {name}=1..6`, or a line under [values]", name));
            mistake =
                mistake.on_a_page(text!("give it a value first, as in `{name} = 3; ...`", name));
        }
        if let Some(hint) = self.misspelt_dice(start) {
            return Err(mistake.help(hint).under(&(start..end)));
        }
        let dice = name.rsplit_once(['d', 'к']).filter(|(_, sides)| sides.parse::<u32>().is_ok());
        if let Some((count, sides)) = dice {
            mistake = mistake.help(text!(
                "a number of dice goes in brackets: `({count})d{sides}`",
                count,
                sides
            ));
        }
        Err(mistake.under(&(start..end)))
    }

    fn choice(&mut self, start: usize) -> Parsed {
        let mut cases = Vec::new();
        loop {
            let test = self.nested(Self::any)?;
            self.require(&["then", "то"])?;
            cases.push((test, self.nested(Self::any)?));
            self.require(&["else", "иначе"])?;
            if !self.keyword(IF)? {
                let other = self.nested(Self::any)?;
                return Ok(self.since(start, Form::If(cases, other.into())));
            }
        }
    }
}
