//! The pool game, against answers from outside its rule code.

mod abilities;
mod case;
mod errors;
mod fine_print;
mod formulas;
mod ground;
mod guns;
mod house_rules;
mod known_answers;
mod large;
mod manoeuvres;
mod merits;
mod paper;
mod random_rules;
pub mod random_specs;
mod rolls;
mod rule_writer;
mod sampling;
mod scenes;
mod series;
mod tactics;
mod turnout;
mod warnings;
mod willpower;
pub mod writer;
