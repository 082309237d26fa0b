//! Reads a bundle back, so that it can be run. Its statements have their places in the bundle.
//!
//! `props`, `features` and `conditions` only sum up the statements, and are not read.

use dslc_diagnostics::{Diagnostics, Span};

use super::bundle_code;
use super::codes::BAD_FIELD;
use super::fields::{self, Fields};
use super::model::{Blueprint, Document, Form, Section, SectionKind, Tag};
use super::project::{self, Keys};
use crate::file::Json;
use crate::syntax::{Arena, Statement};

const KEYS: Keys = Keys {
    blueprint: "blueprint",
    init: "init",
    end: "end",
    script: |fields, key, _| code(fields, key),
};

pub(super) fn read<'a>(json: Json<'a>, arena: &'a Arena, faults: &mut Diagnostics) -> Document<'a> {
    let document = Fields::read(json, "a bundle", arena, faults, |fields| {
        let stage = fields.object("stage", project::stage);
        let blueprints = fields.list("blueprints", "a blueprint", blueprint);
        fields.require("blueprints", "this bundle has no list of blueprints");
        Some(Document {
            form: if stage.is_some() { Form::Project } else { Form::Script },
            label: fields.name("label").map(|label| label.text.into()),
            stage: stage.unwrap_or_default(),
            blueprints: blueprints.unwrap_or_default(),
            loose: fields.object("script", sections).unwrap_or_default(),
            instances: KEYS.instances(fields),
            rounds: KEYS.rounds(fields),
            ..Document::default()
        })
    });
    document.unwrap_or_default()
}

fn blueprint<'a>(fields: &mut Fields<'a, '_>) -> Option<Blueprint<'a>> {
    let name = fields.name("name");
    fields.require("name", "this blueprint has no name");
    let tags = fields.object("tags", |tags| {
        let tag = |(name, _)| Some(Tag { value: tags.boolean(name)?, name: String::from(name) });
        Some(Tag::NAMES.into_iter().filter_map(tag).collect())
    });
    Some(Blueprint {
        base: fields.name("base"),
        span: fields.span,
        tags: tags.unwrap_or_default(),
        sections: sections(fields)?,
        name: name?,
    })
}

/// The `programs`, cut up and ordered as `sections` says, if that is there.
fn sections<'a>(fields: &mut Fields<'a, '_>) -> Option<Vec<Section<'a>>> {
    let programs = fields.object("programs", |programs| {
        let all = SectionKind::ALL.map(|kind| (kind, code(programs, kind.name())));
        programs.refuse_other_keys("this is not the name of a section");
        Some(all)
    });
    fields.require("programs", "the statements are missing here");
    let mut programs = programs?;
    let mut sections = Vec::new();
    for (kind, count) in fields.list("sections", "a section", section).unwrap_or_default() {
        let (_, rest) = programs.iter_mut().find(|(own, _)| *own == kind)?;
        sections.push((kind, rest.split_off(..count.min(rest.len()))?));
    }
    let sections = sections.into_iter().chain(programs).filter_map(|(kind, statements)| {
        let span = statements.iter().filter_map(Statement::span).reduce(Span::to)?;
        Some(Section { kind, heading: Some(fields::first_byte(span)), span, statements })
    });
    Some(sections.collect())
}

fn section(fields: &mut Fields) -> Option<(SectionKind, usize)> {
    let kind = fields.get("name", "the name of a section", |json| SectionKind::named(json.text()?));
    let count = fields.get("statements", "a whole number", |json| json.raw.parse().ok());
    if kind.is_none() || count.is_none() {
        let message = "a section needs its `name` and the number of its `statements`";
        fields.faults.push(BAD_FIELD.at(fields::first_byte(fields.span), message));
    }
    kind.zip(count)
}

fn code<'a>(fields: &mut Fields<'a, '_>, key: &'static str) -> &'a [Statement<'a>] {
    let json = fields.take(key);
    json.map_or(&[], |json| bundle_code::read(&json, fields.arena, fields.faults))
}
