//! Finding the word that was probably meant.

/// A longer word gets no suggestion: it is hardly a misspelling, and comparing it is slow.
const MAX_WORD_BYTES: usize = 64;

/// The candidate nearest to `word`, if about a third of its letters or fewer would have to change.
/// Letter case costs nothing, and the first of equally near candidates wins.
///
/// ```
/// use dslc_diagnostics::closest;
///
/// assert_eq!(closest("tuches", ["sees", "touches"]), Some("touches"));
/// assert_eq!(closest("hugs", ["sees", "touches"]), None);
/// ```
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let lower = word.to_lowercase();
    let reach = (lower.chars().count() + 1) / 3;
    let own = character_set(&lower);
    candidates
        .into_iter()
        .filter(|&candidate| candidate != word && candidate.len().abs_diff(word.len()) <= reach)
        .filter(|candidate| {
            // Each character that only one of the two has takes an edit, which rules out most.
            let theirs = character_set(candidate);
            (own & !theirs).count_ones().max((theirs & !own).count_ones()) as usize <= reach
        })
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A bit for each ASCII character of `word`, in either case. Several characters share each bit.
fn character_set(word: &str) -> u32 {
    word.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << (u32::from(byte) % u32::BITS))
}
