//! The codes of faults in a project's JSON.

use dslc_diagnostics::{Example, codes};

codes! {
    /// A project file is not well-formed. It is JSON, except that a script may stand between
    /// backticks and run over many lines.
    pub BAD_JSON: Error "gemstep::bad_json" {
        wrong: Example::check("hive.gemprj", "{\n  \"label\": \"Hive\"\n  \"blueprints\": []\n}\n"),
        right: Example::check("hive.gemprj", "{\n  \"label\": \"Hive\",\n  \"blueprints\": []\n}\n"),
    }

    /// The GEM-STEP app cannot load this project, though dslc can. Between backticks the app needs
    /// JSON's escapes for a double quote, a backslash and a backtick. `dslc fmt` puts them in.
    pub APP_CANNOT_LOAD: Warning "gemstep::app_cannot_load" {
        wrong: Example::check(
            "hive.gemprj",
            "{\"blueprints\": [{\"name\": \"Bee\", \"scriptText\": `# BLUEPRINT Bee\n// a \"worker\" bee`}]}\n"
        ),
        right: Example::check(
            "hive.gemprj",
            "{\"blueprints\": [{\"name\": \"Bee\", \"scriptText\": `# BLUEPRINT Bee\n// a \\\"worker\\\" bee`}]}\n"
        ),
    }
}
