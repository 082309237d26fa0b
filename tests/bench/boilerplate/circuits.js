// What computers are made of, and a computer, as relay circuits of any size. Numbers are lists of nets,
// the lowest bit first.

import { Circuit } from "./relays.js";

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));

class Parts extends Circuit {
  /** @param {number} width */
  nets(width) {
    return several(width, () => this.net());
  }

  /** @param {number} width */
  number(width) {
    return several(width, () => this.choose(this.relay()));
  }

  /**
   * Joins two numbers while `enable` is positive.
   * @param {number | undefined} enable
   * @param {number[]} from
   */
  port(enable, from, to = this.nets(from.length)) {
    const relay = this.relay(enable);
    from.forEach((net, bit) => this.gate(relay, net, to[bit]));
    return to;
  }

  /**
   * Follows `from` while `load` is positive, and else holds.
   * @param {number | undefined} load
   * @param {number[]} from
   */
  register(load, from, initial = 0, value = this.nets(from.length)) {
    const bits = this.port(load, from).map((coil, bit) => this.relay(coil, (initial >> bit) & 1));
    bits.forEach((relay, bit) => this.choose(relay, "negative", "positive", value[bit]));
    return { value, bits };
  }

  /**
   * A line for each address. That of the present address follows `enable`, and the others are negative.
   * @param {number[]} address
   * @param {import("./relays.js").Terminal} [enable]
   */
  decoder(address, enable = "positive") {
    return address.reduce((lines, bit) => {
      const relay = this.relay(bit);
      return [...lines.map((it) => this.choose(relay, it, "negative")), ...lines.map((it) => this.choose(relay, "negative", it))];
    }, [enable]);
  }

  /**
   * Words that are written from `data` while `write` is positive, and that each reader puts on its lines.
   * @param {{address: number[], data: number[], write: number}} writer
   * @param {{address: number[], lines: number[], enable?: number}[]} readers
   * @param {number[]} [contents]
   */
  memory({ address, data, write }, readers, contents = []) {
    const selects = readers.map((reader) => this.decoder(reader.address, reader.enable));
    return this.decoder(address, write).map((load, word) => {
      const register = this.register(load, data, contents[word]);
      readers.forEach(({ lines }, reader) => this.port(selects[reader][word], register.value, lines));
      return register;
    });
  }

  /**
   * A ripple adder whose carry passes through the contacts, and so takes no step for each bit.
   * @param {number[]} a
   * @param {number[]} b
   */
  adder(a, b) {
    let carry = this.constant(0, 1)[0];
    return a.map((_, place) => {
      const [left, right, carried] = [a[place], b[place], carry].map((net) => this.relay(net));
      const differ = this.relay(this.choose(left, this.choose(right), this.not(right)));
      carry = this.choose(differ, this.choose(left), carry);
      return this.choose(differ, this.choose(carried), this.not(carried));
    });
  }

  /**
   * @param {number} value
   * @param {number} width
   */
  constant(value, width) {
    return several(width, (bit) => this.choose(this.relay(this.net(), (value >> bit) & 1)));
  }

  /** @param {import("./relays.js").Relay} relay */
  not(relay, net = this.net()) {
    return this.choose(relay, "positive", "negative", net);
  }

  /** @param {number[]} nets */
  lamps(nets) {
    nets.forEach((net) => this.relay(net));
  }
}

/**
 * Registers that each load from one two-way bus, and drive it, at the throw of a switch.
 * @param {number} registers
 * @param {number} width
 */
export function bus(registers, width) {
  const parts = new Parts();
  const lines = parts.port(undefined, parts.number(width));
  several(registers, () => parts.port(undefined, parts.register(undefined, lines).value, lines));
  parts.lamps(lines);
  return parts;
}

/**
 * With one read port it is a memory, which reads at the address that it writes to.
 * @param {number} words
 * @param {number} width
 * @param {number} readPorts
 */
export function registerFile(words, width, readPorts) {
  const parts = new Parts();
  const newAddress = () => parts.number(Math.log2(words));
  const writer = { address: newAddress(), data: parts.number(width), write: parts.number(1)[0] };
  const readers = several(readPorts, () => ({ address: readPorts === 1 ? writer.address : newAddress(), lines: parts.nets(width) }));
  parts.memory(writer, readers);
  readers.forEach(({ lines }) => parts.lamps(lines));
  return parts;
}

/**
 * Each output takes the input whose number it is given.
 * @param {number} ports
 * @param {number} width
 */
export function crossbar(ports, width) {
  const parts = new Parts();
  const sources = several(ports, () => parts.number(width));
  for (const lines of several(ports, () => parts.nets(width))) {
    parts.decoder(parts.number(Math.log2(ports))).forEach((select, port) => parts.port(select, sources[port], lines));
    parts.lamps(lines);
  }
  return parts;
}

/** The computer's clock is a ring of so many relays, and an instruction takes twice as many steps. */
const RING = 20;
export const STEPS_PER_INSTRUCTION = 2 * RING;

/**
 * An accumulator machine with one bus, which works out the Fibonacci numbers. An instruction is an
 * address, and then two bits for its operation.
 * @param {number} words At least 16.
 * @returns {{circuit: Circuit, result: number[]}} The result is the shuttles of the latest number.
 */
export function computer(words) {
  const parts = new Parts();
  const addressWidth = Math.log2(words);
  const width = addressWidth + 4;
  const [LOAD, ADD, STORE, JUMP] = several(4, (operation) => operation * words);
  const [older, newer, sum] = [words - 1, words - 2, 8];
  const contents = [LOAD + older, ADD + newer, STORE + sum, LOAD + newer, STORE + older, LOAD + sum, STORE + newer, JUMP];
  contents[newer] = 1;

  const ring = parts.nets(RING);
  const clock = ring.map((net) => parts.relay(net));
  clock.forEach((relay, at) => (at + 1 < RING ? parts.choose(relay, "negative", "positive", ring[at + 1]) : parts.not(relay, ring[0])));
  /** Positive for three steps from a time, in the half of the cycle in which the clock is `high` or not. */
  const pulse = (time, high, enable = "positive") => {
    const [early, late] = high ? [time, time + 3] : [time + 3, time];
    return parts.choose(clock[early], "negative", parts.choose(clock[late], enable, "negative"));
  };

  const lines = parts.nets(width);
  const instruction = parts.register(pulse(14, false), lines, JUMP).value;
  const operand = instruction.slice(0, addressWidth);
  const [, isAdd, isStore, isJump] = parts.decoder(instruction.slice(addressWidth, addressWidth + 2)).map((net) => parts.relay(net));
  const [counter, accumulator] = [parts.nets(addressWidth), parts.nets(width)];

  const address = counter.map((net, bit) => parts.choose(clock[0], net, operand[bit]));
  const storing = parts.relay(parts.choose(clock[0], "negative", parts.choose(isStore)));
  parts.port(parts.choose(storing), accumulator, lines);
  const writer = { address, data: lines, write: pulse(12, true, parts.choose(isStore)) };
  const memory = parts.memory(writer, [{ address, lines, enable: parts.not(storing) }], contents);

  const total = parts.adder(lines, accumulator.map((net) => parts.choose(isAdd, "negative", net)));
  const held = parts.register(pulse(14, true, parts.not(isJump)), total).value;
  parts.register(pulse(1, false), held, 0, accumulator);
  const next = parts.adder(counter, parts.constant(1, addressWidth)).map((net, bit) => parts.choose(isJump, net, operand[bit]));
  parts.register(pulse(1, false), parts.register(pulse(14, true), next).value, 0, counter);
  return { circuit: parts, result: memory[newer].bits.map((relay) => relay.id) };
}
