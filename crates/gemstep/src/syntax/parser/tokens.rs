//! Builds the tokens that stand for a value, and reports what is wrong with them.

use dslc_diagnostics::Lookalike;
use dslc_grammars::gemstep::script::Rule;
use smallvec::SmallVec;

use super::{Pair, Parser, Read, expressions, literals};
use crate::syntax::characters::{is_blank, is_space};
use crate::syntax::codes::{BAD_EXPRESSION, TOO_DEEP};
use crate::syntax::mistakes::{self, app_misreads};
use crate::syntax::origin::Excerpt;
use crate::syntax::{Expression, Name, Token, TokenKind, UnaryOp};

impl<'a> Parser<'a> {
    /// Builds a `word`, a `value`, a `program` or a `mistake`.
    pub(super) fn value(&mut self, pair: Pair<'a>, lines: Excerpt<'a, '_>) -> Read<TokenKind<'a>> {
        let own = lines.matched(&pair);
        Ok(match pair.as_rule() {
            Rule::word => self.word(pair, own, lines),
            Rule::number => self.number(own, lines),
            Rule::string => TokenKind::Literal(literals::string(own.text, self.arena)),
            Rule::braces => self.braces(own, lines)?,
            Rule::program => TokenKind::Program(enclosed(own).text),
            Rule::unclosed => self.invalid(|| mistakes::unclosed(own)),
            _ => self.invalid(|| mistakes::stray(lines, own)),
        })
    }

    fn word(
        &mut self,
        pair: Pair<'a>,
        whole: Excerpt<'a, '_>,
        lines: Excerpt<'a, '_>,
    ) -> TokenKind<'a> {
        if !whole.text.is_ascii() && whole.text.contains(|it| Lookalike::of(it).is_some()) {
            return self.invalid(|| mistakes::stray(lines, whole));
        }
        let parts = pair.into_inner();
        let is_dotted = parts.len() > 1;
        let mut names = SmallVec::<[Name; 3]>::new();
        for part in parts {
            let own = lines.matched(&part);
            match (part.as_rule(), is_dotted) {
                (Rule::name, false) => return TokenKind::Word(own.text),
                (_, false) => return TokenKind::Literal(literals::constant(own.text)),
                (Rule::name, true) => names.push(Name { text: own.text, span: own.span() }),
                (_, true) => return self.invalid(|| mistakes::bad_reference(whole, own.text)),
            }
        }
        TokenKind::ObjRef(self.arena.list(&names))
    }

    fn number(&mut self, own: Excerpt<'a, '_>, lines: Excerpt<'a, '_>) -> TokenKind<'a> {
        if own.text.starts_with('.') && self.follows_word(lines.before(own)) {
            let what = "takes this number for part of the word before it";
            let fault = app_misreads(own.span(), what, "put a `0` before the dot");
            self.faults.push(fault.safe_fix(own.place(0, 1), "0."));
        }
        literals::number(own.text)
            .map_or_else(|| self.invalid(|| mistakes::huge_number(own)), TokenKind::Literal)
    }

    /// Whether only spaces lie between a word of this statement and the end of `before`.
    fn follows_word(&self, before: &str) -> bool {
        let is_word =
            |token: &Token| matches!(token.kind, TokenKind::Word(_) | TokenKind::ObjRef(_));
        self.current().last().is_some_and(is_word)
            && !before.trim_end_matches(is_space).ends_with(['-', '+', '!', '~', '('])
    }

    /// Builds a `signed`, with its signs folded into its value.
    pub(super) fn signed(&mut self, pair: Pair<'a>, lines: Excerpt<'a, '_>) -> Read<Token<'a>> {
        let span = lines.matched(&pair).trim(is_space).span();
        let (mut signs, mut open_parens, mut kind) = (Vec::new(), 0, TokenKind::Invalid);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::sign => signs.extend(UnaryOp::from_symbol(part.as_str())),
                Rule::left_paren => open_parens += 1,
                Rule::right_paren => open_parens -= 1,
                rule => {
                    let text = part.as_str();
                    kind = self.value(part, lines)?;
                    let is_constant = rule == Rule::word && matches!(kind, TokenKind::Literal(_));
                    if is_constant && signs.iter().any(|&sign| sign != UnaryOp::Plus) {
                        let what = format!("changes what `{text}` means in every later line");
                        let help = "write the value that is meant";
                        self.faults.push(app_misreads(span, &what, help));
                    }
                }
            }
        }
        if open_parens != 0 {
            let message = "parentheses here can hold only one value";
            return Ok(Token { kind: self.invalid(|| mistakes::arithmetic(span, message)), span });
        }
        let kind = signs.into_iter().rfold(kind, |kind, sign| {
            if let TokenKind::Literal(value) = kind
                && let Some(value) = literals::signed(sign, value)
            {
                return TokenKind::Literal(value);
            }
            self.invalid(|| mistakes::bad_sign(span, sign.symbol()))
        });
        Ok(Token { kind, span })
    }

    /// Builds `braces`, which are a token whether or not they hold an expression.
    fn braces(&mut self, own: Excerpt<'a, '_>, lines: Excerpt<'a, '_>) -> Read<TokenKind<'a>> {
        if lines.after(own).starts_with(|next| !is_blank(next)) {
            let what = "skips the character that follows `}}`";
            let warning = app_misreads(own.span(), what, "put a space after the braces");
            self.faults.push(warning.safe_fix(own.place(own.text.len() - 1, own.text.len()), "} "));
        }
        let inside = enclosed(own);
        let read = if inside.text.is_empty() {
            let fault = BAD_EXPRESSION.at(own.span(), "there is nothing between these braces");
            Err(fault.help("write a value or a calculation, such as `{{ agent.x > 0 }}`").into())
        } else {
            expressions::expression(inside, self.arena)
        };
        let tree = match read {
            Ok(tree) => {
                self.count += tree.nodes;
                Some(tree.root)
            }
            Err(fault) if *fault.code == TOO_DEEP => return Err(fault),
            Err(fault) => {
                self.faults.push(*fault);
                None
            }
        };
        if inside.text.contains("}}") {
            let what = "ends this expression at the `}}` inside its quotes";
            self.faults.push(app_misreads(own.span(), what, "write the text as `'}' + '}'`"));
        }
        Ok(TokenKind::Expression(self.arena.one(Expression { text: inside.text, tree })))
    }
}

/// What lies between double brackets or braces.
fn enclosed<'a, 'o>(token: Excerpt<'a, 'o>) -> Excerpt<'a, 'o> {
    token.part(2, token.text.len() - 2).trim(is_space)
}
