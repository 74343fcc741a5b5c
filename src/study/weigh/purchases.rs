//! Each offer bought for a character or given up, along with those that depend on that.

use super::factors::{Alteration, Alternative, Purchase};
use crate::spec::Offer;
use crate::spec::reader::Given;

/// For a character that has `held` out of all the `offers`.
pub fn alternatives(offers: &[Offer], held: &[String]) -> Vec<Alternative> {
    let alternative = |offer: &Offer| {
        let moved = bundle(offer, offers, held);
        let names: Vec<_> = moved.iter().map(|offer| offer.name.clone()).collect();
        let kept = held.iter().filter(|name| !names.contains(name));
        let gained = names.iter().filter(|name| !held.contains(name));
        let purchase = Purchase {
            name: offer.name.clone(),
            is_added: !held.contains(&offer.name),
            with: names[1..].to_vec(),
            price: moved.iter().map(|offer| offer.price).sum(),
            unit: offer.unit.clone(),
        };
        (Alteration::Purchase(purchase), Given::Words(kept.chain(gained).cloned().collect()))
    };
    offers.iter().map(alternative).collect()
}

/// The offer, and then the prerequisites that it lacks or, if it is held, those that need it.
fn bundle<'a>(offer: &'a Offer, offers: &'a [Offer], held: &[String]) -> Vec<&'a Offer> {
    let is_held = held.contains(&offer.name);
    let follows = |other: &Offer, offer: &Offer| match is_held {
        true => other.requires.contains(&offer.name),
        false => offer.requires.contains(&other.name),
    };
    let mut moved = vec![offer];
    while let Some(next) = offers.iter().find(|other| {
        held.contains(&other.name) == is_held
            && moved.iter().all(|offer| offer.name != other.name)
            && moved.iter().any(|offer| follows(other, offer))
    }) {
        moved.push(next);
    }
    moved
}
