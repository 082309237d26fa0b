//! The variables, and the functions that join a world's ways of stepping into one.

use super::code::{Code, emit};
use super::runtime::File;
use super::small::Small;
use super::{diagrams, events};
use crate::plan::{Machine, Role};
use crate::program::Program;

/// Writes the variables, and the words if the world is large. Gives how many variables make a word.
pub(super) fn values(code: &mut Code, program: &Program, is_large: bool) -> usize {
    let (initial, counts) = (&program.circuit.initial, &program.circuit.state_counts);
    let highest = counts.iter().max().map_or(0, |count| count - 1);
    let bits = [8, 16].into_iter().find(|bits| highest >> bits == 0).unwrap_or(32);
    // With its top bit set a word could be -0, which as a float is the same as 0.
    let (word, word_bits) = if highest >> (bits - 1) == 0 { ("Float", 64) } else { ("Int", 32) };
    let per_word = word_bits / bits;

    code.section("The shuttles' states, and then the buttons'.");
    let padded = initial.len().next_multiple_of(if is_large { 2 * per_word } else { 1 });
    emit!(code, "const values = new Uint{bits}Array({padded});");
    code.numbers("values.set(", initial.iter().map(|&state| state.cast_signed()), ");");
    emit!(code, "const states = values.subarray(0, {});", program.initial_states().len());
    if is_large {
        emit!(code, "const wordsOf = (array) => new {word}{word_bits}Array(array.buffer);");
        code.line("const words = wordsOf(values);");
        emit!(code, "const PER_WORD = {per_word};");
    }
    per_word
}

/// Which ways of stepping the machines need that are not small.
struct Needs {
    diagrams: bool,
    switches: bool,
    roamers: bool,
}

/// Writes `step` and `calcPressure`.
pub(super) fn functions(code: &mut Code, small: &Small, large: &[&Machine], program: &Program) {
    let needs = Needs::of(program, large);
    code.blank();
    code.open("function step() {");
    code.line_if(!large.is_empty(), "noticeWrites();");
    code.line_if(needs.switches, "decideSwitches();");
    code.line_if(needs.roamers, "decideRoamers();");
    code.line_if(needs.switches || needs.roamers, "clearFired();");
    small.write_step(code);
    code.line_if(needs.diagrams, "stepDiagrams();");
    code.line_if(!large.is_empty(), "applyMoves();");
    code.close("}");
    small.write_functions(code);

    // Pressure is always that of the present states, so all of a step is in its second half.
    code.line("const updateShuttles = step;");
    if large.is_empty() {
        return code.line("const calcPressure = () => {};");
    }
    code.line("const calcPressure = noticeWrites;");
    code.blank();
    code.open("function change(variable, by) {");
    code.line("values[variable] = seen[variable] = (seen[variable] + by) | 0;");
    code.line_if(needs.diagrams, "updateRegisters(variable, by);");
    code.line_if(needs.switches, "if (ROLES[variable] === 1 && by & 1) updateSwitch(variable);");
    code.line_if(needs.roamers, "if (ROLES[variable] === 2) updateRoamer(variable);");
    code.close("}");
}

/// Writes the tables and the files that those functions call on.
pub(super) fn engines(code: &mut Code, large: &[&Machine], program: &Program, per_word: usize) {
    let words = || large.iter().flat_map(|it| &it.vars).map(|var| var.index() / per_word);
    let Some((first, last)) = words().min().zip(words().max()) else { return };
    code.blank();
    emit!(code, "const FIRST_WORD = {};", first & !1);
    emit!(code, "const END_WORD = {};", last + 1);
    File::CHANGES.write(code);
    if Needs::of(program, large).diagrams {
        diagrams::write(code, program, large);
    }
    if let Some(net) = &program.plan.netlist {
        events::write(code, program, net);
    }
}

impl Needs {
    fn of(program: &Program, large: &[&Machine]) -> Self {
        let has = |role| program.plan.netlist.as_ref().is_some_and(|net| net.has(role));
        Self {
            diagrams: large.iter().any(|machine| !machine.diagrams.is_empty()),
            switches: has(Role::Switch),
            roamers: has(Role::Roamer),
        }
    }
}
