//! What an experiment varies, measures, expects and prints.

use serde::{Deserialize, Serialize};

/// An experiment as it is asked for. Each text is written as on the command line.
///
/// An expression is one of GEMSTEP's without its braces. It can also use `tick`, `global.prop`,
/// `count(B)`, `count(B, test)`, and `sum`, `mean`, `min` and `max` of `(B, value)`. These cover
/// the agents of B that are not inert, and inside them a bare name is that agent's prop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Design {
    /// How many ticks a run has, unless it ends sooner.
    pub ticks: u64,
    /// The first and the last seed. Without them, there is only the setup's.
    pub seeds: Option<[u64; 2]>,
    /// How many agents to scatter, as in `Fish=20` or `Fish=10,20,40`.
    pub spawn: Vec<String>,
    /// Targets and their values, as in `Fish.energy=0..100:25` or `Fish isCloseTo Weed=5,10`.
    pub set: Vec<String>,
    /// Columns in place of the usual ones, as in `hungry=count(Fish, energy < 10)`.
    pub measure: Vec<String>,
    /// An expression that ends a run after the first tick at which it holds.
    pub until: Option<String>,
    /// Expressions that must hold at the end of a run.
    pub expect: Vec<String>,
    /// The share of each combination's runs in which they must, from 0 to 1.
    pub expect_share: f64,
    /// Props whose writes are noted, as in `Fish1.energy`.
    pub watch: Vec<String>,
    /// What is written.
    pub output: Output,
    /// Writes only the ticks that are multiples of this, in a table or trace.
    pub every: Option<u64>,
    /// Writes only each run's last tick, or that one too.
    pub last: bool,
}

/// What the runs and the summary of an experiment write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Output {
    /// Tables for a person.
    #[default]
    Summary,
    /// A row of CSV for each tick.
    Csv,
    /// A line of JSON for each tick, with every agent.
    Trace,
    /// A row of CSV for each log line, message and point of a graph that the project records.
    Log,
    /// Nothing. For a [comparison](super::Experiment::is_comparison), the summary keeps the course
    /// of each measure, for a chart.
    Picture,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            ticks: 300,
            seeds: None,
            spawn: Vec::new(),
            set: Vec::new(),
            measure: Vec::new(),
            until: None,
            expect: Vec::new(),
            expect_share: 1.0,
            watch: Vec::new(),
            output: Output::default(),
            every: None,
            last: false,
        }
    }
}

impl Design {
    /// Whether a table or trace has this tick.
    pub(super) fn writes(&self, tick: u64, is_last: bool) -> bool {
        self.last && is_last || self.every.map_or(!self.last, |every| tick.is_multiple_of(every))
    }
}
