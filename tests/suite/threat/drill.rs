//! Missions with most of the game turned off, so that one rule can be worked out on paper.

use oddsmith::Interval;

use crate::support::{Ran, assert_near, run};

/// One rifleman and one quiet turn, with no trouble and no pressure.
const QUIET: &str = r#"
    kind = "mission"; trials = 20_000; turns = 1; squad.man.count = 1
    rules.events."1..20" = {}; rules.danger = 200; rules.fumble_harm = false; rules.morale = false
    enemies.infantry.pressure = 0; enemies.fast.pressure = 0; enemies.flying.pressure = 0
    enemies.heavy.pressure = 0; enemies.uberdemon.pressure = 0
"#;

/// The book's danger, which no soldier is above while his threat is 3 or less.
pub const REAL_DANGER: &str = "rules.danger = 23";

/// `man` suffers one ordinary harm at the end of the first turn, and then his threat is 0.
/// A bonus of 60 always gives a plain success, and one of 100 a confident one.
pub const HARMED: &str = r#"
    rules.danger = 50; rules.confident = 100; rules.trouble_resets = true
    squad.man.threat = 60; squad.man.armour = 60
"#;

/// Lines of TOML, or several to a line with `;` between them. A later key replaces an earlier.
#[derive(Clone)]
pub struct Drill(Vec<String>);

pub fn drill(settings: &str) -> Drill {
    Drill(Vec::new()).with(QUIET).with(settings)
}

impl Drill {
    pub fn with(&self, settings: &str) -> Self {
        let key = |line: &str| line.split(" = ").next().map(str::to_owned);
        let mut lines = self.0.clone();
        for line in settings.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
            match lines.iter_mut().find(|old| key(old) == key(line)) {
                Some(old) => *old = line.to_owned(),
                None => lines.push(line.to_owned()),
            }
        }
        Self(lines)
    }

    pub fn with_the_books_events(&self) -> Self {
        Self(self.0.iter().filter(|line| !line.starts_with("rules.events")).cloned().collect())
    }

    /// Makes every ordinary harm this one.
    pub fn only_harm(&self, only: &str) -> Self {
        let harms = "wound noticed jam burning weapon-lost radio-detuned engine-stalled wheels-damaged lost-in-the-city";
        let weight = |harm| format!("rules.harm.{harm} = {};", u8::from(harm == only));
        self.with(&harms.split(' ').map(weight).collect::<String>())
    }

    /// Makes the harm of [`HARMED`] a severe one, and always this one.
    pub fn only_severe_harm(&self, only: &str) -> Self {
        let weight = |harm| format!("rules.severe_harm.{harm} = {};", u8::from(harm == only));
        self.with("squad.man.armour = 0")
            .with(&["death", "heavy-wound", "detonation"].map(weight).concat())
    }

    pub fn run(&self) -> Ran {
        run(&self.0.join("\n"))
    }

    #[track_caller]
    pub fn gives(&self, metric: &str, truth: f64) -> &Self {
        assert_near(self.run().metric(metric), truth);
        self
    }

    /// The chance of each highest threat at the end.
    #[track_caller]
    pub fn ends_with_threat(&self, chances: &[(i32, f64)]) -> &Self {
        let ran = self.run();
        for &(threat, chance) in chances {
            assert_near(ran.probability("threat", threat.into()), chance);
        }
        self
    }

    /// The chance that `condition` ever holds for a soldier who acts last and is never harmed.
    fn chance_of(&self, condition: &str) -> Interval {
        let tactics =
            format!("squad.scout.tactics = [{{ do = 'self-destruct', when = '{condition}' }}]");
        self.with("squad.scout.armour = 100").with(&tactics).run().metric("dead.scout")
    }

    #[track_caller]
    pub fn sees(&self, condition: &str, chance: f64) -> &Self {
        assert_near(self.chance_of(condition), chance);
        self
    }

    #[track_caller]
    pub fn always_sees(&self, condition: &str) -> &Self {
        assert_eq!(self.chance_of(condition).value, 1.0, "{condition}");
        self
    }
}
