//! Colours: names by what they mean, and everything else by its kind of token.

use dslc_diagnostics::editor::{Highlight, Role};
use dslc_diagnostics::{Source, Span};

use super::directives;
use crate::file::File;
use crate::syntax::{Arena, Expr, ExprKind, Literal, Statement, TokenKind, walk};
use crate::vocabulary::{Keyword, Term};
use crate::{check, document};

pub(crate) fn highlight(source: &Source) -> Vec<Highlight> {
    let arena = Arena::new();
    let (file, _) = File::parse(source, &arena);
    let mut lexical = Lexical(Vec::new());
    file.for_each_script(&mut |script| walk(script, &mut |statement| lexical.statement(statement)));
    let mut all = Vec::new();
    file.for_each_script(&mut |script| {
        let words = script.iter().flat_map(directives::mentions);
        all.extend(words.map(|word| Highlight { span: word.span, role: word.role }));
    });
    all.extend(check::highlights(&document::interpret(source, file, &arena).0));
    all.append(&mut lexical.0);
    // Where two overlap, the one that starts first stays, and of those the meaning.
    all.sort_by_key(|highlight| highlight.span.start);
    all.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    all
}

struct Lexical(Vec<Highlight>);

impl Lexical {
    fn add(&mut self, span: Span, role: Role) {
        self.0.push(Highlight { span, role });
    }

    fn statement(&mut self, statement: &Statement) {
        // A keyword keeps its colour while the rest of its line is half typed.
        if statement.keyword().and_then(Keyword::find).is_some() {
            self.add(statement.tokens[0].span, Role::Keyword);
        }
        for token in statement.tokens {
            match &token.kind {
                TokenKind::Literal(value) => self.add(token.span, role_of(value)),
                TokenKind::Directive => self.add(token.span, Role::Directive),
                TokenKind::Expression(expression) => {
                    expression.tree.iter().for_each(|tree| self.expr(tree))
                }
                _ => {}
            }
        }
        statement.comment.iter().for_each(|comment| self.add(comment.span, Role::Comment));
    }

    fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Literal(value, _) = &expr.kind {
            self.add(expr.span, role_of(value));
        }
        expr.children().for_each(|child| self.expr(child));
    }
}

fn role_of(value: &Literal) -> Role {
    match value {
        Literal::Number(_) => Role::Number,
        Literal::String(_) => Role::String,
        Literal::Boolean(_) | Literal::Null => Role::Constant,
    }
}
