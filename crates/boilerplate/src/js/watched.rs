//! Code for machines that are too large to work out in full at every step. Their diagrams sleep, as
//! `runtime/watch.js` describes.
//!
//! The top of each diagram is written as code, where branches can be predicted, and the rest is
//! walked in a table. In a very large world all of it is, since so much code would run slower.

use index_vec::IndexVec;

use super::code::{Code, emit, number};
use super::decisions::{self, Style};
use super::runtime::File;
use super::tables;
use crate::circuit::Var;
use crate::plan::{BLOCK, Diagram, Machine, Node, NodeId, Table};
use crate::program::Program;

/// The most diagrams that are written as code.
const MAX_CODED: usize = 512;
/// The diagrams in one function, which must divide 32. Engines do not optimise huge functions.
const PER_FUNCTION: usize = 8;
/// A test is written as code if it is this near the root, or takes this few comparisons in full.
const CODED_DEPTH: usize = 4;
const CODED_SIZE: usize = 16;
/// A test with more arms than this is quicker in the table.
const MAX_CODED_ARMS: usize = 3;

pub(super) struct Watched<'a> {
    program: &'a Program,
    diagrams: Vec<&'a Diagram>,
    table: Table,
}

impl<'a> Watched<'a> {
    /// Gives nothing if the machines have no diagrams.
    pub fn of(program: &'a Program, machines: &[&'a Machine]) -> Option<Self> {
        let diagrams: Vec<_> = machines.iter().flat_map(|machine| &machine.diagrams).collect();
        let table = Table::of(&program.plan.nodes, &program.circuit, [diagrams.clone()]);
        (!diagrams.is_empty()).then_some(Self { program, diagrams, table })
    }

    pub fn write(&self, code: &mut Code) {
        let is_coded = self.diagrams.len() <= MAX_CODED;
        if is_coded {
            self.write_functions(code);
        }
        self.write_tables(code);
        [File::WATCH, File::WALK].iter().for_each(|file| file.write(code));
        if !is_coded {
            code.section("The first test of each diagram.");
            code.table(
                "ROOTS",
                self.diagrams.iter().map(|diagram| self.table.entries[diagram.root]),
            );
            File::WALK_AWAKE.write(code);
        }
    }

    fn write_functions(&self, code: &mut Code) {
        let firsts = (0..self.diagrams.len()).step_by(PER_FUNCTION);
        code.section("Walks each diagram that is awake, and puts it to sleep.");
        code.open("function decide() {");
        for first in firsts.clone() {
            let (word, bits) = (first / 32, ((1u32 << PER_FUNCTION) - 1) << (first % 32));
            emit!(code, "if (awake[{word}] & {bits:#x}) decide{first}(awake[{word}]);");
        }
        (0..self.diagrams.len().div_ceil(32)).for_each(|word| emit!(code, "awake[{word}] = 0;"));
        code.close("}");

        let sizes = &decisions::sizes(&self.program.plan);
        for (first, diagrams) in firsts.zip(self.diagrams.chunks(PER_FUNCTION)) {
            code.blank();
            code.open(format_args!("function decide{first}(due) {{"));
            for (index, diagram) in (first..).zip(diagrams) {
                let style = Watching { watched: self, sizes, index };
                emit!(code, "// {}", decisions::title(diagram));
                code.open(format_args!("if (due & {:#x}) {{", style.bit()));
                decisions::write(code, &self.program.plan, diagram, &style);
                code.close("}");
            }
            code.close("}");
        }
    }

    fn write_tables(&self, code: &mut Code) {
        let Self { program, diagrams, table } = self;
        let words = |bits: u128| [0, 32, 64, 96].map(|shift| (bits >> shift) as i32);
        code.section("At first every diagram is awake.");
        code.table(
            "awake",
            diagrams.chunks(BLOCK).flat_map(|block| words(u128::MAX >> (BLOCK - block.len()))),
        );

        code.section("For each variable: a place in `awake`, then four words of the diagrams that may read it.");
        let reader =
            |&(block, bits): &(usize, u128)| std::iter::once(4 * block as i32).chain(words(bits));
        code.number_lists(
            "READERS",
            table.readers.iter().map(|(_, list)| list.iter().flat_map(reader)),
        );
        let per_word = tables::value_type(program).1;
        let read = table.readers.iter().filter(|(_, readers)| !readers.is_empty());
        let mut watched: Vec<_> = read.map(|(var, _)| (var.index() / per_word) as i32).collect();
        watched.dedup();
        code.table("WATCHED_WORDS", watched);

        code.section(
            "A test is a variable, and then where to go for each of its states: to the test at a positive\n\
             place, or else to that outcome, negated. An outcome lists members, each with how far its state moves.",
        );
        code.table("TESTS", table.tests.iter().copied());
        let moves = |&(member, by): &(usize, i32)| [member as i32, by];
        code.number_lists(
            "OUTCOMES",
            program.plan.outcomes.iter().map(|list| list.iter().flat_map(moves)),
        );
        code.number_lists(
            "MEMBERS",
            diagrams.iter().map(|it| it.members.iter().map(|&member| number(member))),
        );
    }
}

/// The style of the diagram with this index.
struct Watching<'a> {
    watched: &'a Watched<'a>,
    sizes: &'a IndexVec<NodeId, usize>,
    index: usize,
}

impl Watching<'_> {
    fn bit(&self) -> u32 {
        1 << (self.index % 32)
    }
}

impl Style for Watching<'_> {
    fn read(&self, code: &mut Code, var: Var) -> String {
        emit!(code, "watch[{}] |= {:#x};", 4 * var.index() + self.index % BLOCK / 32, self.bit());
        self.state(var)
    }

    fn write(&self, code: &mut Code, var: Var, state: &str) {
        emit!(code, "move({}, {state});", var.index());
    }

    fn state(&self, var: Var) -> String {
        format!("seen[{}]", var.index())
    }

    fn divert(&self, code: &mut Code, test: NodeId, depth: usize) -> bool {
        let node = &self.watched.program.plan.nodes[test];
        let is_narrow = matches!(node, Node::Test { arms, .. } if arms.len() <= MAX_CODED_ARMS);
        let is_coded = self.sizes[test] <= CODED_SIZE || (is_narrow && depth < CODED_DEPTH);
        if !is_coded {
            emit!(code, "walk({}, {});", self.index, self.watched.table.entries[test]);
        }
        !is_coded
    }
}
