//! The order of a turn: event, actions, threat, trouble and morale.

use derive_more::Deref;

use super::soldier::Soldier;
use super::world::World;
use crate::games::threat::events::{News, Omen};
use crate::games::threat::house::MissionRules;
use crate::games::threat::setup::Goal;
use crate::program::{Flag, Local, Num, end_trial, tell, tick, when};
use crate::text::{Named, Text, text};

/// The world during one turn, with what lasts only that long.
#[derive(Deref)]
pub(super) struct Turn<'a> {
    #[deref]
    world: &'a World<'a>,
    pub rules: &'a MissionRules,
    pub omen: Omen<'a>,
    pub someone_died: Local<Flag>,
    pub moved: Local<Flag>,
    /// Each place in the vehicle serves one soldier a turn.
    pub wheel_taken: Local<Flag>,
    pub light_gun_taken: Local<Flag>,
    pub heavy_gun_taken: Local<Flag>,
    /// The die and bonus of a carrier who has failed alone, and 0 while there is none.
    pub carrier_face: Local,
    pub carrier_bonus: Local,
}

impl<'a> Turn<'a> {
    pub fn play(world: &'a World<'a>) {
        let turn = Self::begin(world);
        turn.apply_event();
        turn.bring_waves();
        world.squad.iter().for_each(|soldier| turn.act(soldier));
        turn.gain_threat();
        world.squad.iter().for_each(|soldier| turn.face_trouble(soldier));
        when(turn.someone_died.get() & turn.rules.morale, || turn.mourn());
        turn.look_for_waves();
        turn.end();
    }

    fn begin(world: &'a World<'a>) -> Self {
        let rules = &world.mission.rules;
        world.turn.add(1);
        Self {
            world,
            rules,
            omen: Omen::roll(&rules.checks, &rules.events, world.turn.get()),
            someone_died: Local::new(false),
            moved: Local::new(false),
            wheel_taken: Local::new(false),
            light_gun_taken: Local::new(false),
            heavy_gun_taken: Local::new(false),
            carrier_face: Local::new(0),
            carrier_bonus: Local::new(0),
        }
    }

    /// Events that hinder an action are looked up by that action.
    fn apply_event(&self) {
        let threat = self.omen.number(|event| event.threat);
        when(threat.gt(0), || tell!("    everyone's threat rises by {threat}", threat));
        when(threat.lt(0), || {
            tell!("    everyone's threat falls by {threat}, or to 0", threat = -threat)
        });
        for soldier in &self.squad {
            when(soldier.alive.get(), || soldier.threat.change(threat));
            when(self.omen.brings(|event| event.recover), || {
                soldier.calm_down();
                soldier.burning.set(false);
            });
        }
        self.stores.support.add(self.omen.number(|event| event.support));
        for (&news, heard) in News::ALL.iter().zip(&self.news) {
            heard.add(self.omen.brings(|event| event.news == Some(news)).count());
        }
        self.horde.reinforce(self.omen.face);
    }

    fn gain_threat(&self) {
        let pressure = self.horde.pressure();
        let share = pressure.div_ceil(self.standing() * self.rules.numbers.pressure_divisor);
        let prone_helps = !self.horde.any(|kind| kind.melee);
        tell!("  enemies:{list}; pressure {pressure}", list = self.horde.listed(), pressure);
        for soldier in &self.squad {
            let standing = soldier.is_standing();
            let exposed = self.place.in_open.get() & !(soldier.prone.get() & prone_helps);
            let open = (standing & exposed).then(self.rules.numbers.open_threat);
            let light = soldier.wounded.get().then(self.rules.numbers.wound_threat);
            let wound = standing.select(light, self.rules.numbers.heavy_wound_threat);
            let fire = soldier.burning.get().then(self.rules.numbers.burning_threat);
            let (before, alive) = (soldier.threat.get(), soldier.alive.get());
            when(alive, || soldier.threat.change(open + wound + fire));
            when(standing, || soldier.threat.change(share));
            let changes = || {
                let after = soldier.threat.get();
                Text::term(share.only_if(standing), text!("pressure"))
                    + Text::term(open, text!("open"))
                    + Text::term(wound, text!("wound"))
                    + Text::term(fire, text!("burning"))
                    + Text::when(after.gt(before), text!(" = {after}", after))
            };
            let name = &soldier.name;
            when(alive, || {
                tell!("    {name}: threat {before}{changes}", name, before, changes = changes())
            });
        }
    }

    fn mourn(&self) {
        for soldier in &self.squad {
            when(soldier.is_standing(), || {
                let depressed = soldier.depressed.get();
                let panics = text!("  after a death, {name} panics", name = soldier.name);
                let grieves = text!("  after a death, {name} is depressed", name = soldier.name);
                tell!(Text::either(depressed, panics, grieves));
                soldier.panicking.set(depressed);
                soldier.depressed.set(true);
            });
        }
    }

    fn end(&self) {
        let (lost, holds) = (self.is_lost(), self.mission.goal == Goal::Hold);
        let won = self.goal_is_met() & !lost;
        let last = self.turn.get().is(self.mission.turns);
        when(lost, || tell!("Nobody is standing: the mission is lost"));
        when(won & (last | !holds), || tell!("The mission is won"));
        when(last & !(won | lost), || tell!("Time is up: the mission is unfinished"));
        when(lost | (won & !holds), end_trial);
        tick();
    }

    /// Does `rule` to the first soldier that `wants` it, if any does.
    pub fn first(&self, wants: impl Fn(&Soldier) -> Flag, rule: impl Fn(&Soldier)) {
        let mut found = Flag::FALSE;
        for soldier in &self.squad {
            let wanted = wants(soldier);
            when(wanted & !found, || rule(soldier));
            found |= wanted;
        }
    }

    pub fn relieve_all(&self, relief: Num) {
        tell!("    every standing soldier's threat falls by {relief}, or to 0", relief);
        for soldier in &self.squad {
            when(soldier.is_standing(), || soldier.threat.change(-relief));
        }
    }
}
