//! Every word that a script can use without declaring it, with its older spellings and its help.
//!
//! Invariant: a word is spelled here and nowhere else. The checker, the runtime, the editor and the
//! reference page all read these tables.

mod methods;
mod parameters;
mod prop_methods;
mod props;
#[cfg(test)]
mod reference;
mod term;
#[cfg(test)]
mod tests;
mod words;

pub use methods::{Effect, Method};
pub use parameters::{Count, Parameter, Takes, usage};
pub use prop_methods::PropMethod;
pub use props::{First, PLACEHOLDER_COSTUME, Prop};
pub use term::{Entry, Term};
pub use words::{
    Contact, Event, Feature, Keyword, Member, Moment, MovementType, PropType, Rule, Test,
};
