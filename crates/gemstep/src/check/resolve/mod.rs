//! The second pass: turns each script into operations, with every name looked up.
//!
//! This file goes through the scripts. `statements` and `expressions` walk their trees, and both
//! call on `calls` and `names`. A `Scope` says whose statement it is.

mod calls;
mod expressions;
pub mod names;
mod scope;
mod statements;

use crate::check::checker::Checker;
use crate::check::codes::NEVER_RUNS;
use crate::check::declare::Owners;
use crate::check::differences::Difference;
use crate::check::lower::ScriptBuilder;
use crate::check::resolve::scope::{Owner, Scope};
use crate::document::{self, Section, SectionKind};
use crate::program::{BlueprintId, Extras, Features, Instance, Round, Script, TICKS_PER_SECOND};
use crate::syntax::Statement;
use crate::vocabulary::{Keyword, Term};

impl<'d> Checker<'d> {
    pub fn resolve_all(&mut self, owners: Owners) {
        let document = self.document;
        self.resolve_sections(&document.loose, Owner::Loose, BlueprintId::GLOBAL);
        for (blueprint, id) in document.blueprints.iter().zip(owners.blueprints) {
            self.resolve_sections(&blueprint.sections, Owner::Blueprint(id), id);
        }
        self.table.program.instances.reserve_exact(document.instances.len());
        for (instance, (blueprint, extras)) in document.instances.iter().zip(owners.instances) {
            self.extras = extras.map_or_else(Extras::default, |extras| *extras);
            self.resolve_instance(instance, blueprint);
        }
        for round in &document.rounds {
            let [init, end] = [round.init_script, round.end_script]
                .map(|it| self.block(Scope::of(Owner::Round), it));
            // The margin keeps 0.1 seconds from becoming four ticks.
            let ticks =
                round.time.map(|seconds| (seconds * TICKS_PER_SECOND as f64 - 1e-9).ceil() as u64);
            self.table.program.rounds.push(Round { ticks, init, end });
        }
    }

    fn resolve_sections(&mut self, sections: &'d [Section], owner: Owner, id: BlueprintId) {
        let mut built = ScriptBuilder::default();
        for section in sections {
            self.check_placing(section, owner);
            for statement in section.statements {
                match (owner == Owner::Loose).then(|| self.owner_of_loose(statement)).flatten() {
                    Some(other) => {
                        let mut theirs = ScriptBuilder::default();
                        self.top_level(
                            Owner::Blueprint(other),
                            section.kind,
                            statement,
                            &mut theirs,
                        );
                        theirs.add_to(&mut self.table.program.blueprints[other].script);
                    }
                    None => self.top_level(owner, section.kind, statement, &mut built),
                }
            }
        }
        built.add_to(&mut self.table.program.blueprints[id].script);
    }

    fn resolve_instance(
        &mut self,
        instance: &'d document::Instance,
        blueprint: Option<BlueprintId>,
    ) {
        let (mut built, mut script) = (ScriptBuilder::default(), Script::default());
        for statement in instance.script {
            self.top_level(Owner::Instance(blueprint), SectionKind::Init, statement, &mut built);
        }
        built.add_to(&mut script);
        let (Some(blueprint), mut extras) = (blueprint, std::mem::take(&mut self.extras)) else {
            return;
        };
        if blueprint == BlueprintId::GLOBAL {
            let shared = self.table.program.blueprints[blueprint].script.phases.iter_mut();
            shared.zip(&mut script.phases).for_each(|(shared, own)| shared.append(own));
        }
        extras.phases = script.phases;
        let is_plain = extras.features == Features::default()
            && extras.props.is_empty()
            && extras.phases.iter().all(Vec::is_empty);
        let id = match &instance.id {
            Some(id) => self.table.text(id.text),
            None => self.table.text(&self.table.program.instances.len().to_string()),
        };
        let name = instance.label.as_ref().map_or(id, |label| self.table.text(label.text));
        let extras = (!is_plain).then(|| Box::new(extras));
        self.table.program.instances.push(Instance {
            blueprint,
            name,
            id,
            setup: script.setup,
            extras,
            span: instance.blueprint.span,
        });
    }

    fn top_level(
        &mut self,
        owner: Owner,
        kind: SectionKind,
        statement: &'d Statement,
        built: &mut ScriptBuilder,
    ) {
        let is_define = kind == SectionKind::Define;
        let scope = Scope {
            is_setup: is_define || kind == SectionKind::Init,
            is_define,
            ..Scope::of(owner)
        };
        self.statement(scope, statement, built.of(kind));
        for (phase, statement) in self.hoisted.drain(..) {
            phase
                .map_or(&mut built.define, |phase| &mut built.phases[phase.index()])
                .add(statement.op, statement.span);
        }
    }

    /// Warns of statements that stay in a section which has no heading, or never runs.
    fn check_placing(&mut self, section: &Section, owner: Owner) {
        let stays = |statement: &&Statement| {
            statement.keyword().and_then(Keyword::find).is_some_and(|it| !it.is_hoisted())
        };
        let Some(first) = section.statements.iter().find(stays).map(|it| it.tokens[0].span) else {
            return;
        };
        match section.heading {
            None if owner != Owner::Loose => self.differs(Difference::BeforeFirstSection, first),
            Some(heading) if section.kind > SectionKind::Exec => {
                let fault = NEVER_RUNS
                    .at(heading, format!("the section {} never runs", section.kind.name()));
                self.report(
                    fault
                        .also(first, "so neither does this")
                        .help("use `# PROGRAM UPDATE` for what happens on every tick"),
                );
            }
            _ => {}
        }
    }
}
