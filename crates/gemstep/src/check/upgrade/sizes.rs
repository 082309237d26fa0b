//! Moves sizes from Physics, which once held them, to Costume.
//!
//! Where both hold one, the two multiply. So a blueprint's sizes move all at once or not at all.

use dslc_diagnostics::Span;
use rustc_hash::FxHashSet;

use super::calls::{number, set_line};
use super::{Edit, Joint, Site, Upgrader, is_read};
use crate::check::lint::usage::MaybeBlueprint;
use crate::check::meaning::Meaning;
use crate::file::Splice;
use crate::program::{BlueprintId, TestId};
use crate::vocabulary::{Feature, Keyword, Method, Prop, PropMethod, Rule, Term};

impl<'u> Upgrader<'u> {
    /// One edit for every blueprint whose sizes can move without a change.
    pub(super) fn all_sizes(&self) -> Option<Joint> {
        let (mut moves, mut staying) = (Vec::new(), FxHashSet::default());
        let seen = self.seen();
        for site in self.sites.iter().filter(|site| is_size(site)) {
            let blueprint = self.owner(site)?;
            let is_in = |set: &FxHashSet<_>| set.contains(&Some(blueprint)) || set.contains(&None);
            // Vision uses the width of Physics and ignores that of Costume. It uses the scale of either.
            let can_move = self.has_costume(blueprint)
                && !is_in(&self.usage.sized_by_costume)
                && (is_scale(site) || !is_in(&seen));
            match self.moved(site).filter(|_| can_move) {
                Some(edit) => moves.push((blueprint, site.word.span, edit)),
                None => staying.extend([blueprint]),
            }
        }
        moves.retain(|(blueprint, ..)| !staying.contains(blueprint));
        let (words, edits) = moves.into_iter().map(|(_, word, edit)| (word, edit)).unzip();
        Some(Joint { words, edit: self.file.combine(edits)? })
    }

    pub(super) fn size(&self, site: &Site<'u>) -> Option<Edit> {
        let blueprint = self.owner(site)?;
        self.moved(site).filter(|_| self.has_costume(blueprint)).map(Edit::Suggested)
    }

    fn has_costume(&self, blueprint: BlueprintId) -> bool {
        self.table.program.blueprints[blueprint].features.has(Feature::Costume)
    }

    /// The blueprints that Vision looks at.
    fn seen(&self) -> FxHashSet<MaybeBlueprint> {
        let tested = self.table.program.conditions.iter().filter(|condition| {
            let TestId::BuiltIn(test) = condition.test else { return false };
            matches!(test.facts(), Rule::Seen | Rule::Unseen | Rule::SeenInColor)
        });
        let watched = self.usage.watches.iter().map(|&(_, target)| target);
        tested.map(|condition| condition.b).chain(watched).collect()
    }

    /// The edit that makes one use of a size a use of Costume's.
    fn moved(&self, site: &Site<'u>) -> Option<Splice> {
        let Meaning::Prop(old) = site.word.meaning else {
            let sides = site.arguments_of(Method::SetSize)?;
            let [width, height] = [sides.first()?, sides.last()?]
                .map(|side| Some(self.value(side)).filter(|_| number(side).is_some()));
            let lines = [(Prop::Width, width?), (Prop::Height, height?)];
            let lines = lines.map(|(prop, side)| set_line(site.statement, prop, "setTo", &side));
            return self.rewrite(site.statement, lines);
        };
        let (start, word) = (site.statement.span()?.range().start, site.word.span.range());
        let physics = Feature::Physics.name();
        let at = start + self.file.text[start..word.start].rfind(physics)?;
        let renaming = Splice {
            span: Span::new(at, at + physics.len()),
            text: Feature::Costume.name().into(),
        };
        let Some((least, most)) = old.facts().limits else { return Some(renaming) };
        let mut rest =
            site.statement.tokens.iter().skip_while(|it| it.span.range().start < word.end);
        let is_target = site.statement.tokens.get(1)?.span.range().contains(&at);
        let method = rest.next().and_then(|token| PropMethod::find(token.word()?));
        match (site.keyword().filter(|_| is_target), method) {
            (Some(Keyword::IfFeatProp | Keyword::FeatPropPush), _) => Some(renaming),
            (Some(Keyword::FeatProp), Some(PropMethod::SetTo))
                if rest.next().and_then(number).is_some_and(|it| (least..=most).contains(&it)) =>
            {
                Some(renaming)
            }
            (_, Some(PropMethod::SetMin | PropMethod::SetMax | PropMethod::SetWrap)) => None,
            // Costume's scales have no limits, so a value that is worked out needs those of Physics.
            (Some(Keyword::FeatProp | Keyword::FeatPropPop), _) => {
                let new = Prop::find_in(Some(Feature::Costume), old.name())?;
                let changes = [("setMin", least), ("setMax", most)];
                let lines = changes.map(|(method, limit)| {
                    set_line(site.statement, new, method, &limit.to_string())
                });
                self.file.combine(vec![self.lines_before(site.statement, &lines), renaming])
            }
            _ => is_read(self.file.text, site.word.span).then_some(renaming),
        }
    }
}

pub(super) fn is_size(site: &Site) -> bool {
    match site.word.meaning {
        Meaning::Prop(prop) => {
            prop.entry().retired.is_some() && prop.facts().feature == Some(Feature::Physics)
        }
        meaning => matches!(meaning, Meaning::Method(Method::SetSize)),
    }
}

fn is_scale(site: &Site) -> bool {
    matches!(site.word.meaning, Meaning::Prop(Prop::PhysicsScale | Prop::PhysicsScaleY))
}
