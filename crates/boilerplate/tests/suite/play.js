// Plays a script on a compiled world and reports what it sees. `scenario.rs` has the shapes.

globalThis.play = (world, { turns, probes }) =>
  turns.map(({ acts, steps, look }) => {
    for (const act of acts) {
      if (act.Set) world.states[act.Set.shuttle] = act.Set.state;
      else world.setButton(act.Press.pos.x, act.Press.pos.y, act.Press.down);
    }
    for (let step = 0; step < steps; step++) world.step();
    return {
      states: Array.from(world.states),
      pressures: look ? probes.map(([{ x, y }, passage]) => world.getPressure(x, y, passage)) : null,
      grid: look ? world.toGrid() : null,
    };
  });
