//! The kinds of line that a run's log has.

use serde::{Serialize, Serializer};

/// What made a line of a run's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogKind {
    /// `dbgOut`.
    DbgOut,
    /// `dbgStack`: the values on the block's stack, from the bottom up.
    DbgStack,
    /// `dbgContext`: the agent that each name stands for.
    DbgContext,
    /// A write to a prop that is watched.
    Watch,
    /// `logString` or `logProperty`.
    Log,
    /// `showMessage` or `showMessageProp`.
    Message,
    /// A new point of a line graph.
    Graph,
    /// A count of agents by what a prop holds, as a bar graph shows it.
    Tally,
}

impl LogKind {
    /// Its word in outputs.
    pub fn name(self) -> &'static str {
        match self {
            Self::DbgOut => "dbgOut",
            Self::DbgStack => "dbgStack",
            Self::DbgContext => "dbgContext",
            Self::Watch => "watch",
            Self::Log => "log",
            Self::Message => "message",
            Self::Graph => "graph",
            Self::Tally => "tally",
        }
    }

    /// Whether it is a result that the project records, and not an aid to debugging.
    pub fn is_record(self) -> bool {
        matches!(self, Self::Log | Self::Message | Self::Graph | Self::Tally)
    }
}

impl Serialize for LogKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
