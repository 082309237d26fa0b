//! Follows a script's `#` lines, which divide it into blueprints and sections.

use dslc_diagnostics::{Diagnostic, Diagnostics, Span, closest, quoted};

use super::codes::{BAD_DIRECTIVE, MISPLACED_DIRECTIVE, UNKNOWN_SECTION};
use super::model::{Blueprint, Document, Section, SectionKind, Tag};
use crate::syntax::{Arena, Literal, Statement, Token, TokenKind};

/// The words that can follow `#`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directive {
    Blueprint,
    Program,
    Tag,
}

impl Directive {
    pub const ALL: [Self; 3] = [Self::Blueprint, Self::Program, Self::Tag];

    pub fn name(self) -> &'static str {
        match self {
            Self::Blueprint => "BLUEPRINT",
            Self::Program => "PROGRAM",
            Self::Tag => "TAG",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Blueprint => "Starts the script of one kind of agent.",
            Self::Program => "Starts a section, which says when the statements after it run.",
            Self::Tag => "Says how people may steer this blueprint's agents in the GEM-STEP app.",
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Blueprint => "# BLUEPRINT Fish",
            Self::Program => "# PROGRAM UPDATE",
            Self::Tag => "# TAG isCharControllable true",
        }
    }

    /// The directive called `word`, in any letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|directive| directive.name().eq_ignore_ascii_case(word))
    }
}

/// A `.gemscript`, in which each `# BLUEPRINT` starts a new one.
pub(super) fn lone_script<'a>(
    statements: &'a [Statement<'a>],
    arena: &'a Arena,
    faults: &mut Diagnostics,
) -> Document<'a> {
    let splitter = Splitter::split(statements, true, arena, faults);
    let mut parts = splitter.finished.into_iter().chain([splitter.current]);
    let loose = parts.next().unwrap_or_default().sections;
    Document { loose, blueprints: parts.collect(), ..Document::default() }
}

/// A project's `scriptText`, and whether it has its `# BLUEPRINT` line.
pub(super) fn blueprint<'a>(
    statements: &'a [Statement<'a>],
    arena: &'a Arena,
    faults: &mut Diagnostics,
) -> (Blueprint<'a>, bool) {
    let splitter = Splitter::split(statements, false, arena, faults);
    (splitter.current, splitter.is_named)
}

/// The script of an instance or a round, which has no directives. `owner` is what to call it.
pub(super) fn plain<'a>(
    statements: &'a [Statement<'a>],
    owner: &str,
    arena: &'a Arena,
    faults: &mut Diagnostics,
) -> &'a [Statement<'a>] {
    for span in statements.iter().filter_map(directive_span) {
        let fault =
            MISPLACED_DIRECTIVE.at(span, format!("the script of {owner} cannot have `#` lines"));
        faults.push(fault.help("it runs once, from top to bottom; delete this line"));
    }
    without_directives(statements, arena)
}

fn without_directives<'a>(
    statements: &'a [Statement<'a>],
    arena: &'a Arena,
) -> &'a [Statement<'a>] {
    if !statements.iter().any(Statement::is_directive) {
        return statements;
    }
    arena.list(&Vec::from_iter(statements.iter().copied().filter(|it| !it.is_directive())))
}

fn directive_span(statement: &Statement) -> Option<Span> {
    statement.span().filter(|_| statement.is_directive())
}

struct Splitter<'a, 'f> {
    arena: &'a Arena,
    faults: &'f mut Diagnostics,
    is_lone: bool,
    /// In a lone script, what came before the first blueprint, and then each finished one.
    finished: Vec<Blueprint<'a>>,
    current: Blueprint<'a>,
    is_named: bool,
    /// The statements from the one that is being taken on.
    rest: &'a [Statement<'a>],
    /// The statements from the start of the last section on.
    section_start: &'a [Statement<'a>],
}

impl<'a, 'f> Splitter<'a, 'f> {
    fn split(
        statements: &'a [Statement<'a>],
        is_lone: bool,
        arena: &'a Arena,
        faults: &'f mut Diagnostics,
    ) -> Self {
        let mut splitter = Self {
            arena,
            faults,
            is_lone,
            finished: Vec::new(),
            current: Blueprint::default(),
            is_named: false,
            rest: statements,
            section_start: statements,
        };
        while let [statement, rest @ ..] = splitter.rest {
            splitter.take(statement);
            splitter.rest = rest;
        }
        splitter.close();
        splitter
    }

    fn take(&mut self, statement: &Statement<'a>) {
        if let Some(span) = directive_span(statement) {
            // The parser has spoken of a broken line. Following what is left of it avoids echoes.
            if let Err(fault) = self.directive(statement.arguments(), span)
                && !statement.is_broken()
            {
                self.faults.push(*fault);
            }
            self.current.span = self.current.span.to(span);
            return;
        }
        let span = statement.span_with_comment();
        if let (Some(span), true) = (span, self.current.sections.is_empty()) {
            self.open(SectionKind::Init, None, span);
        }
        if let Some(section) = self.current.sections.last_mut() {
            section.span = section.span.to(span.unwrap_or(section.span));
            self.current.span = self.current.span.to(section.span);
        }
    }

    fn open(&mut self, kind: SectionKind, heading: Option<Span>, span: Span) {
        self.close();
        self.section_start = &self.rest[usize::from(heading.is_some())..];
        self.current.sections.push(Section { kind, heading, span, statements: &[] });
    }

    /// Gives the last section the statements up to the one that is being taken.
    fn close(&mut self) {
        if let Some(section) = self.current.sections.last_mut() {
            let own = &self.section_start[..self.section_start.len() - self.rest.len()];
            section.statements = without_directives(own, self.arena);
        }
    }

    fn directive(&mut self, words: &[Token<'a>], span: Span) -> Result<(), Box<Diagnostic>> {
        let first = words.first().and_then(Token::name).unwrap_or_default();
        let Some(directive) = Directive::named(first.text) else {
            return Err(self.unknown(words, span).into());
        };
        let incomplete = |what: &str| {
            let fault = BAD_DIRECTIVE.at(span, format!("`# {}` needs {what}", directive.name()));
            fault.help(format!("for example, `{}`", directive.example()))
        };
        let name = words.get(1).and_then(Token::name);
        let used = match directive {
            Directive::Blueprint => {
                self.start_blueprint(span)?;
                self.current.name = name.ok_or_else(|| incomplete("a name of one word"))?;
                self.current.base = words.get(2).and_then(Token::name);
                2 + usize::from(self.current.base.is_some())
            }
            Directive::Program => {
                let name = name.ok_or_else(|| incomplete("the name of a section"))?;
                let names = SectionKind::ALL.map(SectionKind::name);
                let kind = SectionKind::named(name.text);
                let guess = || SectionKind::named(closest(name.text, names)?);
                self.open(
                    kind.or_else(guess).unwrap_or(SectionKind::Update),
                    Some(name.span),
                    span,
                );
                kind.ok_or_else(|| {
                    UNKNOWN_SECTION
                        .at(name.span, format!("there is no section called {}", quoted(name.text)))
                        .help("`INIT` runs once for each agent, and `UPDATE` on every tick")
                        .suggest(name.text, names)
                })?;
                2
            }
            Directive::Tag => {
                let value = words.get(2).map(|token| &token.kind);
                let (Some(name), Some(&TokenKind::Literal(Literal::Boolean(value)))) =
                    (name, value)
                else {
                    return Err(incomplete("a name, and then `true` or `false`").into());
                };
                self.tag(name.text, name.span, value)?;
                3
            }
        };
        words.get(used).map_or(Ok(()), |extra| {
            let fault = BAD_DIRECTIVE.at(
                extra.span.to(Span::point(span.end as usize)),
                "this directive has too many words",
            );
            Err(fault.help(format!("it should look like `{}`", directive.example())).into())
        })
    }

    /// Reports a `#` line that is no directive, and follows it if it is plain what was meant.
    fn unknown(&mut self, words: &[Token<'a>], span: Span) -> Diagnostic {
        let help =
            "a `#` line is `# BLUEPRINT`, `# PROGRAM` or `# TAG`; a comment starts with `//`";
        let Some(word) = words.first().and_then(Token::name) else {
            return BAD_DIRECTIVE.at(span, "this `#` is not followed by a directive").help(help);
        };
        let names = Directive::ALL.map(Directive::name);
        if let Some(meant) = closest(word.text, names) {
            let mut mended = words.to_vec();
            mended[0].kind = TokenKind::Word(meant);
            // One message for the line is enough.
            let _ = self.directive(&mended, span);
        }
        let message = format!("there is no directive called {}", quoted(word.text));
        BAD_DIRECTIVE.at(word.span, message).help(help).suggest(word.text, names)
    }

    fn start_blueprint(&mut self, span: Span) -> Result<(), Box<Diagnostic>> {
        if self.is_lone {
            self.close();
            let next = Blueprint { span, ..Blueprint::default() };
            self.finished.push(std::mem::replace(&mut self.current, next));
        } else if self.is_named {
            let fault =
                MISPLACED_DIRECTIVE.at(span, "this script already has a `# BLUEPRINT` line");
            return Err(fault
                .help("in a project, each blueprint has its own entry in `blueprints`")
                .into());
        }
        self.is_named = true;
        self.current.name.span = span;
        Ok(())
    }

    fn tag(&mut self, name: &str, span: Span, value: bool) -> Result<(), Box<Diagnostic>> {
        let names = Tag::NAMES.map(|(name, _)| name);
        let known =
            names.into_iter().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
                BAD_DIRECTIVE
                    .at(span, format!("there is no tag called {}", quoted(name)))
                    .help(format!("the tags are `{}`", names.join("`, `")))
                    .suggest(name, names)
            })?;
        if self.is_lone && !self.is_named {
            let fault = MISPLACED_DIRECTIVE.at(span, "this tag belongs to no blueprint");
            return Err(fault.help("move it below a `# BLUEPRINT` line").into());
        }
        self.current.tags.retain(|tag| tag.name != known);
        self.current.tags.push(Tag { name: known.to_owned(), value });
        Ok(())
    }
}
