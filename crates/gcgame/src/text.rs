//! Turns of phrase that messages and hovers share.

/// A number and a noun that agrees with it: `1 colour`, `2 colours`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
