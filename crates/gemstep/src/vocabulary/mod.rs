//! Every word that a script can use without declaring it, with its older spellings and its help.
//!
//! Invariant: a word is spelled here and nowhere else. The checker, the runtime, the editor and the
//! reference page all read these tables.
//!
//! ```
//! use dslc_gemstep::vocabulary::{Feature, Method, Term};
//!
//! let method = Method::of(Feature::Population).find(|method| method.is_spelled("createAgent"));
//! assert_eq!(method.unwrap().name(), "createCharacter");
//! ```

mod methods;
mod parameters;
mod prop_methods;
mod props;
mod term;
mod words;

pub use methods::{Effect, Method, MethodFacts};
pub use parameters::{Count, Parameter, Takes, usage};
pub use prop_methods::{PropMethod, PropMethodFacts};
pub use props::{First, PLACEHOLDER_COSTUME, Prop, PropFacts};
pub use term::{Entry, Term};
pub use words::{
    Contact, Event, Feature, Keyword, Member, Moment, MovementType, PropType, Rule, Test,
};
