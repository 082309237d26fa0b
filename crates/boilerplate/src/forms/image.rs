//! Reads steam.dance's image saves, which hold a world in the colours of a PNG.
//!
//! In version 2 a pixel is one cell. In the older saves, which have no version, it is three.

use std::io::Cursor;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use dslc_diagnostics::json::Json;
use dslc_diagnostics::{Diagnostic, Span, quoted};
use png::{Decoder, DecodingError, OutputInfo, Transformations};

use super::names::{self, SOLID, THIN, integer};
use crate::codes::BAD_IMAGE;
use crate::limits::MAX_IMAGE_PIXELS;
use crate::world::{Cell, Draft, Glue, Offset, Pos, ShuttleCell};

pub(super) const PREFIX: &str = "data:image/png;base64,";

/// The fields of an image save.
pub(super) struct Save<'a> {
    pub img: Json<'a>,
    pub version: Option<Json<'a>>,
    pub offset: [Option<Json<'a>>; 2],
}

impl Save<'_> {
    /// Fills `draft` in reading order.
    pub fn read(&self, draft: &mut Draft) -> Result<(), Diagnostic> {
        self.check_version()?;
        let origin = Pos::new(coordinate(self.offset[0])?, coordinate(self.offset[1])?);
        let (info, bytes) = self.decode()?;
        let (span, samples) = (self.span(), info.color_type.samples());
        // In a grey image one sample stands for all three colours.
        let channels = if samples >= 3 { [0, 1, 2] } else { [0; 3] };
        for (dy, row) in (0..).zip(bytes.chunks_exact(info.line_size)) {
            for (dx, pixel) in (0..).zip(row.chunks_exact(samples)) {
                let colour @ [red, green, _] = channels.map(|channel| pixel[channel]);
                if draft.is_full() {
                    return Ok(());
                } else if self.version.is_none() {
                    for (dx, byte) in (3 * dx..).zip(colour) {
                        read_byte(origin + Offset::new(dx, dy), byte, span, draft)?;
                    }
                } else if red | green != 0 {
                    read_pixel(origin + Offset::new(dx, dy), red, green, span, draft)?;
                }
            }
        }
        Ok(())
    }

    /// The start of the image's text, which stands for all of it in a report.
    fn span(&self) -> Span {
        let start = self.img.span().range().start;
        Span::new(start, start + self.img.raw().floor_char_boundary(PREFIX.len()))
    }

    fn check_version(&self) -> Result<(), Diagnostic> {
        let Some(version) = self.version.filter(|&version| integer(version) != Some(2)) else {
            return Ok(());
        };
        let message = format!("this image save is of version {}", quoted(version.raw()));
        let help = r#"only saves with `"v": 2` or no `"v"` can be read; save the world again on steam.dance"#;
        Err(BAD_IMAGE.at(version.span(), message).help(help))
    }

    fn decode(&self) -> Result<(OutputInfo, Vec<u8>), Diagnostic> {
        let fault = |message: String| BAD_IMAGE.at(self.span(), message);
        let damaged =
            |message| fault(message).help("it may have been cut short when it was copied");
        let unreadable =
            |error: DecodingError| damaged(format!("the image is no sound PNG: {error}"));

        let url = self.img.string().unwrap_or_default();
        let base64 = (url.strip_prefix(PREFIX))
            .ok_or_else(|| fault(format!("the image must be a text that starts `{PREFIX}`")))?;
        let file = (STANDARD.decode(base64.split_ascii_whitespace().collect::<String>()))
            .map_err(|_| damaged("the image's base64 is damaged".into()))?;

        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        if u64::from(width) * u64::from(height) > MAX_IMAGE_PIXELS {
            let large = fault(format!("the image is {width} by {height} pixels"));
            return Err(large.help(format!("the most is {MAX_IMAGE_PIXELS} pixels in all")));
        }
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let info = reader.next_frame(&mut bytes).map_err(unreadable)?;
        bytes.truncate(info.buffer_size());
        Ok((info, bytes))
    }
}

fn coordinate(field: Option<Json>) -> Result<i32, Diagnostic> {
    field.map_or(Ok(0), |field| {
        integer(field).ok_or_else(|| BAD_IMAGE.at(field.span(), "an offset is a whole number"))
    })
}

/// A pixel of version 2: red is the ground, and green the shuttle layer.
fn read_pixel(
    pos: Pos,
    red: u8,
    green: u8,
    span: Span,
    draft: &mut Draft,
) -> Result<(), Diagnostic> {
    let cell = ground(red).ok_or_else(|| strange(pos, "red", red, "cell", span))?;
    draft.dig(pos, cell, Some(span));
    if green != 0 {
        let shuttle = names::shuttle_cell(pos, green);
        draft.stand(
            shuttle.ok_or_else(|| strange(pos, "green", green, "shuttle", span))?,
            Some(span),
        );
    }
    Ok(())
}

/// A colour byte of a save with no version: the ground, plus a bit for a shuttle cell that is glued to
/// all that it touches.
fn read_byte(pos: Pos, byte: u8, span: Span, draft: &mut Draft) -> Result<(), Diagnostic> {
    let cell = ground(byte & !(SOLID | THIN));
    if let Some(cell) = cell.ok_or_else(|| strange(pos, "the value", byte, "cell", span))? {
        draft.dig(pos, Some(cell), Some(span));
        if byte & (SOLID | THIN) != 0 {
            draft.stand(ShuttleCell { pos, solid: byte & SOLID != 0, glue: Glue::ALL }, Some(span));
        }
    }
    Ok(())
}

/// The ground that a number stands for, if any. The inner `None` is rock.
fn ground(number: u8) -> Option<Option<Cell>> {
    Some(match number {
        0 => None,
        1 => Some(Cell::Nothing),
        2 => Some(Cell::ThinSolid),
        3 => Some(Cell::Positive),
        4 => Some(Cell::Negative),
        5 => Some(Cell::Bridge),
        6 => Some(Cell::Ribbon),
        7 => Some(Cell::RibbonBridge),
        32..48 => Some(Cell::Ins(number - 32)),
        _ => return None,
    })
}

/// One strange colour means that the picture is no world or was resampled, so it ends the reading.
fn strange(pos: Pos, channel: &str, value: u8, meaning: &str, span: Span) -> Diagnostic {
    BAD_IMAGE
        .at(span, format!("the pixel for {pos} has {channel} {value}, which is no {meaning}"))
        .help("scaling an image save or changing its colours destroys it")
}
