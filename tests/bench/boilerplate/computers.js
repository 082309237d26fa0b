// Memories, buses, register files, crossbars and a whole computer, against boilerplate-compiler.

import assert from "node:assert/strict";
import { dslc, processTime, race, run } from "../harness.js";
import { STEPS_PER_INSTRUCTION, bus, computer, crossbar, registerFile } from "./circuits.js";
import { compileWithPeer } from "./peers.js";
import { COMPILER, classic, driven, mean, nativeStepCost, ours, stepper } from "./timing.js";
import { randomFlips, save } from "./worlds.js";

const CIRCUITS = {
  "Bus of 16 registers of 1 bit": () => bus(16, 1),
  "Bus of 64 registers of 1 bit": () => bus(64, 1),
  "Bus of 8 registers of 8 bits": () => bus(8, 8),
  "Memory of 8 words of 1 bit": () => registerFile(8, 1, 1),
  "Memory of 16 words of 1 bit": () => registerFile(16, 1, 1),
  "Memory of 16 words of 8 bits": () => registerFile(16, 8, 1),
  "Register file of 4 words of 4 bits": () => registerFile(4, 4, 2),
  "Register file of 8 words of 8 bits": () => registerFile(8, 8, 2),
  "Crossbar of 4 ports of 4 bits": () => crossbar(4, 4),
  "Crossbar of 4 ports of 1 bit": () => crossbar(4, 1),
};

/** The time to compile a world, and the size of its script, against the original's. */
function compiling(name, file) {
  const command = [dslc, "boilerplate", file];
  let code = "";
  const [peer] = race([() => (code = compileWithPeer(file))], 3);
  const size = run(dslc, command.slice(1)).length;
  return [
    { work: `${name}, compiling`, ours: processTime(command) * 1000, peer: peer * 1000, unit: "ms", against: COMPILER, goal: 3 },
    { work: `${name}, script`, ours: size / 1000, peer: code.length / 1000, unit: "KB", against: COMPILER },
  ];
}

function parts() {
  const measured = Object.entries(CIRCUITS).map(([name, make]) => {
    const circuit = make();
    const file = save("circuit.json", circuit.draw());
    const { js, native } = driven(file, randomFlips(circuit.inputs, 250_000), 4000);
    return [{ ...js, work: `${name}, JavaScript`, goal: 2 }, { ...native, work: `${name}, native`, goal: 3 }, ...compiling(name, file)];
  });
  const means = [["JavaScript", 6], ["native", 10], ["compiling", 3]].map(([label, goal], column) =>
    mean(`Buses, memories, register files and crossbars, ${label}`, measured.map((rows) => rows[column]), goal),
  );
  return [...measured.flat(), ...means];
}

function wholeComputer() {
  const { circuit, result } = computer(16);
  const file = save("computer.json", circuit.draw());
  const world = ours(file);
  stepper(world)(12 * 8 * STEPS_PER_INSTRUCTION);
  assert.equal(result.reduce((sum, id, bit) => sum + (world.states[id] << bit), 0), 233);

  const name = "Computer with 16 words of 8 bits";
  const costs = classic(file);
  return [
    { ...costs, work: `${name}, JavaScript`, goal: 2 },
    { ...costs, work: `${name}, native`, ours: nativeStepCost(file), goal: 3 },
    ...compiling(name, file),
  ];
}

export default [
  { name: "parts of computers", run: parts },
  { name: "whole computer", run: wholeComputer },
];
