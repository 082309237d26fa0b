//! Keeps the rewrites of `setPose` and `setCostume` from changing what other statements do.
//!
//! Those methods reach any frame. `currentFrame` stays at 0 until its upper limit is raised, so their
//! rewrite raises it, and a statement that sets the prop itself would notice.

use dslc_diagnostics::Span;
use rustc_hash::FxHashSet;

use super::calls::{number, set_line};
use super::{Edit, Joint, Statements, Upgrader, is_read};
use crate::check::lint::usage::MaybeBlueprint;
use crate::check::meaning::Meaning;
use crate::syntax::Statement;
use crate::vocabulary::{Keyword, Method, Prop, PropMethod, Term};

/// What a file's own statements do to `currentFrame`, and to whose.
#[derive(Default)]
pub(super) struct Frames<'u> {
    sets_lower: Owners,
    /// Who sets the upper limit or the wrapping, or changes the prop inside an expression.
    sets_upper: Owners,
    /// Who has a statement among the `changes`.
    is_changed: Owners,
    /// The changes whose result depends on the upper limit. That of `setTo 0` does not, nor that of
    /// a `setTo` straight after a `setMax` of the same number.
    changes: Vec<(MaybeBlueprint, &'u Statement<'u>)>,
}

#[derive(Default)]
struct Owners(FxHashSet<MaybeBlueprint>);

impl Owners {
    fn may_have(&self, owner: MaybeBlueprint) -> bool {
        self.0.contains(&owner) || self.0.contains(&None) || owner.is_none() && !self.0.is_empty()
    }
}

impl<'u> Frames<'u> {
    /// `uses` has each place where a script names `currentFrame`, and whose it is.
    pub fn of(uses: &[(Span, MaybeBlueprint)], statements: &Statements<'u>, text: &str) -> Self {
        use PropMethod::{SetMax, SetMin, SetTo, SetWrap};
        let (mut frames, mut raised) = (Self::default(), None);
        for &(word, owner) in uses.iter().filter(|&&(word, _)| !is_read(text, word)) {
            let Some(index) = statements.index_at(word) else { continue };
            let statement = statements.0[index];
            let keyword = statement.keyword().and_then(Keyword::find);
            let mut rest = statement.tokens.iter().skip_while(|token| token.span.start < word.end);
            let method = rest.next().and_then(|token| PropMethod::find(token.word()?));
            match (keyword, method, rest.next().and_then(number)) {
                (Some(Keyword::IfFeatProp | Keyword::FeatPropPush), ..)
                | (_, Some(SetMin | SetTo), Some(0.0)) => {}
                (_, Some(SetMin), _) => frames.sets_lower.0.extend([owner]),
                (_, Some(SetMax | SetWrap), frame) => {
                    frames.sets_upper.0.insert(owner);
                    raised = Some((index + 1, owner, frame));
                }
                (_, Some(SetTo), frame @ Some(_)) if raised == Some((index, owner, frame)) => {}
                _ => {
                    let is_plain =
                        matches!(keyword, Some(Keyword::FeatProp | Keyword::FeatPropPop));
                    frames.sets_upper.0.extend((!is_plain).then_some(owner));
                    frames.is_changed.0.insert(owner);
                    frames.changes.push((owner, statement));
                }
            }
        }
        frames
    }

    /// Whether a statement may raise the upper limit of `owner` to `frame` and go there.
    pub fn allow(&self, owner: MaybeBlueprint, frame: f64) -> bool {
        !self.sets_lower.may_have(owner) && (frame == 0.0 || !self.is_changed.may_have(owner))
    }
}

impl Upgrader<'_> {
    /// One edit for the blueprints that change `currentFrame` themselves but
    /// never set its limits. Their calls are rewritten, and each change first puts the limit back.
    pub(super) fn all_frames(&self) -> Option<Joint> {
        let Frames { sets_lower, sets_upper, is_changed, changes } = &self.frames;
        let (mut words, mut edits, mut owners) = (Vec::new(), Vec::new(), FxHashSet::default());
        for site in &self.sites {
            let Meaning::Method(method @ (Method::SetPose | Method::SetCostume)) =
                site.word.meaning
            else {
                continue;
            };
            let owner = self.owner(site);
            let is_known = owner.is_some() && !is_changed.0.contains(&None);
            if (is_known && !sets_lower.may_have(owner) && !sets_upper.may_have(owner))
                && let Some(Edit::Suggested(edit)) = self.call(site, method)
                && site.arguments_of(method)?.last().and_then(number).is_some_and(|it| it > 0.0)
            {
                words.push(site.word.span);
                edits.push(edit);
                owners.insert(owner);
            }
        }
        for (_, statement) in changes.iter().filter(|(owner, _)| owners.contains(owner)) {
            edits.push(self.lines_before(
                statement,
                &[set_line(statement, Prop::CurrentFrame, "setMax", "0")],
            ));
        }
        Some(Joint { words, edit: self.file.combine(edits)? })
    }
}
