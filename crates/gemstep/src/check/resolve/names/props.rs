//! Resolves the names of props, in statements and in expressions.

use dslc_diagnostics::{Span, closest, quoted};

use crate::check::checker::Checker;
use crate::check::codes::{BAD_STATEMENT, DOUBTFUL_NAME, UNKNOWN_PROP};
use crate::check::differences::Difference;
use crate::check::lint::usage::OlderWord;
use crate::check::meaning::Meaning;
use crate::check::resolve::scope::{Scope, Subject};
use crate::check::resolve::statements::Line;
use crate::check::table::MAX_CANDIDATES;
use crate::check::table::SymbolTable;
use crate::check::word::Word;
use crate::program::{BlueprintId, Expr, Lookup, Place, Symbol, Val};
use crate::syntax::{Name, TokenKind};
use crate::vocabulary::{Feature, Keyword, Prop, PropType, Term};

/// A prop that has been resolved.
pub struct ResolvedProp {
    pub place: Place,
    pub span: Span,
    /// Its type, if that is known before the run.
    pub kind: Option<PropType>,
    /// The blueprint of its agent, if that is known before the run.
    pub blueprint: Option<BlueprintId>,
    pub prop: Option<Prop>,
    /// Its name, if a script declares it.
    pub own_name: Option<Symbol>,
}

impl ResolvedProp {
    /// A prop of which nothing is known before the run.
    pub fn looked_up(lookup: Lookup, span: Span) -> Self {
        Self {
            place: Place::Dynamic(Box::new(lookup), span),
            span,
            kind: None,
            blueprint: None,
            prop: None,
            own_name: None,
        }
    }
}

impl<'d> Checker<'d> {
    /// Takes the prop that a statement starts with, in the form that its keyword calls for.
    pub fn named_prop(&mut self, scope: Scope, line: &mut Line<'d>) -> Option<ResolvedProp> {
        if let Keyword::FeatProp
        | Keyword::FeatPropPush
        | Keyword::FeatPropPop
        | Keyword::IfFeatProp = line.keyword
        {
            let (subject, feature, name) = self.named_feature(scope, line, true)?;
            let name = name.or_else(|| self.next_word(line, "the name of a prop"))?;
            return self.feature_prop(subject, feature, name);
        }
        let token = self.next(line, "the name of a prop")?;
        match (&token.kind, Word::of(token)) {
            (TokenKind::ObjRef(parts), _) if parts.len() == 2 => self.dotted_prop(scope, parts),
            (_, Some(word)) => self.prop(scope, scope.runner(), word, true),
            (TokenKind::ObjRef(parts), _)
                if parts.len() == 3 && Feature::find(parts[1].text).is_some() =>
            {
                let fault = BAD_STATEMENT.at(token.span, "this is the prop of a feature");
                self.fault(
                    fault.help("use `featProp`, `ifFeatProp`, `featPropPush` or `featPropPop`"),
                )
            }
            _ => self.fault(
                BAD_STATEMENT
                    .at(token.span, "this should be a prop, such as `energy` or `Fish.energy`")
                    .help(line.usage()),
            ),
        }
    }

    /// Resolves `Name.prop` or `Name.Feature.prop`.
    pub fn dotted_prop(&mut self, scope: Scope, parts: &'d [Name]) -> Option<ResolvedProp> {
        let subject = self.subject(scope, Word::from(parts.first()?))?;
        match parts {
            [_, name] => self.prop(scope, subject, name.into(), false),
            [_, feature, name] => self
                .feature_of(&subject, feature.into(), None)
                .and_then(|it| self.feature_prop(subject, it, name.into())),
            _ => self.fault(
                BAD_STATEMENT
                    .at(parts[0].span.to(parts.last()?.span), "this name has too many parts")
                    .help("write `Name.prop`"),
            ),
        }
    }

    /// A built-in prop of an agent, or one that its script declares. A bare name may also be the
    /// start of a dotted one.
    pub fn prop(
        &mut self,
        scope: Scope,
        mut subject: Subject,
        word: Word,
        is_bare: bool,
    ) -> Option<ResolvedProp> {
        let mut found = self.table.find_own_prop(subject.blueprint, word.text);
        if found.is_none() {
            if let Some(prop) = Prop::find_in(None, word.text) {
                self.known(word, prop.into());
                return Some(self.vocabulary_prop(subject, prop, word.span));
            }
            let (blueprint, names) =
                (subject.blueprint, || if is_bare { scope.agent_names() } else { Vec::new() });
            let candidates = |table: &SymbolTable| [table.prop_names(blueprint), names()].concat();
            let trusted = blueprint
                .or(self.is_lone_script().then_some(BlueprintId::GLOBAL))
                .filter(|&id| self.table.declared[id].is_trusted);
            if blueprint == Some(BlueprintId::REFEREE)
                && self.table.find_own_prop(Some(BlueprintId::GLOBAL), word.text).is_some()
            {
                subject = Subject::GLOBAL;
                found = self.table.find_own_prop(subject.blueprint, word.text);
                let meaning = found.map(|(id, index)| Meaning::OwnProp(id, index))?;
                self.usage.older_words.push(OlderWord { span: word.span, meaning });
            } else if let Some(id) = trusted {
                self.offer(word, candidates);
                self.warn_of_near_prop(id, word);
                found = Some((
                    id,
                    self.table.add_prop(id, word.text, PropType::Number, Val::ZERO, None),
                ));
            } else {
                return self.unknown(word, &UNKNOWN_PROP, candidates, |table| {
                    table.no_prop(blueprint, word.text)
                });
            }
        }
        let (id, index) = found?;
        self.known(word, Meaning::OwnProp(id, index));
        let (prop, declared_at) = (
            self.table.program.blueprints[id].props[index],
            self.table.declared[id].prop_spans[index],
        );
        if scope.is_define
            && scope.runner == Some(id)
            && declared_at.is_some_and(|span| span.start > word.span.start)
        {
            self.differs_in(Difference::UsedBeforeDeclared, word.span, quoted(word.text));
        }
        let is_instances_own =
            subject.is_this_instance && self.extras.props.contains_key(&prop.slot);
        let place = match subject.agent {
            Expr::Agent(who)
                if subject.blueprint.is_some()
                    && (prop.first != Val::ABSENT || is_instances_own) =>
            {
                Place::Fixed(who, prop.slot)
            }
            agent => Place::Dynamic(
                Box::new(Lookup::Prop { agent, name: Expr::Constant(Val::symbol(prop.name)) }),
                word.span,
            ),
        };
        let kind = declared_at.and(subject.blueprint).map(|_| prop.kind);
        Some(ResolvedProp {
            place,
            span: word.span,
            kind,
            blueprint: subject.blueprint,
            prop: None,
            own_name: Some(prop.name),
        })
    }

    pub fn vocabulary_prop(&mut self, subject: Subject, prop: Prop, span: Span) -> ResolvedProp {
        let facts = prop.facts();
        self.table.program.reads_status |= prop.is_status();
        match prop {
            _ if prop.entry().retired.is_some() => {
                self.usage.owners.extend([(span, subject.blueprint)])
            }
            Prop::CurrentFrame => self.usage.frames.push((span, subject.blueprint)),
            Prop::Width | Prop::Height | Prop::CostumeScale | Prop::CostumeScaleY => {
                self.usage.sized_by_costume.insert(subject.blueprint);
            }
            _ => {}
        }
        // Any agent can store a prop that is only for looks, whether or not it has the feature.
        let is_sure = facts.is_display
            || facts.feature.is_none_or(|feature| self.sure_features(&subject).has(feature));
        let place = match subject.agent {
            Expr::Agent(who) if is_sure => Place::Fixed(who, prop.into()),
            agent => Place::Dynamic(Box::new(Lookup::Known { agent, prop }), span),
        };
        ResolvedProp {
            place,
            span,
            kind: Some(facts.kind),
            blueprint: subject.blueprint,
            prop: Some(prop),
            own_name: None,
        }
    }

    /// What a prop holds.
    pub fn read(&mut self, found: ResolvedProp) -> Expr {
        self.usage.compares_movement_type |= found.prop == Some(Prop::MovementType);
        self.note_read(&found);
        Expr::read(found.place)
    }

    pub fn note_read(&mut self, found: &ResolvedProp) {
        self.usage.last_read = found.own_name.map(|name| (name, found.span));
        let Some(blueprint) = found.blueprint else { return };
        if let Some(name) = found.own_name {
            self.usage.first_reads.entry((blueprint, name)).or_insert(found.span);
        }
        if found.prop == Some(Prop::Direction) {
            self.usage.direction_reads.push((blueprint, found.span));
        }
    }

    /// A prop that is taken on trust may be a slip for one that the script declares, or also uses.
    fn warn_of_near_prop(&mut self, id: BlueprintId, word: Word) {
        let spans = &self.table.declared[id].prop_spans;
        if spans.len() >= MAX_CANDIDATES {
            return;
        }
        let names = |is_declared: bool| {
            let props = self.table.program.blueprints[id].props.iter().zip(spans);
            props
                .filter(move |(prop, span)| span.is_some() == is_declared && !prop.is_hidden)
                .map(|(prop, _)| self.table.program.symbols.text(prop.name))
        };
        let name = quoted(word.text);
        let warning = if let Some(meant) = closest(word.text, names(true)) {
            let message =
                format!("this file does not declare {name}, but it does declare {}", quoted(meant));
            DOUBTFUL_NAME.at(word.span, message).suggest(word.text, [meant])
        } else if let Some(other) = names(false).find(|other| is_slip(word.text, other)) {
            let message =
                format!("this file uses both {} and {name}, and declares neither", quoted(other));
            DOUBTFUL_NAME.at(word.span, message).help("if they are one prop, spell them alike")
        } else {
            return;
        };
        self.report(warning);
    }
}

/// Whether two names are one typing mistake apart. Short names are often that close on purpose,
/// and so are those that end in a number or a capital, such as `goalX` and `goalY`.
fn is_slip(name: &str, other: &str) -> bool {
    let stem = |name: &str| {
        name.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()).to_owned()
    };
    name.len().max(other.len()) > 4
        && stem(name) != stem(other)
        && strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase()) <= 1
}
