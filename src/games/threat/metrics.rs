//! What each kind measures, and what a report calls it.

use super::events::News;
use crate::stats::{Ending, Meaning};
use crate::text::Named;

// A check.
pub const SUCCESS: Meaning = Meaning::new("success", "Success", "Успех")
    .titled("Chance of success", "Вероятность успеха")
    .objective();
pub const CONFIDENT: Meaning = Meaning::new("confident", "Confident success", "Уверенный успех")
    .titled("Chance of a confident success", "Вероятность уверенного успеха")
    .ending(Ending::Good);
pub const PLAIN: Meaning =
    Meaning::new("plain", "Plain success", "Обычный успех").ending(Ending::Fair);
pub const FAILURE: Meaning = Meaning::new("failure", "Failure", "Провал")
    .titled("Chance of failure", "Вероятность провала")
    .ending(Ending::Poor);
pub const FUMBLE: Meaning = Meaning::new("fumble", "Fumble", "Полный провал")
    .titled("Chance of a fumble", "Вероятность полного провала")
    .ending(Ending::Bad);
pub const RESULT: Meaning = Meaning::new("result", "Result of the roll", "Результат броска");

// One character.
pub const SURVIVAL: Meaning = Meaning::new("survival", "Survival", "Выживание")
    .titled("Chance to survive", "Вероятность выжить");
pub const TROUBLES: Meaning = Meaning::new("troubles", "Trouble rolls", "Броски на неприятности");
pub const HARMS: Meaning = Meaning::new("harms", "Ordinary harms", "Случаи ущерба");
pub const CHECKS_PASSED: Meaning = Meaning::new("successes", "Checks passed", "Пройдено проверок");
pub const THREAT: Meaning = Meaning::new("threat", "Threat", "Угроза");
pub const TURNS: Meaning = Meaning::new("turns", "Turns", "Ходы");

// A mission.
pub const WIN: Meaning = Meaning::new("win", "Win", "Победа")
    .titled("Chance to win", "Вероятность победы")
    .ending(Ending::Good)
    .objective();
pub const LOSS: Meaning = Meaning::new("loss", "Loss", "Поражение")
    .titled("Chance to lose", "Вероятность поражения")
    .ending(Ending::Bad);
pub const UNFINISHED: Meaning =
    Meaning::new("unfinished", "Unfinished", "Без исхода").ending(Ending::Open);
pub const SQUAD_SURVIVAL: Meaning =
    SURVIVAL.titled("Chance that someone still stands", "Вероятность, что кто-то в строю");
pub const STANDING: Meaning = Meaning::new("standing", "Soldiers standing", "Бойцы в строю")
    .titled("Share of the squad standing", "Доля отряда в строю");
pub const TOP_THREAT: Meaning = Meaning::new("threat", "Highest threat", "Наибольшая угроза");
pub const ENEMIES: Meaning = Meaning::new("enemies", "Enemies", "Враги").detail();
pub const DEAD: Meaning = Meaning::new("dead", "Dead", "Погибшие");
/// For each soldier of a group, so it is a share and no longer a count.
pub const DEAD_IN_GROUP: Meaning = Meaning::new("dead", "Dead", "Погиб")
    .titled("Chance of dying", "Вероятность гибели")
    .share()
    .detail();
pub const WOUNDED: Meaning = Meaning::new("wounded", "Wounded", "Раненые");
pub const KILLS: Meaning = Meaning::new("kills", "Enemies killed", "Убито врагов");
pub const AMMO_LEFT: Meaning = Meaning::new("ammo_left", "Ammunition left", "Остаток БК");

impl News {
    pub fn metric(self) -> Meaning {
        let (english, russian) = match self {
            Self::SectorSuccess => ("Successes in other sectors", "Успехи в других секторах"),
            Self::SectorProblem => ("Problems in other sectors", "Проблемы в других секторах"),
            Self::RadioMessage => ("Radio messages", "Радиосообщения"),
        };
        Meaning::new(self.name(), english, russian).detail()
    }
}
