//! Warns of the keys of a project that today's GEM-STEP app passes over or misreads.

use dslc_diagnostics::{Diagnostic, Diagnostics, Span};

use super::codes::{APP_DIFFERS, MISSING_TAG};
use super::directives::Directive;
use super::fields;
use super::model::Tag;
use crate::file::{Embedding, Json, Splice, Value};
use crate::syntax::{Literal, Statement, Token};

pub(super) fn report(project: &Json, file: &Embedding, faults: &mut Diagnostics) {
    for blueprint in project.get("blueprints").map_or(&[][..], Json::items) {
        faults.extend(
            Tag::NAMES.into_iter().filter_map(|(tag, _)| missing_tag(blueprint, tag, file)),
        );
    }
    let Some(stage) = project.get("metadata") else { return };
    let as_text = |key| stage.get(key).filter(|json| json.text().is_some());
    for key in ["left", "top"] {
        let Some((json, wall)) = as_text(key).and_then(|it| Some((it, fields::number(it)?))) else {
            continue;
        };
        let message = "the GEM-STEP app sends an agent that meets this wall far away, since the wall is given as text";
        faults.push(unquoted(json, message, Literal::Number(wall)));
    }
    for key in ["bounce", "roundsCanLoop"] {
        if let Some(json) = as_text(key).filter(|json| fields::boolean(json) == Some(false)) {
            let message = "the GEM-STEP app takes this text for `true`";
            faults.push(unquoted(json, message, Literal::Boolean(false)));
        }
    }
}

fn unquoted(json: &Json, message: &str, value: Literal) -> Diagnostic {
    APP_DIFFERS
        .at(json.span, message)
        .help("take the quotes away")
        .safe_fix(json.span, value.to_string())
}

/// The warning for a key that turns `tag` on, if the script has no `# TAG` line for it.
fn missing_tag(blueprint: &Json, tag: &str, file: &Embedding) -> Option<Diagnostic> {
    let member = blueprint.members().iter().rfind(|member| member.key == tag)?;
    let Value::Script(script) = blueprint.get("scriptText")?.value else { return None };
    let word = |line: &Statement<'_>, index| {
        line.tokens.get(index).and_then(Token::word).map(str::to_owned)
    };
    let lines = |wanted| {
        let directives = script.iter().filter(|line| line.is_directive());
        directives
            .filter(move |line| word(line, 1).and_then(|it| Directive::named(&it)) == Some(wanted))
    };
    let is_tagged = lines(Directive::Tag)
        .any(|line| word(line, 2).is_some_and(|it| it.eq_ignore_ascii_case(tag)));
    if is_tagged || !fields::boolean(&member.json)? {
        return None;
    }
    let after = lines(Directive::Blueprint).next()?.span_with_comment()?;
    let mut edits = Splice::remove(blueprint, |index| blueprint.members()[index].key == tag);
    edits
        .push(Splice { span: Span::point(after.range().end), text: format!("\n# TAG {tag} true") });
    let edit = file.combine(edits)?;
    let message =
        "the GEM-STEP app no longer reads this key, so nobody can steer these agents in this way";
    let help = format!("put `# TAG {tag} true` in the script, as `dslc check --fix` does");
    Some(MISSING_TAG.at(member.key_span, message).help(help).safe_fix(edit.span, edit.text))
}
