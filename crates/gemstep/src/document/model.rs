//! What a file holds, whether it is a lone script or a project.
//!
//! Invariant: no statement here is a directive. Directives have become names, tags and sections.

use dslc_diagnostics::Span;
use serde::{Deserialize, Serialize};

use crate::file::Embedding;
use crate::syntax::{Name, Statement};

/// The two kinds of GEMSTEP file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// A `.gemscript`: any number of blueprints, and statements outside them.
    #[default]
    Script,
    /// A `.gemprj`: a stage, blueprints, instances and rounds.
    Project,
}

/// Everything that could be read of one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Document<'a> {
    /// The kind of file.
    pub form: Form,
    /// A project's title.
    pub label: Option<String>,
    /// The stage. A lone script has the default one.
    pub stage: Stage,
    /// The blueprints in file order. Names may repeat, and `global` is here only if the file has it.
    pub blueprints: Vec<Blueprint<'a>>,
    /// What a lone script has before its first `# BLUEPRINT`.
    pub loose: Vec<Section<'a>>,
    /// The agents that a project starts with.
    pub instances: Vec<Instance<'a>>,
    /// A project's rounds.
    pub rounds: Vec<Round<'a>>,
    #[serde(skip)]
    pub(crate) embedding: Embedding<'a>,
    /// Whether an error of syntax may have hidden a word or misplaced a block.
    #[serde(skip)]
    pub(crate) is_damaged: bool,
}

impl<'a> Document<'a> {
    /// The statements of each section, instance and round.
    pub fn scripts(&self) -> impl Iterator<Item = &'a [Statement<'a>]> {
        let sections = self.blueprints.iter().flat_map(|blueprint| &blueprint.sections);
        (self.loose.iter().chain(sections).map(|section| section.statements))
            .chain(self.instances.iter().map(|instance| instance.script))
            .chain(self.rounds.iter().flat_map(|round| [round.init_script, round.end_script]))
    }
}

/// The area that agents move in. `y` grows downward.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    /// The least `y`.
    pub top: f64,
    /// The greatest `x`.
    pub right: f64,
    /// The greatest `y`.
    pub bottom: f64,
    /// The least `x`.
    pub left: f64,
    /// Whether the top, right, bottom and left walls lead to the opposite side.
    pub wrap: [bool; 4],
    /// Whether a solid wall turns an agent round.
    pub bounce: bool,
    /// The background colour, as `0xRRGGBB`.
    pub bgcolor: Option<u32>,
    /// Whether the first round follows the last.
    pub rounds_can_loop: bool,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            top: -100.0,
            right: 100.0,
            bottom: 100.0,
            left: -100.0,
            wrap: [false; 4],
            bounce: false,
            bgcolor: None,
            rounds_can_loop: false,
        }
    }
}

/// A kind of agent, and its script.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Blueprint<'a> {
    /// The name on its `# BLUEPRINT` line or, failing that, the one under which the project lists it.
    pub name: Name<'a>,
    /// The second name on that line, which has no effect.
    pub base: Option<Name<'a>>,
    /// Its whole script.
    pub span: Span,
    /// Its `# TAG` lines, and the keys that older projects have in their place.
    pub tags: Vec<Tag>,
    /// Its sections in file order. One that is reopened appears again.
    pub sections: Vec<Section<'a>>,
}

/// A setting that says how people may steer a blueprint's agents in the GEM-STEP app.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag {
    /// One of [`Tag::NAMES`].
    pub name: String,
    /// Whether it is on.
    pub value: bool,
}

impl Tag {
    /// Every tag, with a line of help.
    pub const NAMES: [(&str, &str); 3] = [
        ("isCharControllable", "People may steer these agents from a tablet."),
        ("isPozyxControllable", "People may steer these agents by wearing a Pozyx tag."),
        ("isPTrackControllable", "People may steer these agents through OpenPTrack cameras."),
    ];
}

/// The statements from one `# PROGRAM` line to the next.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Section<'a> {
    /// When they run.
    pub kind: SectionKind,
    /// The name on the `# PROGRAM` line. `None` for what comes before the first, which is `INIT`.
    pub heading: Option<Span>,
    /// The heading's line and the statements.
    pub span: Span,
    /// The statements, with blank lines and comments.
    pub statements: &'a [Statement<'a>],
}

/// The names that can follow `# PROGRAM`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[allow(missing_docs, reason = "`help` describes each")]
pub enum SectionKind {
    Define,
    Init,
    Update,
    Event,
    Think,
    Exec,
    Condition,
    Test,
    Conseq,
    Alter,
}

impl SectionKind {
    /// Every section: those that run, in the order that they do, and then the rest.
    pub const ALL: [Self; 10] = [
        Self::Define,
        Self::Init,
        Self::Update,
        Self::Event,
        Self::Think,
        Self::Exec,
        Self::Condition,
        Self::Test,
        Self::Conseq,
        Self::Alter,
    ];

    /// The name, in capitals.
    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// A line that says when the section runs.
    pub fn help(self) -> &'static str {
        self.facts().1
    }

    /// The section called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    fn facts(self) -> (&'static str, &'static str) {
        const NEVER: &str = "Accepted, but never runs.";
        match self {
            Self::Define => ("DEFINE", "Runs once when an agent is made, before INIT."),
            Self::Init => ("INIT", "Runs once when an agent is made."),
            Self::Update => ("UPDATE", "Runs on every tick."),
            Self::Event => ("EVENT", "Runs on every tick, after UPDATE."),
            Self::Think => ("THINK", "Runs on every tick, after agents have planned their moves."),
            Self::Exec => ("EXEC", "Runs on every tick, after THINK."),
            Self::Condition => ("CONDITION", NEVER),
            Self::Test => ("TEST", NEVER),
            Self::Conseq => ("CONSEQ", NEVER),
            Self::Alter => ("ALTER", NEVER),
        }
    }
}

/// An agent that a project starts with.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Instance<'a> {
    /// Its `id`, as text.
    pub id: Option<Name<'a>>,
    /// Its `label`, which is the agent's name.
    pub label: Option<Name<'a>>,
    /// Its `bpid`.
    pub blueprint: Name<'a>,
    /// Its `initScript`.
    pub script: &'a [Statement<'a>],
    /// Its entry in the file.
    pub span: Span,
}

/// One round of a project.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Round<'a> {
    /// Its `id`, as text.
    pub id: Option<Name<'a>>,
    /// Its `label`.
    pub label: Option<Name<'a>>,
    /// Its length in seconds, which is above zero. `None` if it has no limit.
    pub time: Option<f64>,
    /// Its `initScript`.
    pub init_script: &'a [Statement<'a>],
    /// Its `endScript`.
    pub end_script: &'a [Statement<'a>],
    /// Its entry in the file.
    pub span: Span,
}
