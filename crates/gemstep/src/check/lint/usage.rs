//! What the scripts were seen to do, for the checks that need the whole project.

use dslc_diagnostics::Span;
use rustc_hash::{FxHashMap, FxHashSet};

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
}

/// The lower and upper limits of a prop.
#[derive(Default)]
pub struct Limits {
    /// Where each is first set.
    pub spans: [Option<Span>; 2],
    /// What each is last set to, if that is written as a number.
    pub values: [Option<f64>; 2],
}
