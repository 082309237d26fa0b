//! The codes of faults in ScriptText.

use dslc_diagnostics::{Example, codes};

const fn script(text: &'static str) -> Example {
    Example::check("bee.gemscript", text)
}

codes! {
    /// Some text is not part of any word or value.
    /// A statement is made of words, numbers, quoted text, `{{ expressions }}` and `[[` blocks `]]`,
    /// with spaces between them. It has no commas or semicolons, and calculates only inside braces.
    pub STRAY_TEXT: Error "gemstep::stray_text" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo 5;\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo 5\n"),
    }

    /// A typographic character stands in place of a plain one.
    /// Word processors and web pages swap quotes, dashes and spaces for typographic ones, which look
    /// alike but mean nothing in a script. Inside quoted text and comments they are fine.
    pub LOOKALIKE: Error "gemstep::lookalike" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop statusText setTo ‘busy’\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop statusText setTo 'busy'\n"),
    }

    /// The file holds the markers of an unfinished merge.
    /// When two people change the same lines, version control leaves both versions in the file,
    /// between markers, for somebody to choose from.
    pub MERGE_CONFLICT: Error "gemstep::merge_conflict" {
        wrong: script(
            "# BLUEPRINT Bee\n# PROGRAM INIT\n<<<<<<< mine\nprop x setTo 1\n=======\nprop x setTo 2\n>>>>>>> yours\n"
        ),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo 2\n"),
    }

    /// A number is not written as scripts write them.
    /// A number is written in decimal digits, with a dot before any fraction, and with no unit.
    pub BAD_NUMBER: Error "gemstep::bad_number" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo 1,5\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo 1.5\n"),
    }

    /// A sign stands before something that is not a number.
    /// Outside braces, a sign such as `-` is part of a number. It cannot be applied to a name or to
    /// text, and a name cannot have a dash in it.
    pub BAD_SIGN: Error "gemstep::bad_sign" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop x setTo -agent.y\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nexprPush {{ -agent.y }}\npropPop x\n"),
    }

    /// A dotted name has a part missing.
    /// A dotted name, such as `Bee.x`, has a name on both sides of each dot and no spaces. `true`,
    /// `false` and `null` are values, not names.
    pub BAD_REFERENCE: Error "gemstep::bad_reference" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop Bee. x setTo 5\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop Bee.x setTo 5\n"),
    }

    /// A quote or `{{` is not closed on its line.
    /// Quoted text and `{{ expressions }}` end on the line where they start.
    pub UNCLOSED: Error "gemstep::unclosed" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop statusText setTo 'busy\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\nprop statusText setTo 'busy'\n"),
    }

    /// A block has no `]]`.
    /// Every `[[` needs a `]]` before the next `#` directive, and before the script ends.
    pub UNCLOSED_BLOCK: Error "gemstep::unclosed_block" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nevery 1 [[\n  prop x add 1\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nevery 1 [[\n  prop x add 1\n]]\n"),
    }

    /// A `]]` has no block to close.
    /// There is a `]]` too many, or a `[[`
    /// is missing further up.
    pub STRAY_CLOSE: Error "gemstep::stray_close" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nevery 1 [[\n  prop x add 1\n]]\n]]\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nevery 1 [[\n  prop x add 1\n]]\n"),
    }

    /// An expression cannot be read.
    /// Between `{{` and `}}` stands one calculation, written as in JavaScript: values joined by
    /// operators such as `+`, `>`, `==`, `&&` (and) and `||` (or).
    pub BAD_EXPRESSION: Error "gemstep::bad_expression" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\ndbgOut {{ agent.x > 0 and agent.y > 0 }}\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\ndbgOut {{ agent.x > 0 && agent.y > 0 }}\n"),
    }

    /// The GEM-STEP app reads this text in another way.
    /// The text is right, and dslc reads it as it is written, but the app loses or changes
    /// part of it, mostly without a word. `dslc fmt` mends most of these.
    pub APP_MISREADS: Warning "gemstep::app_misreads" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nevery 1 [[\n  prop x add 1]]\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM UPDATE\nevery 1 [[\n  prop x add 1\n]]\n"),
    }

    /// Something is nested past a limit.
    /// Blocks, brackets, chains of operators and a project's lists can be nested only so far. The
    /// limits lie well beyond what a person writes.
    pub TOO_DEEP: Error "gemstep::too_deep" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\ndbgOut {{ 0« + 1»×5000 }}\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\ndbgOut {{ 5000 }}\n"),
    }

    /// A line or a file is past a limit.
    /// The length of a line, and the number of words and values in a file, have limits that lie well
    /// beyond what a person writes.
    pub TOO_LARGE: Error "gemstep::too_large" {
        wrong: script("# BLUEPRINT Bee\n# PROGRAM INIT\ndbgOut '«buzz»×300000'\n"),
        right: script("# BLUEPRINT Bee\n# PROGRAM INIT\ndbgOut 'buzz'\n"),
    }
}
