//! The cards beside a page's stage.

use maud::{Markup, html};

/// A box with a heading.
pub fn card(heading: &str, content: Markup) -> Markup {
    html! { section.card.padded { h2 { (heading) } (content) } }
}

/// A card that lists keys, separated by spaces, and what they do.
pub fn keys(rows: &[(&str, &str)]) -> Markup {
    html! {
        section.card.padded.keys {
            h2 { "Keys" }
            dl {
                @for (keys, effect) in rows {
                    dt { @for key in keys.split(' ') { kbd { (key) } } }
                    dd { (effect) }
                }
            }
        }
    }
}
