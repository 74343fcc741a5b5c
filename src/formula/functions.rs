//! The user's own functions. A body is read anew at each call, with the names that are known there.

use std::sync::Arc;

use super::checker::{FormulaGraph, TypeChecker, Typed};
use super::parse::{Parsed, Parser};
use super::scan::Scanner;
use super::tree::{Applied, Bytes, Checked, Dialect, Expr, Form, FormulaMistake};
use super::{Formula, Vocabulary, limits};
use crate::text::{self, Mistake, Spelling, mistake, text};

const RESERVED: [&str; 10] = ["and", "or", "not", "true", "false", "if", "и", "или", "не", "если"];

/// All that a spec defines for its formulas.
#[derive(Clone, Debug)]
pub struct Glossary {
    pub dialect: Dialect,
    pub functions: Vec<Arc<UserFunction>>,
    /// With the spec's own dice.
    pub graph: FormulaGraph,
}

/// One entry of `[functions]`.
#[derive(Debug, PartialEq)]
pub struct UserFunction {
    signature: Signature,
    pub(super) body: String,
}

/// As in `save(bonus, dc)`.
#[derive(Clone, Debug, PartialEq)]
struct Signature {
    name: String,
    parameters: Vec<String>,
}

/// A function that a formula defines for itself.
#[derive(Clone)]
pub(super) struct InlineFunction {
    signature: Signature,
    /// Where its body begins.
    start: usize,
    /// How many of the formula's values come before it.
    locals: usize,
    is_listed: bool,
}

/// What a parser knows of functions.
#[derive(Default)]
pub(super) struct Calls {
    pub inline: Vec<InlineFunction>,
    /// Those whose bodies are being read.
    under_way: Vec<String>,
    /// The characters of all the bodies so far.
    expanded: usize,
}

impl From<Dialect> for Glossary {
    fn from(dialect: Dialect) -> Self {
        Self { dialect, functions: Vec::new(), graph: FormulaGraph::default() }
    }
}

impl Glossary {
    pub fn vocabulary<'a>(&'a self, names: &'a [&'a str], spelling: Spelling) -> Vocabulary<'a> {
        Vocabulary { names, spelling, dialect: self.dialect, functions: &self.functions }
    }
}

impl UserFunction {
    pub fn new(signature: &str, body: String) -> Result<Self, Mistake> {
        let mut scanner = Scanner { text: signature, at: 0 };
        let read = Signature::read(&mut scanner).filter(|_| scanner.rest().trim().is_empty());
        let Some(signature) = read else {
            return Err(mistake!(
                Syntax,
                "`{signature}` is no name with a list in brackets",
                "write it in quotes, as in `\"save(bonus, dc)\" = \"d20 + bonus >= dc\"`",
                signature
            ));
        };
        signature.check()?;
        Formula::check_length(&body).map_err(|placed| placed.mistake)?;
        Ok(Self { signature, body })
    }

    pub fn name(&self) -> &str {
        &self.signature.name
    }

    /// Moves a mistake from the body to the call, and says where in the body it is.
    fn blame(
        &self,
        FormulaMistake { at, mistake }: FormulaMistake,
        call: &Bytes,
    ) -> FormulaMistake {
        let (name, part) = (self.name(), self.body[at].trim());
        let place = match part {
            "" => text!("at the end of the function `{name}`", name),
            _ => text!("at `{part}` in the function `{name}`", part, name),
        };
        let whole = format!("\"{}\" = \"{}\"", self.signature.written(), self.body.trim());
        mistake.within(place).also(text!("[functions] has {whole}", whole)).under(call)
    }
}

impl Signature {
    fn read(scanner: &mut Scanner) -> Option<Self> {
        let name = |scanner: &mut Scanner| {
            scanner.skip_spaces();
            let (name, end) = scanner.names().ok().filter(|_| scanner.is_at_name())?.swap_remove(0);
            scanner.at = end;
            Some(name)
        };
        let mut signature = Self { name: name(scanner)?, parameters: Vec::new() };
        scanner.next(&["("]).then_some(())?;
        while !scanner.next(&[")"]) {
            (signature.parameters.is_empty() || scanner.next(&[","])).then_some(())?;
            signature.parameters.push(name(scanner)?);
        }
        Some(signature)
    }

    fn check(&self) -> Result<(), Mistake> {
        let mut names = self.parameters.iter().chain([&self.name]);
        let is_taken =
            |name: &&String| text::find(name, RESERVED).is_some() || text::dice(name).is_some();
        if let Some(name) = names.find(is_taken) {
            let mistake = mistake!(BadValue, "`{name}` means something else in a formula", name);
            return Err(mistake.help(text!("rename it")));
        }
        let mut parameters = self.parameters.iter().enumerate();
        match parameters.find(|(at, name)| text::find(name, &self.parameters[..*at]).is_some()) {
            Some((_, name)) => {
                Err(mistake!(Repeated, "two values are named `{name}`", "rename it", name))
            }
            None => Ok(()),
        }
    }

    fn written(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

impl<'a> Parser<'a> {
    /// Takes `NAME(A, B) = BODY;`, if that is next.
    pub(super) fn definition(&mut self) -> Checked<bool> {
        let (start, mut ahead) = (self.scanner.skip_spaces(), self.scanner);
        let Some(signature) = Signature::read(&mut ahead) else { return Ok(false) };
        let at = start..ahead.at;
        if !(ahead.equals() && ahead.reaches_semicolon(self.is_listed)) {
            return Ok(false);
        }
        signature.check().map_err(|mistake| mistake.under(&at))?;
        let (locals, is_listed) = (self.locals.len(), self.is_listed);
        let function = InlineFunction { signature, start: ahead.at, locals, is_listed };
        // A name counts as read only once the function is called.
        let used = self.used.len();
        (_, self.scanner.at) = self.inline_body(&function, self.calls.inline.len(), &at)?;
        self.used.truncate(used);
        self.require(&[";"])?;
        self.calls.inline.push(function);
        Ok(true)
    }

    /// The names of the user's functions that can be called here.
    pub(super) fn function_names(&self) -> impl Iterator<Item = &str> {
        let inline = self.calls.inline.iter().map(|function| &*function.signature.name);
        inline.chain(self.vocabulary.functions.iter().map(|function| function.name()))
    }

    /// Takes a call of one of the user's functions, if that is next.
    pub(super) fn application(&mut self, start: usize) -> Checked<Option<Expr>> {
        let (Vocabulary { spelling, functions, .. }, mut ahead) = (self.vocabulary, self.scanner);
        let has_any = self.function_names().next().is_some() || !self.calls.under_way.is_empty();
        if !(has_any && ahead.is_at_name()) {
            return Ok(None);
        }
        let name;
        (name, ahead.at) = ahead.names()?.swap_remove(0);
        let named = start..ahead.at;
        if !ahead.next(&["("]) {
            return Ok(None);
        }
        if spelling.find(&name, &self.calls.under_way).is_some() {
            return Err(mistake!(
                BadValue,
                "`{name}` calls itself",
                "to throw again and again, use `repeat`, `until` or `while`",
                name
            )
            .under(&named));
        }
        let mut inline = self.calls.inline.iter();
        let inline =
            inline.rposition(|known| spelling.find(&name, [&known.signature.name]).is_some());
        let listed = spelling.find(&name, functions.iter().map(|known| known.name()));
        let source = listed.filter(|_| inline.is_none()).map(|at| &functions[at]);
        let inline = inline.map(|at| (at, self.calls.inline[at].clone()));
        let signature = inline.as_ref().map(|(_, function)| &function.signature);
        let Some(signature) = signature.or(source.map(|function| &function.signature)) else {
            return Ok(None);
        };
        self.scanner = ahead;
        let arguments = if self.scanner.next(&[")"]) { Vec::new() } else { self.list(")")? };
        let (at, wanted) = (start..self.scanner.at, signature.parameters.len());
        Self::check_count_of(&name, arguments.len(), wanted..=wanted, &signature.written(), &at)?;
        let body = match (&inline, source) {
            (Some((index, function)), _) => self.inline_body(function, *index, &at)?.0,
            (_, function) => self.listed_body(function.expect("it was found"), &at)?,
        };
        let (parameters, source) = (signature.parameters.clone(), source.cloned());
        let applied = Applied { parameters, arguments, body, source };
        Ok(Some(Expr { form: Form::Applied(applied.into()), at }))
    }

    /// It sees the functions before `index`. This gives where it ends too.
    fn inline_body(
        &mut self,
        function: &InlineFunction,
        index: usize,
        call: &Bytes,
    ) -> Checked<(Expr, usize)> {
        let later = self.calls.inline.split_off(index);
        let scanner = Scanner { at: function.start, ..self.scanner };
        let was_listed = std::mem::replace(&mut self.is_listed, function.is_listed);
        let body = self.body(&function.signature, scanner, function.locals, Self::any)?;
        self.is_listed = was_listed;
        self.calls.inline.extend(later);
        self.expand(&scanner.text[function.start..body.1], call)?;
        Ok(body)
    }

    fn listed_body(&mut self, function: &'a UserFunction, call: &Bytes) -> Parsed {
        self.expand(&function.body, call)?;
        let inline = std::mem::take(&mut self.calls.inline);
        let was_listed = std::mem::replace(&mut self.is_listed, false);
        let lone_tests = std::mem::take(&mut self.lone_tests);
        let scanner = Scanner { text: &function.body, at: 0 };
        let (body, _) =
            self.body(&function.signature, scanner, 0, Self::whole).map_err(|placed| {
                match self.calls.expanded > limits::EXPANDED {
                    true => placed.mistake.under(call),
                    false => function.blame(placed, call),
                }
            })?;
        (self.calls.inline, self.is_listed, self.lone_tests) = (inline, was_listed, lone_tests);
        Ok(body)
    }

    /// Of the caller's values it sees the first `seen`. The others keep their places, unnamed.
    fn body(
        &mut self,
        signature: &Signature,
        scanner: Scanner<'a>,
        seen: usize,
        read: fn(&mut Self) -> Parsed,
    ) -> Checked<(Expr, usize)> {
        let mut locals = self.locals[..seen].to_vec();
        locals.resize(self.locals.len(), String::new());
        locals.extend_from_slice(&signature.parameters);
        let outer = (
            std::mem::replace(&mut self.scanner, scanner),
            std::mem::replace(&mut self.locals, locals),
            std::mem::take(&mut self.keeps_fractions),
        );
        self.calls.under_way.push(signature.name.clone());
        let body = (self.nested(read)?, self.scanner.at);
        self.calls.under_way.pop();
        (self.scanner, self.locals, self.keeps_fractions) = outer;
        Ok(body)
    }

    fn expand(&mut self, body: &str, call: &Bytes) -> Checked<()> {
        self.calls.expanded += body.chars().count();
        if self.calls.expanded <= limits::EXPANDED {
            return Ok(());
        }
        Err(mistake!(
            Limit,
            "with its functions written out, the formula is longer than {most} characters",
            "call them less often, or use `repeat`",
            most = limits::EXPANDED
        )
        .under(call))
    }
}

impl TypeChecker<'_> {
    pub(super) fn applied(&mut self, applied: &Applied) -> Checked<Typed> {
        let arguments = applied.arguments.iter().map(|argument| self.typed(argument));
        let arguments = arguments.collect::<Checked<Vec<_>>>()?;
        let text = applied.source.as_ref().map_or(self.text, |function| &function.body);
        let mut inner = TypeChecker {
            shared: self.shared,
            text,
            names: self.names,
            locals: [&self.locals[..], &arguments].concat(),
            at: applied.body.at.clone(),
            each: self.each.take(),
            asker: self.asker,
            ..*self
        };
        let checked = inner.typed(&applied.body);
        self.each = inner.each;
        checked.map_err(|placed| match &applied.source {
            Some(function) => function.blame(placed, &self.at),
            None => {
                let call = text!("in `{formula}`", formula = self.text[self.at.clone()]);
                placed.mistake.within(call).under(&placed.at)
            }
        })
    }
}
