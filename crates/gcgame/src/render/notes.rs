//! Fits a note on a card. SVG does not wrap text and its font is unknown, so widths are estimated,
//! on the wide side.

/// `note` on at most `most_lines` lines of `width` ems, broken between words where it can be. An
/// ellipsis marks a cut.
pub fn lines(note: &str, width: f64, most_lines: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = note.trim();
    while !rest.is_empty() && lines.len() < most_lines {
        let mut line = fitting(rest, width);
        if line.len() < rest.len() && lines.len() + 1 == most_lines {
            lines.push(format!("{}…", fitting(rest, width - em_width('…')).trim_end()));
            break;
        }
        if rest[line.len()..].starts_with(|next: char| !next.is_whitespace()) {
            line = line.rsplit_once(char::is_whitespace).map_or(line, |(words, _)| words);
        }
        lines.push(line.trim_end().to_owned());
        rest = rest[line.len()..].trim_start();
    }
    lines
}

/// As much of the start of `text` as fits in `width` ems.
fn fitting(text: &str, width: f64) -> &str {
    let mut used = 0.0;
    let overflows = |character| {
        used += em_width(character);
        used > width
    };
    &text[..text.find(overflows).unwrap_or(text.len())]
}

fn em_width(character: char) -> f64 {
    match character {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | '\'' => 0.32,
        'f' | 'r' | 't' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        '!'..='~' | 'à'..='ž' => 0.84,
        '\u{300}'..='\u{36f}' => 0.01,
        '\u{2600}'..='\u{2bff}' | '\u{1f000}'.. => 1.4,
        _ => 1.1,
    }
}
