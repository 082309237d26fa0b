//! What an experiment can find wrong with its runs.

use dslc_diagnostics::{Example, codes};

const FISH: &[(&str, &str)] = &[(
    "fish.gemscript",
    "# BLUEPRINT Fish\naddProp meals Number 0\naddProp share Number 0\n\
     # PROGRAM UPDATE\nexprPush {{ 10 / agent.getProp('meals').value }}\npropPop share\n",
)];

codes! {
    /// What `--expect` says did not hold at the end of a run, or in too many runs for
    /// `--expect-share`. The message has the values, and the command that repeats the first such run.
    pub EXPECTATION_FAILED: Error "gemstep::expectation_failed" {
        wrong: Example::run("gemstep run fish.gemscript --expect count(Fish)>0", FISH),
        right: Example::run("gemstep run fish.gemscript --expect count(Fish)==0", FISH),
    }

    /// A prop became NaN or infinite, usually by a division by 0 or by arithmetic on a prop that has
    /// no value. Every mean over it is then no number. The warning points at the first such write.
    pub NOT_FINITE: Warning "gemstep::not_finite" {
        wrong: Example::run("gemstep run fish.gemscript --spawn Fish=1", FISH),
        right: Example::run("gemstep run fish.gemscript --spawn Fish=1 --set Fish.meals=2", FISH),
    }
}
