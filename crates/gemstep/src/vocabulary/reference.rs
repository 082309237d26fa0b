//! The reference page is written from the vocabulary.

use std::fmt::Write;
use std::path::Path;

use super::{
    Contact, Event, Feature, First, Keyword, Member, Method, MovementType, Prop, PropMethod, Term,
    Test, usage,
};

const INTRODUCTION: &str = "# GEMSTEP vocabulary

Every word that a script can use without declaring it. [gemstep.md](gemstep.md) has the syntax, and
[gemstep-runtime.md](gemstep-runtime.md) says how a run works. An argument in `[brackets]` can be left out.
Words that are marked *older* come from earlier dialects: dslc runs them, and warns that the GEM-STEP app does not.

<!-- Written by `UPDATE_DOCS=1 cargo test -p dslc-gemstep reference`, from crates/gemstep/src/vocabulary. -->
";

/// A word's help, and its other spellings.
fn meaning(term: impl Term) -> String {
    let list = |words: &[&str]| {
        words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
    };
    let (entry, mut text) = (term.entry(), term.help().to_owned());
    text.extend((!entry.also.is_empty()).then(|| format!(" Also {}.", list(entry.also))));
    text.extend((!entry.older.is_empty()).then(|| format!(" *Older:* {}.", list(entry.older))));
    text.extend(entry.retired.map(|instead| format!(" *Older;* the app has {instead}.")));
    text
}

/// Writes a table whose last column is each word's meaning.
fn table<T: Term>(
    page: &mut String,
    heading: &[&str],
    terms: impl Iterator<Item = T>,
    cells: impl Fn(T) -> Vec<String>,
) {
    let rows: Vec<_> = terms
        .map(|term| format!("| {} | {} |\n", cells(term).join(" | "), meaning(term)))
        .collect();
    if !rows.is_empty() {
        write!(
            page,
            "\n| {} | Meaning |\n|{}\n{}",
            heading.join(" | "),
            "---|".repeat(heading.len() + 1),
            rows.concat()
        )
        .unwrap();
    }
}

fn words<T: Term>(page: &mut String, heading: &str, form: impl Fn(T) -> String) {
    table(page, &[heading], T::ALL.iter().copied(), |term| {
        vec![format!("`{}`", form(term).trim_end())]
    });
}

fn props(page: &mut String, feature: Option<Feature>) {
    table(page, &["Prop", "Type", "Starts as"], Prop::of(feature), |prop| {
        let facts = prop.facts();
        let limits = facts.limits.map(|(min, max)| format!(", {min} to {max}")).unwrap_or_default();
        let first = match facts.first {
            First::Unset => "unset".to_owned(),
            First::Name => "the agent's name".to_owned(),
            First::Number(number) => number.to_string(),
            First::Text(text) => format!("`'{text}'`"),
            First::Boolean(boolean) => format!("`{boolean}`"),
        };
        vec![format!("`{}`", prop.name()), format!("{}{limits}", facts.kind.name()), first]
    });
}

fn page() -> String {
    let page = &mut INTRODUCTION.to_owned();
    *page += "\n## Keywords\n";
    words(page, "Statement", |keyword: Keyword| format!("{} {}", keyword.name(), keyword.facts()));
    *page += "\n## Tests of `when`\n\nTheir names ignore letter case. A test of touch needs A to monitor B for the contact named.\n";
    words(page, "Test", |test: Test| usage(test.name(), test.parameters()));
    *page += "\n## Events\n\nTheir names ignore letter case.\n";
    words(page, "Event", |event: Event| event.name().to_owned());
    *page += "\n## Methods of props\n";
    table(page, &["Method", "Types"], PropMethod::ALL.iter().copied(), |method| {
        let types: Vec<_> = method.facts().types.iter().map(|kind| kind.name()).collect();
        vec![format!("`{}`", usage(method.name(), method.facts().parameters)), types.join(", ")]
    });
    let members: Vec<_> = Prop::of(None)
        .filter(|prop| prop.is_member())
        .map(|prop| format!("`{}`", prop.name()))
        .collect();
    write!(
        page,
        "\n## In expressions\n\nThese props can follow an agent and a dot: {}.\n",
        members.join(", ")
    )
    .unwrap();
    *page += "A prop's methods can follow the prop. Nothing else can follow a dot but these:\n";
    words(page, "Form", |member: Member| (*member.facts()).to_owned());
    *page += "\n## Props of every agent\n";
    props(page, None);
    for &feature in Feature::ALL {
        write!(page, "\n## {}\n\n{}\n", feature.name(), meaning(feature)).unwrap();
        props(page, Some(feature));
        table(page, &["Method"], Method::of(feature), |it| {
            vec![format!("`{}`", usage(it.name(), it.facts().parameters))]
        });
        match feature {
            Feature::Movement => {
                words(page, "Movement type", |kind: MovementType| kind.name().to_owned())
            }
            Feature::Touches => {
                words(page, "Contact", |contact: Contact| contact.name().to_owned())
            }
            _ => {}
        }
    }
    page.clone()
}

#[test]
fn the_reference_page_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/gemstep-vocabulary.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page(), "run `UPDATE_DOCS=1 cargo test -p dslc-gemstep reference`");
}
