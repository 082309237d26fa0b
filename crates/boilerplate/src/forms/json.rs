//! Reads the JSON forms. A file's keys tell them apart.

use dslc_diagnostics::json::{self, Json, Member};
use dslc_diagnostics::{Diagnostic, Diagnostics, Lookalike, quoted};

use super::image;
use super::names::{self, Tile, integer};
use super::text::merge_conflict;
use crate::codes::{BAD_KEY, BAD_SHUTTLE, INVALID_JSON, NOT_A_WORLD, UNKNOWN_CELL};
use crate::world::{Cell, Draft, Glue, Pos, Rules, ShuttleCell};

/// Sizes and offsets of a clipboard or an image, which carry no cell.
const FRAME_KEYS: [&str; 6] = ["tw", "th", "w", "h", "offx", "offy"];
const LAYERED_KEYS: [&str; 3] = ["base", "shuttles", "rules"];
const IMAGE_KEYS: [&str; 2] = ["img", "v"];

/// Fills `draft` from a JSON file, and gives the rules of its form.
pub(super) fn read(file: &str, draft: &mut Draft) -> Result<Rules, Diagnostics> {
    draft.reserve(file.len() / r#""10,10":"nothing","#.len());
    let mut fields = Fields::default();
    members(first_world(file)?, "a world", |member| fields.take(member, draft))?;
    if let Some(data) = fields.get("data") {
        // A saved-world record. The rest of it is dates and owners.
        fields.refuse_cells(draft);
        fields = Fields::default();
        members(data, "a world", |member| fields.take(member, draft))?;
    }

    if let Some(img) = fields.get("img") {
        fields.refuse_cells(draft);
        fields.allow(&IMAGE_KEYS, draft);
        let save = image::Save {
            img,
            version: fields.get("v").filter(|version| !version.is_null()),
            offset: [fields.get("offx"), fields.get("offy")],
        };
        if let Err(fault) = save.read(draft) {
            draft.faults.push(fault);
        }
        Ok(Rules::Steam)
    } else if fields.get("base").or(fields.get("shuttles")).is_some() {
        fields.refuse_cells(draft);
        fields.allow(&LAYERED_KEYS, draft);
        Ok(layered(&fields, draft))
    } else {
        fields.allow(&[], draft);
        Ok(Rules::Classic)
    }
}

/// Whether one of the first keys in a JSON text is a place, or holds an image save. The text may be
/// broken or cut short.
pub(crate) fn has_cells(start: &str) -> bool {
    const STRINGS: usize = 64;
    let pieces: Vec<_> = start.split('"').skip(1).take(2 * STRINGS).collect();
    let is_cell = |pieces: &[&str]| match *pieces {
        ["img", _, value] => value.starts_with(image::PREFIX),
        [key, after, ..] => after.trim_start().starts_with(':') && names::place(key).is_some(),
        _ => false,
    };
    (0..pieces.len()).step_by(2).any(|at| is_cell(&pieces[at..pieces.len().min(at + 3)]))
}

/// The value that a file starts with. Further worlds may follow, as in a trace, each on a new line.
fn first_world(file: &str) -> Result<Json<'_>, Diagnostic> {
    let mut values = json::values(&INVALID_JSON, file, "world")
        .map(|value| value.map_err(|fault| merge_conflict(file).unwrap_or(fault)));
    let first = values.next().expect("a file that is taken for JSON is not blank")?;
    if !is_object(first) {
        return Err(not_an_object(first, "a world"));
    }
    let mut end = first.span().range().end;
    for value in values {
        let value = value?;
        let span = value.span().range();
        if !is_object(value) || !file[end..span.start].contains(['\n', '\r']) {
            return Err(json::after_the_end(&INVALID_JSON, value.span(), "world"));
        }
        end = span.end;
    }
    Ok(first)
}

fn is_object(value: Json) -> bool {
    value.raw().starts_with('{')
}

/// Visits the entries of an object. `what` names the object in a fault.
fn members<'a>(
    object: Json<'a>,
    what: &str,
    visit: impl FnMut(Member<'a>),
) -> Result<(), Diagnostic> {
    if object.members(visit) { Ok(()) } else { Err(not_an_object(object, what)) }
}

fn not_an_object(value: Json, what: &str) -> Diagnostic {
    NOT_A_WORLD
        .at(value.span(), format!("{what} must be a JSON object"))
        .help(r#"list cells by place, as in {"0,0": "nothing", "1,0": "negative"}"#)
}

/// The entries of an object whose keys are words.
#[derive(Default)]
struct Fields<'a> {
    members: Vec<Member<'a>>,
    first_cell: Option<Json<'a>>,
}

impl<'a> Fields<'a> {
    /// More fields than this are all faults, and are reported without being kept.
    const MOST: usize = 256;

    /// Sets a field aside, and reads any other entry as a cell of a flat file.
    fn take(&mut self, member: Member<'a>, draft: &mut Draft) {
        match place(member.key) {
            Some(pos) => {
                self.first_cell.get_or_insert(member.key);
                flat_cell(pos, member, draft);
            }
            None if is_word(member.key) && self.members.len() < Self::MOST => {
                self.members.push(member)
            }
            None => draft.faults.push_with(&BAD_KEY, || not_a_place(member.key)),
        }
    }

    fn get(&self, name: &str) -> Option<Json<'a>> {
        self.find(name).map(|member| member.value)
    }

    fn find(&self, name: &str) -> Option<&Member<'a>> {
        self.members.iter().find(|member| member.key.string().is_some_and(|key| key == name))
    }

    /// Reports each field that is given twice, or is neither part of a frame nor one of `own`.
    fn allow(&self, own: &[&str], draft: &mut Draft) {
        for &Member { key, .. } in &self.members {
            let name = key.string().unwrap_or_default();
            if !own.contains(&&*name) && !FRAME_KEYS.contains(&&*name) {
                draft.faults.push(unknown_field(key, &name, own));
            } else if let Some(first) = self.find(&name)
                && first.key.span() != key.span()
            {
                let twice = BAD_KEY.at(key.inner_span(), format!("`{name}` is given twice"));
                draft.faults.push(twice.also(first.key.inner_span(), "first given here"));
            }
        }
    }

    /// Reports cells that stand beside the fields of another form.
    fn refuse_cells(&self, draft: &mut Draft) {
        if let Some(key) = self.first_cell {
            let stray = BAD_KEY.at(key.inner_span(), "this cell stands outside the world's layers");
            draft.faults.push(stray.help("cells go inside `base`"));
        }
    }
}

fn flat_cell(pos: Pos, member: Member, draft: &mut Draft) {
    let span = Some(member.key.inner_span());
    match tile(member.value, draft) {
        Tile::Rock => draft.dig(pos, None, span),
        Tile::Ground(cell) => draft.dig(pos, Some(cell), span),
        Tile::Shuttle { solid } => draft.dig_shuttle(pos, solid, span),
    }
}

fn layered(fields: &Fields, draft: &mut Draft) -> Rules {
    layer(fields, "base", draft, base_cell);
    layer(fields, "shuttles", draft, shuttle_cell);

    let Some(rules) = fields.get("rules") else {
        return Rules::Steam;
    };
    let name = rules.string().unwrap_or(rules.raw().into());
    name.parse().unwrap_or_else(|help: &str| {
        let unknown =
            NOT_A_WORLD.at(rules.inner_span(), format!("no rules are called {}", quoted(&name)));
        draft.faults.push(unknown.help(help).suggest(&name, ["classic", "steam"]));
        Rules::Steam
    })
}

fn layer(fields: &Fields, name: &str, draft: &mut Draft, read: fn(Pos, Member, &mut Draft)) {
    let Some(object) = fields.get(name).filter(|object| !object.is_null()) else {
        return;
    };
    let result = members(object, &format!("`{name}`"), |member| match place(member.key) {
        Some(pos) => read(pos, member, draft),
        None => draft.faults.push_with(&BAD_KEY, || not_a_place(member.key)),
    });
    if let Err(fault) = result {
        draft.faults.push(fault);
    }
}

fn base_cell(pos: Pos, member: Member, draft: &mut Draft) {
    let cell = match tile(member.value, draft) {
        Tile::Rock => None,
        Tile::Ground(cell) => Some(cell),
        Tile::Shuttle { .. } => {
            draft.faults.push_with(&UNKNOWN_CELL, || {
                UNKNOWN_CELL
                    .at(member.value.inner_span(), "a shuttle cannot be part of `base`")
                    .help("write `nothing` here, and list the shuttle under `shuttles`")
            });
            Some(Cell::Nothing)
        }
    };
    draft.dig(pos, cell, Some(member.key.inner_span()));
}

fn shuttle_cell(pos: Pos, Member { key, value }: Member, draft: &mut Draft) {
    let name = value.string();
    let cell = match (name.as_deref().and_then(Tile::named), integer(value)) {
        _ if value.is_null() => return,
        (_, Some(0)) => return,
        (Some(Tile::Shuttle { solid }), _) => Some(ShuttleCell { pos, solid, glue: Glue::ALL }),
        (_, number) => number.and_then(|number| names::shuttle_cell(pos, number.try_into().ok()?)),
    };
    match cell {
        Some(cell) => draft.stand(cell, Some(key.inner_span())),
        None => draft.faults.push_with(&BAD_SHUTTLE, || {
            let word = name.as_deref().unwrap_or(value.raw());
            let shown = if word.parse::<f64>().is_ok() { value.raw() } else { word };
            BAD_SHUTTLE
                .at(value.inner_span(), format!("{} is not a shuttle cell", quoted(shown)))
                .help("write 64 for solid or 128 for thin, plus 1, 2, 4, 8 for glue above, right, below, left")
                .suggest(word, ["shuttle", "thinshuttle"])
        }),
    }
}

/// Whether a key looks like the name of a field, and not like a mistyped place.
fn is_word(key: Json) -> bool {
    let starts_a_place = |first: char| first.is_ascii_digit() || "-(".contains(first);
    !key.string().is_some_and(|key| key.starts_with(starts_a_place))
}

fn place(key: Json) -> Option<Pos> {
    names::place(&key.string()?)
}

/// Reads a cell's name. An unknown one is reported and counts as `nothing`, which causes no more faults.
fn tile(value: Json, draft: &mut Draft) -> Tile {
    if value.is_null() {
        return Tile::Rock;
    }
    let name = value.string();
    name.as_deref().and_then(|name| Tile::named(name.trim_ascii())).unwrap_or_else(|| {
        draft.faults.push_with(&UNKNOWN_CELL, || {
            let word = name.as_deref().unwrap_or(value.raw());
            UNKNOWN_CELL
                .at(value.inner_span(), format!("{} is not a kind of cell", quoted(word)))
                .help("`dslc explain boilerplate::unknown_cell` lists them")
                .suggest(word, Tile::names())
        });
        Tile::Ground(Cell::Nothing)
    })
}

fn not_a_place(key: Json) -> Diagnostic {
    let name = key.string().unwrap_or(key.raw().into());
    let fault = BAD_KEY.at(key.inner_span(), format!("{} is not a place", quoted(&name)));
    if let Some(lookalike) = name.chars().find_map(Lookalike::of) {
        return fault.label(format!("this has {}", lookalike.name)).help(lookalike.help());
    }
    match names::place(&name.trim().replacen([';', ':', ' '], ",", 1)) {
        Some(meant) => {
            fault.help(format!("did you mean `{meant}`?")).fix(key.inner_span(), meant.to_string())
        }
        None => fault.help("a place is two whole numbers, x and y, as in `4,-7`"),
    }
}

fn unknown_field(key: Json, name: &str, own: &[&str]) -> Diagnostic {
    if name.contains(|character: char| character.is_ascii_digit()) {
        return not_a_place(key);
    }
    let fault = BAD_KEY.at(key.inner_span(), format!("a world has no key {}", quoted(name)));
    match name {
        "rules" => fault.help("only a layered file names its rules; use `--rules` for this one"),
        _ if own.is_empty() => fault
            .help("the keys of a flat file are places, as in `4,-7`")
            .suggest(name, ["base", "shuttles", "img", "data"]),
        _ => fault.suggest(name, own.iter().copied()),
    }
}
