//! The controls that pages share. `web/player.js` and `web/dom.js` bring them to life.

use maud::{Markup, html};

/// A drawing on a button.
#[derive(Clone, Copy, Debug)]
pub enum Icon {
    /// A triangle.
    Play,
    /// Two bars.
    Pause,
    /// A triangle against a bar on its right.
    Forward,
    /// A triangle against a bar on its left.
    Back,
    /// An arrow that turns back.
    Reset,
    /// A plus.
    ZoomIn,
    /// A minus.
    ZoomOut,
    /// Four corners.
    Fit,
}

impl maud::Render for Icon {
    fn render(&self) -> Markup {
        let (solid, path) = match self {
            Self::Play => (true, "M5 3l8 5-8 5z"),
            Self::Pause => (true, "M4.5 3.5h1v9h-1zM10.5 3.5h1v9h-1z"),
            Self::Forward => (true, "M4 4l5.5 4-5.5 4zM12.5 3.5v9"),
            Self::Back => (true, "M12 4l-5.5 4 5.5 4zM3.5 3.5v9"),
            Self::Reset => (false, "M3.2 6a5.2 5.2 0 1 1 0 4.5M2.7 2.5v3.7h3.7"),
            Self::ZoomIn => (false, "M3 8h10M8 3v10"),
            Self::ZoomOut => (false, "M3 8h10"),
            Self::Fit => (false, "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10"),
        };
        html! { svg.icon.solid[solid] viewBox="0 0 16 16" aria-hidden="true" { path d=(path) {} } }
    }
}

/// A button that shows only an icon. Pressing `key` anywhere on the page clicks it.
pub fn button(id: &str, icon: Icon, label: &str, key: &str) -> Markup {
    html! {
        button id=(id) aria-label=(label) title={ (label) " (" (key) ")" } aria-keyshortcuts=(key) {
            (icon)
        }
    }
}

/// The button that plays and pauses.
pub fn play() -> Markup {
    html! {
        button #play.primary aria-keyshortcuts="Space" data-playing="false" {
            span.when-paused { (Icon::Play) "Play" }
            span.when-playing { (Icon::Pause) "Pause" }
        }
    }
}

/// The choice of speed. Each has its steps a second and its label.
pub fn speed(choices: &[(f64, &str)], chosen: f64) -> Markup {
    html! {
        select #speed aria-label="Speed" title="Speed" {
            @for &(rate, label) in choices { option value=(rate) selected[rate == chosen] { (label) } }
        }
    }
}

/// A large figure under its label, for a script to fill.
pub fn readout(id: &str, label: &str) -> Markup {
    // A figure that changes many times a second must not be read out each time.
    html! { label.readout { span { (label) } output id=(id) aria-live="off" {} } }
}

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
