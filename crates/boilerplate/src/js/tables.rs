//! The tables that describe every world, for `getPressure`, `setButton` and `toGrid`.
//! `runtime/world.d.ts` says what each one holds.

use super::code::{Code, MAX_PLAIN, emit, number, optional};
use super::options::FillMode;
use super::runtime::File;
use crate::analysis::{Analysis, Part, Passage, Shuttles};
use crate::circuit::{Valve, Var};
use crate::collections::Lists;
use crate::forms::names::shuttle_number;
use crate::program::Program;
use crate::world::{ButtonId, Cell, Dir, ShuttleCell};

/// What stands for the pipe of the cell before, and of the cell above. A wire is then the same few
/// numbers whichever pipe it is, and packs to almost nothing.
const AS_BEFORE: i32 = -2;
const AS_ABOVE: i32 = -3;

/// Writes the tables and the files that read them. `per_word` is given if the variables have words.
pub(super) fn write(code: &mut Code, program: &Program, mode: FillMode, per_word: Option<usize>) {
    let circuit = &program.circuit;
    let has_wires = program.analysis.air.passages.items().len() > MAX_PLAIN;
    let has_seeds = mode != FillMode::Shuttles;
    code.blank();
    cells(code, program, has_wires);
    buttons(code, program);
    shuttles(code, &program.analysis.shuttles);
    code.lists("LINKS", &circuit.links, number);
    code.lists("SOURCES", &circuit.pipe_sources, number);
    code.table("SOURCE_PRESSURES", circuit.source_pressure.iter().copied());

    let flags = [
        ("HAS_BUTTONS", !program.world().buttons().is_empty()),
        ("HAS_SEEDS", has_seeds),
        ("HAS_WIRES", has_wires),
        ("IS_LARGE", per_word.is_some()),
    ];
    [File::CELLS, File::PRESSURE, File::GRID].iter().for_each(|file| file.write_with(code, &flags));
    if has_wires {
        File::WIRES.write(code);
    }
    if has_seeds || per_word.is_some() {
        code.table("NETWORKS", circuit.pipes.iter().map(|pipe| number(pipe.network)));
    }
    if has_seeds {
        seeds(code, program, mode);
    }
    if let Some(per_word) = per_word {
        network_words(code, program, per_word);
    }
}

fn cells(code: &mut Code, program: &Program, has_wires: bool) {
    let grid = &program.analysis.grid;
    let mut kinds = Vec::new();
    let kind = |&cell: &Cell| {
        kinds.iter().position(|&kind| kind == cell).unwrap_or_else(|| {
            kinds.push(cell);
            kinds.len() - 1
        }) as i32
    };
    emit!(code, "const RULES = \"{}\";", program.world().rules());
    code.table("CELL_X", grid.positions.iter().map(|pos| pos.x));
    code.table("CELL_Y", grid.positions.iter().map(|pos| pos.y));
    code.table("CELL_KINDS", grid.cells.iter().map(kind));
    code.table("CELL_PIPES", cell_pipes(program, has_wires));
    let kinds = kinds.into_iter().map(|cell| {
        let name = if cell.is_button() { "" } else { cell.name() };
        format!("[\"{name}\", {}]", Passage::count(cell))
    });
    emit!(code, "const KINDS = [{}];", Vec::from_iter(kinds).join(", "));
}

fn cell_pipes(Program { analysis, circuit, .. }: &Program, has_wires: bool) -> Vec<i32> {
    let Analysis { grid, air, .. } = &**analysis;
    let pipe_at = |at: usize| circuit.pipe_of[air.passages.items()[at]];
    let (mut pipes, mut before) = (Vec::with_capacity(air.passages.items().len()), 0..0);
    for site in grid.cells.indices() {
        let own = air.passages.range(site);
        let above = grid.neighbour(site, Dir::Up).map_or(0..0, |site| air.passages.range(site));
        for at in own.clone() {
            let is_same = |other: Option<usize>| {
                has_wires && other.is_some_and(|it| pipe_at(it) == pipe_at(at))
            };
            pipes.push(if is_same(above.clone().nth_back(own.end - 1 - at)) {
                AS_ABOVE
            } else if is_same(before.clone().nth(at - own.start)) {
                AS_BEFORE
            } else {
                optional(pipe_at(at))
            });
        }
        before = own;
    }
    pipes
}

fn buttons(code: &mut Code, program: &Program) {
    let (buttons, circuit) = (program.world().buttons(), &program.circuit);
    let cells = (0..).map(ButtonId::new).zip(buttons).flat_map(|(id, button)| {
        button.cells.iter().map(move |pos| format!("\"{pos}\": {}", circuit.button_var(id).index()))
    });
    emit!(code, "const BUTTONS = {{{}}};", Vec::from_iter(cells).join(", "));
    let mut pipes = vec![-1; buttons.len()];
    for (id, pipe) in circuit.pipes.iter_enumerated() {
        if let Valve::Button(button) = pipe.valve {
            pipes[button.index()] = number(id);
        }
    }
    if !pipes.is_empty() {
        code.table("BUTTON_PIPES", pipes);
    }
}

/// The parts of each shuttle in turn.
pub(super) fn parts(shuttles: &Shuttles) -> impl Iterator<Item = &Part> {
    shuttles.range_of.indices().flat_map(|shuttle| &shuttles.range(shuttle).shape.parts)
}

fn shuttles(code: &mut Code, shuttles: &Shuttles) {
    let sizes = shuttles.range_of.indices().map(|id| shuttles.range(id).shape.parts.len());
    code.table("PARTS_AT", starts(sizes));
    code.table("PART_X", parts(shuttles).map(|part| part.from_anchor.dx));
    code.table("PART_Y", parts(shuttles).map(|part| part.from_anchor.dy));
    let cell = |&Part { solid, glue, .. }| ShuttleCell { pos: Default::default(), solid, glue };
    code.table("PART_NUMBERS", parts(shuttles).map(|part| shuttle_number(cell(part)).into()));

    let anchors = shuttles.ranges.iter().flat_map(|range| &range.anchors);
    code.table("ANCHORS", anchors.map(|&cell| number(shuttles.floor[cell].site)));
    let firsts = starts(shuttles.ranges.iter().map(|range| range.anchors.len()));
    code.table("FIRST_ANCHORS", shuttles.range_of.iter().map(|range| firsts[range.index()]));
}

/// Where each of some lists starts if they lie end to end, and where the last one ends.
fn starts(lengths: impl Iterator<Item = usize>) -> Vec<i32> {
    let ends = lengths.scan(0, |end, length| {
        *end += length as i32;
        Some(*end)
    });
    std::iter::once(0).chain(ends).collect()
}

fn seeds(code: &mut Code, Program { circuit, .. }: &Program, mode: FillMode) {
    let is_seed = |pipe| mode == FillMode::All || !circuit.pipe_sources[pipe].is_empty();
    let seeds = circuit.pipes.iter_enumerated().filter(|&(id, _)| is_seed(id));
    let seeds = seeds.map(|(id, pipe)| (pipe.network, id));
    code.lists("SEEDS", &Lists::grouped(circuit.inputs.len(), seeds.collect()), number);
    File::SEEDS.write(code);
}

fn network_words(code: &mut Code, program: &Program, per_word: usize) {
    let (circuit, shuttles) = (&program.circuit, &program.analysis.shuttles);
    let word = |var: Var| (var.index() / per_word) as i32;
    let last_in_group = |&var: &Var| {
        let members = circuit.shuttle(var).map(|id| &shuttles.groups[shuttles.group_of[id]]);
        members.and_then(<[_]>::last).map_or(var, |&last| last.into())
    };
    let inputs = || circuit.inputs.iter().map(|(_, vars)| vars);
    code.table("FIRST_WORDS", inputs().map(|vars| vars.first().map_or(0, |&var| word(var))));
    let lasts = inputs().map(|vars| vars.iter().map(last_in_group).max());
    code.table("END_WORDS", lasts.map(|last| last.map_or(0, |var| word(var) + 1)));
    File::NETWORKS.write(code);
}
