//! What the pages and pictures of the dslc languages share: one look, one shell, one set of
//! controls, and one way for users' text to get in.
//!
//! A page is a single HTML file. Its content security policy forbids every request, so it shows the
//! same with and without a network. Users' text enters markup through [`Text`], and scripts through
//! [`Page::data`]; neither can end an element or carry a control code.
//!
//! ```
//! use dslc_page::{Page, cards};
//! use maud::html;
//!
//! let page = Page {
//!     language: "Paint",
//!     title: "</title>",
//!     summary: "1 wall",
//!     main: cards::card("Wall", html! { output #color {} }),
//!     data: &"</script>",
//!     styles: &[],
//!     libraries: &[],
//!     modules: &[r#"element("color", HTMLOutputElement).value = readData();"#],
//! };
//! let html = page.into_html();
//! assert!(html.contains("<title>&lt;/title&gt;</title>"));
//! assert!(html.contains(r#""\u003c/script>""#));
//! ```

pub mod cards;
mod shell;
pub mod svg;
mod text;

pub use shell::Page;
pub use text::{Text, shorten, wrap};
