//! The texts and lists that a run makes.
//!
//! Invariant: nothing is freed on its own. Between ticks, whatever is still in use moves to a fresh
//! heap, so making a text costs no allocation.

use std::ops::Range;

use crate::limits::{MAX_HEAP_BYTES, MAX_LIST_DEPTH, MAX_TEXT_BYTES};
use crate::program::{Kind, Row, Symbol, Symbols, Val};
use crate::runtime::error::{Result, RunError};

pub struct Heap<'p> {
    written: &'p Symbols,
    /// Names that scripts computed. Their symbols follow those of the written texts.
    computed: Symbols,
    computed_bytes: usize,
    space: Space,
}

#[derive(Default)]
struct Space {
    characters: String,
    texts: Vec<Range<u32>>,
    items: Vec<Val>,
    lists: Vec<List>,
}

struct List {
    items: Range<usize>,
    depth: usize,
}

impl<'p> Heap<'p> {
    pub fn new(written: &'p Symbols) -> Self {
        Self { written, computed: Symbols::default(), computed_bytes: 0, space: Space::default() }
    }

    pub fn bytes(&self) -> usize {
        let Space { characters, texts, items, lists } = &self.space;
        let tables = size_of_val(&texts[..]) + size_of_val(&items[..]) + size_of_val(&lists[..]);
        characters.len() + tables + self.computed_bytes
    }

    #[inline]
    pub fn symbol_text(&self, symbol: Symbol) -> &str {
        symbol_text(self.written, &self.computed, symbol)
    }

    /// The value's characters, if it is text.
    #[inline]
    pub fn text(&self, value: Val) -> Option<&str> {
        match value.kind() {
            Kind::Symbol(symbol) => Some(self.symbol_text(symbol)),
            Kind::Text(index) => Some(&self.space.characters[self.space.range(index)]),
            _ => None,
        }
    }

    pub fn items(&self, list: u32) -> &[Val] {
        &self.space.items[self.space.lists[list as usize].items.clone()]
    }

    pub fn intern(&mut self, text: &str) -> Symbol {
        self.written.find(text).unwrap_or_else(|| {
            let known = self.computed.len();
            let symbol = self.computed.intern(text);
            self.computed_bytes += (self.computed.len() - known) * (text.len() + 64);
            symbol + self.written.len()
        })
    }

    /// The symbol of a text, if it has one.
    #[inline]
    pub fn find_symbol(&self, value: Val) -> Option<Symbol> {
        value.as_symbol().or_else(|| {
            let text = self.text(value)?;
            self.written.find(text).or_else(|| Some(self.computed.find(text)? + self.written.len()))
        })
    }

    pub fn new_text(&mut self, text: &str) -> Result<Val> {
        let start = self.space.characters.len();
        check_text_length(text.len())?;
        self.check_size()?;
        self.space.characters.push_str(text);
        Ok(self.space.text_from(start))
    }

    /// Joins two pieces. A text that was the last to be made grows where it is.
    pub fn join(&mut self, left: Piece, right: Piece) -> Result<Val> {
        let length = |piece| match piece {
            Piece::Text(text) => self.text(text).map_or(0, str::len),
            Piece::Literal(text) => text.len(),
        };
        let (left_length, right_length) = (length(left), length(right));
        check_text_length(left_length + right_length)?;
        self.check_size()?;
        let end = self.space.characters.len();
        let start = if self.made_range(left).is_some_and(|range| range.end == end) {
            end - left_length
        } else {
            self.append(left);
            end
        };
        self.append(right);
        Ok(self.space.text_from(start))
    }

    pub fn new_list(&mut self, items: &[Val]) -> Result<Val> {
        let depth_of = |item: &Val| match item.kind() {
            Kind::List(list) => self.space.lists[list as usize].depth,
            _ => 0,
        };
        let depth = 1 + items.iter().map(depth_of).max().unwrap_or(0);
        if depth > MAX_LIST_DEPTH {
            let message = format!("lists are nested more than {MAX_LIST_DEPTH} deep");
            return Err(RunError::limit(message, "do not put a list back inside itself"));
        }
        self.check_size()?;
        Ok(self.space.list(items, depth))
    }

    /// Starts a fresh heap. Every value that is still wanted must go through the evacuator.
    pub fn start_evacuation<'h>(&'h mut self, agent: &'h dyn Fn(Row) -> Row) -> Evacuator<'h> {
        let old = std::mem::take(&mut self.space);
        let (texts, lists) = (vec![None; old.texts.len()], vec![None; old.lists.len()]);
        Evacuator { old, new: &mut self.space, texts, lists, agent }
    }

    fn made_range(&self, piece: Piece) -> Option<Range<usize>> {
        match piece {
            Piece::Text(text) if let Kind::Text(index) = text.kind() => {
                Some(self.space.range(index))
            }
            _ => None,
        }
    }

    fn append(&mut self, piece: Piece) {
        match (self.made_range(piece), piece) {
            (Some(range), _) => self.space.characters.extend_from_within(range),
            (None, Piece::Literal(text)) => self.space.characters.push_str(text),
            (None, Piece::Text(text)) => {
                let text = text.as_symbol().map(|it| symbol_text(self.written, &self.computed, it));
                self.space.characters.push_str(text.unwrap_or_default());
            }
        }
    }

    pub fn check_size(&self) -> Result {
        if self.bytes() > MAX_HEAP_BYTES {
            let message = format!("the agents' texts fill more than {} MB", MAX_HEAP_BYTES >> 20);
            return Err(RunError::limit(message, "keep texts short, or clear them now and then"));
        }
        Ok(())
    }
}

pub fn check_text_length(length: usize) -> Result {
    if length > MAX_TEXT_BYTES {
        let message = format!("this text has grown past {MAX_TEXT_BYTES} bytes");
        return Err(RunError::limit(message, "clear it now and then, or stop adding to it"));
    }
    Ok(())
}

#[inline]
fn symbol_text<'a>(written: &'a Symbols, computed: &'a Symbols, symbol: Symbol) -> &'a str {
    match symbol.index().checked_sub(written.len()) {
        None => written.text(symbol),
        Some(index) => computed.text(Symbol::new(index)),
    }
}

/// One side of a join.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    /// A value that is text.
    Text(Val),
    Literal(&'a str),
}

impl Space {
    #[inline]
    fn range(&self, text: u32) -> Range<usize> {
        let range = &self.texts[text as usize];
        range.start as usize..range.end as usize
    }

    fn text_from(&mut self, start: usize) -> Val {
        self.texts.push(start as u32..self.characters.len() as u32);
        Val::text(self.texts.len() as u32 - 1)
    }

    fn list(&mut self, items: &[Val], depth: usize) -> Val {
        let start = self.items.len();
        self.items.extend_from_slice(items);
        self.lists.push(List { items: start..self.items.len(), depth });
        Val::list(self.lists.len() as u32 - 1)
    }
}

/// Copies live values to a fresh heap. One that several props hold is copied once.
pub struct Evacuator<'h> {
    old: Space,
    new: &'h mut Space,
    texts: Vec<Option<Val>>,
    lists: Vec<Option<Val>>,
    agent: &'h dyn Fn(Row) -> Row,
}

impl Evacuator<'_> {
    #[inline]
    pub fn evacuate(&mut self, value: &mut Val) {
        if value.is_reference() {
            *value = self.moved(*value);
        }
    }

    fn moved(&mut self, value: Val) -> Val {
        match value.kind() {
            Kind::Agent(row) => Val::agent((self.agent)(row)),
            Kind::Prop(row, slot) => Val::prop((self.agent)(row), slot),
            Kind::Text(index) => *self.texts[index as usize].get_or_insert_with(|| {
                let start = self.new.characters.len();
                // Texts that grew in place share their bytes, and may not fit once apart. Then
                // `check_size` ends the run.
                if start <= MAX_HEAP_BYTES {
                    self.new.characters.push_str(&self.old.characters[self.old.range(index)]);
                }
                self.new.text_from(start)
            }),
            Kind::List(index) => self.lists[index as usize].unwrap_or_else(|| {
                let List { items, depth } = &self.old.lists[index as usize];
                let (mut items, depth) = (self.old.items[items.clone()].to_vec(), *depth);
                items.iter_mut().for_each(|item| self.evacuate(item));
                *self.lists[index as usize].insert(self.new.list(&items, depth))
            }),
            _ => value,
        }
    }
}
