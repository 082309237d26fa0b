//! The tables that describe a world to the runtime. `runtime/world.d.ts` declares them.

use super::code::{Code, array_type, emit, number};
use super::options::FillMode;
use crate::analysis::{Passage, Range};
use crate::circuit::PipeId;
use crate::collections::Lists;
use crate::forms::names::shuttle_number;
use crate::program::Program;
use crate::world::{Cell, Pos, ShuttleCell};

/// A row is broken at a longer stretch of rock than this.
const LONGEST_GAP: u32 = 64;

/// Writes from outside are looked for in so many words at a time, and `values` is padded to suit.
pub(super) const WORDS_AT_ONCE: usize = 4;

/// The typed array that holds the states, and how many of them make a 32-bit word.
pub(super) fn value_type(program: &Program) -> (&'static str, usize) {
    array_type(program.circuit.state_counts.iter().copied().max().unwrap_or(0))
}

pub(super) fn values(code: &mut Code, program: &Program) {
    let initial = &program.circuit.initial;
    let (array, per_word) = value_type(program);
    code.section("The variables: each shuttle's state, and then 1 for each button that is down.");
    let padded = initial.len().next_multiple_of(per_word * WORDS_AT_ONCE);
    emit!(code, "const values = new {array}({padded});");
    code.list("values.set([", initial.iter().map(|&state| state.cast_signed()), "]);");
    emit!(code, "const states = values.subarray(0, {});", program.initial_states().len());
    emit!(code, "const VARIABLES = {};", initial.len());
}

pub(super) fn cells(code: &mut Code, program: &Program) {
    let Program { analysis, circuit, .. } = program;
    code.section("The ground, row by row from a starting x and y. A space is rock.");
    emit!(code, "const RULES = \"{}\";", program.world().rules());
    code.open("const KINDS = {");
    let mut kinds = [None; 128];
    analysis.grid.cells.iter().for_each(|&cell| kinds[symbol(cell) as usize] = Some(cell));
    for cell in kinds.into_iter().flatten() {
        let name = if cell.is_button() { "button" } else { cell.name() };
        let (symbol, passages) = (symbol(cell), Passage::count(cell));
        emit!(code, "\"{symbol}\": {{ name: \"{name}\", passages: {passages} }},");
    }
    code.close("};");
    rows(code, program);

    code.section("The variable of each cell of a button.");
    code.open("const BUTTONS = {");
    for (id, button) in program.world().buttons().iter_enumerated() {
        let var = circuit.button_var(id).index();
        button.cells.iter().for_each(|pos| emit!(code, "\"{pos}\": {var},"));
    }
    code.close("};");

    code.section("The pipe of each passage of each cell, or -1 if it never holds pressure.");
    code.table(
        "CELL_PIPES",
        analysis.air.passages.items().iter().map(|&node| pipe_number(circuit.pipe_of[node])),
    );
}

fn rows(code: &mut Code, program: &Program) {
    let grid = &program.analysis.grid;
    let left = grid.runs.iter().map(|run| run.start.x).min().unwrap_or(0);
    let width = |text: fn(Pos) -> i32| {
        let lengths = grid.runs.iter().map(|run| itoa::Buffer::new().format(text(run.start)).len());
        lengths.max().unwrap_or(0)
    };
    let (x_width, y_width) = (width(|pos| pos.x), width(|pos| pos.y));
    code.open("const GROUND = [");
    for runs in grid.runs.chunk_by(|a, b| {
        a.start.y == b.start.y && b.start.x.abs_diff(a.start.x) - a.len <= LONGEST_GAP
    }) {
        let Pos { x, y } = runs[0].start;
        let x = if x.abs_diff(left) <= LONGEST_GAP { left } else { x };
        let mut symbols = String::new();
        for run in runs {
            symbols
                .extend(std::iter::repeat_n(' ', run.start.x.abs_diff(x) as usize - symbols.len()));
            symbols.extend(
                grid.cells[run.first..run.first + run.len as usize]
                    .iter()
                    .map(|&cell| symbol(cell)),
            );
        }
        emit!(code, "[{x:x_width$}, {y:y_width$}, \"{symbols}\"],");
    }
    code.close("];");
}

fn symbol(cell: Cell) -> char {
    match cell {
        Cell::Nothing => '.',
        Cell::ThinSolid => 'x',
        Cell::Positive => '+',
        Cell::Negative => '-',
        Cell::Bridge => 'b',
        Cell::Ribbon => '=',
        Cell::RibbonBridge => '%',
        Cell::ButtonUp | Cell::ButtonDown => 'o',
        Cell::Ins(lane) => char::from(b'A' + lane),
    }
}

pub(super) fn floor(code: &mut Code, program: &Program) {
    let shuttles = &program.analysis.shuttles;
    code.section(
        "The floor is the cells that shuttles can cover. Each has a neighbour above, right, below and\n\
         left, which is itself where there is a wall.",
    );
    code.table("FLOOR_CELLS", shuttles.floor.iter().map(|floor| number(floor.site)));
    code.table("NEIGHBOURS", shuttles.floor.iter().flat_map(|floor| floor.neighbours).map(number));

    code.section(
        "Shapes, with the floor cell under the first part in each state. A joint is 4 times the earlier\n\
         part that a part lies beside, plus the side. A number is as in a layered file.",
    );
    code.open("const RANGES = [");
    for Range { shape, anchors, .. } in &shuttles.ranges {
        let cell = |solid, glue| ShuttleCell { pos: Pos::default(), solid, glue };
        let parts = shape.parts.iter();
        code.open("{");
        code.list(
            "joints: [",
            parts.clone().map(|part| 4 * part.joint.0.cast_signed() + part.joint.1 as i32),
            "],",
        );
        code.list(
            "numbers: [",
            parts.map(|part| shuttle_number(cell(part.solid, part.glue)).into()),
            "],",
        );
        code.list("anchors: [", anchors.iter().map(|&anchor| number(anchor)), "],");
        code.close("},");
    }
    code.close("];");
    code.table("SHUTTLE_RANGES", shuttles.range_of.iter().map(|&range| number(range)));
}

pub(super) fn pipes(code: &mut Code, program: &Program, fill_mode: FillMode) {
    let circuit = &program.circuit;
    code.section(
        "Pipes are stretches of air that open and shut as one, and a source is the engines that touch\n\
         the same pipes. A table `X` with an `X_AT` is lists end to end, and where each one starts.",
    );
    code.table("VALVES", circuit.pipes.indices().map(|pipe| number(circuit.valve_id(pipe))));
    code.lists("LINKS", &circuit.links);
    code.lists("SOURCES", &circuit.pipe_sources);
    code.lists("FACES", &circuit.source_pipes);
    code.table("SOURCE_PRESSURES", circuit.source_pressure.iter().copied());

    code.section(
        "Each pipe's network, and the variables that work each network's valves. A shuttle there\n\
         stands for its whole group, which is a chain that ends in -1.",
    );
    code.table("NETWORKS", circuit.pipes.iter().map(|pipe| number(pipe.network)));
    code.lists("INPUTS", &circuit.inputs);
    code.table("NEXT_IN_GROUP", circuit.next_in_group.iter().map(|next| next.map_or(-1, number)));

    let seeds = match fill_mode {
        FillMode::Shuttles => &Lists::grouped(circuit.inputs.len(), Vec::new()),
        FillMode::All => &circuit.network_pipes,
        FillMode::Engines => {
            let fed = circuit
                .source_pipes
                .items()
                .iter()
                .map(|&pipe| (circuit.pipes[pipe].network, pipe));
            &Lists::grouped(circuit.inputs.len(), fed.collect())
        }
    };
    code.section("The pipes at which the fills of each network start.");
    code.lists("SEEDS", seeds);
}

pub(super) fn crowds(code: &mut Code, program: &Program) {
    code.section("The pipe against each side of each floor cell, or -1.");
    code.table("FACING", program.circuit.facing.iter().flatten().map(|&pipe| pipe_number(pipe)));
    let Program { analysis, circuit, plan, .. } = program;
    code.section("The groups that have no diagram, the variables that they depend on, and their cells by pipe.");
    code.open("const GROUPS = [");
    for &group in plan.crowds().flat_map(|crowd| &crowd.groups) {
        code.list("[", analysis.shuttles.groups[group].iter().map(|&member| number(member)), "],");
    }
    code.close("];");
    code.table("CROWD_INPUTS", plan.crowds().flat_map(|crowd| &crowd.vars).map(|&var| number(var)));
    code.lists("FEELING", &plan.feeling(&analysis.shuttles, circuit));
}

fn pipe_number(pipe: Option<PipeId>) -> i32 {
    pipe.map_or(-1, number)
}
