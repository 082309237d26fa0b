//! Resolves what follows a dot, or stands in brackets, in an expression.

use dslc_diagnostics::{Span, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{DOUBTFUL_VALUE, UNKNOWN_MEMBER, WRONG_ARGUMENTS};
use crate::check::meaning::Meaning;
use crate::check::resolve::calls::arguments::Argument;
use crate::check::resolve::expressions::Resolved;
use crate::check::resolve::names::props::ResolvedProp;
use crate::check::resolve::scope::{Scope, Subject};
use crate::check::word::Word;
use crate::program::{Expr, Lookup};
use crate::syntax;
use crate::vocabulary::{Count, Feature, Member, Method, Prop, PropMethod, Takes, Term};

const OF_AGENTS: &[Member] = &[
    Member::GetProp,
    Member::GetFeatProp,
    Member::GetPropValue,
    Member::GetFeatPropValue,
    Member::CallFeatMethod,
    Member::HasFeature,
    Member::Props,
    Member::Name,
    Member::Id,
    Member::IsGlowing,
];
const OF_PROPS: &[Member] = &[Member::Value, Member::Min, Member::Max];
const OF_VALUES: &[Member] = &[Member::Length, Member::ToString, Member::ToFixed];

fn plain(member: Member, object: Expr, argument: Option<Expr>) -> Option<Resolved> {
    Some(Resolved::Value(Expr::Member(member, Box::new([object, argument.unwrap_or(Expr::UNSET)]))))
}

/// The fewest and most arguments of a member that is called.
fn arity(member: Member) -> Option<(usize, usize)> {
    Some(match member {
        Member::ToString | Member::ToFixed => (0, 1),
        Member::GetProp | Member::GetPropValue | Member::HasFeature => (1, 1),
        Member::GetFeatProp | Member::GetFeatPropValue => (2, 2),
        Member::CallFeatMethod => (2, usize::MAX),
        _ => return None,
    })
}

impl<'d> Checker<'d> {
    /// `object.name`.
    #[inline(never)]
    pub fn member(
        &mut self,
        scope: Scope,
        known: Resolved,
        object: &syntax::Expr,
        word: Word<'d>,
    ) -> Option<Resolved> {
        let known = match known {
            Resolved::Props(subject) => return self.named_in_props(scope, subject, word),
            Resolved::FeatureProps(subject, feature) => {
                return self.feature_prop(subject, feature, word).map(Resolved::Prop);
            }
            Resolved::Agent(_) | Resolved::Value(_) => {
                match Prop::of(None).find(|prop| prop.is_member() && prop.is_spelled(word.text)) {
                    Some(prop) => {
                        self.known(word, prop.into());
                        let subject = self.as_agent(known, object)?;
                        return Some(Resolved::Plain(Expr::read(
                            self.vocabulary_prop(subject, prop, word.span).place,
                        )));
                    }
                    None => known,
                }
            }
            known => known,
        };
        if self.is_undefined(&known, word) {
            return Some(Resolved::Value(Expr::UNSET));
        }
        let member = self.find_member(&known, word)?;
        if arity(member).is_some() {
            let fault = WRONG_ARGUMENTS
                .at(word.span, format!("{} needs brackets after it", quoted(word.text)));
            return self.fault(fault.help(format!("write `{}`", member.facts())));
        }
        match (member, known) {
            (Member::Value, Resolved::Prop(found)) => Some(Resolved::Value(self.read(found))),
            (Member::Props, known) => self.as_agent(known, object).map(Resolved::Props),
            (member, known) => plain(member, self.value_of(known, object)?, None),
        }
    }

    /// `object[index]`.
    #[inline(never)]
    pub fn index(
        &mut self,
        scope: Scope,
        known: Resolved,
        [object, index]: [&'d syntax::Expr; 2],
        depth: usize,
    ) -> Option<Resolved> {
        let argument = Argument::Nested(index, depth);
        if let Some(word) =
            argument.word().filter(|word| !word.text.starts_with(|c: char| c.is_ascii_digit()))
        {
            return self.member(scope, known, object, word);
        }
        match known {
            Resolved::Props(subject) => {
                self.prop_named_by(scope, subject, argument).map(Resolved::Prop)
            }
            Resolved::FeatureProps(subject, feature) => {
                let (feature, name) = (
                    Expr::Constant(self.table.text(feature.name())),
                    self.operand(scope, index, depth)?,
                );
                Some(Resolved::Prop(ResolvedProp::looked_up(
                    Lookup::FeatureProp { agent: subject.agent, feature, name },
                    index.span,
                )))
            }
            Resolved::Agent(_) | Resolved::Prop(_) => {
                let fault = UNKNOWN_MEMBER.at(
                    index.span,
                    "only a list, a text or `agent.prop` can take a computed index",
                );
                self.fault(fault.help("write `agent.getProp(...)`"))
            }
            Resolved::Plain(value) | Resolved::Value(value) => {
                Some(Resolved::Value(Expr::Index(Box::new([
                    value,
                    self.operand(scope, index, depth)?,
                ]))))
            }
        }
    }

    /// `object.name(arguments)`.
    #[inline(never)]
    pub fn member_call(
        &mut self,
        scope: Scope,
        known: Resolved,
        object: &syntax::Expr,
        word: Word<'d>,
        arguments: &'d [syntax::Expr],
        depth: usize,
    ) -> Option<Resolved> {
        let given: Vec<_> =
            arguments.iter().map(|argument| Argument::Nested(argument, depth)).collect();
        let found = match (known, PropMethod::find(word.text)) {
            (Resolved::Prop(found), Some(_)) => found,
            (Resolved::Value(value), Some(_)) => {
                ResolvedProp::looked_up(Lookup::Computed(value), object.span)
            }
            (known, _) => return self.call_member(scope, known, object, word, &given, depth),
        };
        let method = self.prop_method(word, found.kind, None)?;
        let arguments = self.prop_arguments(scope, &found, (word, method), &given, true)?;
        Some(Resolved::Value(match method {
            PropMethod::Truth => Expr::UNSET,
            _ => self.prop_call(scope, found, method, arguments),
        }))
    }

    fn call_member(
        &mut self,
        scope: Scope,
        known: Resolved,
        object: &syntax::Expr,
        word: Word<'d>,
        given: &[Argument<'d>],
        depth: usize,
    ) -> Option<Resolved> {
        let member = self.find_member(&known, word)?;
        if arity(member).is_none_or(|(fewest, most)| !(fewest..=most).contains(&given.len())) {
            // An editor still wants the features, while the rest of the call has not been typed.
            if let (Some(first), Resolved::Agent(subject)) =
                (given.first().and_then(|it| it.word()), &known)
            {
                let features = self.possible_features(subject);
                self.offer(first, |_| Meaning::of(features.iter()));
            }
            let fault = WRONG_ARGUMENTS.at(
                word.span,
                format!("this is not what {} takes in its brackets", quoted(word.text)),
            );
            return self.fault(fault.help(format!("write `{}`", member.facts())));
        }
        let found = match member {
            Member::GetProp | Member::GetPropValue => self
                .as_agent(known, object)
                .and_then(|subject| self.prop_named_by(scope, subject, given[0]))?,
            Member::GetFeatProp | Member::GetFeatPropValue => self
                .as_agent(known, object)
                .and_then(|subject| self.feature_prop_named_by(scope, subject, given))?,
            Member::CallFeatMethod => {
                return self
                    .as_agent(known, object)
                    .and_then(|subject| self.call_feature(scope, subject, given, depth));
            }
            _ => {
                if let Some(name) =
                    given.first().and_then(|it| it.word()).filter(|_| member == Member::HasFeature)
                {
                    self.feature(name)?;
                }
                let argument = given.first().map(|&argument| self.computed(scope, argument));
                return plain(
                    member,
                    self.value_of(known, object)?,
                    argument.map_or(Some(None), |it| it.map(Some))?,
                );
            }
        };
        Some(if let Member::GetProp | Member::GetFeatProp = member {
            Resolved::Prop(found)
        } else {
            Resolved::Value(self.read(found))
        })
    }

    fn call_feature(
        &mut self,
        scope: Scope,
        subject: Subject,
        given: &[Argument<'d>],
        depth: usize,
    ) -> Option<Resolved> {
        let (Some(feature), Some(name)) = (given[0].word(), given[1].word()) else {
            let fault = WRONG_ARGUMENTS.at(
                given[0].span().to(given[1].span()),
                "the feature and the method must be written out",
            );
            return self.fault(fault.help(format!("write `{}`", Member::CallFeatMethod.facts())));
        };
        let method = self
            .feature_of(&subject, feature, None)
            .and_then(|feature| self.method(feature, name))?;
        let needs_block = method
            .facts()
            .parameters
            .iter()
            .any(|it| it.takes == Takes::Block && it.count == Count::One);
        match (method, &given[2..]) {
            (Method::GetGlobalProp, &[prop]) => {
                self.prop_named_by(scope, Subject::GLOBAL, prop).map(Resolved::Prop)
            }
            _ if needs_block || method.facts().feature == Feature::Global => {
                let fault = WRONG_ARGUMENTS.at(
                    name.span,
                    format!("{} cannot be called like this in an expression", quoted(name.text)),
                );
                self.fault(fault.help("use `featCall`"))
            }
            (_, rest) => {
                let call = self.method_call(scope, subject, (name, method), rest, depth)?;
                let picked = self.first_blueprint(rest);
                Some(match method {
                    Method::GetRandomActiveCharacter => {
                        Resolved::Agent(Subject::computed(call, picked))
                    }
                    _ => Resolved::Value(call),
                })
            }
        }
    }

    /// The member that a word names, if this kind of object has it.
    fn find_member(&mut self, known: &Resolved, word: Word) -> Option<Member> {
        let (members, what): (&[&[Member]], _) = match known {
            Resolved::Agent(_) => (&[OF_AGENTS], "an agent"),
            Resolved::Prop(_) => (&[OF_PROPS], "a prop"),
            Resolved::Value(_) => (&[OF_PROPS, OF_VALUES, OF_AGENTS], "a value"),
            _ => (&[OF_VALUES], "this value"),
        };
        let members = members.iter().copied().flatten().copied();
        let Some(member) = members.clone().find(|member| member.is_spelled(word.text)) else {
            let more = match known {
                Resolved::Agent(_) => Meaning::of(Prop::of(None).filter(|prop| prop.is_member())),
                Resolved::Prop(found) => {
                    let has = |method: &PropMethod| {
                        found.kind.is_none_or(|kind| method.facts().types.contains(&kind))
                    };
                    Meaning::of(PropMethod::ALL.iter().copied().filter(has))
                }
                _ => Vec::new(),
            };
            return self.unknown(
                word,
                &UNKNOWN_MEMBER,
                |_| [Meaning::of(members.clone()), more.clone()].concat(),
                |_| {
                    let usual: Vec<_> = members
                        .clone()
                        .take(3)
                        .map(|member| format!("`{}`", member.facts()))
                        .collect();
                    (
                        format!("{what} has nothing called {}", quoted(word.text)),
                        format!("try {}", usual.join(", ")),
                    )
                },
            );
        };
        self.known(word, member.into());
        Some(member)
    }

    /// Warns of the two slips that give `undefined`: `agent.energy`, and `agent.x.value`.
    fn is_undefined(&mut self, known: &Resolved, word: Word) -> bool {
        let is_built_in = || Prop::find_in(None, word.text).is_some();
        let warning = match known {
            Resolved::Agent(subject)
                if !OF_AGENTS.iter().any(|member| member.is_spelled(word.text))
                    && (self.table.find_own_prop(subject.blueprint, word.text).is_some()
                        || is_built_in()) =>
            {
                let mended = format!("getProp('{}').value", word.text);
                let message = format!(
                    "this gives `undefined`, and not the value of the prop {}",
                    quoted(word.text)
                );
                DOUBTFUL_VALUE
                    .at(word.span, message)
                    .help(format!("write `{mended}`"))
                    .fix(word.span, mended)
            }
            Resolved::Plain(_) if Member::Value.is_spelled(word.text) => {
                let with_dot = Span { start: word.span.start.saturating_sub(1), ..word.span };
                let warning = DOUBTFUL_VALUE.at(
                    word.span,
                    "this gives `undefined`, since what stands before it is already a value",
                );
                warning.help("remove `.value`").fix(with_dot, "")
            }
            _ => return false,
        };
        self.report(warning);
        true
    }

    fn as_agent(&mut self, known: Resolved, object: &syntax::Expr) -> Option<Subject> {
        match known {
            Resolved::Agent(subject) => Some(subject),
            known => self.value_of(known, object).map(|agent| Subject::computed(agent, None)),
        }
    }

    /// `agent.prop.name`, which is a prop or a feature.
    fn named_in_props(&mut self, scope: Scope, subject: Subject, word: Word) -> Option<Resolved> {
        if Feature::find(word.text).is_some()
            && self.table.find_own_prop(subject.blueprint, word.text).is_none()
        {
            return self
                .feature_of(&subject, word, None)
                .map(|feature| Resolved::FeatureProps(subject, feature));
        }
        self.prop(scope, subject, word, false).map(Resolved::Prop)
    }

    fn prop_named_by(
        &mut self,
        scope: Scope,
        subject: Subject,
        name: Argument<'d>,
    ) -> Option<ResolvedProp> {
        let Some(word) = name.word() else {
            self.table.program.reads_status = true;
            return Some(ResolvedProp::looked_up(
                Lookup::Prop { agent: subject.agent, name: self.computed(scope, name)? },
                name.span(),
            ));
        };
        let Some((feature, prop)) = word.text.split_once('.') else {
            return self.prop(scope, subject, word, false);
        };
        let (mut before, mut after) = (word.span, word.span);
        if word.span.range().len() == word.text.len() {
            (before.end, after.start) =
                (before.start + feature.len() as u32, after.end - prop.len() as u32);
        }
        let feature = self.feature_of(&subject, Word { text: feature, span: before }, None)?;
        self.feature_prop(subject, feature, Word { text: prop, span: after })
    }

    fn feature_prop_named_by(
        &mut self,
        scope: Scope,
        subject: Subject,
        given: &[Argument<'d>],
    ) -> Option<ResolvedProp> {
        if let Some(word) = given[0].word() {
            let feature = self.feature_of(&subject, word, None)?;
            if let Some(name) = given[1].word() {
                return self.feature_prop(subject, feature, name);
            }
        }
        let (feature, name) = (self.computed(scope, given[0])?, self.computed(scope, given[1])?);
        Some(ResolvedProp::looked_up(
            Lookup::FeatureProp { agent: subject.agent, feature, name },
            given[1].span(),
        ))
    }

    fn computed(&mut self, scope: Scope, argument: Argument<'d>) -> Option<Expr> {
        let Argument::Nested(expr, depth) = argument else { return None };
        self.operand(scope, expr, depth)
    }
}
