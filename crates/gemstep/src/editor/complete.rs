//! Completion: puts an unknown name at the cursor, and asks the checker what should have stood there.

use dslc_diagnostics::Source;
use dslc_diagnostics::editor::Completion;

use super::directives;
use crate::file::File;
use crate::syntax::{Arena, Statement, Token, TokenKind, walk};
use crate::{check, document};

/// Makes a name where there is none yet, and an unknown name of one that is half typed.
const MARK: &str = "_";

pub(crate) fn complete(source: &Source, offset: usize) -> Vec<Completion> {
    let marked = spliced(source, offset, MARK);
    let arena = Arena::new();
    let (file, _) = File::parse(&marked, &arena);
    let Some((statement, index)) = token_at(&file, offset) else {
        return Vec::new();
    };
    if statement.is_directive() {
        return directives::choices(statement, index);
    }
    let mended;
    let document = if is_readable(statement) {
        document::interpret(&marked, file, &arena).0
    } else {
        let token = &statement.tokens[index];
        let typed = &source.text[token.span.start as usize..offset];
        let ending = format!("{MARK}{} //", closers(typed, matches!(file, File::Project(_))));
        mended = spliced(source, offset, &ending);
        document::read(&mended, &arena).0
    };
    // A lone script takes unknown names on trust, the marked one among them.
    let is_real = |name: &str| !name.contains(MARK) || (name != MARK && source.text.contains(name));
    check::candidates(&document, offset).into_iter().filter(|word| is_real(&word.label)).collect()
}

fn spliced(source: &Source, offset: usize, text: &str) -> Source {
    let (before, after) = source.text.split_at(offset);
    Source::new(&source.name, [before, text, after].concat())
}

/// The innermost statement with a token that covers `offset`, and that token's index.
fn token_at<'a>(file: &File<'a>, offset: usize) -> Option<(&'a Statement<'a>, usize)> {
    let covers = |token: &Token| token.block().is_none() && token.span.range().contains(&offset);
    let mut found = None;
    file.for_each_script(&mut |script| {
        walk(script, &mut |statement| {
            found = found.or_else(|| Some((statement, statement.tokens.iter().position(covers)?)));
        });
    });
    found
}

fn is_readable(statement: &Statement) -> bool {
    statement.tokens.iter().all(|token| match &token.kind {
        TokenKind::Expression(expression) => expression.tree.is_some(),
        kind => *kind != TokenKind::Invalid,
    })
}

/// What would close the quotes, brackets and choices that are open at the end of a half-typed token.
fn closers(typed: &str, in_project: bool) -> String {
    let double_quote = if in_project { "\\\"" } else { "\"" };
    let mut open: Vec<&str> = Vec::new();
    for character in typed.chars() {
        let awaited = open.last().and_then(|closer| closer.trim_start_matches('\\').chars().next());
        match character {
            _ if awaited == Some(character) => open.truncate(open.len() - 1),
            _ if matches!(awaited, Some('\'' | '"')) => {}
            '\'' => open.push("'"),
            '"' => open.push(double_quote),
            '(' => open.push(")"),
            '[' => open.push("]"),
            '{' => open.push("}"),
            '?' => open.push(":0"),
            _ => {}
        }
    }
    open.into_iter().rev().collect()
}
