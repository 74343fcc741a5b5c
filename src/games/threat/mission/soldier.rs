//! The state of one soldier.

use crate::games::threat::rolls::Threat;
use crate::games::threat::setup::{Mission, SoldierGroup, Weapon};
use crate::program::{Flag, Num, Var};
use crate::text::Text;

pub(super) struct Soldier<'a> {
    pub name: Text,
    pub group: &'a SoldierGroup,
    pub threat: Threat,
    pub alive: Var<Flag>,
    /// Alive, and not heavily wounded.
    pub standing: Var<Flag>,
    /// He has an ordinary wound.
    pub wounded: Var<Flag>,
    pub depressed: Var<Flag>,
    /// One who panics is depressed too.
    pub panicking: Var<Flag>,
    pub burning: Var<Flag>,
    pub armed: Var<Flag>,
    pub jammed: Var<Flag>,
    pub radio_detuned: Var<Flag>,
    pub prone: Var<Flag>,
    /// He is a casualty who will come along on the squad's next move.
    pub carried: Var<Flag>,
    /// Rounds fired, less those picked up. That fits narrower lanes than the rounds left.
    pub spent: Var,
    pub grenades: Var,
}

impl<'a> Soldier<'a> {
    pub fn new(mission: &Mission, group: &'a SoldierGroup, number: i32) -> Self {
        let most_spent = mission.most_fired(group.tactics.iter().map(|tactic| tactic.action));
        let least_spent = group.ammo - mission.full_load(group);
        let all_grenades = mission.total(|group| group.grenades);
        let name = Text::name(&group.name);
        Self {
            name: if group.count == 1 { name } else { name + " " + number },
            group,
            threat: Threat::new(group.threat, mission.most_threat(group)),
            alive: Var::flag("alive", true),
            standing: Var::flag("standing", true),
            wounded: Var::flag("wounded", false),
            depressed: Var::flag("depressed", false),
            panicking: Var::flag("panicking", false),
            burning: Var::flag("burning", false),
            armed: Var::flag("armed", group.weapon != Weapon::None),
            jammed: Var::flag("jammed", false),
            radio_detuned: Var::flag("radio detuned", false),
            prone: Var::flag("prone", false),
            carried: Var::flag("carried", false),
            spent: Var::new("rounds spent", least_spent..=most_spent.min(group.ammo), 0),
            grenades: Var::new("grenades", 0..=all_grenades, group.grenades),
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn is_dead(&self) -> Flag {
        !self.alive.get()
    }

    pub fn is_standing(&self) -> Flag {
        self.standing.get()
    }

    pub fn is_heavily_wounded(&self) -> Flag {
        self.alive.get() & !self.standing.get()
    }

    /// Alive, with a wound of either kind.
    pub fn is_wounded(&self) -> Flag {
        self.alive.get() & (self.wounded.get() | !self.standing.get())
    }

    pub fn ammo(&self) -> Num {
        Num::from(self.group.ammo) - self.spent.get()
    }

    pub fn calm_down(&self) {
        self.depressed.set(false);
        self.panicking.set(false);
    }
}
