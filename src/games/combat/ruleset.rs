//! What a game gives to the fight loop.

use std::hash::Hash;
use std::sync::Arc;

use super::rules::{GameRoll, Reckoning, Sort, What};
use super::smart::RepertoireParts;
use super::{Band, Fight, Group, Move, Plan, Roster, Setup, Side, Tactic, Who};
use crate::program::{Flag, Num, Oversize, Scorecard, Span};
use crate::spec::Reader;
use crate::spec::repertoire::Repertoire;
use crate::text::{Language, Named, Text};

/// A game, with all that its spec says outside the groups. What has no default is all that it
/// must give: its combatant and its actions.
#[allow(unused_variables, reason = "a default's arguments are named for those who replace it")]
pub trait Ruleset: Clone + Send + Sync + 'static {
    /// What a spec says of a group, besides the keys of every fight.
    type Traits: Clone + Send + Sync;
    /// The game's vars. A [`Fight`] derefs to it.
    type State<'a>;
    type Action: BuiltIn;
    /// A tactic's further keys.
    type Manner: Clone + Default + Send + Sync;
    /// What the one whose turn it is has to go on, which all its tactics share.
    type Outlook;

    /// The units of HP in a point.
    const PER_HP: i32 = 1;
    /// Taken when no tactic is.
    const DEFAULT: Move<Self::Action>;
    /// Best play takes that too when none of its choices is open. Otherwise it does nothing.
    const BEST_FALLS_BACK: bool = true;
    /// A line that would make a group of each side, for a hint.
    const EXAMPLES: [&str; 2] = ["hp = 10"; 2];

    /// By the game's own rules, one who goes down may live on.
    const SPARES_THE_FALLEN: bool = false;
    /// Those of its own attacks. The first is also that of a `deal` which names none.
    const DAMAGE_KINDS: &[&str] = &[];
    /// Stats that hold words, which every combatant has whether or not `[stats]` says so.
    const LISTS: &[&str] = &[];
    /// A function of its own for the user's formulas, which [`Self::roll`] throws.
    const ROLL: Option<GameRoll> = None;

    // The combatant.

    fn declare<'a>(spec: &'a Setup<Self>, roster: &Roster<'a, Self>) -> Self::State<'a>;

    /// Draws a row's stats, by way of [`Fight::work_out_stats`]. It is called even where the row doesn't [`Fight::exists`], so that
    /// what a whole group shares stays a constant.
    fn create(fight: &Fight<Self>, row: usize);

    /// In whole points, as is the range.
    fn max_hp(fight: &Fight<Self>, who: Who) -> Num;

    fn hp_range(group: &Group<Self>) -> Span;

    /// Its names in the user's formulas.
    fn terms() -> &'static [Term<Self>] {
        &[]
    }

    fn roll(fight: &Fight<Self>, number: Num) -> Num {
        unreachable!("the game has no such function")
    }

    /// What the target rule `deadliest` ranks by.
    fn danger(fight: &Fight<Self>, who: Who) -> Num {
        Self::max_hp(fight, who)
    }

    /// Whether an ability that `who`'s group lists applies now.
    fn is_in_force(fight: &Fight<Self>, ability: usize, who: Who) -> Flag {
        Flag::TRUE
    }

    // Its initiative.

    /// Without it, the order is as listed.
    fn initiative(spec: &Setup<Self>) -> Option<Initiative> {
        None
    }

    /// A row's score, of which the highest goes first. A trace calls it `roller`.
    fn roll_initiative(fight: &Fight<Self>, row: usize, roller: &dyn Fn() -> Text) -> Num {
        Num::ZERO
    }

    /// The numbers that a group's roll goes by, if they are known before its members are made.
    fn initiative_basis(fight: &Fight<Self>, group: &Group<Self>) -> Option<Vec<Num>> {
        None
    }

    /// What a member can add to its score for one round, if it ever can.
    fn haste(spec: &Setup<Self>, group: &Group<Self>) -> Option<i32> {
        None
    }

    fn is_hasty(fight: &Fight<Self>, who: Who) -> Flag {
        Flag::FALSE
    }

    fn may_be_hasty_later(fight: &Fight<Self>, who: Who) -> Flag {
        Flag::TRUE
    }

    // Its actions.

    /// `action` is none after a mistake.
    fn read_manner(entry: &Reader, action: Option<Move<Self::Action>>) -> Self::Manner {
        Self::Manner::default()
    }

    /// A group's conditions besides those of its tactics.
    fn conditions(group: &Group<Self>) -> Vec<&Reckoning> {
        Vec::new()
    }

    /// Whether it gets its action, with the cost of losing it.
    fn is_able(fight: &Fight<Self>, actor: Who) -> Flag {
        Flag::TRUE
    }

    fn look(fight: &Fight<Self>, actor: Who) -> Self::Outlook;

    /// What it must do before any tactic, and where.
    fn forced(fight: &Fight<Self>, outlook: &Self::Outlook) -> Option<(Self::Action, Flag)> {
        None
    }

    /// Whom the action goes for unless its tactic says. Without one, each tactic picks for itself.
    fn usual_target(
        fight: &Fight<Self>,
        action: Self::Action,
        outlook: &Self::Outlook,
    ) -> Option<Who> {
        None
    }

    fn reaches(
        fight: &Fight<Self>,
        action: Self::Action,
        outlook: &Self::Outlook,
        enemy: usize,
    ) -> Flag {
        Flag::TRUE
    }

    fn is_possible(
        fight: &Fight<Self>,
        action: Self::Action,
        outlook: &Self::Outlook,
        target: Who,
    ) -> Flag {
        Flag::TRUE
    }

    /// The action can do nothing to the target, so no tactic takes it against that one.
    fn is_immune(fight: &Fight<Self>, action: Self::Action, target: Who) -> Flag {
        Flag::FALSE
    }

    /// Where best play has a target to choose, for an action that picks one.
    fn needs_target(action: Self::Action, outlook: &Self::Outlook) -> Flag {
        Flag::TRUE
    }

    /// Plays a plan, by way of [`Fight::carry_out`]. It may first narrow it.
    fn act(fight: &Fight<Self>, plan: &mut Plan<Self>);

    /// What best play chooses among, each with its advice. Of equals, the first is taken.
    fn options(spec: &Setup<Self>, group: &Group<Self>) -> Vec<(Text, Tactic<Self>)> {
        let option =
            |tactic: &Tactic<Self>| (Text::name(spec.name_of(tactic.action)), tactic.clone());
        group.tactics.list.iter().map(option).collect()
    }

    /// The actions that get a metric `used`.
    fn counted(spec: &Setup<Self>, group: &Group<Self>) -> Vec<Move<Self::Action>> {
        group.moves()
    }

    /// What the search for smart tactics may put in a group's list.
    fn repertoire(spec: &Setup<Self>, group: &Group<Self>, table: &Reader) -> Repertoire {
        RepertoireParts::new(spec, group, table, true).with_its_actions(spec, group)
    }

    /// Changes a group that played best to what it would be by default.
    fn drop_best_play(group: &mut Group<Self>) {}

    // Its harm.

    /// Takes so many units of HP for a step of the user's. `source` may be a friend, or the victim
    /// itself. A game with rules of its own goes by way of [`Fight::lose_hp`] and [`Fight::go_down`].
    fn harm(fight: &Fight<Self>, source: Who, victim: Who, amount: Num) {
        fight.hurt(source, victim, amount, None);
    }

    /// The same for points of a kind of damage, and a victim who may be down. It gives the excess.
    fn wound(fight: &Fight<Self>, source: Who, victim: Who, points: Num, kind: Num) -> Num {
        fight.hurt(source, victim, points * Self::PER_HP, Some(kind))
    }

    fn after_healing(fight: &Fight<Self>, who: Who) {}

    /// It has gone down or fled.
    fn after_leaving(fight: &Fight<Self>, who: Who) {}

    fn downfall(&self) -> Downfall {
        Downfall::default()
    }

    // Its part in the turns, rounds and scenes.

    fn begin_scene(fight: &Fight<Self>, scene: i32) {}

    /// `arrives` says for each row whether this is the round of its arrival.
    fn welcome(fight: &Fight<Self>, arrives: &[Flag]) {}

    /// Whether [`Self::prepare_round`] is needed.
    fn prepares(spec: &Setup<Self>) -> bool {
        false
    }

    /// Once the round's order is known. It throws no dice.
    fn prepare_round(fight: &Fight<Self>) {}

    /// Where that asks best play a question.
    fn decides_for_the_round(fight: &Fight<Self>) -> Flag {
        Flag::FALSE
    }

    fn begin_turn(fight: &Fight<Self>, actor: Who) {}

    fn end_round(fight: &Fight<Self>) {}

    /// Whether [`Self::end_scene`] reads what is left of the party's fallen.
    fn minds_the_fallen(&self) -> bool {
        false
    }

    fn end_scene(fight: &Fight<Self>) {}

    /// For one of the party who lives, after the scene that was `won`.
    fn rest(fight: &Fight<Self>, row: usize, won: Num) {}

    /// For a minion of the party's that goes back into reserve as it began.
    fn renew(fight: &Fight<Self>, row: usize) {}

    // Tidying, which only spares the exact engine.

    fn tidy(fight: &Fight<Self>) {}

    /// Erases what a row that is out has. With a sequel, its stats may yet be read.
    fn forget(fight: &Fight<Self>, row: usize, has_a_sequel: bool) {}

    /// The tracks that must outlast their owner.
    fn kept_tracks(&self) -> Vec<usize> {
        Vec::new()
    }

    // What is told and measured.

    /// What a trace says of a row after its name.
    fn introduction(fight: &Fight<Self>, row: usize) -> Text {
        fight.hp_words(row)
    }

    /// What best play's table says of a row after its HP, each part after a comma.
    fn details(fight: &Fight<Self>, row: usize) -> Vec<Text> {
        Vec::new()
    }

    fn tell_party(fight: &Fight<Self>) {
        fight.tell_side(Side::Party);
    }

    /// A metric of the user's has this name, which beats a fight's own.
    fn has_metric(&self, name: &str) -> bool {
        false
    }

    fn measure(fight: &Fight<Self>, card: &mut Scorecard, win: Flag) {}

    fn measure_group(fight: &Fight<Self>, card: &mut Scorecard, band: &Band<Self>) {}

    /// The game's formulas, in words.
    fn readings(spec: &Setup<Self>, language: Language) -> Vec<String> {
        Vec::new()
    }

    /// As [`crate::program::Rules::remedy`].
    fn remedy(spec: &Setup<Self>, too_large_for: Oversize) -> Option<Text> {
        None
    }
}

/// An action that a game has without the user's rules.
pub trait BuiltIn: Named + Eq + Hash + Send + Sync {
    /// `attacks` repeats it.
    fn is_attack(self) -> bool;

    fn picks_a_foe(self) -> bool {
        self.is_attack()
    }

    /// It can only go for its [`Ruleset::usual_target`].
    fn has_one_target(self) -> bool {
        false
    }

    fn is_always_possible(self) -> bool {
        false
    }

    /// Best play and smart tactics consider it without being told to.
    fn is_usual(self) -> bool {
        true
    }
}

/// What says who is down and who is dead, among the book's formulas.
#[derive(Clone, Copy, Default)]
pub struct Downfall {
    /// In the place of having no HP.
    pub down: Option<usize>,
    /// A further way to go down.
    pub out: Option<usize>,
    /// Without it, all who are down are dead.
    pub dead: Option<usize>,
}

impl Downfall {
    pub fn formulas(self) -> impl Iterator<Item = usize> {
        [self.down, self.out, self.dead].into_iter().flatten()
    }

    pub fn has_formulas(self) -> bool {
        self.formulas().next().is_some()
    }
}

pub struct Initiative {
    pub scores: Span,
    pub is_each_round: bool,
    /// The names that a roll goes by.
    pub reads: Vec<What>,
    /// The score of each of the spec's groups, where it is the same in every trial.
    pub fixed: Vec<Option<i32>>,
}

type Ranger<R> = dyn Fn(&Holding<R>) -> Span + Send + Sync;
type Getter<R> = dyn Fn(&Fight<R>, Who, Who) -> Num + Send + Sync;
type Setter<R> = fn(&Fight<R>, Who, Who, Num);

/// One of a game's names in the user's formulas.
#[derive(Clone)]
pub struct Term<R: Ruleset> {
    pub name: String,
    pub sort: Sort,
    /// What it may be for a group's members, before any `change`.
    pub(super) span: Arc<Ranger<R>>,
    /// Its value for one who is dealing with another, with [`Fight::changed`] if it is a stat.
    pub(super) read: Arc<Getter<R>>,
    /// With the one whose step it is, the one whom it changes, and a [`Sort::Gauge`]'s new value
    /// or the amount of a [`Sort::Harm`].
    pub(super) write: Option<Setter<R>>,
}

/// What the range of a term can depend on.
pub struct Holding<'a, R: Ruleset> {
    pub game: &'a R,
    pub groups: &'a [Group<R>],
    pub group: &'a Group<R>,
    pub max_rounds: i32,
    /// The terms that someone's `change` alters.
    pub changed: &'a [String],
}

impl<R: Ruleset> Term<R> {
    pub fn new(
        name: &str,
        sort: Sort,
        span: impl Fn(&Holding<R>) -> Span + Send + Sync + 'static,
        read: impl Fn(&Fight<R>, Who, Who) -> Num + Send + Sync + 'static,
    ) -> Self {
        let name = name.to_owned();
        Self { name, sort, span: Arc::new(span), read: Arc::new(read), write: None }
    }

    /// A [`Sort::Bonus`] or a [`Sort::Harm`].
    pub fn unread(name: &str, sort: Sort) -> Self {
        Self::new(name, sort, |_| Span::of(0), |_, _, _| unreachable!("no formula can name it"))
    }

    pub fn written(self, write: Setter<R>) -> Self {
        Self { write: Some(write), ..self }
    }
}
