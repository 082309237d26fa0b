//! The words of `#` lines, which the checker never sees.

use dslc_diagnostics::editor::{Completion, Role};

use crate::check::Mention;
use crate::document::{Directive, SectionKind, Tag};
use crate::syntax::{Statement, Token};

/// The words that can be token number `index` of a directive.
pub(super) fn choices(directive: &Statement, index: usize) -> Vec<Completion> {
    let choice = |role, label: &str, detail: &str| Completion {
        label: label.into(),
        role,
        detail: detail.into(),
    };
    let named = directive.tokens.get(1).and_then(Token::word).and_then(Directive::named);
    match (index, named) {
        (1, _) => {
            Directive::ALL.map(|word| choice(Role::Directive, word.name(), word.help())).into()
        }
        (2, Some(Directive::Program)) => {
            SectionKind::ALL.map(|kind| choice(Role::Constant, kind.name(), kind.help())).into()
        }
        (2, Some(Directive::Tag)) => {
            Tag::NAMES.map(|(name, help)| choice(Role::Property, name, help)).into()
        }
        (3, Some(Directive::Tag)) => {
            ["true", "false"].map(|value| choice(Role::Constant, value, "")).into()
        }
        _ => Vec::new(),
    }
}

/// The words of `statement` that have a meaning, if it is a directive.
pub(super) fn mentions(statement: &Statement) -> impl Iterator<Item = Mention> {
    let words =
        statement.tokens.iter().enumerate().take(if statement.is_directive() { 3 } else { 0 });
    words.filter_map(|(index, token)| {
        let word = token.word()?;
        let known = choices(statement, index)
            .into_iter()
            .find(|choice| choice.label.eq_ignore_ascii_case(word))?;
        Some(Mention { span: token.span, role: known.role, help: known.detail, definition: None })
    })
}
