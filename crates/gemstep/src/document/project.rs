//! Reads the keys of a project that have a meaning. Any others are left alone.

use dslc_diagnostics::{Diagnostics, quoted};

use super::codes::{BAD_FIELD, NAME_MISMATCH, NO_BLUEPRINT_LINE};
use super::directives;
use super::fields::{self, Fields, first_byte};
use super::model::{Blueprint, Document, Form, Instance, Round, Stage, Tag};
use crate::file::{Json, Value};
use crate::syntax::{Arena, Statement};

const KEYS: Keys =
    Keys { blueprint: "bpid", init: "initScript", end: "endScript", script: plain_script };

pub(super) fn read<'a>(json: Json<'a>, arena: &'a Arena, faults: &mut Diagnostics) -> Document<'a> {
    let document = Fields::read(json, "a project", arena, faults, |fields| {
        let blueprints = fields.list("blueprints", "a blueprint", blueprint);
        fields.require("blueprints", "this project has no list of blueprints");
        Some(Document {
            form: Form::Project,
            label: fields.name("label").map(|label| label.text.into()),
            stage: fields.object("metadata", stage).unwrap_or_default(),
            blueprints: blueprints.unwrap_or_default(),
            instances: KEYS.instances(fields),
            rounds: KEYS.rounds(fields),
            ..Document::default()
        })
    });
    document.unwrap_or_default()
}

pub(super) fn stage(fields: &mut Fields) -> Option<Stage> {
    let default = Stage::default();
    let mut wall =
        |key, default| fields.get(key, "a number", |json| fields::number(&json)).unwrap_or(default);
    let stage = Stage {
        top: wall("top", default.top),
        right: wall("right", default.right),
        bottom: wall("bottom", default.bottom),
        left: wall("left", default.left),
        wrap: fields
            .get("wrap", "a list of one, two or four of `true` and `false`", wrap)
            .unwrap_or_default(),
        bounce: fields.boolean("bounce").unwrap_or_default(),
        bgcolor: fields.take("bgcolor").and_then(color),
        rounds_can_loop: fields.boolean("roundsCanLoop").unwrap_or_default(),
    };
    let is_length = |length: f64| length > 0.0 && length.is_finite();
    if is_length(stage.right - stage.left) && is_length(stage.bottom - stage.top) {
        return Some(stage);
    }
    let fault = BAD_FIELD.at(first_byte(fields.span), "the walls of this stage enclose no room");
    fields
        .faults
        .push(fault.help("`left` must be less than `right`, and `top` less than `bottom`"));
    None
}

/// One value holds for every wall, and two for top and bottom and then for the sides.
fn wrap(json: Json) -> Option<[bool; 4]> {
    let given: Vec<bool> = match &json.value {
        Value::Array(items) => items.iter().map(fields::boolean).collect::<Option<_>>()?,
        _ => vec![fields::boolean(&json)?],
    };
    match given.len() {
        0 => Some([false; 4]),
        length @ (1 | 2 | 4) => Some(std::array::from_fn(|wall| given[wall % length])),
        _ => None,
    }
}

/// A colour changes no run, so one that cannot be read only leaves the default.
fn color(json: Json) -> Option<u32> {
    let digits = match &json.value {
        Value::Text(text) => {
            ["0x", "0X", "#"].iter().find_map(|prefix| text.trim().strip_prefix(prefix))
        }
        _ => None,
    };
    match digits {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => fields::number(&json).map(|number| number as u32),
    }
    .filter(|&color| color <= 0xff_ffff)
}

fn blueprint<'a>(fields: &mut Fields<'a, '_>) -> Option<Blueprint<'a>> {
    let listed = fields.name("name").or_else(|| fields.name("id"));
    let script = fields.script("scriptText");
    fields.require("scriptText", "this blueprint has no script");
    let (statements, span) = script?;
    let (mut blueprint, has_line) = directives::blueprint(statements, fields.arena, fields.faults);
    blueprint.span = span;
    if !has_line {
        let name = listed.as_ref().map_or("Name", |name| name.text);
        let fault = NO_BLUEPRINT_LINE.at(first_byte(span), "this script has no `# BLUEPRINT` line");
        fields
            .faults
            .push(fault.help(format!("start it with {}", quoted(&format!("# BLUEPRINT {name}")))));
    }
    match listed {
        Some(listed) if blueprint.name.text.is_empty() => blueprint.name = listed,
        Some(listed) if listed.text != blueprint.name.text => {
            let own = &blueprint.name;
            let message =
                format!("the blueprint {} is listed as {}", quoted(own.text), quoted(listed.text));
            let fault = NAME_MISMATCH
                .at(listed.span, message)
                .also(own.span, "this is the name that counts");
            let fault = fault.help("make the two names the same");
            // An id that is a number has no quotes for a name to stand between.
            let is_text = listed.text.parse::<f64>().is_err();
            fields.faults.push(if is_text { fault.safe_fix(listed.span, own.text) } else { fault });
        }
        _ => {}
    }
    // The oldest projects have this key, which is no misspelling of a tag.
    fields.take("isControllable");
    for (name, _) in Tag::NAMES {
        let value =
            fields.boolean(name).filter(|_| blueprint.tags.iter().all(|tag| tag.name != name));
        blueprint.tags.extend(value.map(|value| Tag { name: name.to_owned(), value }));
    }
    Some(blueprint).filter(|blueprint| !blueprint.name.text.is_empty())
}

/// How a project or a bundle spells its instances and rounds.
pub(super) struct Keys {
    pub blueprint: &'static str,
    pub init: &'static str,
    pub end: &'static str,
    /// Reads the script under a key. The last argument is what to call its owner.
    pub script: for<'a> fn(&mut Fields<'a, '_>, &'static str, &str) -> &'a [Statement<'a>],
}

impl Keys {
    pub fn instances<'a>(&self, fields: &mut Fields<'a, '_>) -> Vec<Instance<'a>> {
        let instances = fields.list("instances", "an instance", |fields| {
            let blueprint = fields.name(self.blueprint);
            fields.require(self.blueprint, "this instance names no blueprint");
            Some(Instance {
                id: fields.name("id"),
                label: fields.name("label"),
                script: (self.script)(fields, self.init, "an instance"),
                blueprint: blueprint?,
                span: fields.span,
            })
        });
        instances.unwrap_or_default()
    }

    pub fn rounds<'a>(&self, fields: &mut Fields<'a, '_>) -> Vec<Round<'a>> {
        let rounds = fields.list("rounds", "a round", |fields| {
            Some(Round {
                id: fields.name("id"),
                label: fields.name("label"),
                time: time(fields),
                init_script: (self.script)(fields, self.init, "a round"),
                end_script: (self.script)(fields, self.end, "a round"),
                span: fields.span,
            })
        });
        rounds.unwrap_or_default()
    }
}

/// A round's length. One of 0 is no limit.
fn time(fields: &mut Fields) -> Option<f64> {
    let seconds = |json| fields::number(&json).filter(|&time| time >= 0.0);
    fields.get("time", "a number of seconds", seconds).filter(|&time| time > 0.0)
}

fn plain_script<'a>(
    fields: &mut Fields<'a, '_>,
    key: &'static str,
    owner: &str,
) -> &'a [Statement<'a>] {
    let (statements, _) = fields.script(key).unwrap_or_default();
    directives::plain(statements, owner, fields.arena, fields.faults)
}
