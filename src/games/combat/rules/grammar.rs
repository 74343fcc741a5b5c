//! From a rule's text to its steps.

use std::ops::Range;

use super::book::Trigger;
use super::names::{Party, Sort, Symbol, Symbols};
use super::routine::Handed;
use super::scope::{StepScope, check_word, quote_it};
use super::source::Source;
use super::steps::{Assignment, Circle, Loop, Step, StepFormula, StepKind, refuse};
use crate::formula::{Checked, Scanner};
use crate::games::combat::Move;
use crate::text::{Mistake, Named, Text, text};

type Words = &'static [&'static str];
type WrittenKind = StepKind<StepFormula, Step>;

const IF: Words = &["if", "если"];
const ELSE: Words = &["else", "иначе"];
const LET: Words = &["let", "пусть"];
pub const FOR: Words = &["for", "для"];
pub const IN: Words = &["in", "в", "из"];
const WHERE: Words = &["where", "где"];
const BY: Words = &["by", "по"];
const FIRST: Words = &["first", "первые", "первых"];
const DEAL: Words = &["deal", "нанести"];
const TO: Words = &["to", "по"];
const FROM: Words = &["from", "от"];
const USE: Words = &["use", "применить"];
const ON: Words = &["on", "на", "у"];
const RAISE: Words = &["raise", "вызвать"];
const WITH: Words = &["with", "с"];
const SUMMON: Words = &["summon", "призвать"];
const SHUFFLE: Words = &["shuffle", "перемешать"];
const FLEE: Words = &["flee", "бежать"];
pub const OPENERS: [Words; 9] = [IF, FOR, LET, DEAL, USE, RAISE, SUMMON, SHUFFLE, FLEE];

const FORMS: Text =
    text!("write a step as in `target.hp -= d6`, `let roll = d20` or `if roll >= 11: STEP`");
const MOST_STEPS: usize = 300;
/// Blocks inside each other.
const DEEPEST: usize = 16;
const TAB: usize = 4;

pub struct StepParser<'a> {
    source: &'a Source<'a>,
    scanner: Scanner<'a>,
    pub scope: StepScope<'a>,
    /// The name of each `let` so far.
    pub lets: Vec<String>,
    /// How many of those, from the first, can only be read.
    fixed: usize,
    steps: usize,
    depth: usize,
}

impl<'a> StepParser<'a> {
    /// What its event has `handed` to it gives way to a name that the spec defines.
    pub fn new(
        source: &'a Source<'a>,
        mut scope: StepScope<'a>,
        handed: &[(&str, Handed)],
        fixed: usize,
    ) -> Self {
        let lets: Vec<String> = handed.iter().map(|&(name, _)| name.to_owned()).collect();
        let symbols = scope.symbols;
        scope
            .lets
            .extend(lets.iter().cloned().zip(0..).filter(|(name, _)| !symbols.is_taken(name)));
        let scanner = Scanner { text: &source.text, at: 0 };
        Self { source, scanner, scope, lets, fixed, steps: 0, depth: 0 }
    }

    fn name(&mut self, name: &str) -> usize {
        self.scope.lets.push((name.to_owned(), self.lets.len()));
        self.lets.push(name.to_owned());
        self.lets.len() - 1
    }

    /// All from this byte on.
    pub fn steps(&mut self, start: usize) -> Checked<Vec<Step>> {
        (self.scanner.at, self.scope.may_draw) = (start, true);
        self.block(None)
    }

    /// Goes to the next step, and gives how far it is indented.
    fn next_line(&mut self) -> Option<usize> {
        self.scanner.text = &self.source.text;
        let at = self.scanner.skip_spaces();
        self.scanner.rest().chars().next()?;
        // No formula runs on into the next entry of a list.
        self.scanner.text = &self.source.text[..self.source.part(at).end];
        let line = self.source.text[..at].rsplit('\n').next().unwrap_or_default();
        Some(line.chars().fold(0, |width, space| match space {
            '\t' => (width / TAB + 1) * TAB,
            _ => width + 1,
        }))
    }

    /// The steps that are indented further than their `header`, if they have one.
    fn block(&mut self, header: Option<usize>) -> Checked<Vec<Step>> {
        let (mut steps, mut least) = (Vec::<Step>::new(), None);
        let (outer, mut before) = (self.scope.lets.len(), self.scanner);
        while let Some(indent) = self.next_line().filter(|&indent| Some(indent) > header) {
            let at = self.scanner.at;
            let follows_a_block = steps.last().is_some_and(|step| step.all().len() > 1);
            let begins_an_entry =
                self.source.text[self.source.part(at).start..at].trim().is_empty();
            let is_astray = match least {
                Some(usual) if header.is_some() && indent < usual => true,
                Some(usual) => indent > usual && follows_a_block && !begins_an_entry,
                None => false,
            };
            if is_astray {
                let cause = text!("this step lines up with none above it");
                let remedy = text!("indent it as far as the other steps of its block");
                return refuse(self.line(), cause, remedy);
            }
            least = Some(if header.is_some() { least.unwrap_or(indent) } else { indent });
            steps.push(self.step(indent, true)?);
            self.end_line()?;
            before = self.scanner;
        }
        self.scanner = before;
        self.scope.lets.truncate(if header.is_some() { outer } else { usize::MAX });
        Ok(steps)
    }

    /// What is left of this line.
    fn line(&self) -> Range<usize> {
        let rest = self.scanner.rest().split('\n').next().unwrap_or_default();
        let start = self.scanner.at + rest.len() - rest.trim_start().len();
        start..start + rest.trim().len()
    }

    fn end_line(&self) -> Checked<()> {
        if self.line().is_empty() {
            return Ok(());
        }
        let at = self.scanner.upcoming();
        let cause =
            text!("the step should end before `{rest}`", rest = self.scanner.text[at.clone()]);
        refuse(
            at,
            cause,
            text!("join the parts of a formula with signs, and give each step a line of its own"),
        )
    }

    /// Takes one of `words` on this line.
    fn keyword(&mut self, words: Words) -> bool {
        let mut ahead = self.scanner;
        let is_found = !self.line().is_empty() && ahead.next(words) && !ahead.take(&["-", "."]);
        if is_found {
            self.scanner = ahead;
        }
        is_found
    }

    fn formula(&mut self) -> Checked<StepFormula> {
        self.scope.formula(&mut self.scanner)
    }

    /// `indent` is that of its line, and it `begins` that unless it follows a colon.
    fn step(&mut self, indent: usize, begins: bool) -> Checked<Step> {
        self.scanner.skip_spaces();
        let at = self.line();
        self.steps += 1;
        if self.steps > MOST_STEPS {
            let cause = text!("this rule has more than {most} steps", most = MOST_STEPS);
            return refuse(at, cause, text!("move some to an action, and `use` that"));
        }
        let opener = match self.assignment().is_some_and(|(name, ..)| self.is_named(&name)) {
            true => None,
            false => OPENERS.into_iter().find(|words| self.keyword(words)),
        };
        let kind = match opener {
            Some(IF) => self.choice(indent, begins, &at)?,
            Some(FOR) => self.each(indent, &at)?,
            Some(LET) => self.naming(begins, &at)?,
            Some(DEAL) => self.deal()?,
            Some(USE) => StepKind::Use { action: self.action()?, on: self.party(ON)? },
            Some(RAISE) => self.raise()?,
            Some(SUMMON) if self.line().is_empty() => StepKind::Summon(None),
            Some(SUMMON) => StepKind::Summon(Some(
                self.known(&self.scope.symbols.presets, text!("unknown preset"))?,
            )),
            Some(SHUFFLE) => {
                let decks: Vec<&str> =
                    self.scope.symbols.decks.iter().map(|deck| &*deck.name).collect();
                StepKind::Shuffle(self.known(&decks, text!("unknown deck"))?)
            }
            Some(_) => StepKind::Flee,
            None => self.change(&at)?,
        };
        Ok(Step { kind, at })
    }

    /// With none named, it is the game's default.
    fn action(&mut self) -> Checked<Move<usize>> {
        let (Symbols { actions, default_action, .. }, mut ahead) =
            (self.scope.symbols, self.scanner);
        let has_default = actions.iter().any(|(_, action)| action == default_action);
        if has_default
            && (self.line().is_empty() || ahead.next(ON) && ahead.rest().starts_with(' '))
        {
            return Ok(*default_action);
        }
        let names: Vec<&str> = actions.iter().map(|(name, _)| &**name).collect();
        Ok(actions[self.known(&names, text!("unknown action"))?].1)
    }

    fn known(&mut self, names: &[impl AsRef<str>], unknown: Text) -> Checked<usize> {
        if self.line().is_empty() {
            let at = self.scanner.at;
            return refuse(at..at, text!("the step ends where it needs a name"), FORMS);
        }
        known_name(&mut self.scanner, names, unknown, self.scope.symbols)
    }

    /// What follows the colon of the `if`, `else` or `for` that is `at`.
    fn body(&mut self, indent: usize, at: &Range<usize>) -> Checked<Vec<Step>> {
        if !self.scanner.next(&[":"]) {
            let (word, end) = (Scanner { at: at.start, ..self.scanner }.word(), self.scanner.at);
            let place = if self.line().is_empty() { end..end } else { self.scanner.upcoming() };
            let remedy = text!("write it as in `if roll >= 11: STEP` or `for t in foes: STEP`");
            return refuse(place, text!("this `{word}` needs a colon here", word), remedy);
        } else if self.depth == DEEPEST {
            let cause = text!("more than {most} blocks are inside each other", most = DEEPEST);
            return refuse(at.clone(), cause, text!("join their conditions with `and`"));
        }
        self.depth += 1;
        let mut steps = if self.line().is_empty() { self.block(Some(indent))? } else { Vec::new() };
        let rest = self.scanner.rest().trim();
        if steps.is_empty() && (!self.line().is_empty() || rest.lines().count() == 1) {
            steps.push(self.step(indent, false)?);
        } else if steps.is_empty() {
            let remedy = text!("put one after the colon, or indent its steps below it");
            return refuse(at.clone(), text!("this has no steps"), remedy);
        }
        self.depth -= 1;
        Ok(steps)
    }

    fn choice(&mut self, indent: usize, begins: bool, at: &Range<usize>) -> Checked<WrittenKind> {
        let mut cases = vec![(self.formula()?, self.body(indent, at)?)];
        loop {
            let before = self.scanner;
            let is_near = !self.line().is_empty() || begins && self.next_line() == Some(indent);
            let at = self.line();
            let is_a_name = self.assignment().is_some_and(|(name, ..)| self.is_named(&name));
            if !is_near || is_a_name || !self.keyword(ELSE) {
                self.scanner = before;
                return Ok(StepKind::If(cases, Vec::new()));
            } else if !self.keyword(IF) {
                return Ok(StepKind::If(cases, self.body(indent, &at)?));
            }
            cases.push((self.formula()?, self.body(indent, &at)?));
        }
    }

    fn each(&mut self, indent: usize, at: &Range<usize>) -> Checked<WrittenKind> {
        let name = self.scope.new_name(&mut self.scanner)?;
        let circle = circle(&mut self.scanner, self.scope.symbols)?;
        let inner = self.scope.in_loop(name.clone(), at.clone())?;
        let once = StepScope { may_draw: false, ..inner.clone() };
        let [mut filter, mut key, mut first] = [None, None, None];
        loop {
            let (place, mut ahead) = (self.scanner.upcoming(), self.scanner);
            let (clause, scope) = match () {
                () if ahead.next(WHERE) => (&mut filter, &once),
                () if ahead.next(BY) => (&mut key, &once),
                () if ahead.next(FIRST) => (&mut first, &self.scope),
                () => break,
            };
            if clause.replace(scope.formula(&mut ahead)?).is_some() {
                return refuse(
                    place,
                    text!("this loop has that clause already"),
                    text!("remove one"),
                );
            }
            self.scanner = ahead;
        }
        let outer = std::mem::replace(&mut self.scope, inner);
        let body = self.body(indent, at)?;
        self.scope = outer;
        Ok(StepKind::For(Loop { name, circle, filter, key, first, body }.into()))
    }

    fn naming(&mut self, begins: bool, at: &Range<usize>) -> Checked<WrittenKind> {
        let name = self.scope.new_name(&mut self.scanner)?;
        if !begins || !self.scanner.next(&["="]) || self.scanner.take(&["="]) {
            let remedy = text!("name it in a step of its own, as in `let x = if a then d6 else 0`");
            return refuse(
                at.clone(),
                text!("`let` takes a plain `=`, and no `if` before it"),
                remedy,
            );
        }
        let value = self.formula()?;
        Ok(StepKind::Let(self.name(&name), value))
    }

    fn deal(&mut self) -> Checked<WrittenKind> {
        let (amount, mut kind) = (self.formula()?, None);
        let mut ahead = self.scanner;
        if !self.line().is_empty() && !ahead.next(TO) && !ahead.next(FROM) && !ahead.next(ELSE) {
            kind = Some(self.formula().map_err(|placed| quote_it(placed, self.scanner.text))?);
        }
        Ok(StepKind::Deal {
            amount,
            kind,
            to: self.party(TO)?.unwrap_or(Party::Target),
            from: self.party(FROM)?,
        })
    }

    /// Whom a step names after one of `words`.
    fn party(&mut self, words: Words) -> Checked<Option<Party>> {
        if !self.keyword(words) {
            return Ok(None);
        }
        let members = self.scope.members.clone();
        let names: Vec<&str> =
            members.iter().map(|name| &**name).chain(["self", "target"]).collect();
        let parties = (0..members.len()).map(Party::Member).chain([Party::Owner, Party::Target]);
        Ok(parties
            .collect::<Vec<_>>()
            .get(self.known(&names, text!("unknown combatant"))?)
            .copied())
    }

    fn raise(&mut self) -> Checked<WrittenKind> {
        let (symbols, start) = (self.scope.symbols, self.line().start);
        let name = some_name(&mut self.scanner)?;
        let events = symbols.events.iter().map(|event| &event.name);
        let Some(event) = symbols.spelling.find(&name, events) else {
            check_word(&name).map_err(|mistake| mistake.under(&(start..self.scanner.at)))?;
            let cause = text!("`{name}` is a built-in event, which no step can raise", name);
            return refuse(start..self.scanner.at, cause, text!("call yours something else"));
        };
        let (on, mut with) = (self.party(ON)?, Vec::new());
        let mut has_more = self.keyword(WITH);
        while has_more {
            let start = self.line().start;
            let name = some_name(&mut self.scanner)?;
            let Some(index) = self.scope.find_let(&name).filter(|&at| at >= self.fixed) else {
                let cause = text!("`{name}` is no `let` that could be changed", name);
                let remedy = text!("name the number first, as in `let roll = d20`");
                return refuse(start..self.scanner.at, cause, remedy);
            };
            with.push(index);
            has_more = self.scanner.next(&[","]);
        }
        Ok(StepKind::Raise { event, on, with })
    }

    /// If this line has a `=`: the place of what comes before it, its sign, and where that ends.
    fn assignment(&self) -> Option<(Range<usize>, char, usize)> {
        let line = self.line();
        let before = self.scanner.text[line.clone()].split_once('=')?.0;
        let sign = before.chars().next_back().filter(|&sign| "+-−–—<>!*/".contains(sign));
        let name = before[..before.len() - sign.map_or(0, char::len_utf8)].trim_end();
        Some((
            line.start..line.start + name.len(),
            sign.unwrap_or('='),
            line.start + before.len() + 1,
        ))
    }

    fn is_named(&self, place: &Range<usize>) -> bool {
        let word = &self.scanner.text[place.clone()];
        self.scope.find_let(word).is_some() || self.scope.symbols.find(word).is_some()
    }

    fn change(&mut self, at: &Range<usize>) -> Checked<WrittenKind> {
        let Some((place, sign, end)) = self.assignment() else {
            let word = self.scanner.word();
            if crate::text::find(word, ELSE).is_some() {
                let remedy = text!("put it below an `if`, and indent it as far as that");
                return refuse(at.clone(), text!("this `{word}` belongs to no `if`", word), remedy);
            }
            let openers: Vec<&str> = OPENERS.concat();
            let remedy = match crate::text::near_miss(word, &openers) {
                Some(near) => text!("did you mean `{near}`?", near),
                None => FORMS,
            };
            return refuse(at.clone(), text!("this step changes nothing"), remedy);
        };
        let change = match sign {
            '=' if self.scanner.text[end..].starts_with('=') => {
                return refuse(
                    end - 1..end + 1,
                    text!("`==` compares, and changes nothing"),
                    FORMS,
                );
            }
            '=' => Assignment::Set,
            '+' => Assignment::Raise,
            '-' | '−' | '–' | '—' => Assignment::Lower,
            _ => return refuse(end - 2..end, text!("a step needs `=`, `+=` or `-=` here"), FORMS),
        };
        let word = &self.scanner.text[place.clone()];
        self.scanner.at = end;
        match self.scope.find_let(word) {
            Some(index) if index < self.fixed => {
                let remedy = text!("name a new value with `let`");
                refuse(place, text!("`{word}` can only be read here", word), remedy)
            }
            Some(index) => Ok(StepKind::Change(index, change, self.formula()?)),
            None => Ok(StepKind::Write(self.written(place, change)?, change, self.formula()?)),
        }
    }

    fn written(&self, place: Range<usize>, change: Assignment) -> Checked<Symbol> {
        let (word, symbols) = (&self.scanner.text[place.clone()], self.scope.symbols);
        let all = self.scope.names(&|_| true);
        let Some(found) = symbols.spelling.find(word, all.iter().map(|(text, _)| text)) else {
            let writable = self.scope.names(&|sort| matches!(sort, Sort::Gauge | Sort::Harm));
            let lets = self.scope.lets.iter().map(|(name, _)| name);
            let names: Vec<_> = writable.iter().map(|(name, _)| name).chain(lets).collect();
            let mistake = Mistake::unknown(text!("unknown name"), word, &names).also(text!(
                "a counter of your own goes under [tracks], and a passing value after `let`"
            ));
            return Err(mistake.under(&place));
        };
        let name = all[found].1;
        let remedy = match symbols.sort(name.what) {
            Sort::Gauge => return Ok(name),
            Sort::Harm if change == Assignment::Raise => return Ok(name),
            Sort::Harm => {
                let remedy = text!("deal it with `+=`, and heal with `hp +=`");
                return refuse(place, text!("`{word}` can only be added to", word), remedy);
            }
            Sort::Stat { .. } | Sort::Bonus => text!(
                "count the change in a track, and give an ability a `change` that reads the track"
            ),
            _ => text!("change `hp`, or a counter of your own under [tracks]"),
        };
        refuse(place, text!("`{word}` is fixed, so no step can change it", word), remedy)
    }
}

/// Takes a name, in quotes or not, whatever it is.
fn some_name(scanner: &mut Scanner) -> Checked<String> {
    scanner.take_while(&|letter| letter.is_whitespace() && letter != '\n');
    if let Some(name) = scanner.quoted()? {
        return Ok(name.to_owned());
    }
    let name;
    (name, scanner.at) = scanner.names()?.swap_remove(0);
    Ok(name)
}

/// Takes one of `names`. Where hyphens could be minus signs, the longest that exists is meant.
pub fn known_name(
    scanner: &mut Scanner,
    names: &[impl AsRef<str>],
    unknown: Text,
    symbols: &Symbols,
) -> Checked<usize> {
    let start = scanner.skip_spaces();
    let candidates = match scanner.quoted()? {
        Some(name) => vec![(name.to_owned(), scanner.at)],
        None => scanner.names()?,
    };
    for (name, end) in &candidates {
        if let Some(found) = symbols.syntax.find(name, names) {
            scanner.at = *end;
            return Ok(found);
        }
    }
    let (name, end) = &candidates[0];
    Err(symbols.syntax.unknown(unknown, name, names).under(&(start..*end)))
}

/// Takes `in WHO`.
pub fn circle(scanner: &mut Scanner, symbols: &Symbols) -> Checked<Circle> {
    if !scanner.next(IN) {
        let remedy = text!("write it as in `for t in foes`");
        return refuse(scanner.upcoming(), text!("`in` should come here"), remedy);
    }
    let names = crate::spec::lists::names(Circle::ALL);
    Ok(Circle::ALL[known_name(scanner, &names, text!("unknown set of combatants"), symbols)?])
}

/// Each event of the user's that a text raises, with the names after its `with`.
pub fn raised_events(text: &str, symbols: &Symbols) -> Vec<(String, Vec<String>)> {
    let raised = |piece: &str| {
        let mut scanner = Scanner { text: piece, at: 0 };
        if !scanner.next(RAISE) || !scanner.rest().starts_with(char::is_whitespace) {
            return None;
        }
        let (event, mut lets) = (some_name(&mut scanner).ok()?, Vec::new());
        if scanner.next(ON) {
            some_name(&mut scanner).ok()?;
        }
        while scanner.next(if lets.is_empty() { WITH } else { &[","] }) {
            lets.push(some_name(&mut scanner).ok()?);
        }
        let built_in = Trigger::ALL.iter().map(|trigger| trigger.name());
        let is_free = symbols.syntax.find(&event, built_in).is_none() && check_word(&event).is_ok();
        is_free.then_some((event, lets))
    };
    text.split(['\n', ':']).filter_map(raised).collect()
}
