//! The codes of faults in directives and in a project's keys, and of differences from the app.

use dslc_diagnostics::{Example, codes};

const fn script(text: &'static str) -> Example {
    Example::check("bee.gemscript", text)
}

const fn project(text: &'static str) -> Example {
    Example::check("hive.gemprj", text)
}

const ONE_BEE: Example =
    project(r#"{"blueprints": [{"name": "Bee", "scriptText": `# BLUEPRINT Bee`}]}"#);

codes! {
    /// A `#` line is not a whole directive. There are three: `# BLUEPRINT Name`, `# PROGRAM SECTION`
    /// and `# TAG name true`. A comment starts with `//`.
    pub BAD_DIRECTIVE: Error "gemstep::bad_directive" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM\nprop x add 1\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nprop x add 1\n"),
    }

    /// `# PROGRAM` names a section that does not exist. The usual ones are `INIT`, which runs once for
    /// each agent, and `UPDATE`, which runs on every tick.
    pub UNKNOWN_SECTION: Error "gemstep::unknown_section" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM UPDTE\nprop x add 1\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nprop x add 1\n"),
    }

    /// A directive stands where it has no meaning. Tags belong to a blueprint, a project's
    /// `scriptText` holds one blueprint, and the scripts of instances and rounds have no directives.
    pub MISPLACED_DIRECTIVE: Error "gemstep::misplaced_directive" {
        wrong: script("# TAG isCharControllable true\n# BLUEPRINT Bee\n"),
        right: script("# BLUEPRINT Bee\n# TAG isCharControllable true\n"),
    }

    /// A blueprint's script in a project lacks its `# BLUEPRINT` line, which gives it its name.
    pub NO_BLUEPRINT_LINE: Error "gemstep::no_blueprint_line" {
        wrong: project(r#"{"blueprints": [{"name": "Bee", "scriptText": `# PROGRAM INIT`}]}"#),
        right: ONE_BEE,
    }

    /// A project lists a blueprint under another name than the one on its `# BLUEPRINT` line. Scripts
    /// and instances must use the one on that line.
    pub NAME_MISMATCH: Warning "gemstep::name_mismatch" {
        wrong: project(r#"{"blueprints": [{"name": "bee", "scriptText": `# BLUEPRINT Bee`}]}"#),
        right: ONE_BEE,
    }

    /// A key of a project or bundle is missing, or has the wrong kind of value.
    pub BAD_FIELD: Error "gemstep::bad_field" {
        wrong: project(r#"{"blueprints": [], "rounds": [{"time": "a minute"}]}"#),
        right: project(r#"{"blueprints": [], "rounds": [{"time": 60}]}"#),
    }

    /// A key of a project has no effect, because it is misspelt or given twice. Keys that dslc does
    /// not know are otherwise left alone.
    pub DOUBTFUL_KEY: Warning "gemstep::doubtful_key" {
        wrong: project(r#"{"blueprints": [], "metadata": {"bounse": true}}"#),
        right: project(r#"{"blueprints": [], "metadata": {"bounce": true}}"#),
    }

    /// Older projects say with a key, such as `"isCharControllable": true`, that people may steer a
    /// blueprint's agents. The GEM-STEP app now reads only the `# TAG` line in its script.
    pub MISSING_TAG: Warning "gemstep::missing_tag" {
        wrong: project(r#"{"blueprints": [{"isCharControllable": true, "scriptText": `# BLUEPRINT Bee`}]}"#),
        right: project("{\"blueprints\": [{\"scriptText\": `# BLUEPRINT Bee\n# TAG isCharControllable true`}]}"),
    }

    /// dslc does what this text says, and the GEM-STEP app does something else. The message says
    /// what, and the hint how to get the same from both. Each kind of difference is reported once
    /// in a file.
    pub APP_DIFFERS: Warning "gemstep::app_differs" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo {{ 2 * 3 }}\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nexprPush {{ 2 * 3 }}\npropPop x\n"),
    }
}
