//! Hints that are drawn from the vocabulary.

use dslc_diagnostics::quoted;

use crate::vocabulary::{Prop, Term};

/// A hint that names the feature which has a prop of that name.
pub fn where_else(name: &str) -> Option<String> {
    let prop =
        Prop::ALL.iter().find(|prop| prop.is_spelled(name) && prop.entry().retired.is_none())?;
    Some(match prop.facts().feature {
        Some(feature) => {
            format!("the feature `{0}` has one: `featProp {0} {name}`", feature.name())
        }
        None => format!("every agent has one: `prop {name}`"),
    })
}

/// A hint that lists the words which are still in use.
pub fn listed<T: Term>(lead: &str, terms: impl Iterator<Item = T>) -> String {
    let names: Vec<_> = terms
        .filter(|term| term.entry().retired.is_none())
        .map(|term| quoted(term.name()))
        .collect();
    if names.is_empty() { "it has none".to_owned() } else { format!("{lead} {}", names.join(", ")) }
}
