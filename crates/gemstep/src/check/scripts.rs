//! The second pass, script by script: sorts statements into the phases in which they run.

use super::checker::Checker;
use super::codes::NEVER_RUNS;
use super::declarations::Owners;
use super::differences::Difference;
use super::scope::{Owner, Scope};
use super::stack::Builder;
use crate::document::{self, Section, SectionKind};
use crate::program::{
    BlueprintId, Extras, Features, Instance, Phase, Round, Script, TICKS_PER_SECOND,
};
use crate::syntax::Statement;
use crate::vocabulary::{Keyword, Term};

/// The sections of one script, as far as they have been built.
#[derive(Default)]
struct Sections {
    define: Builder,
    init: Builder,
    phases: [Builder; Phase::COUNT],
    /// Checked, and then thrown away.
    unused: Builder,
}

impl Sections {
    fn of(&mut self, kind: SectionKind) -> &mut Builder {
        let phase = match kind {
            SectionKind::Define => return &mut self.define,
            SectionKind::Init => return &mut self.init,
            SectionKind::Update => Phase::Update,
            SectionKind::Event => Phase::Event,
            SectionKind::Think => Phase::Think,
            SectionKind::Exec => Phase::Exec,
            _ => return &mut self.unused,
        };
        &mut self.phases[phase.index()]
    }

    fn add_to(self, script: &mut Script) {
        for (block, built) in [(&mut script.setup, self.define)]
            .into_iter()
            .chain(script.phases.iter_mut().zip(self.phases))
        {
            built.finish_into(block);
        }
        self.init.finish_into(&mut script.setup);
    }
}

impl<'d> Checker<'d> {
    pub fn resolve_all(&mut self, owners: Owners) {
        let document = self.document;
        self.resolve_sections(&document.loose, Owner::Loose, BlueprintId::GLOBAL);
        for (blueprint, id) in document.blueprints.iter().zip(owners.blueprints) {
            self.resolve_sections(&blueprint.sections, Owner::Blueprint(id), id);
        }
        self.program.instances.reserve_exact(document.instances.len());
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
            self.program.rounds.push(Round { ticks, init, end });
        }
    }

    fn resolve_sections(&mut self, sections: &'d [Section], owner: Owner, id: BlueprintId) {
        let mut built = Sections::default();
        for section in sections {
            self.check_placing(section, owner);
            for statement in section.statements {
                match (owner == Owner::Loose).then(|| self.owner_of_loose(statement)).flatten() {
                    Some(other) => {
                        let mut theirs = Sections::default();
                        self.top_level(
                            Owner::Blueprint(other),
                            section.kind,
                            statement,
                            &mut theirs,
                        );
                        theirs.add_to(&mut self.program.blueprints[other].script);
                    }
                    None => self.top_level(owner, section.kind, statement, &mut built),
                }
            }
        }
        built.add_to(&mut self.program.blueprints[id].script);
    }

    fn resolve_instance(
        &mut self,
        instance: &'d document::Instance,
        blueprint: Option<BlueprintId>,
    ) {
        let (mut built, mut script) = (Sections::default(), Script::default());
        for statement in instance.script {
            self.top_level(Owner::Instance(blueprint), SectionKind::Init, statement, &mut built);
        }
        built.add_to(&mut script);
        let (Some(blueprint), mut extras) = (blueprint, std::mem::take(&mut self.extras)) else {
            return;
        };
        if blueprint == BlueprintId::GLOBAL {
            let shared = self.program.blueprints[blueprint].script.phases.iter_mut();
            shared.zip(&mut script.phases).for_each(|(shared, own)| shared.append(own));
        }
        extras.phases = script.phases;
        let is_plain = extras.features == Features::default()
            && extras.props.is_empty()
            && extras.phases.iter().all(Vec::is_empty);
        let id = match &instance.id {
            Some(id) => self.text(id.text),
            None => self.text(&self.program.instances.len().to_string()),
        };
        let name = instance.label.as_ref().map_or(id, |label| self.text(label.text));
        let extras = (!is_plain).then(|| Box::new(extras));
        self.program.instances.push(Instance {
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
        built: &mut Sections,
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
            None if owner != Owner::Loose => {
                self.differences.mark(Difference::BeforeFirstSection, first)
            }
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
