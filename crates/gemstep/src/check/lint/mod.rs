//! The third pass: the checks that need the whole project, such as whether anybody monitors the
//! contact that a `when` waits for. It reads the symbol table and the usage, and no syntax.

pub mod usage;

use dslc_diagnostics::{Span, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::codes::{DOUBTFUL_NAME, DOUBTFUL_VALUE, NEVER_PASSES};
use crate::check::differences::Difference;
use crate::check::lint::usage::{MaybeBlueprint, Usage};
use crate::check::reporter::Reporter;
use crate::check::table::{MAX_CANDIDATES, SymbolTable};
use crate::program::{BlueprintId, Condition, TestId, Val};
use crate::vocabulary::{Contact, Feature, PropType, Rule, Term};

/// Reports what the `usage` of all the scripts shows.
pub fn lint(table: &SymbolTable, usage: &Usage, reporter: &mut Reporter) {
    let mut linter = Linter { table, usage, reporter };
    linter.check_tests();
    linter.check_handlers();
    linter.check_limits();
    linter.check_options();
    linter.check_targets();
    linter.check_unset_props();
    linter.check_directions();
    linter.check_letter_case();
}

struct Linter<'l> {
    table: &'l SymbolTable<'l>,
    usage: &'l Usage,
    reporter: &'l mut Reporter,
}

impl Linter<'_> {
    /// Warns of each `when` whose test lacks a feature or a `monitor`.
    fn check_tests(&mut self) {
        let mut reported = FxHashSet::default();
        for &(id, span) in &self.usage.whens {
            let Condition { a, b: Some(b), test: TestId::BuiltIn(test), ref arguments, .. } =
                self.table.program.conditions[id]
            else {
                continue;
            };
            let lack = match *test.facts() {
                Rule::Touch(contact, _) if arguments.is_empty() => {
                    self.lack_of_contact(a, b, contact)
                }
                Rule::Seen | Rule::SeenInColor => self.lack_of_sight(a, b),
                Rule::Unseen => {
                    self.lack_of(a, Feature::Vision).or_else(|| self.lack_of(b, Feature::Costume))
                }
                _ => None,
            };
            if let Some((blueprint, reason, line)) =
                lack.filter(|lack| reported.insert(lack.clone()))
            {
                let name = self.table.quoted(blueprint);
                let warning =
                    NEVER_PASSES.at(span, format!("this test never passes, since {name} {reason}"));
                self.reporter.report(warning.help(format!("add `{line}` to the blueprint {name}")));
            }
        }
    }

    /// Warns of a text that a prop never equals, though it is given one that differs only in case.
    fn check_letter_case(&mut self) {
        let (symbols, given) = (&self.table.program.symbols, &self.usage.given_texts);
        let mut by_lower_case = FxHashMap::default();
        for &(prop, text) in given.iter().filter(|_| !self.usage.compared_texts.is_empty()) {
            let text = symbols.text(text);
            let known = by_lower_case.entry((prop, text.to_lowercase())).or_insert(text);
            *known = text.min(known);
        }
        for &(prop, text, span) in &self.usage.compared_texts {
            let (name, typed) = (symbols.text(prop), symbols.text(text));
            if !given.contains(&(prop, text))
                && let Some(&meant) = by_lower_case.get(&(prop, typed.to_lowercase()))
            {
                let message = format!(
                    "{} is never {}, since letter case counts",
                    quoted(name),
                    quoted(typed)
                );
                let warning =
                    DOUBTFUL_VALUE.at(span, message).help(format!("it is given {}", quoted(meant)));
                let is_as_typed = span.range().len() == typed.len();
                self.reporter.report(if is_as_typed { warning.fix(span, meant) } else { warning });
            }
        }
    }

    fn check_directions(&mut self) {
        for &(blueprint, span) in &self.usage.direction_reads {
            if self.usage.goes_to_location.contains(&blueprint) {
                self.differs_for(Difference::DirectionInRadians, span, blueprint);
            }
        }
    }

    /// The blueprint that lacks something, what it lacks, and the line that would mend it.
    fn lack_of(
        &self,
        blueprint: BlueprintId,
        feature: Feature,
    ) -> Option<(BlueprintId, String, String)> {
        let declared = &self.table.declared[blueprint];
        let has = declared.is_trusted
            || self.table.program.blueprints[blueprint]
                .features
                .and(declared.instance_features)
                .has(feature);
        (!has).then(|| {
            (
                blueprint,
                format!("does not have the feature `{}`", feature.name()),
                format!("addFeature {}", feature.name()),
            )
        })
    }

    fn lack_of_contact(
        &self,
        a: BlueprintId,
        b: BlueprintId,
        contact: Contact,
    ) -> Option<(BlueprintId, String, String)> {
        let monitors = |(a, b)| {
            [Some(contact), None].iter().any(|&kind| self.usage.contacts.contains(&(a, b, kind)))
        };
        let unmonitored = || {
            let line = format!(
                "featCall Touches monitor {} {}",
                self.table.program.blueprint_name(b),
                contact.name()
            );
            let reason =
                format!("does not monitor {} for `{}`", self.table.quoted(b), contact.name());
            (!self.table.declared[a].is_trusted && !with_unknowns(a, b).into_iter().any(monitors))
                .then_some((a, reason, line))
        };
        let features = [(a, Feature::Physics), (b, Feature::Physics), (a, Feature::Touches)];
        features
            .into_iter()
            .find_map(|(blueprint, feature)| self.lack_of(blueprint, feature))
            .or_else(unmonitored)
    }

    fn lack_of_sight(
        &self,
        a: BlueprintId,
        b: BlueprintId,
    ) -> Option<(BlueprintId, String, String)> {
        self.lack_of(a, Feature::Vision).or_else(|| self.lack_of(b, Feature::Costume)).or_else(
            || {
                let watches = self.table.declared[a].is_trusted
                    || with_unknowns(a, b).iter().any(|pair| self.usage.watches.contains(pair));
                let line =
                    format!("featCall Vision monitor {}", self.table.program.blueprint_name(b));
                (!watches).then(|| (a, format!("does not watch {}", self.table.quoted(b)), line))
            },
        )
    }

    /// The app throws on every tick if a monitored blueprint lacks a feature that it needs.
    fn check_targets(&mut self) {
        for &(target, needed, span) in &self.usage.targets {
            let lack = needed.iter().find_map(|&feature| self.lack_of(target, feature));
            if let Some((_, reason, _)) = lack {
                let subject = format!("{} {reason}", self.table.quoted(target));
                self.reporter.differences.note(Difference::TargetLacksFeature, span, subject);
            }
        }
    }

    fn check_unset_props(&mut self) {
        let mut reads: Vec<_> =
            self.usage.first_reads.iter().map(|(&prop, &span)| (prop, span)).collect();
        reads.sort_unstable_by_key(|&(_, span)| span);
        for ((id, name), span) in reads {
            let blueprint = &self.table.program.blueprints[id];
            let Some(&index) = blueprint.prop_indices.get(&name) else { continue };
            let (prop, declared_at) =
                (blueprint.props[index], self.table.declared[id].prop_spans[index]);
            let is_assigned = [(Some(id), Some(name)), (None, Some(name)), (None, None)]
                .iter()
                .any(|key| self.usage.assigned.contains(key));
            if let Some(declared_at) =
                declared_at.filter(|_| prop.first == Val::UNSET && !is_assigned)
            {
                let name = self.table.program.symbols.text(name);
                let message =
                    format!("{} is never given a value, so it is unset here", quoted(name));
                let first = if prop.kind == PropType::String { "''" } else { "0" };
                let help =
                    format!("give it a first value: `addProp {name} {} {first}`", prop.kind.name());
                let warning = DOUBTFUL_VALUE.at(span, message).help(help);
                self.reporter.report(warning.also(declared_at, "declared without one"));
            }
        }
    }

    fn check_handlers(&mut self) {
        let mut counts: FxHashMap<BlueprintId, usize> = FxHashMap::default();
        self.table
            .program
            .instances
            .iter()
            .for_each(|instance| *counts.entry(instance.blueprint).or_default() += 1);
        for &(blueprint, span) in &self.usage.handlers {
            if counts.get(&blueprint).is_some_and(|&count| count > 1)
                || self.usage.spawned.contains(&Some(blueprint))
            {
                self.differs_for(Difference::RepeatedHandler, span, blueprint);
            }
        }
    }

    fn check_limits(&mut self) {
        for (&(blueprint, name), limits) in &self.usage.limits {
            if let ([Some(min), Some(max)], [Some(at_min), Some(at_max)]) =
                (limits.values, limits.spans)
                && min > max
                && !limits.vary
            {
                let name = quoted(self.table.program.symbols.text(name));
                let message = format!("the minimum of {name}, {min}, is above its maximum, {max}");
                let warning =
                    DOUBTFUL_VALUE.at(at_min, message).also(at_max, "the maximum is set here");
                self.reporter.report(warning.help("swap the two numbers"));
            }
            let of_unknown = self.usage.limits.get(&(None, name)).map_or([None; 2], |it| it.spans);
            if let ([Some(span), None], [_, None]) | ([None, Some(span)], [None, _]) =
                (limits.spans, of_unknown)
                && blueprint.is_some_and(|id| !self.table.declared[id].is_trusted)
            {
                self.reporter.differences.note(
                    Difference::LoneLimit,
                    span,
                    quoted(self.table.program.symbols.text(name)),
                );
            }
        }
        for &(prop, value, span) in &self.usage.option_values {
            if let Some([Some(one), Some(other)]) = self.usage.limits.get(&prop).map(|it| it.values)
                && !(one.min(other)..=one.max(other)).contains(&value)
            {
                let name = quoted(self.table.program.symbols.text(prop.1));
                self.reporter.differences.note(Difference::OptionPastLimit, span, name);
            }
        }
    }

    fn check_options(&mut self) {
        let (labels, is_any_computed) = &self.usage.options;
        if *is_any_computed
            || self.table.declared.iter().skip(1).any(|declared| declared.is_trusted)
        {
            return;
        }
        let mut known: Vec<_> =
            labels.iter().map(|&label| self.table.program.symbols.text(label)).collect();
        known.sort_unstable();
        known.truncate(MAX_CANDIDATES);
        for &(label, span) in
            self.usage.option_uses.iter().filter(|(label, _)| !labels.contains(label))
        {
            let label = self.table.program.symbols.text(label);
            self.reporter.diagnostics.push_with(&DOUBTFUL_NAME, || {
                let warning = DOUBTFUL_NAME.at(
                    span,
                    format!("there is no option {}, so its value is unset", quoted(label)),
                );
                warning.help("add it first, with `addOption`").suggest(label, known.iter().copied())
            });
        }
    }

    fn differs_for(&mut self, difference: Difference, span: Span, blueprint: BlueprintId) {
        self.reporter.differences.note(difference, span, self.table.quoted(blueprint));
    }
}

/// A pair of blueprints, and the ways in which a script could name it without the checker knowing.
fn with_unknowns(a: BlueprintId, b: BlueprintId) -> [(MaybeBlueprint, MaybeBlueprint); 4] {
    [(Some(a), Some(b)), (Some(a), None), (None, Some(b)), (None, None)]
}
