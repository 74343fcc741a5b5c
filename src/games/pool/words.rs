//! The choices that a spec makes by name.

use crate::text::named;

named! {
    /// A named modifier, or a condition of the ground that a fight is on.
    pub enum Circumstance {
        FitForTask = "fit-for-task",
        BestForTask = "best-for-task",
        Drawback = "drawback",
        BadIdea = "bad-idea",
        BadWeather = "bad-weather",
        DimLight = "dim-light",
        Dazzle = "dazzle",
        Smoke = "smoke",
        DenseTerrain = "dense-terrain",
        Specialisation = "specialisation",
        Expertise = "expertise",
        DangerSense = "danger-sense",
        Camouflage = "camouflage",
        Intimidation = "intimidation",
        GoodLooks = "good-looks",
        Rhetoric = "rhetoric",
        Entheogens = "entheogens",
        Blind = "blind",
        Dark = "dark",
        HardTerrain = "hard-terrain",
        Forest = "forest",
        City = "city",
        Desert = "desert",
        Arctic = "arctic",
    }
}

named! {
    /// What a merit does beyond changing stats and adding dice.
    pub enum Perk {
        Specialisation = "specialisation",
        Expertise = "expertise",
        Woodcraft = "woodcraft",
        Parkour = "parkour",
        DesertBorn = "desert-born",
        SnowBorn = "snow-born",
        Detective = "detective",
        FastHealer = "fast-healer",
        Conviction = "conviction",
        StrongStomach = "strong-stomach",
        IronWill = "iron-will",
        IronStamina = "iron-stamina",
    }
}

named! {
    pub enum WeaponOption {
        Laser = "laser",
        Collimator = "collimator",
        Telescopic = "telescopic",
        SniperScope = "sniper-scope",
        Calculator = "calculator",
        NightSight = "night-sight",
        Thermal = "thermal",
        Flashlight = "flashlight",
        FlashGuard = "flash-guard",
        Silencer = "silencer",
        Grip = "grip",
        Bipod = "bipod",
        Stock = "stock",
        Mounted = "mounted",
    }
}

named! {
    pub enum Spend {
        Attack = "attack",
        Defense = "defense",
        Initiative = "initiative",
        Never = "never",
        /// Under best play only.
        Any = "any",
    }
}

named! {
    pub enum Stance {
        None = "none",
        AllOut = "all-out",
        Evasive = "evasive",
        Dodge = "dodge",
        Running = "running",
    }
}

named! {
    pub enum Cover {
        None = "none",
        Partial = "partial",
        Full = "full",
    }
}

named! {
    pub enum Affinity {
        Violence = "violence",
        Elegance = "elegance",
        Intelligence = "intelligence",
    }
}

named! {
    pub enum Effect {
        Shock = "shock",
        Maim = "maim",
        Knockout = "knockout",
    }
}

named! {
    pub enum Bulk {
        Light = "light",
        Heavy = "heavy",
        Huge = "huge",
    }
}

named! {
    pub enum Vision {
        Normal = "normal",
        Night = "night-vision",
        Infrared = "infrared",
    }
}

named! {
    pub enum Fear {
        None = "none",
        Frightening = "frightening",
        Terrifying = "terrifying",
    }
}

named! {
    pub enum Stress {
        Fear = "fear",
        Gore = "gore",
        Exhaustion = "exhaustion",
    }
}

named! {
    /// What settles a contest whose sides are level.
    pub enum Ties {
        Coin = "coin",
        A = "a",
        B = "b",
        Again = "again",
    }
}
