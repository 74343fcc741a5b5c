//! Reads `[tracks]`, `[decks]`, `[abilities]` and `[actions]`.

use std::cell::{Cell, RefCell};

use super::book::{Ability, Aim, Resets, RuleEvent, Track, TrackStart, Trigger, UserAction};
use super::decks::FightDeck;
use super::derived::Derived;
use super::draft::{AbilityDraft, Draft, MOST, Misfit, Written, formula_text};
use super::grammar::{StepParser, raised_events};
use super::names::{Party, RaisedEvent, Sort, Symbol, Symbols, What};
use super::routine::{Handed, Reckoning};
use super::scope::{StepScope, check_word};
use super::source::Source;
use super::steps::{Step, StepKind, Steps};
use crate::games::combat::Move;
use crate::order::Order;
use crate::spec::lists::{is_too_long, names, pick_each_once};
use crate::spec::{Field, Reader, Role};
use crate::text::{Mistake, Named, Text, mistake, text};

const USES: i32 = 10_000;
/// In each of the tables.
const ENTRIES: usize = 200;
const THROW_ON_AN_EVENT: Text = text!("throw them on an event, and keep the result in a track");
/// The slot that an action takes unless it says.
const ACTION: &str = "action";

/// A rule's table and its text, which has its steps from a byte on.
struct Unparsed<'a> {
    name: &'a str,
    table: Reader<'a>,
    source: Source<'a>,
    has_when: bool,
    steps_at: Option<usize>,
}

fn tables<'a>(top: &Reader<'a>, key: &'a str, about: &'static str) -> Vec<(&'a str, Reader<'a>)> {
    let mut tables = top.named_tables(key, about);
    if let Some((_, extra)) = tables.get(ENTRIES) {
        let cause = text!("there are more than {entries} {key}", entries = ENTRIES, key);
        extra.error(cause, text!("keep those that this spec needs"));
        tables.truncate(ENTRIES);
    }
    tables.iter().for_each(|(_, table)| table.about());
    tables
}

impl<'a> Draft<'a> {
    pub fn read(top: &Reader<'a>, mut symbols: Symbols) -> Self {
        let tracks = tables(top, "tracks", "Counters that every combatant has");
        for (at, (name, table)) in tracks.iter().enumerate() {
            if let Err(mistake) = check_word(name) {
                table.error(mistake.cause, &mistake.hints[0]);
            } else if symbols.is_taken(name) {
                let cause = text!("`{name}` is a name already", name);
                table.error(cause, text!("call the track something else"));
            }
            symbols.add(name, What::Track(at));
        }
        symbols.decks = FightDeck::read_all(top, &mut symbols.glossary.graph);
        let abilities =
            tables(top, "abilities", "Your own rules, which fire on events or change stats");
        let abilities: Vec<_> = abilities.into_iter().map(|it| Unparsed::new(it, true)).collect();
        let (actions, mut slots) = (
            tables(top, "actions", "Your own actions, which tactics can take"),
            vec![ACTION.to_owned()],
        );
        let mut actions: Vec<_> = actions
            .into_iter()
            .map(|entry| (action(entry.0, &entry.1, &mut slots), Unparsed::new(entry, false)))
            .collect();
        actions.order_by_key(|(action, _)| (!action.is_common, action.slot > 0));
        let names =
            actions.iter().enumerate().map(|(at, it)| (it.0.name.clone(), Move::Custom(at)));
        symbols.actions.extend(names);
        for rule in abilities.iter().chain(actions.iter().map(|(_, rule)| rule)) {
            note_events(&rule.source.text[rule.steps_at.unwrap_or(0)..], &mut symbols);
        }

        top.declare(&|| symbols.for_an_editor());
        let names: Vec<&str> = abilities.iter().map(|rule| rule.name).collect();
        let abilities = abilities.into_iter().map(|rule| ability(rule, &names, &symbols)).collect();
        let with_steps = |(action, rule): (UserAction, Unparsed<'a>)| {
            let test =
                rule.table.key("when", "It can be used only on a target for which this holds");
            let when = test
                .text()
                .and_then(|text| test.placed(Reckoning::parse(&text, StepKind::Require, &symbols)));
            let written = rule.parsed(None, &symbols);
            (
                UserAction { when, is_attack: is_attack(action.aim, &written.steps), ..action },
                written,
            )
        };
        let actions = actions.into_iter().map(with_steps).collect();
        let mut draft =
            Self { symbols, tracks: Vec::new(), abilities, actions, slots, formulas: Vec::new() };
        draft.tracks = tracks.iter().map(|(name, table)| draft.track(name, table)).collect();
        draft
    }

    fn track(&mut self, name: &str, table: &Reader<'a>) -> Track {
        let most = table.key("most", "The highest that it can be").required("3").whole(1..=MOST);
        let (most, flag) =
            (most.unwrap_or(MOST), |key, about| table.key(key, about).flag_or(false));
        let start = table.key("start", "What it begins at: a number, or a formula of stats");
        let formula = Derived::is_formula(&start).then(|| self.track_start(&start));
        Track {
            name: name.to_owned(),
            most,
            start: match formula {
                Some(formula) => formula.map_or(TrackStart::Number(0), TrackStart::Formula),
                None => TrackStart::Number(start.whole_or(0, 0..=most)),
            },
            fades: flag("fades", "It falls by 1 as each of its owner's turns ends"),
            resets: table.key("resets", "When it goes back to `start`").choice_or(Resets::Never),
            stuns: flag("stuns", "Its owner takes no action while it is above 0"),
            keeps: flag("keeps", "It stays as it is from scene to scene"),
        }
    }

    fn track_start(&mut self, field: &Field<'a>) -> Option<usize> {
        let (symbols, written) =
            (&self.symbols, Written::formula(field, StepKind::Give, &self.symbols)?);
        let is_stat = |name: Symbol| symbols.is_fixed(name.what) || name.what == What::Hp;
        if !written.steps.names().all(is_stat) || written.steps.is_intricate(symbols) {
            let cause = text!("a track starts before the fight does, so it can go only by stats");
            written.refuse(
                &written.steps.block[0],
                cause,
                text!("set it in an ability, on `fight-start`"),
            );
        }
        self.formula(written, true)
    }
}

impl<'a> Unparsed<'a> {
    /// An ability's `when` is a part of its text.
    fn new((name, table): (&'a str, Reader<'a>), is_ability: bool) -> Self {
        let mut source = Source::default();
        let test = is_ability.then(|| table.key("when", "It applies only if this holds"));
        let has_when =
            test.and_then(|test| Some(source.add(&formula_text(&test)?, &test))).is_some();
        let list = table.key("do", "Its steps");
        let list = if is_ability { list } else { list.required("\"target.hp -= d6\"") };
        let entries = list.items();
        let entries = entries.iter().filter(|_| !is_too_long(&list, entries.len()));
        let starts: Vec<_> = entries.filter_map(|it| Some(source.add(&it.text()?, it))).collect();
        let steps_at = starts.first().copied();
        let is_blank = steps_at.map_or(list.is_list() && list.items().is_empty(), |at| {
            source.text[at..].trim().is_empty()
        });
        if is_blank {
            list.error(
                text!("there are no steps here"),
                text!("add one, such as \"target.hp -= 1\""),
            );
        }
        Self { name, table, source, has_when, steps_at }
    }

    /// With no steps after a mistake.
    fn parsed(self, event: Option<RuleEvent>, symbols: &Symbols) -> Written<'a> {
        let (source, queries) = (self.source, RefCell::default());
        let (handed, fixed) = handed_by(event, symbols);
        let mut parser =
            StepParser::new(&source, StepScope::new(symbols, &queries), &handed, fixed);
        let test = self.has_when.then(|| parser.scope.whole(&source.text[source.part(0)]));
        let test =
            test.and_then(|test| source.placed(test)).map(|it| Step::of(StepKind::Require, it));
        let deeds = self.steps_at.and_then(|start| source.placed(parser.steps(start)));
        let (block, lets) =
            (test.into_iter().chain(deeds.into_iter().flatten()).collect(), parser.lets);
        let steps = Steps { block, lets, handed: handed.len(), queries: queries.take() };
        Written { steps, source, handed: handed.into_iter().map(|(_, sort)| sort).collect() }
    }
}

/// What an event's abilities can read besides the names of every rule, and how many of those, from
/// the first, they can't change.
fn handed_by(event: Option<RuleEvent>, symbols: &Symbols) -> (Vec<(&str, Handed)>, usize) {
    let [kind, amount, excess] =
        [("kind", Handed::Word), ("amount", Handed::Damage), ("excess", Handed::Damage)];
    match event {
        Some(RuleEvent::BuiltIn(Trigger::Outgoing | Trigger::Incoming)) => (vec![kind, amount], 1),
        Some(RuleEvent::BuiltIn(Trigger::Wounded)) => (vec![kind, amount, excess], 3),
        Some(RuleEvent::Raised(at)) => {
            (symbols.events[at].lets.iter().map(|name| (&**name, Handed::Number)).collect(), 0)
        }
        _ => (Vec::new(), 0),
    }
}

fn note_events(text: &str, symbols: &mut Symbols) {
    let spelling = symbols.spelling;
    for (name, lets) in raised_events(text, symbols) {
        let events = &mut symbols.events;
        let at =
            spelling.find(&name, events.iter().map(|event| &event.name)).unwrap_or(events.len());
        events.extend((at == events.len()).then_some(RaisedEvent { name, lets: Vec::new() }));
        for name in lets {
            let known = &mut events[at].lets;
            known.extend(spelling.find(&name, &*known).is_none().then_some(name));
        }
    }
}

fn uses(table: &Reader) -> Option<i32> {
    table.key("uses", "How often each combatant can use it in a fight").whole(0..=USES)
}

/// A library's ability may wait for an event that only some games raise, which makes it a misfit.
fn event<'a>(
    on: &Field<'a>,
    symbols: &Symbols,
    misfits: &mut Vec<Misfit<'a>>,
) -> Option<RuleEvent> {
    let raised = symbols.events.iter().map(|event| &*event.name);
    let all: Vec<&str> = names(Trigger::ALL).into_iter().chain(raised).collect();
    if let Some(word) = on.peek().filter(|word| symbols.syntax.find(word, &all).is_none()) {
        let remedy =
            text!("an event of your own needs a step that raises it: `raise {word}`", word);
        on.text();
        misfits.push(Misfit::RuleEvent(
            on.clone(),
            symbols.syntax.unknown(text!("unknown event"), word, &all).also(remedy),
        ));
        return None;
    }
    let at = on.pick(&all)?;
    Some(
        Trigger::ALL
            .get(at)
            .map_or_else(|| RuleEvent::Raised(at - Trigger::ALL.len()), |&it| it.into()),
    )
}

fn ability<'a>(rule: Unparsed<'a>, names: &[&str], symbols: &Symbols) -> AbilityDraft<'a> {
    let (table, mut misfits) = (rule.table.clone(), Vec::new());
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
    let ability = Ability {
        name: rule.name.to_owned(),
        is_house_rule,
        is_in_the_spec: !everyone.is_present() && table.is_in_the_spec_itself(),
        is_watched: [&everyone, &deeds, &change].into_iter().any(Field::is_the_users),
        brings,
        on: event(&on, symbols, &mut misfits),
        aim: aims.choice(),
        uses: uses(&table),
        even_down: table.key("even_down", "It fires while its owner is down too").flag_or(false),
        among: None,
        routine: None,
        changes: Vec::new(),
    };
    let written =
        if misfits.is_empty() { rule.parsed(ability.on, symbols) } else { Written::default() };
    let changes = changes(&change, symbols, &mut misfits);
    if is_house_rule || !everyone.is_present() {
        misfits.drain(..).for_each(Misfit::report);
    }
    if change.is_present() {
        if change.is_table() && change.table().entries("").is_empty() {
            let cause = text!("this changes nothing");
            change.error(cause, text!("name a stat in it, with what is added to that"));
        }
        let remedy =
            text!("let one ability set a track on the event, and another `change` by that track");
        for key in ["on", "do", "uses", "aims", "even_down"] {
            let cause =
                text!("a `change` holds for as long as its `when` does, and takes no `{key}`", key);
            if table.key(key, "").is_present() {
                table.key(key, "").error(cause, &remedy);
            }
        }
        if !deeds.is_present() {
            written.refuse_dice(symbols, THROW_ON_AN_EVENT);
        }
    } else {
        on.required("\"hit\"");
        deeds.required("\"target.hp -= 1\"");
        if let Some(step) = written.steps.aimed_step().filter(|_| !aims.is_present())
            && ability.on.is_some_and(|event| !event.has_target())
        {
            let remedy = text!("say whom it is used on, as in `aims = \"foe\"`");
            written.refuse(step, text!("this event has no other party to be the `target`"), remedy);
        }
    }
    AbilityDraft { ability, written, changes, misfits, is_asked_for: Cell::default() }
}

fn changes<'a>(
    field: &Field<'a>,
    symbols: &Symbols,
    misfits: &mut Vec<Misfit<'a>>,
) -> Vec<(usize, Written<'a>)> {
    let mut changes = Vec::new();
    for (name, amount) in field.table().entries("A number or a formula that is added to it") {
        let written = Written::formula(&amount, StepKind::Give, symbols).unwrap_or_default();
        written.refuse_dice(symbols, THROW_ON_AN_EVENT);
        let is_open = |sort, name: Symbol| {
            matches!(sort, Sort::Stat { .. } | Sort::Bonus) && name.of == Party::Owner
        };
        let open = symbols.those(&is_open);
        let names: Vec<&str> = open.iter().map(|&(name, _)| name).collect();
        match symbols.spelling.find(name, &names).map(|at| open[at].1.what) {
            Some(What::Term(term)) => changes.push((term, written)),
            _ if symbols.find(name).is_some() => {
                let cause = mistake!(BadValue, "a `change` can't alter `{name}`", name);
                let remedy = text!("it can add to: {names}", names = names.join(", "));
                misfits.push(Misfit::Stat(amount, cause.help(remedy)));
            }
            _ => misfits
                .push(Misfit::Stat(amount, Mistake::unknown(text!("unknown stat"), name, &names))),
        }
    }
    changes
}

/// All but what follows from its formulas.
fn action(name: &str, table: &Reader, slots: &mut Vec<String>) -> UserAction {
    let everyone = table.key("everyone", "If false, only a group that names it takes it");
    let field = table.key("slot", "The part of a turn that it takes, such as \"bonus\"");
    let slot = field.text().map_or(0, |slot| {
        crate::text::check_name(&slot).unwrap_or_else(|mistake| field.report(mistake));
        let known = field.syntax().find(&slot, &*slots);
        slots.extend(known.is_none().then_some(slot));
        known.unwrap_or(slots.len() - 1)
    });
    UserAction {
        name: name.to_owned(),
        aim: table.key("aims", "Whom it is used on").choice_or(Aim::Foe),
        is_common: everyone.flag_or(true),
        is_attack: false,
        slot,
        uses: uses(table),
        when: None,
        routine: None,
    }
}

/// It is aimed at foes, and doesn't leave them all to the actions that it uses.
fn is_attack(aim: Aim, steps: &Steps) -> bool {
    let is_use = |step: &Step| matches!(step.kind, StepKind::Use { .. });
    let reaches_another = |step: &Step| step.party().is_some_and(|party| party != Party::Owner);
    matches!(aim, Aim::Foe | Aim::Foes)
        && (!steps.all().any(is_use)
            || steps.all().any(|step| !is_use(step) && reaches_another(step)))
}
