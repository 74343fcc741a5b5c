//! From text to a tree. No word is reserved but `and`, `or`, `not`, `true` and `false`: a name
//! that exists beats any other reading.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::functions::Calls;
use super::scan::{MINUS, Scanner};
use super::tree::{Bytes, Checked, Dialect, Expr, Form, FormulaMistake, Function, Sign};
use super::{Phrases, UserFunction, limits};
use crate::text::{self, Mistake, Named, Spelling, Text, mistake, text};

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
        Self::check_length(text)?;
        let mut parser = Parser::new(text, vocabulary, phrases);
        let root = parser.whole()?;
        Ok(Self { text: text.to_owned(), names: parser.used, root })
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
    depth: usize,
    /// A comma here parts the entries of a list.
    pub is_listed: bool,
    pub calls: Calls,
}

pub(super) type Parsed = Checked<Expr>;

impl<'a> Parser<'a> {
    pub fn new(
        text: &'a str,
        vocabulary: Vocabulary<'a>,
        phrases: Option<&'a dyn Phrases>,
    ) -> Self {
        let (used, locals, keeps_fractions, depth, is_listed, calls) = Default::default();
        let scanner = Scanner { text, at: 0 };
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
        }
    }

    /// All that is left of the text.
    pub fn whole(&mut self) -> Parsed {
        let root = self.parts()?;
        if self.scanner.skip_spaces() < self.scanner.text.len() {
            return self.expected(text!("`and`, `or`, a sign or the end"));
        }
        Ok(root)
    }

    pub fn expected<T>(&self, what: Text) -> Checked<T> {
        let remedy = match self.vocabulary.names.first() {
            Some(name) => text!(
                "join names and numbers with signs, `and`, `or` and `not`, as in `{name} + 1 <= 3`",
                name
            ),
            None => text!("write dice with no spaces inside, as in `4d6kh3 + 2 >= 10`"),
        };
        Err(self.lacks(what, remedy))
    }

    pub fn require(&mut self, signs: &[&str]) -> Checked<()> {
        let what = || text!("`{sign}`", sign = signs[0]);
        match self.scanner.next(signs) {
            true => Ok(()),
            false => Err(self.lacks(what(), text!("add {what}", what = what()))),
        }
    }

    fn lacks(&self, what: Text, remedy: Text) -> FormulaMistake {
        let at = self.scanner.upcoming();
        let found = &self.scanner.text[at.clone()];
        let mistake = match found {
            "" => mistake!(Syntax, "the formula ends where it needs {what}", what),
            _ => mistake!(Syntax, "the formula has `{found}` where it needs {what}", found, what),
        };
        let misplaced = text!("only a part such as `r = 3d6` ends with `;`");
        mistake.help(if found == ";" { misplaced } else { remedy }).under(&at)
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
            let Some(name) = self.naming()? else { break };
            named.push((name.clone(), self.any()?));
            self.require(&[";"])?;
            self.locals.push(name);
        }
        let body = self.any()?;
        self.locals.truncate(outer);
        self.calls.inline.truncate(functions);
        Ok(if named.is_empty() { body } else { self.since(start, Form::Let(named, body.into())) })
    }

    /// Takes `NAME =`, if this part ends with `;`.
    fn naming(&mut self) -> Checked<Option<String>> {
        let mut ahead = self.scanner;
        ahead.skip_spaces();
        if !ahead.is_at_name() {
            return Ok(None);
        }
        let name;
        (name, ahead.at) = ahead.names()?.swap_remove(0);
        let is_naming = ahead.defines(self.is_listed);
        if is_naming {
            self.scanner = ahead;
        }
        Ok(is_naming.then_some(name))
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
        loop {
            let mut ahead = self.scanner;
            ahead.skip_spaces();
            let Some(comparison) = ahead.comparison() else { break };
            self.scanner = ahead;
            rest.push((comparison, self.sum()?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.since(start, Form::Compare(first.into(), rest))
        })
    }

    fn sum(&mut self) -> Parsed {
        self.arithmetic([(&["+"], Sign::Plus), (MINUS, Sign::Minus)], |parser| {
            let over = if parser.keeps_fractions { Sign::Ratio } else { Sign::Over };
            let signs = [(&["*", "×", "·"][..], Sign::Times), (&["/", "÷"], over)];
            parser.arithmetic(signs, Self::signed)
        })
    }

    fn arithmetic(&mut self, signs: [(&[&str], Sign); 2], part: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.scanner.skip_spaces();
        let (first, mut rest) = (part(self)?, Vec::new());
        while let Some((_, sign)) = signs.iter().find(|(spellings, _)| self.scanner.next(spellings))
        {
            rest.push((*sign, part(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        self.check_operand(&first)?;
        rest.iter().try_for_each(|(_, operand)| self.check_operand(operand))?;
        Ok(self.since(start, Form::Arithmetic(first.into(), rest)))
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
        let value = self.single(start)?;
        if !self.scanner.take(&["."]) {
            return Ok(value);
        }
        match self.scanner.quoted()?.unwrap_or_else(|| self.scanner.word()) {
            "" => self.expected(text!("the name of a symbol")),
            symbol => Ok(self.since(start, Form::Symbol(value.into(), symbol.to_owned()))),
        }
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
            return self.expected(text!("a name or a number"));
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
    fn known_name(&self) -> Checked<Option<(Form, usize)>> {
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

    fn call(&mut self, start: usize, function: Function) -> Parsed {
        let rounds = matches!(function, Function::Floor | Function::Ceil | Function::Round);
        let kept_fractions = self.keeps_fractions;
        self.keeps_fractions |=
            function == Function::Chance || rounds && self.vocabulary.dialect != Dialect::Strict;
        let (arguments, (fewest, most, example)) = (self.list(")")?, function.usage());
        self.keeps_fractions = kept_fractions;
        let at = start..self.scanner.at;
        self.check_call(function, &arguments, &at)?;
        Self::check_count_of(function.name(), arguments.len(), fewest..=most, example, &at)?;
        Ok(Expr { form: Form::Call(function, arguments), at })
    }

    pub fn check_count_of(
        name: &str,
        given: usize,
        wanted: RangeInclusive<usize>,
        example: &str,
        at: &Bytes,
    ) -> Checked<()> {
        let mistake = match given < *wanted.start() {
            _ if wanted.contains(&given) => return Ok(()),
            true => mistake!(Syntax, "`{name}` is given too few values", name),
            false => mistake!(Syntax, "`{name}` is given too many values", name),
        };
        let remedy =
            text!("write it as in `{example}`; a fraction here takes a point, as in 0.5", example);
        Err(mistake.help(remedy).under(at))
    }
}
