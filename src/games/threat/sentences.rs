//! The game's conditions and rulings, as a report says them.

#[rustfmt::skip]
pub const TERMS: &[(&str, &str)] = &[
    ("turn", "ход"), ("danger", "общая опасность"), ("threat", "угроза"), ("ammo", "патронов"), ("grenades", "гранат"),
    ("armed", "вооружён"), ("prone", "лежит"), ("self.wounded", "ранен"), ("self.heavily_wounded", "тяжело ранен"),
    ("self.depressed", "подавлен"), ("standing", "бойцов в строю"), ("allies", "союзников"), ("wounded", "раненых"),
    ("heavily_wounded", "тяжелораненых"), ("depressed", "подавленных"), ("panicking", "паникующих"),
    ("dead", "погибших"), ("top_threat", "наибольшая угроза"), ("enemies", "врагов"), ("pressure", "давление"),
    ("hp", "Здоровье"), ("support", "подкрепление"), ("blocks_left", "осталось кварталов"),
    ("in_open", "без укрытия"), ("in_vehicle", "в транспорте"), ("engine_running", "двигатель заведён"),
    ("wheels_damaged", "колёса повреждены"),
];

#[rustfmt::skip]
pub const RULINGS: &[[&str; 4]] = &[
    ["rules.bonus", "adds",
        "A bonus is added to the roll.",
        "Бонус прибавляется к броску."],
    ["rules.bonus", "widens",
        "A bonus helps only to reach a confident success.",
        "Бонус помогает только достичь уверенного успеха."],
    ["rules.trouble_bonus", "adds",
        "A bonus is added to a roll for trouble.",
        "Бонус прибавляется к броску на неприятности."],
    ["rules.trouble_bonus", "widens",
        "On a roll for trouble, a bonus helps only to reach a confident success.",
        "В броске на неприятности бонус помогает только достичь уверенного успеха."],
    ["rules.fumble", "overrides",
        "A roll below threat is a fumble, even if it beats the difficulty.",
        "Бросок ниже угрозы — полный провал, даже если он выше сложности."],
    ["rules.fumble", "failures-only",
        "A roll above the difficulty is never a fumble.",
        "Бросок выше сложности не бывает полным провалом."],
    ["rules.trouble_resets", "false",
        "Threat stays as it is after trouble does harm.",
        "После ущерба от неприятностей угроза остаётся прежней."],
    ["rules.trouble_resets", "true",
        "Threat returns to 0 after trouble does harm.",
        "После ущерба от неприятностей угроза обнуляется."],
    ["rules.fumble_harm", "true",
        "A fumbled action also draws an ordinary harm.",
        "Полный провал действия приносит ещё и обычный ущерб."],
    ["rules.fumble_harm", "false",
        "A fumbled action draws no harm.",
        "Полный провал действия не приносит ущерба."],
];
