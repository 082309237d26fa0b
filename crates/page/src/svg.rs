//! The frame and colours of SVG pictures. They match the pages' light theme.

use std::fmt;

use maud::{Markup, Render, html};

use crate::Text;

/// The background of a picture.
pub const PAPER: &str = "#f3f5f6";
/// The background of a card.
pub const CARD: &str = "#ffffff";
/// The edge of a card.
pub const LINE: &str = "#d5dcdf";
/// Text.
const INK: &str = "#13262b";
/// Text of lesser weight.
pub const MUTED: &str = "#55686e";
/// The dark ground on which things happen.
pub const STAGE: &str = "#091a1b";

/// A whole SVG file of the given size in pixels. Screen readers read out `title`.
///
/// ```
/// let svg = dslc_page::svg::document(20.0, 10.0, "A dot", maud::html! { circle r="3" {} });
/// assert!(svg.ends_with("<title>A dot</title><circle r=\"3\"></circle></svg>\n"));
/// ```
pub fn document(width: f64, height: f64, title: &str, content: Markup) -> String {
    let (width, height) = (Length(width), Length(height));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } fill=(INK)
            font-family="system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif" {
            title { (Text(title)) }
            (content)
        }
    };
    svg.into_string() + "\n"
}

/// A coordinate or size, written to two decimals at most. What is not a number is written as 0.
///
/// ```
/// assert_eq!(dslc_page::svg::Length(1.0 / 3.0).to_string(), "0.33");
/// assert_eq!(dslc_page::svg::Length(f64::NAN).to_string(), "0");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Length(pub f64);

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = (self.0 * 100.0).round() as i64;
        if hundredths % 100 == 0 {
            write!(f, "{}", hundredths / 100)
        } else {
            write!(f, "{}", hundredths as f64 / 100.0)
        }
    }
}

impl Render for Length {
    fn render_to(&self, buffer: &mut String) {
        format_args!("{self}").render_to(buffer);
    }
}
