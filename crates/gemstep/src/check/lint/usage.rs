//! What the scripts were seen to do, for the checks that need the whole project.

use dslc_diagnostics::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::meaning::Meaning;
use crate::program::{BlueprintId, ConditionId, Symbol};
use crate::vocabulary::{Contact, Feature};

/// A blueprint, or `None` for one that is not known before the run.
pub type MaybeBlueprint = Option<BlueprintId>;

#[derive(Default)]
pub struct Usage {
    /// Who monitors whom with Touches, and for what. `None` is a contact that is computed.
    pub contacts: FxHashSet<(MaybeBlueprint, MaybeBlueprint, Option<Contact>)>,
    /// Who monitors whom with Vision.
    pub watches: FxHashSet<(MaybeBlueprint, MaybeBlueprint)>,
    /// Each call of `monitor` that names its target, with the features that the app needs that to have.
    pub targets: Vec<(BlueprintId, &'static [Feature], Span)>,
    /// The props that scripts give a value. A name of `None` is computed.
    pub assigned: FxHashSet<(MaybeBlueprint, Option<Symbol>)>,
    /// Where each prop that a script declares is first read.
    pub first_reads: FxHashMap<(BlueprintId, Symbol), Span>,
    /// The blueprints that scripts make agents of.
    pub spawned: FxHashSet<MaybeBlueprint>,
    /// The blueprints that use `goLocation`.
    pub goes_to_location: FxHashSet<BlueprintId>,
    /// Where the `direction` of a blueprint is read, by a script or by a way of moving.
    pub direction_reads: Vec<(BlueprintId, Span)>,
    /// The limits that scripts give each prop.
    pub limits: FxHashMap<(MaybeBlueprint, Symbol), Limits>,
    /// The options of a prop whose values are written as numbers.
    pub option_values: Vec<((MaybeBlueprint, Symbol), f64, Span)>,
    /// The `onEvent` statements of blueprints.
    pub handlers: Vec<(BlueprintId, Span)>,
    /// The test of each `when` that can run.
    pub whens: Vec<(ConditionId, Span)>,
    /// The labels that `addOption` adds to any prop, and whether any is computed.
    pub options: (FxHashSet<Symbol>, bool),
    pub option_uses: Vec<(Symbol, Span)>,
    /// The texts that scripts write out for each name of a prop to hold.
    pub given_texts: FxHashSet<(Symbol, Symbol)>,
    /// The name of a prop, a text that it is compared with, and the place of that.
    pub compared_texts: Vec<(Symbol, Symbol, Span)>,
    /// The script's own prop that was read last.
    pub last_read: Option<(Symbol, Span)>,

    /// The words that the app no longer knows.
    pub older_words: Vec<OlderWord>,
    /// Each `when` inside a block, with the keyword of that block.
    pub nested_whens: Vec<(Span, &'static str)>,
    /// Where a script adds a feature that it also adds in another spelling.
    pub added_twice: FxHashSet<Span>,
    /// Each place where a script names `currentFrame`, and whose that is.
    pub frames: Vec<(Span, MaybeBlueprint)>,
    /// The blueprint whose prop or method each retired word is.
    pub owners: FxHashMap<Span, MaybeBlueprint>,
    /// The blueprints that use a scale, width or height of Costume, or an animation.
    pub sized_by_costume: FxHashSet<MaybeBlueprint>,
    /// Whether a script reads `movementType`.
    pub compares_movement_type: bool,
}

/// A word of an older dialect. For a prop that a script declares, it is its use that is older.
#[derive(Clone, Copy)]
pub struct OlderWord {
    pub span: Span,
    pub meaning: Meaning,
}

/// The lower and upper limits of a prop.
#[derive(Default)]
pub struct Limits {
    /// Where each is first set.
    pub spans: [Option<Span>; 2],
    /// What each is last set to, if that is written as a number.
    pub values: [Option<f64>; 2],
    /// Whether either is set to more than one value.
    pub vary: bool,
}
