//! Rewrites the uses of the retired feature Global as uses of the `global` blueprint.

use dslc_diagnostics::Span;
use rustc_hash::FxHashSet;

use super::calls::is_written_out;
use super::{Edit, Joint, Site, Upgrader};
use crate::check::meaning::Meaning;
use crate::check::word::Word;
use crate::document::Form;
use crate::file::{self, Quotes, Splice};
use crate::program::BlueprintId;
use crate::syntax::{self, Arena, Expr, ExprKind, TokenKind};
use crate::vocabulary::{Keyword, Method, Prop, PropType, Term};

impl<'u> Upgrader<'u> {
    /// `addFeature Global` goes once nothing needs it. Anywhere else, the word goes with its method.
    pub(super) fn global_feature(&self, site: &Site<'u>) -> Option<Edit> {
        if site.keyword() == Some(Keyword::AddFeature) {
            return (!self.needs_global)
                .then(|| self.file.deletion(site.statement))?
                .map(Edit::Safe);
        }
        self.global_call(site, Method::GlobalProp)
    }

    pub(super) fn global_call(&self, site: &Site<'u>, method: Method) -> Option<Edit> {
        match method {
            Method::GlobalProp => {
                let name = &site.arguments_of(method)?[0];
                let span = site.statement.tokens[0].span.to(name.span);
                Some(Edit::Safe(Splice {
                    span,
                    text: format!("prop global.{}", plain_name(name)?),
                }))
            }
            Method::GetGlobalProp => {
                let mut trees = site.statement.tokens.iter().filter_map(|token| match token.kind {
                    TokenKind::Expression(expression) => expression.tree,
                    _ => None,
                });
                trees.find_map(|tree| self.global_read(tree, site.word.span)).map(Edit::Safe)
            }
            _ => None,
        }
    }

    /// `agent.callFeatMethod('Global', 'getGlobalProp', name)` becomes `global.getProp(name)`.
    fn global_read(&self, expr: &Expr, method: Span) -> Option<Splice> {
        match expr.kind {
            ExprKind::Call(callee, [_, own, _]) if own.span.to(method) == own.span => {
                let start = Span { start: callee.span.start, end: own.span.end };
                let rest = self.file.text[start.range().end..].trim_start().strip_prefix(',')?;
                let is_plain = matches!(callee.kind, ExprKind::Member(agent, _) if matches!(agent.kind, ExprKind::Name(_)))
                    && !self.file.text[callee.span.range()].contains(')');
                let span =
                    Span::new(start.range().start, self.file.text.len() - rest.trim_start().len());
                is_plain.then(|| Splice { span, text: "global.getProp(".into() })
            }
            _ => expr.children().find_map(|child| self.global_read(child, method)),
        }
    }

    /// Round scripts once ran on the global agent, so its props were their own.
    pub(super) fn global_in_round(&self, site: &Site) -> Option<Edit> {
        let span = site.word.span;
        let edit = if site.statement.arguments().first()?.span == span {
            Splice { span, text: format!("global.{}", self.file.plain(span)) }
        } else {
            let before = self.file.text[..span.range().start].trim_end_matches(['\'', '"', '\\']);
            let ways = [".getProp(", ".getPropValue(", ".prop.", "."];
            let before = ways.iter().find_map(|way| before.strip_suffix(way))?;
            let agent = ["agent", "character"].into_iter().find(|agent| before.ends_with(agent))?;
            Splice {
                span: Span::new(before.len() - agent.len(), before.len()),
                text: "global".into(),
            }
        };
        Some(Edit::Safe(edit))
    }

    /// One edit for every `addGlobalProp`. Each becomes a `setTo`, and the `global` blueprint declares
    /// its prop. A lone script gets none, since it would then have to declare every global prop.
    pub(super) fn all_global_props(&self) -> Option<Joint> {
        let is_add =
            |site: &&Site| matches!(site.word.meaning, Meaning::Method(Method::AddGlobalProp));
        let sites: Vec<_> = self.sites.iter().filter(is_add).collect();
        if sites.is_empty() || self.document.form != Form::Project {
            return None;
        }
        let words = sites.iter().map(|site| site.word.span).collect();
        let (mut edits, mut declarations, mut seen) =
            (Vec::new(), Vec::new(), FxHashSet::default());
        for site in sites {
            let [name, kind, value @ ..] = site.arguments_of(Method::AddGlobalProp)? else {
                return None;
            };
            let (word, kind) = (plain_name(name)?, PropType::find(plain_name(kind)?)?.name());
            if !value.iter().all(is_written_out) || Prop::find_in(None, word).is_some() {
                return None;
            }
            let value = value.first().map(|value| self.value(value));
            edits.push(match &value {
                Some(value) => {
                    self.rewrite(site.statement, [format!("prop global.{word} setTo {value}")])?
                }
                None => self.file.deletion(site.statement)?,
            });
            // Of several calls for one prop, only one declares it.
            let (_, index) = self.table.find_own_prop(Some(BlueprintId::GLOBAL), word)?;
            let declared_at = self.table.declared[BlueprintId::GLOBAL].prop_spans[index]?;
            if name.span.to(declared_at) == name.span && seen.insert(word) {
                let line = format!("\naddProp {word} {kind} {}", value.unwrap_or_default());
                declarations.push((index, line.trim_end().to_owned()));
            }
        }
        declarations.sort();
        let lines: String = declarations.into_iter().map(|(_, line)| line).collect();
        if !lines.is_empty() {
            edits.push(self.declare_global(&lines)?);
        }
        Some(Joint { words, edit: self.file.combine(edits)? })
    }

    /// Adds `lines` to the `global` blueprint, or adds that blueprint to the project.
    fn declare_global(&self, lines: &str) -> Option<Splice> {
        if let Some(global) = self.document.blueprints.iter().find(|it| it.name.text == "global") {
            let span = Span::point(global.span.range().end - 1);
            return Some(Splice { span, text: format!("\n# PROGRAM INIT{lines}") });
        }
        // Without a blueprint, the global agent has Population.
        let script = format!("# BLUEPRINT global\n# PROGRAM INIT\naddFeature Population{lines}");
        let quotes = Quotes::of(&self.file.text[self.document.blueprints.first()?.span.range()]);
        let members =
            [("name", Quotes::Double.around("global")), ("scriptText", quotes.around(&script))];
        let arena = Arena::new();
        let project = file::parse_json(self.file.text, &arena).ok()?;
        Some(Splice::push_object(self.file.text, &project, "blueprints", &members))
    }
}

/// A name, bare or quoted, if it can stand bare.
fn plain_name<'t>(token: &'t syntax::Token) -> Option<&'t str> {
    let name = Word::of(token)?.text;
    syntax::is_name(name).then_some(name)
}
