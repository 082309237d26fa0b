//! The faults that are found during a run.

use dslc_diagnostics::{Example, codes};

const FISH: &[(&str, &str)] = &[(
    "fish.gemscript",
    "# BLUEPRINT Fish\n# PROGRAM INIT\naddProp energy Number 10\n\
     prop energy setMin 0\nprop energy setMax 100\n",
)];

const TOUCHING_FISH: &[(&str, &str)] = &[(
    "fish.gemscript",
    "# BLUEPRINT Fish\n# PROGRAM INIT\naddFeature Costume\naddFeature Physics\naddFeature Touches\n\
     featProp Costume costumeName setTo 'fish.png'\nfeatCall Touches monitor Fish b2b\n\
     # PROGRAM UPDATE\nwhen Fish touches Fish [[\n  prop x add 1\n]]\n",
)];

codes! {
    /// A script asked for something that was not there when it ran: a prop or blueprint whose name
    /// it had computed, or an agent that had been removed. The run stops, and the message names the
    /// agent and the tick.
    pub RUN_ERROR: Error "gemstep::run_error" {
        wrong: Example::run("gemstep run fish.gemscript --ticks 1 --spawn Fish=1", &[(
            "fish.gemscript",
            "# BLUEPRINT Fish\n# PROGRAM INIT\n\
             addProp meal1 Number 0\ndbgOut {{ agent.getPropValue('meal' + 2) }}\n",
        )]),
        right: Example::run("gemstep run fish.gemscript --ticks 1 --spawn Fish=1", &[(
            "fish.gemscript",
            "# BLUEPRINT Fish\n# PROGRAM INIT\n\
             addProp meal1 Number 0\ndbgOut {{ agent.getPropValue('meal' + 1) }}\n",
        )]),
    }

    /// A run went past one of its limits: on agents, on calls within calls, on the length of a text,
    /// or on the work in one tick. The usual cause is a script that breeds, or calls itself, with
    /// nothing to stop it.
    pub RUN_LIMIT: Error "gemstep::run_limit" {
        wrong: Example::run("gemstep run echo.gemscript --ticks 1 --spawn Echo=1", &[(
            "echo.gemscript",
            "# BLUEPRINT Echo\n# PROGRAM INIT\n\
             addFeature IU\nfeatCall IU setupFunction 'call' [[\n  \
             featCall IU callFunction 'call'\n]]\nfeatCall IU callFunction 'call'\n",
        )]),
        right: Example::run("gemstep run echo.gemscript --ticks 1 --spawn Echo=1", &[(
            "echo.gemscript",
            "# BLUEPRINT Echo\n# PROGRAM INIT\n\
             addFeature IU\nfeatCall IU setupFunction 'call' [[\n  \
             prop x add 1\n]]\nfeatCall IU callFunction 'call'\n",
        )]),
    }

    /// The size of a costume decides who touches or is seen, and the run has no sprites to take it
    /// from. A guess would give other numbers than the GEM-STEP app, so the run stops. Name the
    /// app's sprites folder, or give such costumes one size.
    pub NEEDS_SPRITES: Error "gemstep::needs_sprites" {
        wrong: Example::run("gemstep run fish.gemscript --ticks 1 --spawn Fish=2", TOUCHING_FISH),
        right: Example::run("gemstep run fish.gemscript --ticks 1 --spawn Fish=2 --sprite-size 32", TOUCHING_FISH),
    }

    /// A costume names no image or sprite sheet at the top of the sprites folder. The image that a
    /// sheet uses does not count. As in the GEM-STEP app, such a costume has no size, so its body
    /// touches nothing and nobody sees it.
    pub MISSING_SPRITE: Warning "gemstep::missing_sprite" {
        wrong: Example::run("gemstep run fish.gemscript --ticks 1 --sprites .", &[
            ("fish.gemscript", "# BLUEPRINT Fish\naddFeature Costume\n# PROGRAM INIT\nfeatProp Costume costumeName setTo 'fsh.json'\n"),
            ("fish.json", r#"{"frames": [{"sourceSize": {"w": 64, "h": 32}}]}"#),
        ]),
        right: Example::run("gemstep run fish.gemscript --ticks 1 --sprites .", &[
            ("fish.gemscript", "# BLUEPRINT Fish\naddFeature Costume\n# PROGRAM INIT\nfeatProp Costume costumeName setTo 'fish.json'\n"),
            ("fish.json", r#"{"frames": [{"sourceSize": {"w": 64, "h": 32}}]}"#),
        ]),
    }

    /// A line of an inputs file is a tick and one of `move NAME X Y`, `steer NAME X Y`,
    /// `walk NAME X Y SPEED`, `follow NAME BLUEPRINT SPEED`, `release NAME`, `spawn BLUEPRINT X Y`,
    /// `remove NAME`, `set NAME.PROP VALUE`, `click NAME`, `event NAME` and `next`.
    pub BAD_INPUT: Error "gemstep::bad_input" {
        wrong: Example::run("gemstep run fish.gemscript --ticks 9 --inputs class.txt", &[
            ("fish.gemscript", "# BLUEPRINT Fish\n"),
            ("class.txt", "5 spawn Fish\n"),
        ]),
        right: Example::run("gemstep run fish.gemscript --ticks 9 --inputs class.txt", &[
            ("fish.gemscript", "# BLUEPRINT Fish\n"),
            ("class.txt", "5 spawn Fish 0 0\n"),
        ]),
    }

    /// An experiment names something that the project lacks, or gives it values that cannot be read.
    /// `--set` and `--watch` take a blueprint or agent, a dot and a prop, as in `Fish.energy` or
    /// `global.rate`. `--set` also takes a test, as in `Fish isCloseTo Weed`, and `--spawn` takes a
    /// blueprint. Values are written `5`, `5,10,20` or `0..100:25`.
    pub BAD_EXPERIMENT: Error "gemstep::bad_experiment" {
        wrong: Example::run("gemstep run fish.gemscript --spawn Fish=1 --set Fish.enrgy=5", FISH),
        right: Example::run("gemstep run fish.gemscript --spawn Fish=1 --set Fish.energy=5", FISH),
    }

    /// `--set` writes a prop as `setTo` does, so a value outside the prop's limits is corrected. The
    /// run then has another value than its results are listed under.
    pub VALUE_LIMITED: Warning "gemstep::value_limited" {
        wrong: Example::run("gemstep run fish.gemscript --spawn Fish=1 --set Fish.energy=500", FISH),
        right: Example::run("gemstep run fish.gemscript --spawn Fish=1 --set Fish.energy=50", FISH),
    }

    /// An SVG picture may show 200,000 agents, and a replay about 100,000. `run --csv` gives the
    /// figures of a run of any size.
    pub PICTURE_TOO_LARGE: Error "gemstep::picture_too_large" {
        wrong: Example::run("gemstep render ant.gemscript --ticks 0 --spawn Ant=200001 -o ants.svg", &[
            ("ant.gemscript", "# BLUEPRINT Ant\n"),
        ]),
        right: Example::run("gemstep render ant.gemscript --ticks 0 --spawn Ant=2000 -o ants.svg", &[
            ("ant.gemscript", "# BLUEPRINT Ant\n"),
        ]),
    }
}
