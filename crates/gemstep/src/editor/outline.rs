//! The outline: blueprints, their sections, and in those what is declared and what is waited for.

use dslc_diagnostics::editor::{Role, Symbol};
use dslc_diagnostics::{Source, Span};

use crate::document::{self, Section};
use crate::syntax::{Arena, Name, Statement, Token};
use crate::vocabulary::{Keyword, Term};

pub(crate) fn outline(source: &Source) -> Vec<Symbol> {
    let arena = Arena::new();
    let (document, _) = document::read(source, &arena);
    let blueprints = document.blueprints.iter().map(|blueprint| {
        named(
            Some(&blueprint.name),
            "blueprint",
            Role::Type,
            blueprint.span,
            sections(&blueprint.sections),
        )
    });
    let rounds = document.rounds.iter().map(|round| {
        named(
            round.label.as_ref().or(round.id.as_ref()),
            "round",
            Role::Event,
            round.span,
            Vec::new(),
        )
    });
    let instances = document.instances.iter().map(|instance| {
        let name = instance.label.as_ref().unwrap_or(&instance.blueprint);
        named(Some(name), "instance", Role::Variable, instance.span, Vec::new())
    });
    let mut symbols = sections(&document.loose);
    symbols.extend(blueprints.chain(rounds).chain(instances));
    symbols.sort_by_key(|symbol| symbol.span.start);
    symbols
}

/// An entry that is called `otherwise` while it has no name, since editors refuse an empty one.
fn named(
    name: Option<&Name>,
    otherwise: &str,
    role: Role,
    span: Span,
    children: Vec<Symbol>,
) -> Symbol {
    let (name, name_span) = match name.filter(|name| !name.text.trim().is_empty()) {
        Some(name) => (name.text, name.span),
        None => (otherwise, Span::point(span.start as usize)),
    };
    Symbol { name: name.to_owned(), role, span: span.to(name_span), name_span, children }
}

fn sections(sections: &[Section]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for section in sections {
        let children = landmarks(section.statements);
        match section.heading {
            Some(name_span) => {
                let name = section.kind.name().to_owned();
                symbols.push(Symbol {
                    name,
                    role: Role::Directive,
                    span: section.span,
                    name_span,
                    children,
                });
            }
            None => symbols.extend(children),
        }
    }
    symbols
}

fn landmarks(statements: &[Statement]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for statement in statements {
        let children: Vec<_> = statement.blocks().flat_map(landmarks).collect();
        match landmark(statement) {
            Some(symbol) => symbols.push(Symbol { children, ..symbol }),
            None => symbols.extend(children),
        }
    }
    symbols
}

fn landmark(statement: &Statement) -> Option<Symbol> {
    let before_block = statement.tokens.iter().take_while(|token| token.block().is_none()).count();
    let (role, words) = match Keyword::find(statement.keyword()?)? {
        Keyword::AddProp => (Role::Property, statement.tokens.get(1..2)?),
        Keyword::AddFeature => (Role::Module, statement.tokens.get(1..2)?),
        Keyword::When | Keyword::OnEvent | Keyword::Every => {
            (Role::Event, &statement.tokens[..before_block])
        }
        _ => return None,
    };
    Some(Symbol {
        name: words.iter().map(Token::to_string).collect::<Vec<_>>().join(" "),
        role,
        span: statement.span()?,
        name_span: words.first()?.span.to(words.last()?.span),
        children: Vec::new(),
    })
}
