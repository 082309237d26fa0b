//! Applying the fixes that cannot change a run.

use crate::{Diagnostics, Source};

/// A pass skips fixes that overlap, and one fix can uncover another, so there are several passes.
const MAX_PASSES: usize = 100;

/// A file after its safe fixes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixed {
    /// The new text, under the old name.
    pub source: Source,
    /// How many edits were made.
    pub count: usize,
    /// The faults that the new text still has.
    pub remaining: Diagnostics,
}

impl Fixed {
    /// Applies the safe fixes that `check` offers, until it offers none.
    pub fn of(source: &Source, check: impl Fn(&Source) -> Diagnostics) -> Self {
        let mut fixed = Self { source: source.clone(), count: 0, remaining: check(source) };
        for _ in 0..MAX_PASSES {
            let (text, count) = apply(&fixed.source.text, &fixed.remaining);
            if text == fixed.source.text {
                break;
            }
            fixed.source.text = text;
            fixed.count += count;
            fixed.remaining = check(&fixed.source);
        }
        fixed
    }
}

/// `text` after each safe fix that starts past the end of the one before, and how many those are.
fn apply(text: &str, faults: &Diagnostics) -> (String, usize) {
    let mut fixes: Vec<_> = faults.safe_fixes().collect();
    fixes.sort_by_key(|fix| fix.span);
    // Several faults may share one insertion.
    fixes.dedup();
    let (mut edited, mut done, mut count) = (String::new(), 0, 0);
    for fix in fixes {
        let span = fix.span.range();
        if let (Some(before), Some(_)) = (text.get(done..span.start), text.get(span.clone())) {
            edited.extend([before, &fix.replacement]);
            done = span.end;
            count += 1;
        }
    }
    (edited + &text[done..], count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CODES;

    /// Offers to make each `aa` an `a`, safely, and each `b` a `c`, as a mere suggestion.
    fn check(source: &Source) -> Diagnostics {
        let text = &source.text;
        let doubles = (0..text.len()).filter(|&at| text[at..].starts_with("aa"));
        let doubles = doubles.map(|at| CODES[0].at(at..at + 2, "aa").safe_fix(at..at + 2, "a"));
        let others = text.match_indices('b').map(|(at, _)| at..at + 1);
        doubles.chain(others.map(|span| CODES[0].at(span.clone(), "b").fix(span, "c"))).collect()
    }

    #[test]
    fn more_faults_than_are_shown_are_fixed_in_one_pass() {
        let passes = std::cell::Cell::new(0);
        let fixed = Fixed::of(&Source::new("x", "aa ".repeat(5000)), |source| {
            passes.set(passes.get() + 1);
            let mut faults = Diagnostics::new();
            faults.append(check(source));
            assert!(faults.iter().len() <= crate::MAX_KEPT);
            faults
        });
        assert_eq!((fixed.source.text, passes.get()), ("a ".repeat(5000), 2));
    }

    #[test]
    fn overlapping_fixes_wait_for_a_later_pass_and_suggestions_are_left() {
        let fixed = Fixed::of(&Source::new("x", "aaaaabaa"), check);
        assert_eq!((fixed.source.text.as_str(), fixed.count), ("aba", 5));
        assert_eq!(fixed.remaining.to_string(), "b");
    }
}
