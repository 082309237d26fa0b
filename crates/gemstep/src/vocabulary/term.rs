//! What all the words of the vocabulary have in common, and the macro that declares them.

/// How a word is spelled, and what it is for.
#[derive(Debug)]
pub struct Entry {
    /// The usual spelling.
    pub name: &'static str,
    /// Other spellings that the GEM-STEP app takes too.
    pub also: &'static [&'static str],
    /// Spellings from earlier dialects, which the app no longer takes.
    pub older: &'static [&'static str],
    /// If the app has dropped the word altogether, what it has in its place.
    pub retired: Option<&'static str>,
    pub(super) help: &'static str,
}

/// One kind of word: a keyword, a feature, a prop and so on.
pub trait Term: Copy + PartialEq + 'static {
    /// Every word of this kind.
    const ALL: &'static [Self];
    /// Whether letter case is free.
    const ANY_CASE: bool;

    /// The word's spellings.
    fn entry(self) -> &'static Entry;

    /// The usual spelling.
    fn name(self) -> &'static str {
        self.entry().name
    }

    /// A line of help, in Markdown.
    fn help(self) -> &'static str {
        self.entry().help
    }

    /// Whether `text` is one of the word's spellings.
    fn is_spelled(self, text: &str) -> bool {
        let same = |name: &&str| {
            if Self::ANY_CASE { name.eq_ignore_ascii_case(text) } else { *name == text }
        };
        let entry = self.entry();
        same(&entry.name) || entry.also.iter().any(same) || entry.older.iter().any(same)
    }

    /// The first word of this kind that is spelled as `text`.
    fn find(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|term| term.is_spelled(text))
    }
}

/// Declares an enum of words. Each line gives the help as a doc comment, the variant, its
/// spellings, and after `=>` whatever else is known of a word of this kind.
macro_rules! terms {
    (
        $(#[doc = $doc:literal])+
        $kind:ident, any_case: $any_case:literal $(, facts: $facts:ty)?;
        $(
            $(#[doc = $help:literal])+
            $variant:ident $name:literal
            $(also $also:literal)* $(older $older:literal)* $(retired $retired:literal)?
            $(=> $fact:expr)?;
        )+
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[allow(clippy::enum_variant_names, reason = "variants follow the words of the language")]
        pub enum $kind {
            $($(#[doc = $help])+ $variant),+
        }

        impl $crate::vocabulary::Term for $kind {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const ANY_CASE: bool = $any_case;

            fn entry(self) -> &'static $crate::vocabulary::Entry {
                static ENTRIES: &[$crate::vocabulary::Entry] = &[$($crate::vocabulary::Entry {
                    name: $name,
                    also: &[$($also),*],
                    older: &[$($older),*],
                    retired: terms!(@option $($retired)?),
                    help: concat!($($help),+).trim_ascii_start(),
                }),+];
                &ENTRIES[self as usize]
            }
        }

        terms!(@facts $kind $($facts)?; $($($fact,)?)+);
    };
    (@option) => { None };
    (@option $some:literal) => { Some($some) };
    (@facts $kind:ident;) => {};
    (@facts $kind:ident $facts:ty; $($fact:expr,)+) => {
        impl $kind {
            /// What else is known of the word.
            #[inline]
            pub fn facts(self) -> &'static $facts {
                static FACTS: &[$facts] = &[$($fact),+];
                &FACTS[self as usize]
            }
        }
    };
}

pub(super) use terms;
