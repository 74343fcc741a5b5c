//! Checks steps against the ranges of their names, and sorts their dice into throws.

use std::cell::RefCell;
use std::ops::Range;

use super::names::{Party, Sort, Symbol, Symbols, What};
use super::phrases::{Fold, Query};
use super::steps::{Loop, Step, StepFormula, StepInput, StepKind, Steps, refuse};
use crate::formula::{
    Asking, Checked, Extent, FormulaGraph, FormulaValue, Output, OutputKind, ThrowPlan,
};
use crate::program::Span;
use crate::text::text;

/// A name that a rule reads, and all that it can be.
#[derive(Clone, Copy, Debug)]
pub struct NameReading {
    pub name: Symbol,
    pub span: Span,
    /// It stays the same all through a fight.
    pub is_fixed: bool,
}

#[derive(Debug)]
pub struct CompiledSteps {
    pub plan: ThrowPlan,
    /// Without the values of its `let`s, which only a trace shows. A named d20 that is only
    /// compared then has two results.
    pub untold: ThrowPlan,
    pub block: Vec<CompiledStep>,
    /// What each sum over combatants works out for one of them, by its key and its arguments.
    pub sums: Vec<(usize, Vec<Extent>, CompiledSteps)>,
}

pub type Reads = Vec<(StepInput, FormulaValue)>;

#[derive(Debug)]
pub struct CompiledStep {
    /// What is first taken from the state.
    pub reads: Reads,
    /// The `let`s that become numbers of their own here, so that they can be changed or handed on.
    pub stores: Vec<(usize, Output)>,
    /// For a loop, what its `where` and `by` take from the state, for each whom they test.
    pub member_reads: Reads,
    pub kind: StepKind<Output, CompiledStep>,
    /// Its owner may be out after it.
    pub may_end: bool,
    /// If it is a loop whose passes can tell each other's order only by who goes down or gets up:
    /// the tracks that they change.
    pub loose_tracks: Option<Vec<usize>>,
}

/// What steps are compiled against.
#[derive(Clone, Copy)]
pub struct StepContext<'a> {
    pub symbols: &'a Symbols,
    pub steps: &'a Steps,
    pub readings: &'a [NameReading],
    /// Its target is an enemy.
    pub is_hostile: bool,
    /// A `let` that is changed is taken to stay within this, either way.
    pub widest: i32,
}

#[derive(Clone)]
struct LetValue {
    value: Option<FormulaValue>,
    /// What it can be, once it is a number that is kept outside the graph.
    kept: Option<Extent>,
}

impl StepContext<'_> {
    /// `handed` are the first `let`s, and `loops` how many it is inside.
    pub fn compile(
        self,
        block: &[Step],
        handed: &[Extent],
        loops: usize,
    ) -> Checked<CompiledSteps> {
        let mut graph = self.symbols.glossary.graph.clone();
        graph.know_words(&self.symbols.stock().words);
        let mut lets =
            vec![LetValue { value: None, kept: None }; self.steps.lets.len().max(handed.len())];
        lets.iter_mut().zip(handed).for_each(|(named, &extent)| named.kept = Some(extent));
        let (values, (outputs, sums)) = (vec![None; self.readings.len()], Default::default());
        let mut compiler = Compiler { context: self, graph, values, lets, loops, outputs, sums };
        let block = compiler.block(block, true)?;
        let outputs = compiler.outputs;
        let plan = compiler.graph.plan().map_err(|(at, mistake)| mistake.under(&outputs[at].1))?;
        let played: Vec<&Output> = outputs.iter().filter_map(|output| output.0.as_ref()).collect();
        let sums = compiler.sums.into_inner();
        Ok(CompiledSteps { untold: plan.only(&played), plan, block, sums })
    }

    /// Of a `let` that can be changed.
    pub fn changeable(self) -> Extent {
        let (per_unit, most) = (self.symbols.per_hp, self.widest * self.symbols.per_hp);
        Extent { span: Span { least: -most, most }, per_unit, is_word: false }
    }
}

struct Compiler<'a> {
    context: StepContext<'a>,
    graph: FormulaGraph,
    /// For each reading, what stands for it now.
    values: Vec<Option<FormulaValue>>,
    lets: Vec<LetValue>,
    loops: usize,
    /// In the graph's order, with its formula's place. A `let`'s own is not played.
    outputs: Vec<(Option<Output>, Range<usize>)>,
    sums: RefCell<Vec<(usize, Vec<Extent>, CompiledSteps)>>,
}

impl Compiler<'_> {
    /// Unless it `is_fresh`, all that it reads before it changes anything has been taken in.
    fn block(&mut self, steps: &[Step], mut is_fresh: bool) -> Checked<Vec<CompiledStep>> {
        let StepContext { symbols, is_hostile, .. } = self.context;
        let acts = |step: &Step| step.all().iter().any(|inner| inner.acts(symbols));
        let mut compiled = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let mut reads = Vec::new();
            if is_fresh {
                let last =
                    steps[index..].iter().position(acts).map_or(steps.len(), |at| index + at + 1);
                reads = self
                    .take_in(&steps[index..last].iter().flat_map(Step::all).collect::<Vec<_>>());
            }
            is_fresh = acts(step);
            let (stores, mut member_reads) = (self.stores(step)?, Vec::new());
            let kind = self.kind(step, &mut member_reads)?;
            let spares_it = step.party() == Some(Party::Target)
                && is_hostile
                && !symbols.any_step_fells
                && !step.calls(symbols);
            let (may_end, loose_tracks) =
                (step.fells(symbols) && !spares_it, self.loose_tracks(step));
            compiled.push(CompiledStep {
                reads,
                stores,
                member_reads,
                kind,
                may_end,
                loose_tracks,
            });
        }
        Ok(compiled)
    }

    /// Takes in all that `steps` read. That comes before their dice, so a pool can be read
    /// against it. What stays the same is taken in once, at the first chance.
    fn take_in(&mut self, steps: &[&Step]) -> Reads {
        let formulas = steps.iter().flat_map(|step| step.formulas());
        let mut soon: Vec<StepInput> =
            formulas.flat_map(|formula| formula.operands.clone()).collect();
        for step in steps {
            if let StepKind::Raise { with, .. } = &step.kind {
                soon.extend(with.iter().copied().map(StepInput::Let));
            }
        }
        let (symbols, mut reads) = (self.context.symbols, Vec::new());
        let names = soon.iter().filter_map(|operand| operand.name());
        let names = names_behind(names, symbols);
        for (at, &NameReading { name, span, is_fixed }) in self.context.readings.iter().enumerate()
        {
            let is_due = if is_fixed { self.values[at].is_none() } else { names.contains(&name) };
            if !is_due || name.of.index() >= Party::Member(self.loops).index() {
                continue;
            }
            let is_word = symbols.sort(name.what) == Sort::Word;
            let extent = Extent { span, per_unit: symbols.per_unit(name.what), is_word };
            self.values[at] = Some(match span.single().filter(|_| is_fixed) {
                Some(constant) => self.as_extent(constant.into(), extent),
                None => self.input(StepInput::Name(name), extent, &mut reads),
            });
        }
        for index in (0..self.lets.len()).filter(|&index| soon.contains(&StepInput::Let(index))) {
            if let Some(extent) = self.lets[index].kept {
                self.lets[index].value =
                    Some(self.input(StepInput::Let(index), extent, &mut reads));
            }
        }
        reads
    }

    fn input(&mut self, operand: StepInput, extent: Extent, reads: &mut Reads) -> FormulaValue {
        let input = self.graph.input(extent.span, extent.per_unit);
        reads.push((operand, input.clone()));
        self.as_extent(input, extent)
    }

    fn as_extent(&mut self, value: FormulaValue, extent: Extent) -> FormulaValue {
        if extent.is_word { self.graph.word(&value) } else { value }
    }

    fn stores(&mut self, step: &Step) -> Checked<Vec<(usize, Output)>> {
        let StepContext { symbols, steps, .. } = self.context;
        let inner = step.all().into_iter();
        let changed: Vec<_> =
            inner.flat_map(|step| step.changed_lets(&steps.lets, symbols)).collect();
        let handed = match &step.kind {
            StepKind::Raise { with, .. } if step.acts(symbols) => &with[..],
            _ => &[],
        };
        let mut stores = Vec::new();
        for index in (0..self.lets.len()).filter(|at| changed.contains(at) || handed.contains(at)) {
            let LetValue { value: Some(value), kept: None } = self.lets[index].clone() else {
                continue;
            };
            let output = self.graph.stored(&value).map_err(|mistake| mistake.under(&step.at))?;
            self.outputs.push((Some(output.clone()), step.at.clone()));
            self.lets[index].kept = changed.contains(&index).then(|| self.context.changeable());
            stores.push((index, output));
        }
        Ok(stores)
    }

    fn kind(
        &mut self,
        step: &Step,
        member_reads: &mut Reads,
    ) -> Checked<StepKind<Output, CompiledStep>> {
        Ok(match &step.kind {
            StepKind::Let(index, source) => {
                let value = self.add(source)?;
                let output = source.placed(self.graph.kept(&source.formula, &value))?;
                self.outputs.push((None, source.place()));
                self.lets[*index] = LetValue { value: Some(value), kept: None };
                StepKind::Let(*index, output)
            }
            StepKind::Change(index, change, value) => {
                StepKind::Change(*index, *change, self.number(value)?)
            }
            StepKind::Write(name, change, value) => {
                StepKind::Write(*name, *change, self.number(value)?)
            }
            StepKind::If(cases, other) => {
                let mut compiled = Vec::new();
                for (test, block) in cases {
                    compiled.push((
                        self.condition(test)?,
                        self.apart(|inner| inner.block(block, false))?,
                    ));
                }
                StepKind::If(compiled, self.apart(|inner| inner.block(other, false))?)
            }
            StepKind::For(each) => {
                let first = each.first.as_ref().map(|first| self.number(first)).transpose()?;
                StepKind::For(self.apart(|inner| inner.each(each, first, member_reads))?.into())
            }
            StepKind::Deal { amount, kind, to, from } => StepKind::Deal {
                amount: self.number(amount)?,
                kind: kind.as_ref().map(|kind| self.word(kind)).transpose()?,
                to: *to,
                from: *from,
            },
            &StepKind::Use { action, on } => StepKind::Use { action, on },
            StepKind::Raise { event, on, with } => {
                StepKind::Raise { event: *event, on: *on, with: with.clone() }
            }
            StepKind::Summon(preset) => StepKind::Summon(*preset),
            StepKind::Shuffle(deck) => StepKind::Shuffle(*deck),
            StepKind::Flee => StepKind::Flee,
            StepKind::Require(test) => StepKind::Require(self.condition(test)?),
            StepKind::Give(value) => StepKind::Give(self.number(value)?),
        })
    }

    /// What is taken in for some trials only means nothing afterwards.
    fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = (self.values.clone(), self.lets.clone());
        let done = work(self);
        (self.values, self.lets) = outer;
        done
    }

    fn each(
        &mut self,
        each: &Loop<StepFormula, Step>,
        first: Option<Output>,
        member_reads: &mut Reads,
    ) -> Checked<Loop<Output, CompiledStep>> {
        let outer = self.graph.begin_loop();
        self.loops += 1;
        for named in &mut self.lets {
            named.value = named.value.as_ref().map(|value| self.graph.for_the_loop(value));
        }
        let (filter, key) = self.apart(|inner| {
            let clauses = each.filter.iter().chain(&each.key);
            let clauses: Vec<Step> =
                clauses.map(|it| Step::of(StepKind::Give, it.clone())).collect();
            if !clauses.is_empty() {
                *member_reads = inner.take_in(&clauses.iter().collect::<Vec<_>>());
            }
            let filter = each.filter.as_ref().map(|test| inner.condition(test)).transpose()?;
            Ok((filter, each.key.as_ref().map(|key| inner.number(key)).transpose()?))
        })?;
        let body = self.block(&each.body, true)?;
        self.loops -= 1;
        self.graph.end_loop(outer);
        Ok(Loop { name: each.name.clone(), circle: each.circle, filter, key, first, body })
    }

    /// Where each pass reads and changes only its own member, any order gives the same odds.
    fn loose_tracks(&self, step: &Step) -> Option<Vec<usize>> {
        let (StepKind::For(each), symbols) = (&step.kind, self.context.symbols) else {
            return None;
        };
        let track = |step: &Step| match step.kind {
            StepKind::Write(Symbol { what: What::Track(track), .. }, ..) => Some(track),
            _ => None,
        };
        let member = Party::Member(self.loops);
        let is_private = |name: Symbol| {
            symbols.is_fixed(name.what) || name.of == member && !symbols.is_changed(name.what)
        };
        let spreads = symbols.any_step_fells || !each.circle.is_hostile();
        let keeps_to_itself = |step: &Step| {
            let reads_apart = |it: &&StepFormula| !it.has_queries && it.names().all(is_private);
            let changes_apart = match step.kind {
                StepKind::Let(..) | StepKind::If(..) => true,
                StepKind::Write(..) | StepKind::Deal { .. } => step.party() == Some(member),
                _ => false,
            };
            changes_apart
                && step.formulas().iter().all(reads_apart)
                && !step.calls(symbols)
                && !(spreads && step.fells(symbols) && track(step).is_none())
        };
        let steps = || each.body.iter().flat_map(Step::all);
        steps().all(keeps_to_itself).then(|| steps().filter_map(track).collect())
    }

    fn played(&mut self, source: &StepFormula, output: Checked<Output>) -> Checked<Output> {
        let output = source.placed(output)?;
        self.outputs.push((Some(output.clone()), source.place()));
        Ok(output)
    }

    fn number(&mut self, source: &StepFormula) -> Checked<Output> {
        let value = self.add(source)?;
        let output = self.graph.number(&source.formula, &value);
        self.played(source, output)
    }

    fn word(&mut self, source: &StepFormula) -> Checked<Output> {
        let value = self.add(source)?;
        let output = self.graph.output(&source.formula, &value);
        let output = self.played(source, output)?;
        if !matches!(output.kind, OutputKind::Words(_)) {
            let remedy =
                text!("put it in quotes, as in `deal d6 'fire'`, or name a stat that holds a word");
            return source.refuse(text!("a kind of damage is a word"), remedy);
        }
        Ok(output)
    }

    fn condition(&mut self, source: &StepFormula) -> Checked<Output> {
        let value = self.add(source)?;
        if value.is_pool() {
            let remedy = text!(
                "compare its total, as in `2d6 >= 7`, or count it, as in `count(r >= 5) > 0`"
            );
            return source
                .refuse(text!("this is a pool of dice, where a condition is needed"), remedy);
        }
        let output = self.graph.condition(&source.formula, &value);
        self.played(source, output)
    }

    fn add(&mut self, source: &StepFormula) -> Checked<FormulaValue> {
        let value = |operand: &StepInput| match *operand {
            StepInput::Let(index) => self.lets[index].value.clone().expect("it has been named"),
            StepInput::Name(name) => self.named(name),
        };
        let names: Vec<FormulaValue> = source.operands.iter().map(value).collect();
        let (context, sums) = (self.context, &self.sums);
        let asker = |asking: Asking| extent_of(context, asking, sums);
        source.placed(self.graph.add_asking(&source.formula, &names, &asker))
    }

    fn named(&self, name: Symbol) -> FormulaValue {
        let StepContext { symbols, readings, .. } = self.context;
        let index = readings.iter().position(|reading| reading.name == name).expect("it is read");
        let value = self.values[index].clone().expect("it has been taken in");
        let (What::Term(term), Sort::Rolled) = (name.what, symbols.sort(name.what)) else {
            return value;
        };
        let of_term = |&term: &usize| self.named(Symbol { what: What::Term(term), ..name });
        let rolls = symbols.stock().rolls[term].clone().into_iter();
        let rolls = rolls.map(|roll| (roll.formula, roll.terms.iter().map(of_term).collect()));
        FormulaValue::thrown_anew(value, rolls.collect())
    }
}

/// Each of `names` once, after the ones that its dice read.
pub fn names_behind(names: impl Iterator<Item = Symbol>, symbols: &Symbols) -> Vec<Symbol> {
    let (stock, mut all) = (symbols.stock(), Vec::new());
    for name in names {
        let rolls = if let What::Term(term) = name.what { &stock.rolls[term][..] } else { &[] };
        let inner = rolls.iter().flat_map(|roll| &roll.terms);
        for name in inner.map(|&term| Symbol { what: What::Term(term), ..name }).chain([name]) {
            all.extend((!all.contains(&name)).then_some(name));
        }
    }
    all
}

/// The most of a span in whole numbers, and 1 at least.
pub fn whole_above(span: Span, per_unit: i32) -> i32 {
    (span.most.max(1) - 1) / per_unit + 1
}

/// What a phrase can come to. A sum over combatants is compiled into `sums`.
fn extent_of(
    context: StepContext,
    Asking { key, arguments, may_be_skipped, at }: Asking,
    sums: &RefCell<Vec<(usize, Vec<Extent>, CompiledSteps)>>,
) -> Checked<Extent> {
    let (symbols, up_to) = (context.symbols, |most| Ok(Span { least: 0, most }.into()));
    match &context.steps.queries[key] {
        Query::Over { fold, each, depth, .. } => {
            let compiled = context.compile(std::slice::from_ref(each), arguments, depth + 1)?;
            let StepKind::Give(each) = &compiled.block[0].kind else {
                unreachable!("it is a formula")
            };
            let times = if *fold == Fold::Sum { symbols.in_play.combatants as i32 } else { 1 };
            let ends =
                [each.span.least.min(0), each.span.most.max(0)].map(|end| end.checked_mul(times));
            let [Some(least), Some(most)] = ends else {
                return refuse(
                    at,
                    text!("this could grow past two billion"),
                    text!("use smaller numbers"),
                );
            };
            let per_unit = if let OutputKind::Number(per_unit) = each.kind { per_unit } else { 1 };
            sums.borrow_mut().push((key, arguments.to_vec(), compiled));
            Ok(Extent { span: Span { least, most }, per_unit, is_word: false })
        }
        Query::Among { .. } if arguments.iter().any(|argument| !argument.is_word) => {
            let remedy =
                text!("ask for a word, as in `kind in immune` or `'undead' in target.tags`");
            refuse(at, text!("a list holds words, and this is a number"), remedy)
        }
        Query::Among { .. } => up_to(1),
        Query::Draw { .. } if may_be_skipped => {
            let remedy = text!("draw it in a step of its own, as in `let card = draw(fate)`");
            refuse(at, text!("this formula may have no use for the card that it takes"), remedy)
        }
        Query::Draw { deck, .. } => Ok(symbols.decks[*deck].span().into()),
        Query::Reserve(_) => up_to(symbols.in_play.combatants as i32),
        Query::Roll => {
            let roll = symbols.game_roll.expect("the game has the function");
            let name = roll.name;
            let [Extent { span, per_unit, is_word: false }] = *arguments else {
                let remedy = text!("write it as in `{name}(4)`", name);
                return refuse(at, text!("`{name}` takes one number", name), remedy);
            };
            let given = whole_above(span, per_unit);
            if given > roll.most_given {
                let cause = text!("this could be more than {most} dice", most = roll.most_given);
                return refuse(at, cause, text!("keep it lower with `min`"));
            }
            up_to((roll.most_rolled)(given))
        }
    }
}
