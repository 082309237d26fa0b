//! The places where the GEM-STEP app would do something else with the same text.
//!
//! A habit tends to run through a whole file, so each kind is reported once, at its first place,
//! with the next few marked and the rest counted.

use std::collections::BTreeMap;

use dslc_diagnostics::{Diagnostics, Span, counted};
use rustc_hash::FxHashSet;

use crate::document::codes::APP_DIFFERS;
use crate::file::Splice;

/// How many places are marked besides the first.
const MORE_MARKS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    RepeatedHandler,
    ComputedArgument,
    LoneLimit,
    OptionPastLimit,
    PositionWrite,
    Float,
    PairWithSelf,
    SeeksOwnKind,
    SeeksWithoutVision,
    WatchesWithoutMovement,
    TargetLacksFeature,
    SingleWhen,
    TouchesDistance,
    FirstOfMany,
    DirectionInRadians,
    SeesCamouflaged,
    BeforeFirstSection,
    InstanceDeclaration,
    UsedBeforeDeclared,
    LastRoundStop,
    CommentForBlock,
    CommentForArgument,
    ShortFeatureProp,
    RawResult,
    Shift,
}

impl Difference {
    /// What the app does, and how to get the same from both. `{}` stands for the subject.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::RepeatedHandler => (
                "in the GEM-STEP app, each {} runs this block once for every agent of its kind that was ever made",
                "dslc runs it once for each agent. For both to agree, use `every` in UPDATE, or INIT",
            ),
            Self::ComputedArgument => (
                "the GEM-STEP app does not work this argument out, and uses the expression or name itself",
                "dslc uses its value. For both to agree, use `exprPush` and then `propPop`, or `ifExpr`",
            ),
            Self::LoneLimit => (
                "the GEM-STEP app ignores this limit, since {} has only one",
                "dslc applies it. For both to agree, use both `setMin` and `setMax`",
            ),
            Self::OptionPastLimit => (
                "the GEM-STEP app lets this option take {} past its limits",
                "dslc stops at the limit. For both to agree, give the option a value within them",
            ),
            Self::PositionWrite => (
                "the GEM-STEP app undoes this move at the end of the tick, since {} has Movement",
                "dslc moves the agent. For both to agree, use `featCall Movement queuePosition`, or `targetX` and `targetY`",
            ),
            Self::Float => (
                "in the GEM-STEP app, `float` does not move the agent",
                "in dslc it rises. For both to agree, use `goLocation` with a `targetY`",
            ),
            Self::PairWithSelf => (
                "in the GEM-STEP app, each {} runs this block for both orders of a pair, and a test of distance pairs it with itself too",
                "dslc runs it once for each neighbour, and the blueprint's name stands for that neighbour",
            ),
            Self::SeeksOwnKind => (
                "in the GEM-STEP app, any {} that seeks its own kind finds itself and stays put",
                "in dslc it seeks the nearest other one",
            ),
            Self::SeeksWithoutVision => (
                "the GEM-STEP app cannot seek without Vision, which {} does not have",
                "dslc seeks within 250. For both to agree, add `addFeature Vision`",
            ),
            Self::WatchesWithoutMovement => (
                "the GEM-STEP app stops with an error on every tick, since {} has no Movement to say which way it looks",
                "in dslc it looks to the right. For both to agree, add `addFeature Movement`",
            ),
            Self::TargetLacksFeature => (
                "the GEM-STEP app stops with an error on every tick once there is an agent to monitor, since {}",
                "dslc goes on. For both to agree, add that feature to the blueprint",
            ),
            Self::SingleWhen => (
                "the GEM-STEP app never runs a `when` that names only one blueprint",
                "dslc runs it for each agent that passes. For both to agree, use `ifProp` or `ifExpr`",
            ),
            Self::TouchesDistance => (
                "the GEM-STEP app ignores this distance, and tests the bodies that Touches monitors",
                "dslc tests the distance between the centres. For both to agree, use `isCloseTo`",
            ),
            Self::FirstOfMany => {
                ("the GEM-STEP app always picks the oldest agent here", "dslc picks one at random")
            }
            Self::DirectionInRadians => (
                "in the GEM-STEP app, `direction` is in radians once any {} has moved by `goLocation`",
                "in dslc it stays in degrees. For both to agree, set `direction` before it is read or the agent wanders on",
            ),
            Self::SeesCamouflaged => (
                "in the GEM-STEP app, `seesCamouflaged` passes for agents outside the cone of vision",
                "in dslc it passes for those inside. For both to agree, use `sees`, and test `canSeeColorOfCharacter` in the block",
            ),
            Self::BeforeFirstSection => (
                "the GEM-STEP app puts statements that come before any `# PROGRAM` in the wrong section, or drops them",
                "dslc runs them in INIT. For both to agree, add `# PROGRAM INIT` above",
            ),
            Self::InstanceDeclaration => (
                "the GEM-STEP app adds this {} to the whole blueprint",
                "dslc gives it to this instance alone. For both to agree, move it to the blueprint",
            ),
            Self::UsedBeforeDeclared => (
                "in the GEM-STEP app, {} does not exist yet at this line",
                "dslc makes all props first. For both to agree, move the `addProp` up",
            ),
            Self::LastRoundStop => (
                "the GEM-STEP app does not run this block after the last round",
                "dslc does. For both to agree, use the round's end script",
            ),
            Self::CommentForBlock => (
                "the GEM-STEP app takes this comment for the block, and never runs the real one",
                "move the comment to a line of its own",
            ),
            Self::CommentForArgument => (
                "the GEM-STEP app takes this comment for one more argument",
                "move the comment to a line of its own",
            ),
            Self::ShortFeatureProp => (
                "the GEM-STEP app needs the prop of `ifFeatProp` in three parts",
                "for both to agree, write it as `agent.Feature.name`",
            ),
            Self::RawResult => (
                "the GEM-STEP app pushes a prop here, and not its value",
                "dslc pushes the value. For both to agree, use `exprPush`",
            ),
            Self::Shift => (
                "the GEM-STEP app stops with an error at {}",
                "for both to agree, multiply or divide",
            ),
        }
    }
}

#[derive(Default)]
pub struct Differences {
    /// The places of each kind of difference, each with its subject.
    places: BTreeMap<Difference, Vec<(Span, String)>>,
    fixes: BTreeMap<Difference, Splice>,
}

impl Differences {
    pub fn note(&mut self, difference: Difference, span: Span, subject: String) {
        self.places.entry(difference).or_default().push((span, subject));
    }

    pub fn places(&self, difference: Difference) -> FxHashSet<Span> {
        self.places.get(&difference).into_iter().flatten().map(|&(span, _)| span).collect()
    }

    /// Gives a kind of difference an edit that mends all its places, and cannot change a run.
    pub fn offer(&mut self, difference: Difference, edit: Splice) {
        self.fixes.insert(difference, edit);
    }

    pub fn report(&mut self, diagnostics: &mut Diagnostics) {
        for (difference, mut places) in std::mem::take(&mut self.places) {
            places.sort();
            places.dedup_by_key(|(span, _)| *span);
            let ((span, subject), rest) = (&places[0], &places[1..]);
            let (message, help) = difference.wording();
            let mut message = message.replace("{}", subject);
            if !rest.is_empty() {
                message += &format!(" (and likewise in {})", counted(rest.len(), "more place"));
            }
            let mut warning = APP_DIFFERS.at(*span, message).help(help);
            if let Some(edit) = self.fixes.remove(&difference) {
                warning = warning.safe_fix(edit.span, edit.text);
            }
            let marks = rest.iter().take(MORE_MARKS);
            diagnostics
                .push(marks.fold(warning, |warning, (span, _)| warning.also(*span, "here too")));
        }
    }
}
