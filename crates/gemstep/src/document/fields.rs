//! Takes typed values out of one object of a project.
//!
//! The GEM-STEP app saves numbers and booleans as text at times, and ids as numbers, so those are
//! converted. `null` counts as absent. Any other mismatch is reported, and then counts as absent.

use dslc_diagnostics::{Diagnostics, Span, closest, quoted};

use super::codes::{BAD_FIELD, DOUBTFUL_KEY};
use crate::file::{Json, Member, Value};
use crate::syntax::{Arena, Name, Statement};

pub(super) struct Fields<'a, 'f> {
    pub span: Span,
    pub arena: &'a Arena,
    pub faults: &'f mut Diagnostics,
    members: Vec<Member<'a>>,
    /// The keys that were asked for and are not there.
    absent: Vec<&'static str>,
}

impl<'a, 'f> Fields<'a, 'f> {
    /// Reads `json`, which should be an object, with `read`. `what` is what to call it.
    pub fn read<T>(
        json: Json<'a>,
        what: &str,
        arena: &'a Arena,
        faults: &'f mut Diagnostics,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let Value::Object(members) = json.value else {
            let fault = BAD_FIELD.at(
                first_byte(json.span),
                format!("{what} must be keys and values between `{{` and `}}`"),
            );
            faults.push(fault);
            return None;
        };
        let mut fields = Self { span: json.span, arena, faults, members, absent: Vec::new() };
        let value = read(&mut fields);
        fields.report_misspelt_keys();
        value
    }

    /// Unknown keys are allowed, so one that is nearly a missing key would be lost in silence.
    fn report_misspelt_keys(self) {
        for member in self.members {
            if let Some(meant) = closest(member.key, self.absent.iter().copied()) {
                let fault = DOUBTFUL_KEY
                    .at(member.key_span, format!("the key {} has no effect", quoted(member.key)));
                self.faults.push(
                    fault
                        .help(format!("did you mean `{meant}`?"))
                        .fix(member.key_span, format!("\"{meant}\"")),
                );
            }
        }
    }

    pub fn take(&mut self, key: &'static str) -> Option<Json<'a>> {
        let mut found: Option<Member> = None;
        for member in self.members.extract_if(.., |member| member.key == key) {
            if let Some(earlier) = found {
                let fault = DOUBTFUL_KEY.at(member.key_span, format!("`{key}` is given twice"));
                let fault = fault.also(earlier.key_span, "this one is ignored");
                self.faults.push(fault.help("delete one of the two"));
            }
            found = Some(member);
        }
        let json =
            found.map(|member| member.json).filter(|json| !matches!(json.value, Value::Null));
        if json.is_none() {
            self.absent.push(key);
        }
        json
    }

    /// Reports `message` if `key` was asked for and was not there.
    pub fn require(&mut self, key: &str, message: &str) {
        if self.absent.contains(&key) {
            let fault = BAD_FIELD.at(first_byte(self.span), message);
            self.faults.push(fault.help(format!("add the key `\"{key}\"`")));
        }
    }

    /// The value of `key` as `convert` gives it. `wanted` says what it should have been.
    pub fn get<T>(
        &mut self,
        key: &'static str,
        wanted: &str,
        convert: impl FnOnce(Json<'a>) -> Option<T>,
    ) -> Option<T> {
        let json = self.take(key)?;
        let span = if json.raw.contains('\n') { first_byte(json.span) } else { json.span };
        let value = convert(json);
        if value.is_none() {
            self.faults.push(BAD_FIELD.at(span, format!("`{key}` must be {wanted}")));
        }
        value
    }

    pub fn name(&mut self, key: &'static str) -> Option<Name<'a>> {
        let arena = self.arena;
        self.get(key, "text in double quotes", |json| match json.value {
            Value::Text(text) => Some(Name { text, span: json.inside() }),
            Value::Number(number) => Some(Name {
                text: arena.text(ryu_js::Buffer::new().format(number)),
                span: json.span,
            }),
            _ => None,
        })
    }

    pub fn boolean(&mut self, key: &'static str) -> Option<bool> {
        self.get(key, "`true` or `false`", |json| boolean(&json))
    }

    pub fn script(&mut self, key: &'static str) -> Option<(&'a [Statement<'a>], Span)> {
        self.get(key, "a script between backticks", |json| match json.value {
            Value::Script(statements) => Some((statements, json.span)),
            _ => None,
        })
    }

    /// Reads the object under `key`.
    pub fn object<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Fields<'a, '_>) -> Option<T>,
    ) -> Option<T> {
        let json = self.take(key)?;
        Fields::read(json, &format!("`{key}`"), self.arena, self.faults, read)
    }

    /// Reports `message` at each key that has not been asked for.
    pub fn refuse_other_keys(&mut self, message: &str) {
        self.faults.extend(self.members.drain(..).map(|it| BAD_FIELD.at(it.key_span, message)));
    }

    /// Reads each object in the list under `key`. `what` is what to call one.
    pub fn list<T>(
        &mut self,
        key: &'static str,
        what: &str,
        read: impl Fn(&mut Fields<'a, '_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = self.get(key, "a list between `[` and `]`", |json| match json.value {
            Value::Array(items) => Some(items),
            _ => None,
        })?;
        Some(
            items
                .into_iter()
                .filter_map(|item| Fields::read(item, what, self.arena, self.faults, &read))
                .collect(),
        )
    }
}

pub(crate) fn number(json: &Json) -> Option<f64> {
    match &json.value {
        Value::Number(number) => Some(*number),
        Value::Text(text) if text.trim().is_empty() => Some(0.0),
        Value::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        _ => None,
    }
}

pub(super) fn boolean(json: &Json) -> Option<bool> {
    match &json.value {
        Value::Boolean(value) => Some(*value),
        Value::Text(text) => text.trim().to_ascii_lowercase().parse().ok(),
        _ => None,
    }
}

/// Where to point at a value that may be pages long.
pub(super) fn first_byte(span: Span) -> Span {
    Span { end: span.start + 1, ..span }
}
