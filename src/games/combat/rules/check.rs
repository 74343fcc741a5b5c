//! Checks the user's rules against what the groups' numbers can be.

use indexmap::IndexSet;

use super::book::{Aim, Rulebook, Share, Track, Trigger, UserAction};
use super::names::{Sort, Symbols, What};
use super::read::{AbilityDraft, Draft, WrittenSteps};
use super::routine::{NameReading, Routine, names_in};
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
    /// In points.
    pub max_hp: Span,
    /// What each term that can be read may be for a member, before any `change`.
    pub span: Box<dyn Fn(usize) -> Span + 'a>,
}

impl Draft<'_> {
    /// The terms that a house rule or one of the `held` abilities has a `change` to.
    pub fn changed_terms(&self, held: &[usize]) -> Vec<String> {
        let in_play = in_play(&self.abilities, held).into_iter();
        let changes = in_play.flat_map(|at| &self.abilities[at].changes);
        changes.map(|&(term, _)| self.symbols.terms[term].0.clone()).collect()
    }

    /// `holders` has one for each of the groups. It gives nothing after a mistake.
    pub fn finish(self, top: &Reader, holders: &[Holder], max_rounds: i32) -> Option<Rulebook> {
        let Self { symbols, tracks, mut abilities, actions, formulas } = self;
        enact(&mut abilities, holders);
        if top.has_errors() {
            return None;
        }
        let share = |holder: &Holder| {
            let house = (0..abilities.len()).filter(|&at| abilities[at].ability.is_house_rule);
            let all: IndexSet<usize> = house.chain(holder.abilities.clone()).collect();
            let share = Share { abilities: Vec::from_iter(all), actions: holder.actions.clone() };
            if holder.members > 0 { share } else { Share::default() }
        };
        let shares: Vec<Share> = holders.iter().map(share).collect();
        let owners = |has: &dyn Fn(&Share) -> bool| -> Vec<&Holder> {
            let owners = holders.iter().zip(&shares).filter(|(_, share)| has(share));
            owners.map(|(holder, _)| holder).collect()
        };
        let changes = Vec::new();
        let mut checker =
            RuleChecker { symbols: &symbols, tracks: &tracks, holders, max_rounds, changes };
        let (mut checked, mut drafts) = (Vec::new(), Vec::new());
        for (index, draft) in abilities.into_iter().enumerate() {
            let AbilityDraft { ability, steps, changes, .. } = draft;
            let owners = owners(&|share| share.abilities.contains(&index));
            let changes = if owners.is_empty() { Vec::new() } else { changes };
            checker.changes.extend(changes.iter().map(|&(term, _)| (term, Span::of(0))));
            checked.push(ability);
            drafts.push((owners, steps, changes));
        }
        let mut spans = Vec::new();
        for (ability, (owners, when, changes)) in checked.iter_mut().zip(&mut drafts) {
            if !changes.is_empty() {
                checker.refuse_changed(when);
            }
            for (term, amount) in changes.drain(..) {
                checker.refuse_changed(&amount);
                let routine = checker.routine(amount, owners, false)?;
                spans.push((term, routine.span().hull(Span::of(0))));
                ability.changes.push((term, routine));
            }
        }
        checker.changes = spans;
        for (ability, (owners, steps, _)) in checked.iter_mut().zip(drafts) {
            let by_event =
                ability.on.is_some_and(|event| event.has_target() && event != Trigger::Down);
            let is_hostile = ability.aim.map_or(by_event, Aim::is_hostile);
            ability.routine = checker.routine(steps, &owners, is_hostile);
        }
        let actions = actions.into_iter().enumerate().map(|(index, (action, steps))| {
            let owners = owners(&|share| share.actions.contains(&index));
            let routine = checker.routine(steps, &owners, action.aim.is_hostile());
            UserAction { routine, ..action }
        });
        let actions = actions.collect();
        let everyone: Vec<&Holder> = holders.iter().filter(|holder| holder.members > 0).collect();
        let formulas =
            formulas.into_iter().map(|formula| checker.routine(formula, &everyone, false));
        let formulas = formulas.collect::<Option<_>>()?;
        let book = Rulebook { symbols, tracks, abilities: checked, actions, shares, formulas };
        (!top.has_errors()).then_some(book)
    }
}

/// The house rules, the `held` abilities, and all that those bring.
fn in_play(abilities: &[AbilityDraft], held: &[usize]) -> IndexSet<usize> {
    let house = (0..abilities.len()).filter(|&at| abilities[at].ability.is_house_rule);
    let (mut all, mut done): (IndexSet<usize>, _) = (house.chain(held.to_vec()).collect(), 0);
    while let Some(&at) = all.get_index(done) {
        all.extend(&abilities[at].brings);
        done += 1;
    }
    all
}

/// Makes house rules of those that the abilities in play bring, and refuses any that don't fit.
fn enact(abilities: &mut [AbilityDraft], holders: &[Holder]) {
    let present = holders.iter().filter(|holder| holder.members > 0);
    let held = present.flat_map(|holder| holder.abilities.clone());
    for at in in_play(abilities, &held.collect::<Vec<_>>()) {
        abilities[at].misfits.drain(..).for_each(|(field, mistake)| field.report_key(mistake));
        for brought in abilities[at].brings.clone() {
            abilities[brought].ability.is_house_rule = true;
        }
    }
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
    fn is_changed(&self, what: What) -> bool {
        self.changes.iter().any(|&(term, _)| What::Term(term) == what)
    }

    fn refuse_changed(&self, written: &WrittenSteps) {
        for (step, field) in written {
            if let Some(name) = step.value.names().find(|name| self.is_changed(name.what)) {
                let name = self.symbols.text(name);
                let cause = text!("a `change` can't go by `{name}`, which a `change` alters", name);
                let remedy = text!("go by a track, `hp` or another stat");
                field.placed::<()>(step.value.refuse(cause, remedy));
            }
        }
    }

    /// None if nobody has it, or after a mistake. A hostile one's target is an enemy.
    fn routine(
        &self,
        written: WrittenSteps,
        owners: &[&Holder],
        is_hostile: bool,
    ) -> Option<Routine> {
        owners.first()?;
        let is_met = |other: &&Holder| {
            other.members > 0
                && (!is_hostile || owners.iter().any(|owner| owner.side != other.side))
        };
        let targets: Vec<&Holder> = self.holders.iter().filter(is_met).collect();
        let (steps, fields): (Vec<_>, Vec<_>) = written.into_iter().unzip();
        let readings = names_in(&steps, self.symbols).into_iter().map(|name| {
            let whose = if name.of_target { &targets[..] } else { owners };
            let span = whose.iter().map(|holder| self.span(name.what, holder)).reduce(Span::hull);
            let is_fixed = self.symbols.is_stat(name.what) && !self.is_changed(name.what);
            NameReading { name, span: span.unwrap_or(Span::of(0)), is_fixed }
        });
        let routine = Routine::new(steps, readings.collect(), is_hostile, self.symbols);
        routine.map_or_else(|(step, placed)| fields[step].placed(Err(placed)), Some)
    }

    fn span(&self, what: What, holder: &Holder) -> Span {
        let up_to = |most| Span { least: 0, most };
        let scenes = self.holders.iter().map(|holder| holder.scene);
        let everyone = self.holders.iter().map(|holder| holder.members as i32);
        let term = match what {
            What::Hp => return up_to(holder.max_hp.most * self.symbols.per_hp),
            What::MaxHp => return holder.max_hp,
            What::Round => return Span { least: 1, most: self.max_rounds },
            What::Scene => return Span { least: 1, most: scenes.fold(1, i32::max) },
            What::Foes | What::Allies => return up_to(everyone.sum()),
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
