//! How far the user's rules reach, which says what a fight needn't keep, order or roll again.

use super::book::{Ability, Aim, RuleEvent, Rulebook, Track, Trigger, UserAction};
use super::compile::CompiledStep;
use super::names::{Party, Sort, What};
use super::phrases::Query;
use super::routine::{Reckoning, Routine};
use super::steps::{Assignment, Circle, Step, StepKind};
use crate::games::combat::{Downfall, Move};
use crate::program::{DEEPEST_RULE, takes_shortcuts};

/// In points. It stands in for a bound where rules set each other off, and is checked in play.
const ENDLESS_HEALING: f64 = 2e8;

impl Rulebook {
    pub fn is_fixed(&self, what: What) -> bool {
        self.symbols.is_fixed(what)
    }

    pub fn follows_others(&self, what: What) -> bool {
        self.symbols.follows_others(what)
    }

    /// The most `use`s that a step can be inside.
    pub fn deepest_use(&self) -> i32 {
        if self.has_uses() { DEEPEST_RULE as i32 } else { 0 }
    }

    /// Whether the formulas of who is down or dead may come out otherwise than when they were last
    /// tested, if no more has been changed than some of the tracks that are `changed`.
    pub fn heeds(&self, downfall: Downfall, changed: &dyn Fn(&Track) -> bool) -> bool {
        let is_new = |what| match what {
            What::Track(track) => changed(&self.tracks[track]),
            What::Hp | What::Id => false,
            _ => !self.is_fixed(what),
        };
        downfall.formulas().any(|it| !takes_shortcuts() || self.names_in(it).any(is_new))
    }

    /// A term that varies can depend on whom it is read against.
    pub fn heeds_the_target(&self, test: &Option<Reckoning>) -> bool {
        test.iter().flat_map(Reckoning::names).any(|name| {
            name.of == Party::Target
                || matches!(name.what, What::Term(_)) && !self.is_fixed(name.what)
        })
    }

    /// All that can be played on these events, with whatever that sets off.
    fn set_off_by(&self, events: &[Trigger]) -> Vec<&Routine> {
        let on = |event: RuleEvent| self.firing_on(event).map(|(_, routine)| routine);
        let on_any =
            |events: &[Trigger]| Vec::from_iter(events.iter().flat_map(|&it| on(it.into())));
        let (mut found, mut done) = (on_any(events), 0);
        while let Some(&routine) = found.get(done) {
            for step in routine.steps.all() {
                let mut next = match step.kind {
                    StepKind::Use { action: Move::Custom(action), .. } => [
                        on_any(&Trigger::OF_ATTACKS),
                        Vec::from_iter(&self.actions[action].routine),
                    ]
                    .concat(),
                    StepKind::Use { .. } => {
                        on_any(&[&Trigger::OF_ATTACKS[..], &Trigger::OF_DAMAGE].concat())
                    }
                    StepKind::Deal { .. } => on_any(&Trigger::OF_DAMAGE),
                    StepKind::Raise { event, .. } => on(RuleEvent::Raised(event)).collect(),
                    _ => Vec::new(),
                };
                next.extend(on(Trigger::Down.into()).filter(|_| step.fells(&self.symbols)));
                next.retain(|&new| !found.iter().any(|&known| std::ptr::eq(known, new)));
                found.extend(next);
            }
            done += 1;
        }
        found
    }

    /// Dice may be thrown on this event, or on one that follows from it.
    pub fn throws_on(&self, event: Trigger) -> bool {
        let mut played = self.set_off_by(&[event, Trigger::Down]).into_iter();
        played.any(|routine| routine.throws || routine.steps.is_intricate(&self.symbols))
    }

    /// Whether `fight-start` or `round-start` can change any of these.
    pub fn opening_changes(&self, names: &[What]) -> bool {
        let (symbols, opening) = (&self.symbols, [Trigger::FightStart, Trigger::RoundStart]);
        let played = self.set_off_by(&opening).into_iter();
        let played: Vec<&Step> = played.flat_map(|routine| routine.steps.all()).collect();
        let moves_anyone = played.iter().any(|step| {
            step.harms(symbols)
                || matches!(step.kind, StepKind::Summon(_) | StepKind::Flee)
                || matches!(step.kind, StepKind::Write(..)) && symbols.any_step_fells
        });
        let manoeuvres =
            |step: &&Step| matches!(step.kind, StepKind::Use { action: Move::BuiltIn(_), .. });
        let is_written = |what| match (what, self.sort(what)) {
            (What::Round | What::Scene | What::Id | What::MaxHp, _) => false,
            (_, Sort::Fact | Sort::State | Sort::Gauge) if played.iter().any(manoeuvres) => true,
            (What::Down, _) | (_, Sort::Fact) => moves_anyone,
            _ => played.iter().any(|step| {
                matches!(step.kind, StepKind::Write(name, ..) if name.what == what)
                    || what == What::Hp && step.harms(symbols)
            }),
        };
        names.iter().any(|&what| {
            let changes = self.changes_to(what);
            let routines =
                changes.flat_map(|(ability, amount)| ability.routine.iter().chain([amount]));
            let behind = routines.flat_map(|routine| {
                let others = routine.steps.is_intricate(symbols).then_some(What::Foes);
                routine.readings.iter().map(|reading| reading.name.what).chain(others)
            });
            behind.chain([what]).any(is_written)
        })
    }

    /// Whether the turn order can matter to what comes of an event for everyone.
    pub fn minds_order(&self, event: Trigger) -> bool {
        self.firing_on(event.into()).any(|(ability, routine)| {
            ability.aim.is_some_and(|aim| aim != Aim::Oneself) || self.minds_others(routine)
        })
    }

    /// Whether what steps with an area for their aim do to one target can depend on an earlier one.
    pub(super) fn minds_targets_order(&self, routine: &Routine, aim: Aim) -> bool {
        let changes_itself = routine.steps.all().any(|step| match step.kind {
            StepKind::Change(index, ..) => index < routine.steps.handed,
            _ => step.party() == Some(Party::Owner),
        });
        let sees_itself =
            routine.readings.iter().any(|it| it.name.of == Party::Owner && !it.is_fixed);
        // Among its allies, it is one of its own targets.
        let fells = routine.fells(&self.symbols);
        changes_itself || (sees_itself || fells) && !aim.is_hostile() || self.minds_others(routine)
    }

    /// Whether anything answers an attack, or follows from one.
    pub(super) fn answers_attacks(&self) -> bool {
        Trigger::OF_ATTACKS.into_iter().any(|event| self.has_event(event))
    }

    fn minds_others(&self, routine: &Routine) -> bool {
        let (symbols, steps) = (&self.symbols, &routine.steps);
        let spreads = symbols.any_step_fells || self.has_event(Trigger::Down);
        !takes_shortcuts()
            || steps.is_intricate(symbols)
            || routine.readings.iter().any(|reading| self.follows_others(reading.name.what))
            || spreads && routine.fells(symbols)
    }

    /// The most who can go down as a routine is played, of the `rows` that there are.
    pub(super) fn most_felled(&self, routine: &Routine, aim: Option<Aim>, rows: usize) -> usize {
        let (symbols, steps) = (&self.symbols, &routine.steps);
        let fells = |party| steps.all().any(|it| it.fells(symbols) && it.party() == Some(party));
        let spreads = symbols.any_step_fells || steps.is_intricate(symbols);
        match routine.fells(symbols) {
            false => 0,
            true if spreads || aim.is_some_and(Aim::is_area) => rows,
            true => usize::from(fells(Party::Owner)) + usize::from(fells(Party::Target)),
        }
    }

    fn abilities_in_play(&self) -> impl Iterator<Item = (&Ability, &Routine)> {
        self.abilities.iter().filter_map(|ability| Some((ability, ability.routine.as_ref()?)))
    }

    /// Each ability and action that someone has, with its aim.
    fn rules_in_play(&self) -> impl Iterator<Item = (&Routine, Option<Aim>)> {
        let actions = self.actions.iter();
        let actions = actions.filter_map(|it| Some((it.routine.as_ref()?, Some(it.aim))));
        self.abilities_in_play().map(|(ability, routine)| (routine, ability.aim)).chain(actions)
    }

    /// Some rule is for those who are down, or goes looking for them.
    pub fn seeks_the_downed(&self) -> bool {
        let counts =
            |query: &Query| matches!(query, Query::Over { circle, .. } if circle.is_down());
        self.abilities_in_play().any(|(ability, _)| ability.even_down)
            || self.rules_in_play().filter_map(|(_, aim)| aim.map(Aim::circle)).any(Circle::is_down)
            || self.has_step(
                &|step| matches!(&step.kind, StepKind::For(each) if each.circle.is_down()),
            )
            || self.all_steps().flat_map(|steps| &steps.queries).any(counts)
    }

    /// Some rule may reach one who has just gone down. Unless the game `spares` the fallen, only
    /// their own abilities can heal them.
    pub fn reaches_the_fallen(&self, spares: bool) -> bool {
        let symbols = &self.symbols;
        let own = self.set_off_by(&[Trigger::Down]).into_iter().flat_map(|it| it.steps.all());
        let rises = |step: &Step| {
            let is_write = matches!(step.kind, StepKind::Write(..));
            step.heals() || is_write && symbols.any_step_fells || step.calls(symbols)
        };
        let heals_another = |(routine, aim): (&Routine, Option<Aim>)| {
            let is_safe = aim.is_some_and(|aim| !aim.is_hostile()) && !routine.fells(symbols);
            !is_safe && routine.steps.all().any(|it| it.heals() && it.party() != Some(Party::Owner))
        };
        let deals = self.has_step(&|step| matches!(step.kind, StepKind::Deal { .. }));
        self.hears_damage()
            || own.into_iter().any(rises)
            || deals && (spares || symbols.any_step_fells)
            || spares && (self.has_event(Trigger::Rest) || self.rules_in_play().any(heals_another))
    }

    /// What one of the party has as it leaves a scene can matter in the next.
    pub fn minds_the_absent(&self) -> bool {
        self.has_event(Trigger::Rest)
            || self.tracks.iter().any(|track| track.keeps)
            || !self.symbols.decks.is_empty()
    }

    /// The most points of HP that can be regained in all, by `rows` combatants who each make up to
    /// `attacks` in a turn, and of whom none has more than `most_hp`.
    pub fn most_healing(&self, rows: usize, attacks: i32, rounds: i32, most_hp: i32) -> f64 {
        let is_intricate = |(routine, _): (&Routine, _)| routine.steps.is_intricate(&self.symbols);
        if (self.hears_damage() || self.rules_in_play().any(is_intricate))
            && self.has_step(&Step::heals)
        {
            return ENDLESS_HEALING;
        }
        let (rows, attacks, rounds) = (rows as f64, f64::from(attacks), f64::from(rounds));
        let healing = |routine: &Routine, aim: Option<Aim>, uses: Option<i32>, times: f64| {
            let targets = if aim.is_some_and(Aim::is_area) { rows } else { 1.0 };
            let times = uses.map_or(times, |uses| times.min(uses.into()));
            healed_by(&routine.general.block, most_hp) * targets * rows * times
        };
        let abilities = self.abilities_in_play().map(|(Ability { on, aim, uses, .. }, routine)| {
            let each_round =
                if on.is_some_and(RuleEvent::has_target) { rows * attacks } else { 1.0 };
            healing(routine, *aim, *uses, each_round * self.slots.len() as f64 * rounds)
        });
        let actions =
            self.actions.iter().filter_map(|UserAction { routine, aim, uses, .. }| {
                Some(healing(routine.as_ref()?, Some(*aim), *uses, attacks * rounds))
            });
        abilities.chain(actions).sum()
    }
}

/// The most that steps without loops can heal.
fn healed_by(steps: &[CompiledStep], most_hp: i32) -> f64 {
    let of_step = |step: &CompiledStep| match &step.kind {
        StepKind::Write(name, Assignment::Raise | Assignment::Set, value)
            if name.what == What::Hp =>
        {
            value.whole_span().most.clamp(0, most_hp).into()
        }
        StepKind::If(cases, other) => {
            let blocks = cases.iter().map(|(_, block)| block).chain([other]);
            blocks.map(|block| healed_by(block, most_hp)).fold(0.0, f64::max)
        }
        _ => 0.0,
    };
    steps.iter().map(of_step).sum()
}
