//! Checks the user's rules against what the groups' numbers can be.

use indexmap::IndexSet;

use super::book::{Ability, Aim, RuleEvent, Rulebook, Share, Track, Trigger, UserAction};
use super::draft::{AbilityDraft, Draft, Misfit, Written};
use super::names::{Party, Sort, Symbol, Symbols, What};
use super::routine::Routine;
use super::steps::{Step, StepFormula, StepInput, StepKind, Steps};
use crate::games::combat::Side;
use crate::program::Span;
use crate::spec::Reader;
use crate::text::text;

/// What the rules need to know of a group.
pub struct Holder<'a> {
    pub side: Side,
    /// The most members that it can have.
    pub members: usize,
    pub scene: i32,
    /// From [`Draft::abilities`], with those of its merits and weapons. One given twice counts once.
    pub abilities: Vec<usize>,
    /// The user's actions that it may take.
    pub actions: Vec<usize>,
    /// The preset that its members are minions of.
    pub minions_of: Option<usize>,
    pub has_minions: bool,
    /// In points.
    pub max_hp: Span,
    /// What each term that can be read may be for a member, before any `change`.
    pub span: Box<dyn Fn(usize) -> Span + 'a>,
}

impl Draft<'_> {
    /// The terms that a house rule or one of the `held` abilities has a `change` to.
    pub fn changed_terms(&self, held: &[usize]) -> Vec<String> {
        let changes = self.in_play(held).into_iter().flat_map(|at| &self.abilities[at].changes);
        changes.map(|&(term, _)| self.symbols.terms[term].0.clone()).collect()
    }

    /// `holders` has one for each of the groups. It gives nothing after a mistake.
    pub fn finish(mut self, top: &Reader, holders: &[Holder], max_rounds: i32) -> Option<Rulebook> {
        let shares = self.enact(holders);
        if top.has_errors() {
            return None;
        }
        self.check_raises(&shares);
        self.warn_of_idle_steps(top, holders, &shares);
        let Self { symbols, tracks, abilities, actions, slots, formulas } = self;
        let owners = |has: &dyn Fn(&Share) -> bool| -> Vec<&Holder> {
            let owners = holders.iter().zip(&shares).filter(|(_, share)| has(share));
            owners.map(|(holder, _)| holder).collect()
        };
        let changes = Vec::new();
        let mut checker =
            RuleChecker { symbols: &symbols, tracks: &tracks, holders, max_rounds, changes };
        let (mut checked, mut spans) = (Vec::new(), Vec::new());
        for (index, draft) in abilities.into_iter().enumerate() {
            let AbilityDraft { mut ability, written, changes, is_asked_for, .. } = draft;
            ability.is_watched |= is_asked_for.get();
            let owners = owners(&|share| share.abilities.contains(&index));
            for (term, amount) in changes.into_iter().filter(|_| !owners.is_empty()) {
                [&written, &amount].into_iter().for_each(|it| checker.refuse_changed(it));
                let routine = checker.routine(amount, &owners, false)?;
                spans.push((term, routine.span().hull(Span::of(0))));
                ability.changes.push((term, routine));
            }
            checked.push((ability, written, owners));
        }
        checker.changes = spans;
        let abilities = checked.into_iter().map(|(ability, written, owners)| {
            let by_event = ability.on.is_some_and(|event| event.is_any(&Trigger::OF_ATTACKS));
            let is_hostile = ability.aim.map_or(by_event, Aim::is_hostile);
            let among =
                narrowing(&written, &symbols).filter(|_| ability.aim.is_some_and(Aim::picks));
            let routine = checker.routine(written, &owners, is_hostile);
            let among = among.filter(|_| routine.is_some());
            Ability {
                among: among.and_then(|it| checker.routine(it, &owners, is_hostile)),
                routine,
                ..ability
            }
        });
        let abilities = abilities.collect();
        let actions = actions.into_iter().enumerate().map(|(index, (action, written))| {
            let owners = owners(&|share| share.actions.contains(&index));
            let routine = checker.routine(written, &owners, action.aim.is_hostile());
            UserAction { routine, ..action }
        });
        let actions = actions.collect();
        let everyone: Vec<&Holder> = holders.iter().filter(|holder| holder.members > 0).collect();
        let formulas =
            formulas.into_iter().map(|formula| checker.routine(formula, &everyone, false));
        let formulas = formulas.collect::<Option<_>>()?;
        let book = Rulebook { symbols, tracks, abilities, actions, slots, shares, formulas };
        (!top.has_errors()).then_some(book)
    }

    /// Makes house rules of those that the abilities in play bring, refuses any that don't fit, and
    /// notes what they come to.
    fn enact(&mut self, holders: &[Holder]) -> Vec<Share> {
        let present = holders.iter().filter(|holder| holder.members > 0);
        let held: Vec<usize> = present.flat_map(|holder| holder.abilities.clone()).collect();
        self.symbols.in_play.combatants = holders.iter().map(|holder| holder.members).sum();
        for at in self.in_play(&held) {
            let AbilityDraft { ability, written, changes, misfits, .. } = &mut self.abilities[at];
            misfits.drain(..).for_each(Misfit::report);
            let (brings, symbols) = (ability.brings.clone(), &mut self.symbols);
            symbols.in_play.changed_terms.extend(changes.iter().map(|&(term, _)| term));
            symbols.in_play.events.extend(ability.on);
            // A `let` that is handed on may be changed there.
            let changed = written.steps.all().flat_map(|step| match &step.kind {
                StepKind::Change(index, ..) => vec![*index],
                StepKind::Raise { with, .. } => with.clone(),
                _ => Vec::new(),
            });
            let handed = changed.filter(|&index| index < written.steps.handed);
            let lets = handed.filter_map(|at| Some((ability.on?, written.steps.lets[at].clone())));
            symbols.in_play.changed_lets.extend(lets);
            brings.into_iter().for_each(|it| self.abilities[it].ability.is_house_rule = true);
        }
        let share = |holder: &Holder| {
            let all = 0..self.abilities.len();
            let house = all.filter(|&at| self.abilities[at].ability.is_house_rule);
            let all: IndexSet<usize> = house.chain(holder.abilities.clone()).collect();
            let share = Share { abilities: Vec::from_iter(all), actions: holder.actions.clone() };
            if holder.members > 0 { share } else { Share::default() }
        };
        holders.iter().map(share).collect()
    }

    /// Each ability and action that someone has, with those groups.
    pub(super) fn held<'d>(
        &'d self,
        shares: &[Share],
    ) -> Vec<(Option<&'d Ability>, &'d Written<'d>, Vec<usize>)> {
        let groups = |has: &dyn Fn(&Share) -> bool| {
            (0..shares.len()).filter(|&at| has(&shares[at])).collect()
        };
        let abilities = self.abilities.iter().enumerate().map(|(at, draft)| {
            (Some(&draft.ability), &draft.written, groups(&|share| share.abilities.contains(&at)))
        });
        let actions = self.actions.iter().enumerate();
        let actions =
            actions.map(|(at, it)| (None, &it.1, groups(&|share| share.actions.contains(&at))));
        abilities
            .chain(actions)
            .filter(|(.., groups): &(_, _, Vec<usize>)| !groups.is_empty())
            .collect()
    }

    /// Each `raise` must hand over all that the abilities which hear it use.
    fn check_raises(&self, shares: &[Share]) {
        let held = self.held(shares);
        for (_, written, _) in &held {
            for step in written.steps.all() {
                let StepKind::Raise { event, with, .. } = &step.kind else { continue };
                let given = with.iter().map(|&at| &written.steps.lets[at]);
                let listeners = held.iter().filter_map(|(ability, heard, _)| {
                    Some((
                        ability.filter(|it| it.on == Some(RuleEvent::Raised(*event)))?,
                        &heard.steps,
                    ))
                });
                let mut needs = listeners.flat_map(|(ability, steps)| {
                    (0..steps.handed)
                        .filter(|&at| uses_let(steps, at))
                        .map(move |at| (ability, &steps.lets[at]))
                });
                let is_missing = |&(_, name): &(_, &String)| {
                    self.symbols.spelling.find(name, given.clone()).is_none()
                };
                if let Some((ability, name)) = needs.find(is_missing) {
                    let cause = text!(
                        "`{ability}` hears this, and needs `{name}`",
                        ability = ability.name,
                        name
                    );
                    written.refuse(
                        step,
                        cause,
                        text!("name it with `let`, and add it after `with`"),
                    );
                }
            }
        }
    }
}

fn uses_let(steps: &Steps, index: usize) -> bool {
    steps.all().any(|step| {
        step.formulas().iter().any(|formula| formula.operands.contains(&StepInput::Let(index)))
            || matches!(step.kind, StepKind::Change(changed, ..) if changed == index)
            || matches!(&step.kind, StepKind::Raise { with, .. } if with.contains(&index))
    })
}

/// The parts of an ability's `when` that throw no dice.
fn narrowing<'a>(written: &Written<'a>, symbols: &Symbols) -> Option<Written<'a>> {
    let test = written.steps.requirement()?;
    let is_rolled =
        |at: usize| test.operands[at].name().is_some_and(|name| symbols.is_rolled(name));
    let test = StepFormula { formula: test.formula.without_dice(&is_rolled)?, ..test.clone() };
    let mut narrowed = written.clone();
    narrowed.steps.block = vec![Step::of(StepKind::Require, test)];
    Some(narrowed)
}

struct RuleChecker<'a> {
    symbols: &'a Symbols,
    tracks: &'a [Track],
    holders: &'a [Holder<'a>],
    max_rounds: i32,
    /// Each `change` that someone has, with what it can add.
    changes: Vec<(usize, Span)>,
}

impl RuleChecker<'_> {
    fn refuse_changed(&self, written: &Written) {
        if let Some(name) = written.steps.names().find(|name| self.symbols.is_changed(name.what)) {
            let owner = if name.of == Party::Target { "target." } else { "" };
            let name = [owner, self.symbols.text(name.what)].concat();
            let cause = text!("a `change` can't go by `{name}`, which a `change` alters", name);
            written.refuse(
                &written.steps.block[0],
                cause,
                text!("go by a track, `hp` or another stat"),
            );
        }
    }

    /// None if nobody has it, or after a mistake. A hostile one's target is an enemy.
    fn routine(&self, written: Written, owners: &[&Holder], is_hostile: bool) -> Option<Routine> {
        owners.first()?;
        let is_met = |other: &&Holder, party| match party {
            Party::Owner => owners.iter().any(|&owner| std::ptr::eq(owner, *other)),
            Party::Target if is_hostile => owners.iter().any(|owner| owner.side != other.side),
            _ => true,
        };
        let span = |name: Symbol| {
            let whose = self.holders.iter().filter(|it| it.members > 0 && is_met(it, name.of));
            whose
                .map(|holder| self.span(name.what, holder))
                .reduce(Span::hull)
                .unwrap_or(Span::of(0))
        };
        let Written { steps, source, handed } = written;
        source.placed(Routine::new(steps, &handed, &span, is_hostile, self.symbols))
    }

    fn span(&self, what: What, holder: &Holder) -> Span {
        let (up_to, everyone) =
            (|most| Span { least: 0, most }, self.symbols.in_play.combatants as i32);
        let scenes = self.holders.iter().map(|holder| holder.scene);
        let term = match what {
            What::Hp => return up_to(holder.max_hp.most * self.symbols.per_hp),
            What::MaxHp => return holder.max_hp,
            What::Round => return Span { least: 1, most: self.max_rounds },
            What::Scene => return Span { least: 1, most: scenes.fold(1, i32::max) },
            What::Id => return Span { least: 1, most: everyone },
            What::Down => return up_to(1),
            What::Foes | What::Allies => return up_to(everyone),
            What::Track(track) => return up_to(self.tracks[track].most),
            What::Standing(group) => return up_to(self.holders[group].members as i32),
            What::Term(term) => term,
        };
        let floor =
            if let Sort::Stat { floor } = self.symbols.sort(what) { floor } else { i32::MIN };
        let changes = self.changes.iter().filter(|&&(changed, _)| changed == term);
        changes.fold((holder.span)(term), |span, (_, by)| Span {
            least: span.least.saturating_add(by.least).max(floor.min(span.least)),
            most: span.most.saturating_add(by.most),
        })
    }
}
