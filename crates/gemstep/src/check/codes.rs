//! The faults in what a script means.

use dslc_diagnostics::{Example, codes};

/// The start of a blueprint, and then these lines.
macro_rules! fish {
    ($lines:literal) => {
        concat!("# BLUEPRINT Fish\n# PROGRAM INIT\n", $lines)
    };
}

codes! {
    /// Every statement starts with a keyword, in the right letter case. The GEM-STEP app skips a
    /// line that does not, so a slip there goes unnoticed.
    pub UNKNOWN_KEYWORD: Error "gemstep::unknown_keyword" {
        wrong: Example::check("fish.gemscript", fish!("porp x add 1\n")),
        right: Example::check("fish.gemscript", fish!("prop x add 1\n")),
    }

    /// A statement lacks a part that its keyword needs, or has one of the wrong form. The hint
    /// shows how the statement is written.
    pub BAD_STATEMENT: Error "gemstep::bad_statement" {
        wrong: Example::check("fish.gemscript", fish!("prop x\n")),
        right: Example::check("fish.gemscript", fish!("prop x setTo 5\n")),
    }

    /// A block opens with `[[` at the end of the line of its statement, and closes with `]]` on a
    /// later line. An else block opens on that same line, as `]] [[`. Text between `[[` and `]]` on
    /// one line is never run.
    pub MISPLACED_BLOCK: Error "gemstep::misplaced_block" {
        wrong: Example::check("fish.gemscript", fish!("# PROGRAM UPDATE\nevery 1 [[ prop x add 1 ]]\n")),
        right: Example::check("fish.gemscript", fish!("# PROGRAM UPDATE\nevery 1 [[\n  prop x add 1\n]]\n")),
    }

    /// A project makes agents of a blueprint that it does not have, or a `when` misspells one. Letter
    /// case matters. A lone script may name any blueprint, since the rest of its project is elsewhere.
    pub UNKNOWN_BLUEPRINT: Error "gemstep::unknown_blueprint" {
        wrong: Example::check(
            "pond.gemprj",
            r##"{"blueprints": [{"name": "Fish", "scriptText": "# BLUEPRINT Fish"}],
 "instances": [{"id": "1", "label": "Nemo", "bpid": "fish"}]}"##,
        ),
        right: Example::check(
            "pond.gemprj",
            r##"{"blueprints": [{"name": "Fish", "scriptText": "# BLUEPRINT Fish"}],
 "instances": [{"id": "1", "label": "Nemo", "bpid": "Fish"}]}"##,
        ),
    }

    /// A project waits for, watches or counts a blueprint that it does not have, as when one has been
    /// deleted. No such agent is ever found, here or in the GEM-STEP app, so those lines do nothing.
    /// Each name is reported once.
    pub MISSING_BLUEPRINT: Warning "gemstep::missing_blueprint" {
        wrong: Example::check(
            "pond.gemprj",
            r##"{"blueprints": [{"name": "Fish", "scriptText": `# BLUEPRINT Fish
when Fish isCloseTo Heron [[
]]`}]}"##,
        ),
        right: Example::check(
            "pond.gemprj",
            r##"{"blueprints": [{"name": "Fish", "scriptText": `# BLUEPRINT Fish
when Fish isCloseTo Heron [[
]]`}, {"name": "Heron", "scriptText": "# BLUEPRINT Heron"}]}"##,
        ),
    }

    /// Before a dot, and alone in an expression, a name must stand for an agent: `agent`, `global`,
    /// the blueprint's own name, or a blueprint of an enclosing `when`. An expression has no other
    /// variables, and no functions.
    pub UNKNOWN_NAME: Error "gemstep::unknown_name" {
        wrong: Example::check("fish.gemscript", fish!("addProp energy Number 5\nexprPush {{ energy + 1 }}\npropPop x\n")),
        right: Example::check("fish.gemscript", fish!("addProp energy Number 5\nexprPush {{ agent.getProp('energy').value + 1 }}\npropPop x\n")),
    }

    /// A blueprint can have many agents, so its name stands for one only in its own script, or
    /// inside a `when` that names it. A block that is passed to a feature, or to `onEvent`, does
    /// not see the names around it.
    pub UNBOUND_NAME: Error "gemstep::unbound_name" {
        wrong: Example::check("fish.gemscript", fish!("prop Algae.x add 1\n# BLUEPRINT Algae\n")),
        right: Example::check("fish.gemscript", fish!("when Fish isCloseTo Algae [[\n  prop Algae.x add 1\n]]\n# BLUEPRINT Algae\n")),
    }

    /// An agent has the built-in props, those of its features, and those that its script declares
    /// with `addProp`. Letter case matters.
    pub UNKNOWN_PROP: Error "gemstep::unknown_prop" {
        wrong: Example::check("fish.gemscript", fish!("addProp energy Number 5\nprop enrgy add 1\n")),
        right: Example::check("fish.gemscript", fish!("addProp energy Number 5\nprop energy add 1\n")),
    }

    /// There is no feature of this name. Letter case matters.
    pub UNKNOWN_FEATURE: Error "gemstep::unknown_feature" {
        wrong: Example::check("fish.gemscript", fish!("addFeature Moving\n")),
        right: Example::check("fish.gemscript", fish!("addFeature Movement\n")),
    }

    /// A feature's props and methods exist only on agents whose blueprint adds the feature. Touches
    /// also needs Physics.
    pub MISSING_FEATURE: Error "gemstep::missing_feature" {
        wrong: Example::check("fish.gemscript", fish!("featProp Movement distance setTo 2\n")),
        right: Example::check("fish.gemscript", fish!("addFeature Movement\nfeatProp Movement distance setTo 2\n")),
    }

    /// The prop or feature has no method of this name. A prop's type chooses its methods. `prop`
    /// takes those that change it, and `ifProp` those that compare it.
    pub UNKNOWN_METHOD: Error "gemstep::unknown_method" {
        wrong: Example::check("fish.gemscript", fish!("prop x increase 1\n")),
        right: Example::check("fish.gemscript", fish!("prop x add 1\n")),
    }

    /// In an expression, only a fixed set of words can follow a dot, such as `getProp` after an
    /// agent and `value` after a prop. So an expression can reach nothing outside the simulation.
    pub UNKNOWN_MEMBER: Error "gemstep::unknown_member" {
        wrong: Example::check("fish.gemscript", fish!("dbgOut {{ agent.getProp('x').valu }}\n")),
        right: Example::check("fish.gemscript", fish!("dbgOut {{ agent.getProp('x').value }}\n")),
    }

    /// `when` has no test of this name. In the GEM-STEP app, an unknown test passes at random.
    pub UNKNOWN_TEST: Error "gemstep::unknown_test" {
        wrong: Example::check("fish.gemscript", fish!("when Fish isNear Algae [[\n]]\n")),
        right: Example::check("fish.gemscript", fish!("when Fish isCloseTo Algae [[\n]]\n")),
    }

    /// The events are RoundInit, Start, Tick, RoundStop and Costumes, in any letter case.
    pub UNKNOWN_EVENT: Error "gemstep::unknown_event" {
        wrong: Example::check("fish.gemscript", fish!("onEvent Begin [[\n]]\n")),
        right: Example::check("fish.gemscript", fish!("onEvent Start [[\n]]\n")),
    }

    /// A prop is a Number, a String or a Boolean.
    pub UNKNOWN_TYPE: Error "gemstep::unknown_type" {
        wrong: Example::check("fish.gemscript", fish!("addProp energy Float 1.5\n")),
        right: Example::check("fish.gemscript", fish!("addProp energy Number 1.5\n")),
    }

    /// A method or test was given too few arguments or too many, or a word that it does not know.
    /// The hint shows what it takes.
    pub WRONG_ARGUMENTS: Error "gemstep::wrong_arguments" {
        wrong: Example::check("fish.gemscript", fish!("prop x add 1 2\n")),
        right: Example::check("fish.gemscript", fish!("prop x add 3\n")),
    }

    /// An argument is text where a number or a boolean is needed. A bare word is text, even if a
    /// prop has that name: write `agent.name` for the value of the prop.
    pub WRONG_TYPE: Error "gemstep::wrong_type" {
        wrong: Example::check("fish.gemscript", fish!("prop x add y\n")),
        right: Example::check("fish.gemscript", fish!("propPush y\npropPop x add\n")),
    }

    /// Each blueprint, instance id, prop and feature is declared once, and a prop cannot take the
    /// name of a built-in one.
    pub DUPLICATE: Error "gemstep::duplicate" {
        wrong: Example::check("fish.gemscript", fish!("addProp energy Number 5\naddProp energy Number 9\n")),
        right: Example::check("fish.gemscript", fish!("addProp energy Number 5\nprop energy setTo 9\n")),
    }

    /// `propPop` and the stack keywords use values that earlier statements of the same block have
    /// pushed. Each block starts with an empty stack of its own.
    pub EMPTY_STACK: Error "gemstep::empty_stack" {
        wrong: Example::check("fish.gemscript", fish!("propPop x\n")),
        right: Example::check("fish.gemscript", fish!("exprPush {{ 2 * 3 }}\npropPop x\n")),
    }

    /// A round script runs once, on a hidden referee, so it cannot have `addProp`, `addFeature`,
    /// `when` or `onEvent`. Put those in a blueprint.
    pub NOT_IN_ROUNDS: Error "gemstep::not_in_rounds" {
        wrong: Example::check(
            "pond.gemprj",
            r##"{"blueprints": [{"name": "Fish", "scriptText": "# BLUEPRINT Fish"}],
 "rounds": [{"initScript": "addProp score Number 0"}]}"##,
        ),
        right: Example::check(
            "pond.gemprj",
            r##"{"blueprints": [{"name": "Fish", "scriptText": "# BLUEPRINT Fish"}],
 "rounds": [{"initScript": "featCall Population createCharacter Fish"}]}"##,
        ),
    }

    /// A line has a mistake that the GEM-STEP app passes over, and so does a run: a `featProp` that
    /// could only have changed how something looks, a method where a prop belongs, a comparison where
    /// a change belongs, a spare word after `every`, or more arguments than there is use for.
    pub IGNORED: Warning "gemstep::ignored" {
        wrong: Example::check("fish.gemscript", fish!("featProp Graphing text setTo 'Nemo'\n")),
        right: Example::check("fish.gemscript", fish!("addFeature Graphing\nfeatProp Graphing text setTo 'Nemo'\n")),
    }

    /// A name matches nothing, though the run can go on: an unknown movement type stops the agent,
    /// an unknown option is unset, a label or meter shows nothing, and a lone script takes an
    /// unknown blueprint or prop on trust.
    pub DOUBTFUL_NAME: Warning "gemstep::doubtful_name" {
        wrong: Example::check("fish.gemscript", fish!("addFeature Movement\nfeatProp Movement movementType setTo 'wonder'\n")),
        right: Example::check("fish.gemscript", fish!("addFeature Movement\nfeatProp Movement movementType setTo 'wander'\n")),
    }

    /// A value is not what it looks like. `'5'` and `'false'` are text. `getProp('x')` is the prop
    /// and not its value. `agent.energy` is `undefined`, since only a few built-in props can follow
    /// an agent's name. So is a prop that is declared without a value and never set. `0 < x < 5`
    /// compares `true` or `false` with 5, dividing by 0 gives no useful number, a minimum above its
    /// maximum swaps with it, and `'Sick'` is not equal to `'sick'`.
    pub DOUBTFUL_VALUE: Warning "gemstep::doubtful_value" {
        wrong: Example::check("fish.gemscript", fish!("prop visible setTo 'false'\n")),
        right: Example::check("fish.gemscript", fish!("prop visible setTo false\n")),
    }

    /// These statements are right but can never run. An agent acts only on the pairs that it is in,
    /// so a `when` must stand in the script of one of its blueprints. The sections CONDITION, TEST,
    /// CONSEQ and ALTER are not run at all. INIT runs once, so an `every` there never comes round.
    pub NEVER_RUNS: Warning "gemstep::never_runs" {
        wrong: Example::check("fish.gemscript", fish!("when Crab isCloseTo Algae [[\n]]\n")),
        right: Example::check("fish.gemscript", fish!("when Fish isCloseTo Algae [[\n]]\n")),
    }

    /// A test can never pass. For the tests of touch, both blueprints need Physics, and the first
    /// must monitor the second for that kind of contact. For those of sight, the first needs Vision
    /// and must monitor the second, which needs Costume.
    /// Each missing line is reported once.
    pub NEVER_PASSES: Warning "gemstep::never_passes" {
        wrong: Example::check("fish.gemscript", fish!("addFeature Physics\naddFeature Touches\nwhen Fish touches Algae [[\n]]\n")),
        right: Example::check("fish.gemscript", fish!("addFeature Physics\naddFeature Touches\nfeatCall Touches monitor Algae b2b\nwhen Fish touches Algae [[\n]]\n")),
    }

    /// A `when` inside a block is lifted out of it, here as in the GEM-STEP app. It runs on every
    /// tick after UPDATE, whatever the block says, and does not see the names of a `when` around it.
    /// `dslc check --fix` moves it out in the text too.
    pub NESTED_WHEN: Warning "gemstep::nested_when" {
        wrong: Example::check("fish.gemscript", fish!("# PROGRAM UPDATE\nevery 1 [[\n  when Fish isCloseTo Algae [[\n    prop x add 1\n  ]]\n]]\n")),
        right: Example::check("fish.gemscript", fish!("# PROGRAM UPDATE\nwhen Fish isCloseTo Algae [[\n  every 1 [[\n    prop x add 1\n  ]]\n]]\n")),
    }

    /// dslc runs the words of every dialect since 2021. The GEM-STEP app knows only the last, and
    /// skips an older word or stops at it. `dslc check --fix` puts in today's words, wherever that cannot
    /// change a run.
    pub OLDER_SPELLING: Warning "gemstep::older_spelling" {
        wrong: Example::check("fish.gemscript", fish!("addFeature AgentWidgets\n")),
        right: Example::check("fish.gemscript", fish!("addFeature Graphing\n")),
    }

}
