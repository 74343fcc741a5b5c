//! The Russian for what a spec chooses by name. Each action has its own, with its manoeuvre.

#[rustfmt::skip]
pub const RUSSIAN: &[(&str, &str)] = &[
    // Other choices
    ("never", "никогда"), ("best", "лучшая игра"), ("attacker", "атакующий"), ("target", "цель"),
    ("hero", "герой"), ("defense", "Защита"), ("initiative", "Инициатива"), ("partial", "неполное"),
    ("full", "полное"), ("weakest", "слабейший"), ("strongest", "сильнейший"),
    ("deadliest", "опаснейший"), ("random", "наугад"), ("any", "на выбор"), ("running", "бежит"),
    ("violence", "Violence"), ("elegance", "Elegance"), ("intelligence", "Intelligence"),
    ("normal", "обычное"), ("night-vision", "ночное"), ("infrared", "инфракрасное"),
    ("frightening", "пугающий"), ("terrifying", "ужасающий"), ("fear", "страх"), ("gore", "кровь"),
    ("exhaustion", "истощение"),
    // Presets
    ("starting", "стартовый"), ("casual", "случайный"), ("dangerous", "опасный"),
    ("professional", "профессиональный"), ("casual-low", "случайный, слабый"),
    ("casual-high", "случайный, сильный"), ("dangerous-low", "опасный, слабый"),
    ("dangerous-high", "опасный, сильный"), ("professional-low", "профессиональный, слабый"),
    ("professional-high", "профессиональный, сильный"),
    // Weapons
    ("unarmed", "без оружия"), ("club", "дубинка"), ("knife", "нож"), ("pistol", "пистолет"),
    ("smg", "пистолет-пулемёт"), ("sword", "меч"), ("axe", "топор"), ("rifle", "винтовка"),
    ("shotgun", "дробовик"), ("revolver", "револьвер"), ("halberd", "алебарда"),
    ("battle-rifle", "боевая винтовка"), ("machine-gun", "пулемёт"), ("grenade", "граната"),
    ("common", "обычный"), ("military", "военный"), ("light", "лёгкое"), ("heavy", "тяжёлое"),
    ("huge", "огромное"), ("weapon", "оружие"),
    // Modifiers and conditions
    ("bad-weather", "плохая погода"), ("dim-light", "тусклый свет"), ("dark", "темнота"),
    ("smoke", "дым"), ("blind", "вслепую"), ("camouflage", "маскировка"),
    ("fit-for-task", "подходящие средства"), ("best-for-task", "лучшие средства"),
    ("drawback", "помеха"), ("bad-idea", "плохая идея"), ("dazzle", "слепящий свет"),
    ("dense-terrain", "густая местность"), ("hard-terrain", "трудная местность"), ("forest", "лес"),
    ("city", "город"), ("desert", "пустыня"), ("arctic", "снега"),
    // Merits
    ("fast-reflexes", "Быстрые рефлексы"), ("defensive-technique", "Защитная техника"),
    ("veteran", "Закалённый ветеран"), ("tough", "Крепкий орешек"), ("rock", "Скала"),
    ("determined", "Целеустремлённость"), ("fanatic", "Фанатик"), ("unbending", "Несгибаемый"),
    ("deadly-skill", "Смертельный навык"), ("specialisation", "Специализация"),
    ("expertise", "Экспертиза"), ("sprinter", "Спринтер"), ("tactical-step", "Тактический шаг"),
    ("woodcraft", "Индейский шаг"), ("parkour", "Паркур"), ("desert-born", "Песчаные дюны"),
    ("snow-born", "Северный олень"), ("detective", "Детектив"), ("fast-healer", "Как на собаке"),
    ("conviction", "Убеждённость"), ("strong-stomach", "Биологическая терпимость"),
    ("iron-will", "Железная воля"), ("iron-stamina", "Железная выносливость"),
    ("danger-sense", "Чувство опасности"), ("intimidation", "Запугивание"),
    ("good-looks", "Красавчик"), ("rhetoric", "Риторика"), ("entheogens", "Энтеогеника"),
    ("direction-sense", "Чувство направления"), ("time-management", "Управление временем"),
    ("language", "Язык"), ("common-sense", "Здравый смысл"), ("occultist", "Оккультист"),
    ("walking-encyclopedia", "Ходячая энциклопедия"), ("eidetic-memory", "Эйдетическая память"),
    ("contacts", "Связи"), ("resources", "Ресурсы"), ("ally", "Союзник"), ("status", "Статус"),
    ("safe-house", "Убежище"),
    // Weapon options
    ("laser", "лазерный целеуказатель"), ("collimator", "коллиматор"),
    ("telescopic", "оптический прицел"), ("sniper-scope", "снайперский прицел"),
    ("calculator", "баллистический вычислитель"), ("night-sight", "ночной прицел"),
    ("thermal", "тепловизор"), ("flashlight", "фонарь"), ("flash-guard", "пламегаситель"),
    ("silencer", "глушитель"), ("grip", "рукоять"), ("bipod", "сошки"), ("stock", "приклад"),
    ("mounted", "подствольное"),
    // Readings of the rules
    ("three-dice", "три кубика"), ("add", "прибавляется"), ("chance-dice", "кубики шанса"),
    ("successes", "успехи"), ("dice", "кубики"), ("counted", "подсчёт"), ("coin", "монетка"),
    ("unlimited", "без ограничений"), ("always", "всегда"), ("on-hit", "при попадании"),
    ("usual", "как обычно"), ("once", "один раз"), ("each-round", "каждый ход"),
    ("a", "a"), ("b", "b"), ("again", "переброс"),
];
