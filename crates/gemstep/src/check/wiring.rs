//! The third pass: the checks that need the whole project, such as whether anybody monitors the
//! contact that a `when` waits for.

use dslc_diagnostics::{Span, quoted};
use rustc_hash::{FxHashMap, FxHashSet};

use super::checker::{Checker, MAX_CANDIDATES};
use super::codes::{DOUBTFUL_NAME, DOUBTFUL_VALUE, NEVER_PASSES};
use super::differences::Difference;
use super::usage::Anyone;
use crate::program::{BlueprintId, Condition, TestId, Val};
use crate::vocabulary::{Contact, Feature, PropType, Rule, Term};

impl Checker<'_> {
    pub fn check_wiring(&mut self) {
        let mut reported = FxHashSet::default();
        for (id, span) in std::mem::take(&mut self.usage.whens) {
            let Condition { a, b: Some(b), test: TestId::BuiltIn(test), ref arguments, .. } =
                self.program.conditions[id]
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
                let name = self.quoted(blueprint);
                let warning =
                    NEVER_PASSES.at(span, format!("this test never passes, since {name} {reason}"));
                self.report(warning.help(format!("add `{line}` to the blueprint {name}")));
            }
        }
        self.check_handlers();
        self.check_limits();
        self.check_options();
        self.check_targets();
        self.check_unset_props();
        self.program.has_fatal_error = !self.open_errors.is_empty();
        for (blueprint, span) in std::mem::take(&mut self.usage.direction_reads) {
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
        let declared = &self.declared[blueprint];
        let has = declared.is_trusted
            || self.program.blueprints[blueprint]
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
                self.program.blueprint_name(b),
                contact.name()
            );
            let reason = format!("does not monitor {} for `{}`", self.quoted(b), contact.name());
            (!self.declared[a].is_trusted && !with_anyone(a, b).into_iter().any(monitors))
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
                let watches = self.declared[a].is_trusted
                    || with_anyone(a, b).iter().any(|pair| self.usage.watches.contains(pair));
                let line = format!("featCall Vision monitor {}", self.program.blueprint_name(b));
                (!watches).then(|| (a, format!("does not watch {}", self.quoted(b)), line))
            },
        )
    }

    /// The app throws on every tick if a monitored blueprint lacks a feature that it needs.
    fn check_targets(&mut self) {
        for (target, needed, span) in std::mem::take(&mut self.usage.targets) {
            let lack = needed.iter().find_map(|&feature| self.lack_of(target, feature));
            if let Some((_, reason, _)) = lack {
                let subject = format!("{} {reason}", self.quoted(target));
                self.differences.note(Difference::TargetLacksFeature, span, || subject);
            }
        }
    }

    fn check_unset_props(&mut self) {
        let mut reads: Vec<_> = std::mem::take(&mut self.usage.first_reads).into_iter().collect();
        reads.sort_unstable_by_key(|&(_, span)| span);
        for ((id, name), span) in reads {
            let blueprint = &self.program.blueprints[id];
            let Some(&index) = blueprint.prop_indices.get(&name) else { continue };
            let (prop, declared_at) = (blueprint.props[index], self.declared[id].prop_spans[index]);
            let is_assigned = [(Some(id), Some(name)), (None, Some(name)), (None, None)]
                .iter()
                .any(|key| self.usage.assigned.contains(key));
            if let Some(declared_at) =
                declared_at.filter(|_| prop.first == Val::UNSET && !is_assigned)
            {
                let name = self.program.symbols.text(name);
                let message =
                    format!("{} is never given a value, so it is unset here", quoted(name));
                let first = if prop.kind == PropType::String { "''" } else { "0" };
                let help =
                    format!("give it a first value: `addProp {name} {} {first}`", prop.kind.name());
                let warning = DOUBTFUL_VALUE.at(span, message).help(help);
                self.report(warning.also(declared_at, "declared without one"));
            }
        }
    }

    fn check_handlers(&mut self) {
        let mut counts: FxHashMap<BlueprintId, usize> = FxHashMap::default();
        self.program
            .instances
            .iter()
            .for_each(|instance| *counts.entry(instance.blueprint).or_default() += 1);
        for (blueprint, span) in std::mem::take(&mut self.usage.handlers) {
            if counts.get(&blueprint).is_some_and(|&count| count > 1)
                || self.usage.bred.contains(&Some(blueprint))
            {
                self.differs_for(Difference::RepeatedHandler, span, blueprint);
            }
        }
    }

    fn check_limits(&mut self) {
        for (&(blueprint, name), limits) in &self.usage.limits {
            let anyones = self.usage.limits.get(&(None, name)).map_or([None; 2], |it| it.spans);
            if let ([Some(span), None], [_, None]) | ([None, Some(span)], [None, _]) =
                (limits.spans, anyones)
                && blueprint.is_some_and(|id| !self.declared[id].is_trusted)
            {
                self.differences
                    .note(Difference::LoneLimit, span, || quoted(self.program.symbols.text(name)));
            }
        }
        for &(prop, value, span) in &self.usage.option_values {
            if let Some([Some(one), Some(other)]) = self.usage.limits.get(&prop).map(|it| it.values)
                && !(one.min(other)..=one.max(other)).contains(&value)
            {
                let name = || quoted(self.program.symbols.text(prop.1));
                self.differences.note(Difference::OptionPastLimit, span, name);
            }
        }
    }

    fn check_options(&mut self) {
        let (labels, is_any_computed) = &self.usage.options;
        if *is_any_computed || self.declared.iter().skip(1).any(|declared| declared.is_trusted) {
            return;
        }
        let mut known: Vec<_> =
            labels.iter().map(|&label| self.program.symbols.text(label)).collect();
        known.sort_unstable();
        known.truncate(MAX_CANDIDATES);
        for &(label, span) in
            self.usage.option_uses.iter().filter(|(label, _)| !labels.contains(label))
        {
            let label = self.program.symbols.text(label);
            self.diagnostics.push_with(&DOUBTFUL_NAME, || {
                let warning = DOUBTFUL_NAME.at(
                    span,
                    format!("there is no option {}, so its value is unset", quoted(label)),
                );
                warning.help("add it first, with `addOption`").suggest(label, known.iter().copied())
            });
        }
    }

    pub fn differs_for(&mut self, difference: Difference, span: Span, blueprint: BlueprintId) {
        let name = self.quoted(blueprint);
        self.differences.note(difference, span, || name);
    }
}

/// A pair of blueprints, and the ways in which a script could name it without the checker knowing.
fn with_anyone(a: BlueprintId, b: BlueprintId) -> [(Anyone, Anyone); 4] {
    [(Some(a), Some(b)), (Some(a), None), (None, Some(b)), (None, None)]
}
