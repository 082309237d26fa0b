//! Answers for an editor. Each reads the text afresh with the same reader as the checker, so it
//! works on whatever can be made out of half-typed text.

use dslc_diagnostics::editor::{Completion, Highlight, Hover, Role, Symbol};
use dslc_diagnostics::{Span, counted};

use crate::build::Builder;
use crate::limits::MAX_MEASURED_PAIRS;
use crate::model::{Board, Game, Program, Sensor, SensorIndex};
use crate::route::Plan;
use crate::stats::{GameStats, lit_pairs};
use crate::syntax::{self, Field, Item, Keyword, Slot};
use crate::words::{Color, Selection, StateKind, Timing};

/// The words that the reader would want if the text ended where the word at `offset` starts.
pub fn complete(text: &str, offset: usize) -> Vec<Completion> {
    let before =
        text[..offset].trim_end_matches(|it: char| it.is_alphanumeric() || "_-".contains(it));
    let mut builder = Builder::new();
    let Some(slot) = syntax::read(before, &mut |item| builder.add(item)).wanted else {
        return Vec::new();
    };
    let Program { board, games } = builder.finish();
    let last_state = games.last().and_then(|game| game.states.last());
    let owner = last_state
        .filter(|_| slot == Slot::Color)
        .map(|state| owner(&board, SensorIndex::new(state.colors.len())));
    let completion = |(word, help): (&str, &str)| Completion {
        label: word.to_owned(),
        role: role(slot),
        detail: owner.clone().unwrap_or_else(|| help.to_owned()),
    };
    slot.words().into_iter().map(completion).collect()
}

pub fn hover(text: &str, offset: usize) -> Option<Hover> {
    let mut builder = Builder::new();
    let found = find(text, offset, |item| builder.add(item))?;
    let Program { board, games } = builder.finish();
    let word = &text[found.span.range()];
    let markdown = match found.slot {
        Slot::Keyword(Keyword::Board) => {
            let sensors = counted(board.sensors.len(), "sensor");
            format!("**board**: {} by {} cm, with {sensors}", board.width, board.height)
        }
        Slot::Keyword(Keyword::Game) | Slot::GameId => {
            describe_game(games.get(found.game)?, &board)
        }
        Slot::Keyword(Keyword::State) => {
            describe_state(games.get(found.game)?, found.state, &board)?
        }
        Slot::Width => "The board's width in centimetres.".to_owned(),
        Slot::Height => "The board's height in centimetres.".to_owned(),
        Slot::SensorId | Slot::X | Slot::Y => {
            let place = found.sensor.index() + 1;
            format!("{}\n\nIt takes colour {place} of each state.", owner(&board, found.sensor))
        }
        Slot::Timing => Timing::from_name(word)?.help().to_owned(),
        Slot::Selection => Selection::from_name(word)?.help().to_owned(),
        Slot::Kind => StateKind::from_name(word)?.help().to_owned(),
        Slot::GameDuration => "How many seconds the game lasts; 0 means no limit.".to_owned(),
        Slot::StateDuration => "How many seconds the state may last; 0 means no limit.".to_owned(),
        Slot::Color => {
            let color =
                Color::from_name(word).map_or(String::new(), |color| format!("**{color}**: "));
            color + &owner(&board, found.sensor)
        }
    };
    Some(Hover { span: found.span, markdown })
}

/// A colour leads to its sensor.
pub fn definition(text: &str, offset: usize) -> Option<Span> {
    let mut sensors = Vec::new();
    let found = find(text, offset, |item| {
        if let Item::Board(board) = item {
            sensors.extend(board.sensors.iter().map(|sensor| sensor.span));
        }
    });
    sensors.get(found.filter(|found| found.slot == Slot::Color)?.sensor.index()).copied()
}

pub fn outline(text: &str) -> Vec<Symbol> {
    let symbol =
        |name, role, span, name_span| Symbol { name, role, span, name_span, children: Vec::new() };
    let titled =
        |noun: &str, id: Field<u32>| id.value.map_or(noun.to_owned(), |id| format!("{noun} {id}"));
    let mut parts: Vec<Symbol> = Vec::new();
    syntax::read(text, &mut |item| match (item, parts.last_mut()) {
        (Item::Board(board), _) => {
            let sensors = board.sensors.iter().map(|sensor| {
                symbol(titled("sensor", sensor.id), Role::Variable, sensor.span, sensor.id.span)
            });
            let board = symbol("board".to_owned(), Role::Type, board.span, board.keyword);
            parts.push(Symbol { children: sensors.collect(), ..board });
        }
        (Item::Game(game), _) => {
            let span = game.span;
            parts.push(symbol(titled("game", game.id), Role::Module, span, game.keyword));
        }
        (Item::State(state), Some(game)) => {
            let kind = state.kind.value.map_or("state", StateKind::name);
            let note = state.note.map_or("", |note| &text[note.span.range()]);
            let name = format!("{} {kind} {note}", game.children.len() + 1).trim_end().to_owned();
            game.children.push(symbol(name, Role::Event, state.span, state.keyword));
            game.span = game.span.to(state.span);
        }
        (Item::State(_), None) => {}
    });
    parts
}

pub fn highlight(text: &str) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    syntax::read(text, &mut |item| {
        item.visit_fields(|slot, span, _| {
            // Dimming the dark sensors lets the lit ones stand out.
            let is_dark =
                slot == Slot::Color && Color::from_name(&text[span.range()]) == Some(Color::Off);
            highlights
                .push(Highlight { span, role: if is_dark { Role::Comment } else { role(slot) } });
        });
        if let Item::State(state) = item {
            highlights
                .extend(state.note.map(|note| Highlight { span: note.span, role: Role::String }));
        }
    });
    highlights
}

fn role(slot: Slot) -> Role {
    match slot {
        Slot::Keyword(_) => Role::Keyword,
        Slot::Timing | Slot::Selection | Slot::Kind => Role::Type,
        Slot::Color => Role::Constant,
        _ => Role::Number,
    }
}

/// A field, and which game, state and sensor it belongs to, as far as it belongs to any.
struct Found {
    slot: Slot,
    span: Span,
    game: usize,
    state: usize,
    sensor: SensorIndex,
}

/// Finds the field at `offset`, while showing every item to `visit`.
fn find(text: &str, offset: usize, mut visit: impl FnMut(Item)) -> Option<Found> {
    let (mut games, mut states, mut found) = (0_usize, 0_usize, None);
    syntax::read(text, &mut |item| {
        visit(item);
        match item {
            Item::Board(_) => {}
            Item::Game(_) => (games, states) = (games + 1, 0),
            Item::State(_) => states += 1,
        }
        if item.span().touches(offset) {
            item.visit_fields(|slot, span, sensor| {
                if span.touches(offset) {
                    let (game, state) = (games.saturating_sub(1), states.saturating_sub(1));
                    found = Some(Found { slot, span, game, state, sensor });
                }
            });
        }
    });
    found
}

/// Names the sensor at one place in the board's list.
fn owner(board: &Board, sensor: SensorIndex) -> String {
    match board.sensors.get(sensor.index()) {
        Some(Sensor { id, x, y }) => format!("sensor {id}, at x {x}, y {y}"),
        None => format!("no sensor: the board has only {}", board.sensors.len()),
    }
}

fn describe_game(game: &Game, board: &Board) -> String {
    let limit = match game.duration {
        0 => "no time limit".to_owned(),
        seconds => counted(seconds, "second"),
    };
    let title = format!("**game {}**: {}, {limit}", game.id, counted(game.states.len(), "state"));
    // A hover must come at once, so it allows itself far less than `stats` does.
    if lit_pairs(game).max(Plan::of(game, board).cost()) > MAX_MEASURED_PAIRS / 20 {
        return title;
    }
    let GameStats { distance, note, route, .. } = GameStats::of(game, board);
    format!(
        "{title}\n\nDistance: {distance:.2} cm{}\n\nRoute: {route:.2} cm",
        note.map_or(String::new(), |note| format!(" ({note})"))
    )
}

fn describe_state(game: &Game, index: usize, board: &Board) -> Option<String> {
    let sensors =
        game.states.get(index)?.lit().filter_map(|(sensor, _)| board.sensors.get(sensor.index()));
    let ids: Vec<_> = sensors.map(|sensor| sensor.id.to_string()).collect();
    let lit = match ids.len() {
        0 => "nothing".to_owned(),
        1 => format!("sensor {}", ids[0]),
        2..=24 => format!("sensors {}", ids.join(", ")),
        many => counted(many, "sensor"),
    };
    Some(format!(
        "**state {} of {}** in game {}: lights {lit}",
        index + 1,
        game.states.len(),
        game.id
    ))
}
