//! Reads `[tracks]`, `[abilities]` and `[actions]`.

use super::book::{Ability, Aim, Track, UserAction};
use super::names::{RolledStat, Sort, Symbol, Symbols, What};
use super::steps::{Step, StepKind, StepParser, check_word};
use crate::formula::{Formula, Vocabulary, When};
use crate::games::combat::Side;
use crate::order::Order;
use crate::spec::lists::{is_too_long, pick_each_once};
use crate::spec::{Field, Reader, Role};
use crate::text::{Mistake, Text, mistake, text};

const MOST: i32 = 1_000_000;
const USES: i32 = 10_000;
/// In each of the three tables.
const ENTRIES: usize = 200;
const THROW_ON_AN_EVENT: Text = text!("throw them on an event, and keep the result in a track");

/// Steps, each with the field that it was written in.
pub(super) type WrittenSteps<'a> = Vec<(Step, Field<'a>)>;

pub(super) struct AbilityDraft<'a> {
    pub ability: Ability,
    pub steps: WrittenSteps<'a>,
    pub changes: Vec<(usize, WrittenSteps<'a>)>,
    /// Those that are house rules as soon as anyone has this one.
    pub brings: Vec<usize>,
    /// Changes to stats that this game lacks. A library may serve other games too.
    pub misfits: Vec<(Field<'a>, Mistake)>,
}

/// The three tables as they are written.
pub struct Draft<'a> {
    pub(super) symbols: Symbols,
    pub(super) tracks: Vec<Track>,
    pub(super) abilities: Vec<AbilityDraft<'a>>,
    pub(super) actions: Vec<(UserAction, WrittenSteps<'a>)>,
    pub(super) formulas: Vec<WrittenSteps<'a>>,
}

fn tables<'a>(top: &Reader<'a>, key: &'a str, about: &'static str) -> Vec<(&'a str, Reader<'a>)> {
    let mut tables = top.named_tables(key, about);
    if let Some((_, extra)) = tables.get(ENTRIES) {
        let cause = text!("there are more than {entries} {key}", entries = ENTRIES, key);
        extra.error(cause, text!("keep those that this spec needs"));
        tables.truncate(ENTRIES);
    }
    tables.iter().for_each(|(_, table)| drop(table.key("about", "What it is, for readers").text()));
    tables
}

impl<'a> Draft<'a> {
    pub fn read(top: &Reader<'a>, mut symbols: Symbols) -> Self {
        let mut tracks = Vec::new();
        for (name, table) in tables(top, "tracks", "Counters that every combatant has") {
            if let Err(mistake) = check_word(name) {
                table.error(mistake.cause, &mistake.hints[0]);
            } else if symbols.is_taken(name) {
                let cause = text!("`{name}` is a name already", name);
                table.error(cause, text!("call the track something else"));
            }
            symbols.add(name, What::Track(tracks.len()));
            tracks.push(track(name, &table));
        }
        let abilities =
            tables(top, "abilities", "Your own rules, which fire on events or change stats");
        let names: Vec<&str> = abilities.iter().map(|&(name, _)| name).collect();
        let abilities =
            abilities.iter().map(|(name, table)| ability(name, table, &names, &symbols)).collect();
        let actions = tables(top, "actions", "Your own actions, which tactics can take");
        let mut actions: Vec<_> =
            actions.iter().map(|(name, table)| action(name, table, &symbols)).collect();
        actions.order_by_key(|(action, _)| !action.is_common);
        Self { symbols, tracks, abilities, actions, formulas: Vec::new() }
    }

    /// Those that a list such as a group's `abilities` names.
    pub fn abilities(&self, list: &Field) -> Vec<usize> {
        let names: Vec<&str> = self.abilities.iter().map(|draft| &*draft.ability.name).collect();
        pick_each_once(list, &names).into_iter().map(|(place, _)| place).collect()
    }

    /// In the order of [`Rulebook::actions`].
    pub fn actions(&self) -> impl Iterator<Item = &UserAction> + Clone {
        self.actions.iter().map(|(action, _)| action)
    }

    /// Refuses any action that has one of these names.
    pub fn reserve_actions(&self, top: &Reader, names: impl Iterator<Item = &'static str> + Clone) {
        for UserAction { name, .. } in self.actions() {
            if top.spelling().find(name, names.clone()).is_some() {
                let mistake = mistake!(Repeated, "`{name}` is a built-in action", name);
                let field = top.table("actions", "").key(name.clone(), "");
                field.report_key(mistake.help(text!("call yours something else")));
            }
        }
    }

    /// The names of the groups on the sides that are `wanted`.
    pub fn groups(&self, wanted: &dyn Fn(Side) -> bool) -> Vec<&str> {
        let groups = self.symbols.groups.iter().filter(|&&(side, _)| wanted(side));
        groups.map(|(_, name)| &**name).collect()
    }

    pub fn has_scenes(&self) -> bool {
        self.symbols.has_scenes()
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// For a formula with other names than the rules have.
    pub fn vocabulary<'n>(&'n self, names: &'n [&'n str]) -> Vocabulary<'n> {
        self.symbols.vocabulary(names)
    }

    /// A tactic's `when` or `among`, for [`super::Referee::holds`].
    pub fn when(&self, field: &Field) -> Option<When<Symbol>> {
        when(field, &self.symbols)
    }

    /// A formula that the game will ask [`super::Referee::reckon`] for, of anyone. It has no target.
    pub fn number(&mut self, field: &Field<'a>, may_throw: bool) -> Option<usize> {
        self.formula(field, StepKind::Give, may_throw)
    }

    /// The same for a condition without dice, which comes to 1 or 0.
    pub fn condition(&mut self, field: &Field<'a>) -> Option<usize> {
        self.formula(field, StepKind::Require, false)
    }

    fn formula(&mut self, field: &Field<'a>, deed: StepKind, may_throw: bool) -> Option<usize> {
        let written = whole(field, deed, &self.symbols);
        if written.first()?.0.has_target() {
            let remedy = text!("use only a combatant's own names");
            field.error(text!("there is no target here"), remedy);
        }
        if !may_throw {
            refuse_dice(&written, &self.symbols, text!("use only numbers and names"));
        }
        self.formulas.push(written);
        Some(self.formulas.len() - 1)
    }

    /// What a [`Sort::Rolled`] term is for a group that gives it this formula, which may read its
    /// plain stats. An absent one is 0.
    pub fn roll(&mut self, term: usize, field: &Field) -> i32 {
        let symbols = &self.symbols;
        let stats =
            symbols.those(&|sort, name| matches!(sort, Sort::Stat { .. }) && !name.of_target);
        let names: Vec<&str> = stats.iter().map(|&(name, _)| name).collect();
        let text = field.text().unwrap_or("0".to_owned());
        let parse = |text: &str| Formula::parse(text, symbols.vocabulary(&names));
        let formula =
            field.placed(parse(&text)).unwrap_or_else(|| parse("0").expect("it is a number"));
        let terms = formula.names.iter().filter_map(|&at| match stats[at].1.what {
            What::Term(term) => Some(term),
            _ => None,
        });
        let roll = RolledStat { terms: terms.collect(), formula };
        let rolls = &mut self.symbols.rolls[term];
        let known = rolls.iter().position(|known_roll| known_roll.formula == roll.formula);
        rolls.extend(known.is_none().then_some(roll));
        known.unwrap_or(rolls.len() - 1) as i32
    }
}

fn when(field: &Field, symbols: &Symbols) -> Option<When<Symbol>> {
    let is_plain = |sort, _| !matches!(sort, Sort::Rolled | Sort::Bonus | Sort::Harm);
    field.when_among(&if field.is_present() { symbols.those(&is_plain) } else { Vec::new() })
}

fn track(name: &str, table: &Reader) -> Track {
    let most = table.key("most", "The highest that it can be").required("3").whole(1..=MOST);
    let most = most.unwrap_or(MOST);
    Track {
        name: name.to_owned(),
        most,
        start: table.key("start", "What it begins at").whole_or(0, 0..=most),
        fades: table.key("fades", "It falls by 1 as each of its owner's turns ends").flag_or(false),
        resets: table.key("resets", "When it goes back to `start`").pick(&["round", "never"])
            == Some(0),
    }
}

fn uses(table: &Reader) -> Option<i32> {
    table.key("uses", "How often each combatant can use it in a fight").whole(0..=USES)
}

fn ability<'a>(
    name: &str,
    table: &Reader<'a>,
    names: &[&str],
    symbols: &Symbols,
) -> AbilityDraft<'a> {
    let (on, aims) =
        (table.key("on", "The event that it fires on"), table.key("aims", "Whom it is used on"));
    let (deeds, change) =
        (table.key("do", "Its steps"), table.key("change", "What it adds to stats"));
    let everyone = table.key("everyone", "It is a house rule, which every combatant has");
    let is_house_rule = everyone.flag_or(false);
    // `weigh` would otherwise try each ability of a library on everyone.
    if is_house_rule || table.is_in_the_spec_itself() {
        everyone.clone().role(Role::RuleSwitch).flag_or(false);
    }
    let brings = table.key("brings", "Abilities that everyone has if anyone has this one");
    let brings = pick_each_once(&brings, names).into_iter().map(|(place, _)| place).collect();
    let mut ability = Ability {
        name: name.to_owned(),
        is_house_rule,
        is_in_the_spec: !everyone.is_present() && table.is_in_the_spec_itself(),
        on: on.choice(),
        aim: aims.choice(),
        uses: uses(table),
        among: None,
        routine: None,
        changes: Vec::new(),
    };
    let test = table.key("when", "It applies only if this holds");
    let mut steps = whole(&test, StepKind::Require, symbols);
    if let Some((step, _)) = steps.first().filter(|_| ability.aim.is_some_and(Aim::picks)) {
        let is_rolled = |&name: &Symbol| symbols.is_rolled(name);
        ability.among = When::within(&step.value.formula, step.value.names().collect(), &is_rolled);
    }
    let mut misfits = Vec::new();
    let changes = changes(&change, symbols, &mut misfits);
    if is_house_rule || !everyone.is_present() {
        misfits.drain(..).for_each(|(field, mistake)| field.report_key(mistake));
    }
    steps.extend(self::steps(&deeds, symbols));
    if change.is_present() {
        if change.is_table() && change.table().entries("").is_empty() {
            let cause = text!("this changes nothing");
            change.error(cause, text!("name a stat in it, with what is added to that"));
        }
        let remedy =
            text!("let one ability set a track on the event, and another `change` by that track");
        for key in ["on", "do", "uses", "aims"] {
            let cause =
                text!("a `change` holds for as long as its `when` does, and takes no `{key}`", key);
            if table.key(key, "").is_present() {
                table.key(key, "").error(cause, &remedy);
            }
        }
        if !deeds.is_present() {
            refuse_dice(&steps, symbols, THROW_ON_AN_EVENT);
        }
    } else {
        on.required("\"hit\"");
        deeds.required("\"target.hp -= 1\"");
        let aimed = steps.iter().find(|(step, _)| step.has_target() && !aims.is_present());
        if let Some((_, field)) = aimed
            && ability.on.is_some_and(|event| !event.has_target())
        {
            let remedy = text!("say whom it is used on, as in `aims = \"foe\"`");
            field.error(text!("this event has no other party to be the `target`"), remedy);
        }
    }
    AbilityDraft { ability, steps, changes, brings, misfits }
}

fn changes<'a>(
    field: &Field<'a>,
    symbols: &Symbols,
    misfits: &mut Vec<(Field<'a>, Mistake)>,
) -> Vec<(usize, WrittenSteps<'a>)> {
    let mut changes = Vec::new();
    for (name, amount) in field.table().entries("A number or a formula that is added to it") {
        let written = whole(&amount, StepKind::Give, symbols);
        refuse_dice(&written, symbols, THROW_ON_AN_EVENT);
        let is_open =
            |sort, name: Symbol| matches!(sort, Sort::Stat { .. } | Sort::Bonus) && !name.of_target;
        let open = symbols.those(&is_open);
        let names: Vec<&str> = open.iter().map(|&(name, _)| name).collect();
        match symbols.spelling.find(name, &names).map(|at| open[at].1.what) {
            Some(What::Term(term)) => changes.push((term, written)),
            _ if symbols.find(name).is_some() => {
                let cause = mistake!(BadValue, "a `change` can't alter `{name}`", name);
                let remedy = text!("it can add to: {names}", names = names.join(", "));
                misfits.push((amount, cause.help(remedy)));
            }
            _ => misfits.push((amount, Mistake::unknown(text!("unknown stat"), name, &names))),
        }
    }
    changes
}

fn action<'a>(name: &str, table: &Reader<'a>, symbols: &Symbols) -> (UserAction, WrittenSteps<'a>) {
    let steps = steps(&table.key("do", "Its steps").required("\"target.hp -= d6\""), symbols);
    let aim = table.key("aims", "Whom it is used on").choice_or(Aim::Foe);
    let everyone = table.key("everyone", "If false, only a group that names it takes it");
    let (is_common, uses) = (everyone.flag_or(true), uses(table));
    let test = table.key("when", "It can be used only on a target for which this holds");
    let when = when(&test, symbols);
    let action = UserAction { name: name.to_owned(), aim, is_common, uses, when, routine: None };
    (action, steps)
}

/// A formula that is all of its field, unless that is absent.
fn whole<'a>(field: &Field<'a>, deed: StepKind, symbols: &Symbols) -> WrittenSteps<'a> {
    let text = match field.is_whole() {
        true => field.whole(-MOST..=MOST).map(|number| number.to_string()),
        false => field.text(),
    };
    let step = text.and_then(|text| field.placed(StepParser::new(symbols).whole(&text, deed)));
    Vec::from_iter(step.map(|step| (step, field.clone())))
}

fn steps<'a>(list: &Field<'a>, symbols: &Symbols) -> WrittenSteps<'a> {
    let (entries, mut parser) = (list.items(), StepParser::new(symbols));
    if list.is_present() && entries.is_empty() {
        let remedy = text!("add one, such as \"target.hp -= 1\"");
        list.error(text!("there are no steps here"), remedy);
    }
    let step =
        |entry: &Field<'a>| Some((entry.placed(parser.step(&entry.text()?))?, entry.clone()));
    entries.iter().filter(|_| !is_too_long(list, entries.len())).filter_map(step).collect()
}

fn refuse_dice(steps: &WrittenSteps, symbols: &Symbols, remedy: Text) {
    for (step, field) in steps.iter().filter(|(step, _)| step.value.throws(symbols)) {
        field.placed::<()>(step.value.refuse(text!("dice can't be thrown here"), remedy.clone()));
    }
}
