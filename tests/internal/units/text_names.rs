use super::*;

#[test]
fn spellings_share_one_form() {
    for (written, folded) in [
        ("All Out", "all_out"),
        ("all-out", "all_out"),
        ("Natural-Armor", "natural_armour"),
        ("target.DEF", "target.defense"),
        ("Чёрный Пёс", "черный_пес"),
        ("armed", "armed"),
    ] {
        assert_eq!(
            Spelling(&[("armor", "armour"), ("def", "defense"), ("arm", "armour")]).fold(written),
            folded
        );
    }
}

#[test]
fn a_name_is_found_in_any_spelling() {
    let names = ["Ёж", "Ежевика", "WP", "Épée", " Big-Rat"];
    for (place, name) in ["еж", "ЕЖЕВИКА", "Willpower", "épée", "big rat"].iter().enumerate()
    {
        assert_eq!(Spelling(&[("wp", "willpower")]).find(name, names), Some(place), "{name}");
    }
}

#[test]
fn a_slip_is_close_and_a_stranger_is_not() {
    let names = ["violence", "defense", "max_rounds"];
    assert_eq!(nearest("defnese", &names), Some(("defense", true)));
    assert_eq!(nearest("rounds", &names), Some(("max_rounds", true)));
    assert!(!nearest("zzz", &names).unwrap().1);
}
