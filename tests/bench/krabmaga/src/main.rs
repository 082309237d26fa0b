//! GEMSTEP's benchmark models as a krABMaga user would write them.
//!
//! `dslc-bench-krabmaga MODEL PROJECT TICKS` takes the stage and the agents' first values from the
//! project, and prints the time of a tick with the `global.total` that dslc must reach too.

mod close;
mod epidemic;
mod flock;
mod project;
mod script;
mod world;

use std::error::Error;

use project::Project;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [model, file, ticks] = &arguments[..] else {
        return Err("give a model, a project and a number of ticks".into());
    };
    let project = Project::read(file)?;
    let (world, schedule) = match model.as_str() {
        "script" => script::set_up(&project),
        "close" => close::set_up(&project),
        "epidemic" => epidemic::set_up(&project),
        "flock" => flock::set_up(&project),
        _ => return Err(format!("there is no model {model}").into()),
    };
    let (seconds, total) = world.run(schedule, ticks.parse()?);
    println!("{}", serde_json::json!({"secondsPerTick": seconds, "total": total}));
    Ok(())
}
