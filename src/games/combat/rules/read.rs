//! Reads `[tracks]`, `[abilities]` and `[actions]`, and checks them against the groups.

use indexmap::IndexSet;

use super::book::{Ability, Action, Aim, Event, Rulebook, Share, Track};
use super::names::{Glossary, Lexicon, Name, Roll, Sort, What};
use super::routine::{Reading, Routine, names_in};
use super::steps::{Deed, Parser, Step, check_word};
use crate::formula::{Dialect, Formula, Sheet, Vocabulary, When};
use crate::games::combat::Side;
use crate::order::Order;
use crate::program::Span;
use crate::spec::shelf::{is_too_long, pick_each_once};
use crate::spec::{Field, Reader, Role};
use crate::text::{Mistake, Text, mistake, text};

const MOST: i32 = 1_000_000;
const USES: i32 = 10_000;
/// In each of the three tables.
const ENTRIES: usize = 200;

/// What the rules need to know of a group.
pub struct Holder<'a> {
    pub side: Side,
    /// The most members that it can have.
    pub members: usize,
    /// From [`Draft::abilities`], with those of its merits and weapons. One given twice counts once.
    pub abilities: Vec<usize>,
    /// The user's actions that it may take.
    pub actions: Vec<usize>,
    /// In points.
    pub max_hp: Span,
    /// What each term that can be read may be for a member, before any `change`.
    pub span: Box<dyn Fn(usize) -> Span + 'a>,
}

/// Steps, each with the field that it was written in.
#[derive(Default)]
struct Written<'a>(Vec<Step>, Vec<Field<'a>>);

struct AbilityDraft<'a> {
    ability: Ability,
    steps: Written<'a>,
    changes: Vec<(usize, Written<'a>)>,
    /// Those that are house rules as soon as anyone has this one.
    brings: Vec<usize>,
    /// Changes to stats that this game lacks. A library may serve other games too.
    misfits: Vec<(Field<'a>, Mistake)>,
}

/// The three tables as they are written.
pub struct Draft<'a> {
    pub(super) glossary: Glossary,
    tracks: Vec<Track>,
    abilities: Vec<AbilityDraft<'a>>,
    actions: Vec<(Action, Written<'a>)>,
    formulas: Vec<Written<'a>>,
}

fn tables<'a>(top: &Reader<'a>, key: &'a str, about: &'static str) -> Vec<(&'a str, Reader<'a>)> {
    let mut tables = top.named_tables(key, about);
    if let Some((_, extra)) = tables.get(ENTRIES) {
        extra.error(
            text!("there are more than {entries} {key}", entries = ENTRIES, key),
            text!("keep those that this spec needs"),
        );
        tables.truncate(ENTRIES);
    }
    tables.iter().for_each(|(_, table)| drop(table.key("about", "What it is, for readers").text()));
    tables
}

impl<'a> Draft<'a> {
    pub fn read(top: &Reader<'a>, lexicon: Lexicon) -> Self {
        Self::with_dice(top, lexicon, top.own_dice())
    }

    /// For a game that has read [`Reader::own_dice`] itself.
    pub fn with_dice(top: &Reader<'a>, lexicon: Lexicon, dice: (Dialect, Sheet)) -> Self {
        let mut glossary = Glossary::new(lexicon, top.spelling(), dice);
        let mut tracks = Vec::new();
        for (name, table) in tables(top, "tracks", "Counters that every combatant has") {
            if let Err(mistake) = check_word(name) {
                table.error(mistake.cause, &mistake.hints[0]);
            } else if glossary.find(name).is_some() {
                table.error(
                    text!("`{name}` is a name already", name),
                    text!("call the track something else"),
                );
            }
            glossary.add(name, What::Track(tracks.len()));
            tracks.push(track(name, &table));
        }
        let abilities =
            tables(top, "abilities", "Your own rules, which fire on events or change stats");
        let names: Vec<&str> = abilities.iter().map(|own| own.0).collect();
        let abilities =
            abilities.iter().map(|(name, table)| ability(name, table, &names, &glossary)).collect();
        let actions = tables(top, "actions", "Your own actions, which tactics can take");
        let mut actions: Vec<_> =
            actions.iter().map(|(name, table)| action(name, table, &glossary)).collect();
        actions.order_by_key(|own| !own.0.is_common);
        Self { glossary, tracks, abilities, actions, formulas: Vec::new() }
    }

    /// Those that a list such as a group's `abilities` names.
    pub fn abilities(&self, list: &Field) -> Vec<usize> {
        let names: Vec<&str> = self.abilities.iter().map(|own| &*own.ability.name).collect();
        pick_each_once(list, &names).into_iter().map(|own| own.0).collect()
    }

    /// In the order of [`Rulebook::actions`].
    pub fn actions(&self) -> impl Iterator<Item = &Action> + Clone {
        self.actions.iter().map(|own| &own.0)
    }

    /// A house rule or one of the `held` abilities has a `change` to this term.
    pub fn changes(&self, term: usize, held: &[usize]) -> bool {
        let in_play = in_play(&self.abilities, held).into_iter();
        in_play.flat_map(|at| &self.abilities[at].changes).any(|own| own.0 == term)
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// For a formula with other names than the rules have.
    pub fn vocabulary<'n>(&self, names: &'n [&'n str]) -> Vocabulary<'n> {
        self.glossary.vocabulary(names)
    }

    /// A tactic's `when` or `among`, for [`super::Referee::holds`].
    pub fn when(&self, field: &Field) -> Option<When<Name>> {
        when(field, &self.glossary)
    }

    /// A formula that the game will ask [`super::Referee::reckon`] for, of anyone. It has no target.
    pub fn number(&mut self, field: &Field<'a>, may_throw: bool) -> Option<usize> {
        self.formula(field, Deed::Give, may_throw)
    }

    /// The same for a condition without dice, which comes to 1 or 0.
    pub fn condition(&mut self, field: &Field<'a>) -> Option<usize> {
        self.formula(field, Deed::Require, false)
    }

    fn formula(&mut self, field: &Field<'a>, deed: Deed, may_throw: bool) -> Option<usize> {
        let mut written = Written::default();
        written.add_whole(field, deed, &Parser::new(&self.glossary));
        if written.0.first()?.has_target() {
            field
                .error(text!("there is no target here"), text!("use only a combatant's own names"));
        }
        if !may_throw {
            written.refuse_dice(&self.glossary, text!("use only numbers and names"));
        }
        self.formulas.push(written);
        Some(self.formulas.len() - 1)
    }

    /// What a [`Sort::Rolled`] term is for a group that gives it this formula, which may read its
    /// plain stats. An absent one is 0.
    pub fn roll(&mut self, term: usize, field: &Field) -> i32 {
        let glossary = &self.glossary;
        let stats =
            glossary.those(&|sort, name| matches!(sort, Sort::Stat { .. }) && !name.of_target);
        let names: Vec<&str> = stats.iter().map(|own| own.0).collect();
        let text = field.text().unwrap_or("0".to_owned());
        let parse = |text: &str| Formula::parse(text, glossary.vocabulary(&names));
        let formula =
            field.placed(parse(&text)).unwrap_or_else(|| parse("0").expect("it is a number"));
        let terms = formula.names.iter().filter_map(|&at| match stats[at].1.what {
            What::Term(term) => Some(term),
            _ => None,
        });
        let roll = Roll { terms: terms.collect(), formula };
        let rolls = &mut self.glossary.rolls[term];
        let known = rolls.iter().position(|own| own.formula == roll.formula);
        rolls.extend(known.is_none().then_some(roll));
        known.unwrap_or(rolls.len() - 1) as i32
    }

    /// `holders` has one for each of the lexicon's groups. It gives nothing after a mistake.
    pub fn finish(self, top: &Reader, holders: &[Holder]) -> Option<Rulebook> {
        let Self { glossary, tracks, mut abilities, actions, formulas } = self;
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
            holders.iter().zip(&shares).filter(|own| has(own.1)).map(|own| own.0).collect()
        };
        let mut checker =
            Checker { glossary: &glossary, tracks: &tracks, holders, changes: Vec::new() };
        let (mut checked, mut drafts) = (Vec::new(), Vec::new());
        for (index, AbilityDraft { ability, steps, changes, .. }) in
            abilities.into_iter().enumerate()
        {
            let owners = owners(&|share| share.abilities.contains(&index));
            let changes = if owners.is_empty() { Vec::new() } else { changes };
            checker.changes.extend(changes.iter().map(|own| (own.0, Span::of(0))));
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
                ability.on.is_some_and(|event| event.has_target() && event != Event::Down);
            let is_hostile = ability.aim.map_or(by_event, Aim::is_hostile);
            ability.routine = checker.routine(steps, &owners, is_hostile);
        }
        let actions = actions.into_iter().enumerate().map(|(index, (action, steps))| {
            let owners = owners(&|share| share.actions.contains(&index));
            Action { routine: checker.routine(steps, &owners, action.aim.is_hostile()), ..action }
        });
        let actions = actions.collect();
        let everyone: Vec<&Holder> = holders.iter().filter(|own| own.members > 0).collect();
        let formulas = formulas.into_iter().map(|own| checker.routine(own, &everyone, false));
        let formulas = formulas.collect::<Option<_>>()?;
        let book = Rulebook { glossary, tracks, abilities: checked, actions, shares, formulas };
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
    let held = holders.iter().filter(|own| own.members > 0).flat_map(|own| own.abilities.clone());
    for at in in_play(abilities, &held.collect::<Vec<_>>()) {
        abilities[at].misfits.drain(..).for_each(|(field, mistake)| field.report_key(mistake));
        for brought in abilities[at].brings.clone() {
            abilities[brought].ability.is_house_rule = true;
        }
    }
}

fn when(field: &Field, glossary: &Glossary) -> Option<When<Name>> {
    let is_plain = |sort, _| !matches!(sort, Sort::Rolled | Sort::Bonus | Sort::Harm);
    field.when_among(&if field.is_present() { glossary.those(&is_plain) } else { Vec::new() })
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
    glossary: &Glossary,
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
    let brings = pick_each_once(&brings, names).into_iter().map(|own| own.0).collect();
    let ability = Ability {
        name: name.to_owned(),
        is_house_rule,
        is_own: !everyone.is_present() && table.is_in_the_spec_itself(),
        on: on.choice(),
        aim: aims.choice(),
        uses: uses(table),
        routine: None,
        changes: Vec::new(),
    };
    let (mut steps, mut parser) = (Written::default(), Parser::new(glossary));
    steps.add_whole(&table.key("when", "It applies only if this holds"), Deed::Require, &parser);
    let mut misfits = Vec::new();
    let changes = changes(&change, &parser, glossary, &mut misfits);
    if is_house_rule || !everyone.is_present() {
        misfits.drain(..).for_each(|(field, mistake)| field.report_key(mistake));
    }
    steps.add_list(&deeds, &mut parser);
    if change.is_present() {
        if change.is_table() && change.table().entries("").is_empty() {
            change.error(
                text!("this changes nothing"),
                text!("name a stat in it, with what is added to that"),
            );
        }
        let remedy =
            text!("let one ability set a track on the event, and another `change` by that track");
        for key in
            ["on", "do", "uses", "aims"].into_iter().filter(|key| table.key(*key, "").is_present())
        {
            let cause =
                text!("a `change` holds for as long as its `when` does, and takes no `{key}`", key);
            table.key(key, "").error(cause, &remedy);
        }
        if !deeds.is_present() {
            steps.refuse_dice(
                glossary,
                text!("throw them on an event, and keep the result in a track"),
            );
        }
    } else {
        on.required("\"hit\"");
        deeds.required("\"target.hp -= 1\"");
        let aimed = steps.0.iter().position(Step::has_target).filter(|_| !aims.is_present());
        if let Some(at) = aimed.filter(|_| ability.on.is_some_and(|event| !event.has_target())) {
            let remedy = text!("say whom it is used on, as in `aims = \"foe\"`");
            steps.1[at].error(text!("this event has no other party to be the `target`"), remedy);
        }
    }
    AbilityDraft { ability, steps, changes, brings, misfits }
}

fn changes<'a>(
    field: &Field<'a>,
    parser: &Parser,
    glossary: &Glossary,
    misfits: &mut Vec<(Field<'a>, Mistake)>,
) -> Vec<(usize, Written<'a>)> {
    let mut changes = Vec::new();
    for (name, amount) in field.table().entries("A number or a formula that is added to it") {
        let mut written = Written::default();
        written.add_whole(&amount, Deed::Give, parser);
        written
            .refuse_dice(glossary, text!("throw them on an event, and keep the result in a track"));
        let is_open =
            |sort, name: Name| matches!(sort, Sort::Stat { .. } | Sort::Bonus) && !name.of_target;
        let open = glossary.those(&is_open);
        let names: Vec<&str> = open.iter().map(|own| own.0).collect();
        match glossary.spelling.find(name, &names).map(|at| open[at].1.what) {
            Some(What::Term(term)) => changes.push((term, written)),
            _ if glossary.find(name).is_some() => misfits.push((
                amount,
                mistake!(
                    BadValue,
                    "a `change` can't alter `{name}`",
                    "it can add to: {names}",
                    name,
                    names = names.join(", ")
                ),
            )),
            _ => misfits.push((amount, Mistake::unknown(text!("unknown stat"), name, &names))),
        }
    }
    changes
}

fn action<'a>(name: &str, table: &Reader<'a>, glossary: &Glossary) -> (Action, Written<'a>) {
    let mut steps = Written::default();
    let deeds = table.key("do", "Its steps").required("\"target.hp -= d6\"");
    steps.add_list(&deeds, &mut Parser::new(glossary));
    let action = Action {
        name: name.to_owned(),
        aim: table.key("aims", "Whom it is used on").choice_or(Aim::Foe),
        is_common: table
            .key("everyone", "If false, only a group that names it takes it")
            .flag_or(true),
        uses: uses(table),
        when: when(
            &table.key("when", "It can be used only on a target for which this holds"),
            glossary,
        ),
        routine: None,
    };
    (action, steps)
}

impl<'a> Written<'a> {
    fn add(&mut self, field: &Field<'a>, step: Option<Step>) {
        self.1.extend(step.is_some().then(|| field.clone()));
        self.0.extend(step);
    }

    fn add_whole(&mut self, field: &Field<'a>, deed: Deed, parser: &Parser) {
        let text = match field.is_whole() {
            true => field.whole(-MOST..=MOST).map(|number| number.to_string()),
            false => field.text(),
        };
        self.add(field, text.and_then(|text| field.placed(parser.whole(&text, deed))));
    }

    fn add_list(&mut self, list: &Field<'a>, parser: &mut Parser) {
        let entries = list.items();
        if list.is_present() && entries.is_empty() {
            list.error(
                text!("there are no steps here"),
                text!("add one, such as \"target.hp -= 1\""),
            );
        }
        for entry in entries.iter().filter(|_| !is_too_long(list, entries.len())) {
            self.add(entry, entry.text().and_then(|text| entry.placed(parser.step(&text))));
        }
    }

    fn refuse_dice(&self, glossary: &Glossary, remedy: Text) {
        for (step, field) in self.0.iter().zip(&self.1).filter(|own| own.0.value.throws(glossary)) {
            field.placed::<()>(
                step.value.refuse(text!("dice can't be thrown here"), remedy.clone()),
            );
        }
    }
}

struct Checker<'a> {
    glossary: &'a Glossary,
    tracks: &'a [Track],
    holders: &'a [Holder<'a>],
    /// Each `change` that someone has, with what it can add.
    changes: Vec<(usize, Span)>,
}

impl Checker<'_> {
    fn is_changed(&self, what: What) -> bool {
        self.changes.iter().any(|own| What::Term(own.0) == what)
    }

    fn refuse_changed(&self, written: &Written) {
        for (step, field) in written.0.iter().zip(&written.1) {
            if let Some(name) = step.value.names().find(|name| self.is_changed(name.what)) {
                let name = self.glossary.text(name);
                let cause = text!("a `change` can't go by `{name}`, which a `change` alters", name);
                field.placed::<()>(
                    step.value.refuse(cause, text!("go by a track, `hp` or another stat")),
                );
            }
        }
    }

    /// None if nobody has it, or after a mistake. A hostile one's target is an enemy.
    fn routine(&self, written: Written, owners: &[&Holder], is_hostile: bool) -> Option<Routine> {
        owners.first()?;
        let is_met = |other: &&Holder| {
            other.members > 0 && (!is_hostile || owners.iter().any(|own| own.side != other.side))
        };
        let targets: Vec<&Holder> = self.holders.iter().filter(is_met).collect();
        let readings = names_in(&written.0, self.glossary).into_iter().map(|name| {
            let sort = self.glossary.sort(name.what);
            let is_stat =
                matches!(sort, Sort::Stat { .. } | Sort::Rolled) || name.what == What::MaxHp;
            let whose = if name.of_target { &targets[..] } else { owners };
            let span = whose.iter().map(|holder| self.span(name.what, holder)).reduce(Span::hull);
            let is_fixed = is_stat && !self.is_changed(name.what);
            Reading { name, span: span.unwrap_or(Span::of(0)), is_fixed }
        });
        match Routine::new(written.0.clone(), readings.collect(), self.glossary) {
            Ok(routine) => Some(routine),
            Err((step, slip)) => written.1[step].placed(Err(slip)),
        }
    }

    fn span(&self, what: What, holder: &Holder) -> Span {
        let up_to = |most| Span { least: 0, most };
        let term = match what {
            What::Hp => return up_to(holder.max_hp.most * self.glossary.lexicon.per_hp),
            What::MaxHp => return holder.max_hp,
            What::Track(track) => return up_to(self.tracks[track].most),
            What::Standing(group) => return up_to(self.holders[group].members as i32),
            What::Term(term) => term,
        };
        let floor =
            if let Sort::Stat { floor } = self.glossary.sort(what) { floor } else { i32::MIN };
        let changes = self.changes.iter().filter(|own| own.0 == term);
        changes.fold((holder.span)(term), |span, (_, by)| Span {
            least: span.least.saturating_add(by.least).max(floor.min(span.least)),
            most: span.most.saturating_add(by.most),
        })
    }
}
