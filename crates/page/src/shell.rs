//! The HTML file round a page's content. Everything that it needs is inside it.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Serialize;

use crate::Text;

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; \
                      script-src 'unsafe-inline'";

const STYLES: [&str; 3] =
    [include_str!("web/theme.css"), include_str!("web/controls.css"), include_str!("web/page.css")];
const MODULES: [&str; 5] = [
    include_str!("web/dom.js"),
    include_str!("web/controls.js"),
    include_str!("web/shortcuts.js"),
    include_str!("web/player.js"),
    include_str!("web/page.js"),
];

/// The parts of one page. Styles and scripts are trusted, and must hold no text of a user's.
pub struct Page<'a, Data> {
    /// The name of the language.
    pub language: &'a str,
    /// The heading, usually the name of a user's file.
    pub title: &'a str,
    /// A line of facts under the heading.
    pub summary: &'a str,
    /// The content: a `.stage` card, an `aside`, and any `.wide` sections below them.
    pub main: Markup,
    /// What `readData()` gives the scripts. It must serialise as JSON.
    pub data: &'a Data,
    /// Style sheets, which follow the shared ones.
    pub styles: &'a [&'a str],
    /// Classic scripts, which run first and define globals.
    pub libraries: &'a [&'a str],
    /// JavaScript modules, each after those that it imports. They are joined to the shared ones in
    /// a single scope, so top-level names must differ and an import cannot be renamed.
    pub modules: &'a [&'a str],
}

impl<Data: Serialize> Page<'_, Data> {
    /// The whole file.
    pub fn into_html(self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="generator" content="dslc";
                    link rel="icon" href="data:,";
                    title { (Text(self.title)) }
                    style {
                        @for style in STYLES.iter().chain(self.styles) { (PreEscaped(style)) }
                    }
                }
                body.dslc {
                    header {
                        p.language { (self.language) }
                        h1 { (Text(self.title)) }
                        p.summary { (Text(self.summary)) }
                    }
                    noscript { p.notice { "This page needs JavaScript. Open it in a browser." } }
                    main { (self.main) }
                    script #data type="application/json" { (PreEscaped(inert_json(self.data))) }
                    @for library in self.libraries { script { (PreEscaped(library)) } }
                    script type="module" {
                        @for module in MODULES.iter().chain(self.modules) {
                            @for line in without_imports(module) { (PreEscaped(line)) }
                        }
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// JSON that can neither end its `script` element nor disturb a terminal.
fn inert_json(data: &impl Serialize) -> String {
    let json = serde_json::to_string(data).expect("a page's data has only text for keys");
    let mut inert = String::with_capacity(json.len());
    let mut copied = 0;
    for (at, found) in json.match_indices(|c: char| c == '<' || c.is_control()) {
        inert.push_str(&json[copied..at]);
        inert.extend(found.encode_utf16().map(|unit| format!("\\u{unit:04x}")));
        copied = at + found.len();
    }
    inert + &json[copied..]
}

/// The lines of a module but for its imports, each of which is one line.
fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    module.split_inclusive('\n').filter(|line| !line.starts_with("import "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_reads_back_the_same_and_holds_no_markup() {
        let text = "</script><!-- <script>\u{1b}\u{7f}\u{9b} žoga 🐝\\<";
        let json = inert_json(&text);
        assert!(!json.contains(|c: char| c == '<' || c.is_control()), "{json}");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }

    #[test]
    fn modules_are_joined_without_their_imports() {
        let module = "import { a } from \"./a.js\";\r\nexport const important = a;\n";
        assert_eq!(without_imports(module).collect::<String>(), "export const important = a;\n");
    }
}
