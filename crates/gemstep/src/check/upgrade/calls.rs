//! Rewrites the retired methods of features as statements that set props.

use std::borrow::Cow;

use super::{Edit, Site, Upgrader};
use crate::check::word::Word;
use crate::file::Splice;
use crate::syntax::{Literal, Statement, Token, TokenKind};
use crate::vocabulary::{Count, Effect, Feature, Keyword, Method, MovementType, Prop, Term};

impl<'u> Upgrader<'u> {
    pub(super) fn call(&self, site: &Site<'u>, method: Method) -> Option<Edit> {
        let arguments = site.arguments_of(method)?;
        let values = || arguments.iter().map(|token| self.value(token));
        let set = |prop: Prop, value: &str| set_line(site.statement, prop, "setTo", value);
        let mut is_safe = arguments.len() < 2 || arguments.iter().all(is_written_out);
        let lines = match (method, method.facts().effect) {
            (_, Effect::Nothing) => return self.comment_out(site.statement).map(Edit::Safe),
            (_, Effect::Sets(props)) => {
                let mut lines = Vec::new();
                for ((&prop, token), value) in props.iter().zip(arguments).zip(values()) {
                    // The older methods could reach any frame, whatever the prop's limits.
                    if prop == Prop::CurrentFrame {
                        let frame = number(token).filter(|&frame| frame >= 0.0);
                        is_safe &=
                            frame.is_some_and(|frame| self.frames.allow(self.owner(site), frame));
                        let raised = || set_line(site.statement, prop, "setMax", &value);
                        lines.extend((frame != Some(0.0)).then(raised));
                    }
                    lines.push(set(prop, &value));
                }
                lines
            }
            (Method::WanderUntilInside, _) => vec![
                set(Prop::TargetCharacterType, &values().next()?),
                set(
                    Prop::MovementType,
                    &format!("'{}'", MovementType::WanderUntilCharacter.name()),
                ),
            ],
            (Method::SetMovementType, _) => {
                let props =
                    [Prop::MovementType, Prop::Distance, Prop::Direction, Prop::BounceAngle];
                let kind = Word::of(&arguments[0]).and_then(|word| MovementType::find(word.text));
                let props = &props[..if kind == Some(MovementType::EdgeToEdge) { 4 } else { 2 }];
                let lines = props.iter().zip(values()).map(|(&prop, value)| set(prop, &value));
                let last = arguments.get(props.len()).and_then(Word::of);
                let is_random = last.is_some_and(|word| word.text == "rand");
                lines
                    .chain(
                        is_random.then(|| {
                            set_line(site.statement, Prop::Direction, "setToRnd", "0 180")
                        }),
                    )
                    .collect()
            }
            _ => return None,
        };
        let edit = self.rewrite(site.statement, lines)?;
        Some(if is_safe { Edit::Safe(edit) } else { Edit::Suggested(edit) })
    }

    /// An argument as it was written, but with a bare word in quotes.
    pub(super) fn value(&self, token: &Token) -> Cow<'u, str> {
        token.word().map_or_else(
            || self.file.plain(token.span),
            |word| Literal::String(word).to_string().into(),
        )
    }

    /// Makes a comment of a statement that does nothing, so that its author can see what was meant.
    pub(super) fn comment_out(&self, statement: &Statement) -> Option<Splice> {
        let span = statement.span()?;
        if statement.comment.is_none() && !self.file.ends_line(span) {
            return self.file.deletion(statement);
        }
        Some(Splice { span, text: format!("// {}", self.file.plain(span)) })
    }
}

impl<'u> Site<'u> {
    /// The arguments, if the statement is a `featCall` of `method` with as many as that takes.
    pub(super) fn arguments_of(&self, method: Method) -> Option<&'u [Token<'u>]> {
        let [_, _, name, arguments @ ..] = self.statement.tokens else { return None };
        let parameters = method.facts().parameters;
        let needed = parameters.iter().filter(|parameter| parameter.count == Count::One).count();
        let is_call = self.keyword() == Some(Keyword::FeatCall)
            && Word::of(name).is_some_and(|name| method.is_spelled(name.text))
            && (needed..=parameters.len()).contains(&arguments.len())
            && !arguments
                .iter()
                .any(|it| matches!(it.kind, TokenKind::Block(_) | TokenKind::Program(_)));
        is_call.then_some(arguments)
    }
}

/// A line that calls a method of a prop of the agent whose feature `statement` names.
pub(super) fn set_line(statement: &Statement, prop: Prop, method: &str, arguments: &str) -> String {
    let feature = prop.facts().feature.map_or("", Feature::name);
    let (agent, dot) = match statement.arguments().first().map(|token| token.kind) {
        Some(TokenKind::ObjRef([agent, ..])) => (agent.text, "."),
        _ => ("", ""),
    };
    ["featProp ", agent, dot, feature, " ", prop.name(), " ", method, " ", arguments].concat()
}

pub(super) fn is_written_out(token: &Token) -> bool {
    matches!(token.kind, TokenKind::Word(_) | TokenKind::Literal(_))
}

pub(super) fn number(token: &Token) -> Option<f64> {
    if let TokenKind::Literal(Literal::Number(number)) = token.kind { Some(number) } else { None }
}
