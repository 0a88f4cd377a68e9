//! Plain data as a run of bytes, which is how a game's state is kept. Equal data has equal bytes, so a search can hash
//! it, and any thread can hand it to Lua.

use std::sync::Arc;

use super::Data;

const NIL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
const NUMBER: u8 = 3;
const LONG_TEXT: u8 = 4;
/// A table is its header, the values at 1, 2, 3…, and then its other keys and values in the order of `Data`.
const FLAT_TABLE: u8 = 5;
const NESTED_TABLE: u8 = 6;
/// Tags from here up stand for the whole numbers from 0.
const SMALL_NUMBER: u8 = 8;
/// Tags from here up begin a text of that length.
const SHORT_TEXT: u8 = 128;

/// A tag, and three counts: bytes, listed values, and other entries.
const HEADER: usize = 13;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed(Arc<[u8]>);

impl Packed {
    /// The bytes must be those of another `Packed`, or of a `Writer`.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn item(&self) -> Item<'_> {
        Item::take(&mut self.bytes())
    }

    /// Wide enough to stand for the data: a thousand million states share one less often than once in 10^20 searches.
    pub(crate) fn hash(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128(&self.0)
    }
}

impl From<&Data> for Packed {
    fn from(data: &Data) -> Self {
        let mut writer = Writer::default();
        writer.data(data);
        Self::from_bytes(&writer.bytes)
    }
}

impl From<Table<'_>> for Packed {
    fn from(table: Table) -> Self {
        Self::from_bytes(table.whole)
    }
}

/// A value, read in place.
#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Nil,
    Flag(bool),
    Number(f64),
    /// UTF-8.
    Text(&'a [u8]),
    Table(Table<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    /// How many values are at 1, 2, 3…
    pub(crate) listed: usize,
    /// How many entries there are besides.
    pub(crate) others: usize,
    pub(super) holds_tables: bool,
    /// With its header.
    whole: &'a [u8],
}

#[inline]
fn take_bytes<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(count);
    *bytes = rest;
    taken
}

#[inline]
fn take_array<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    take_bytes(bytes, N).try_into().expect("it is that long")
}

#[inline]
fn take_count(bytes: &mut &[u8]) -> usize {
    u32::from_le_bytes(take_array(bytes)) as usize
}

impl<'a> Item<'a> {
    /// Reads the first value, and moves past it.
    #[inline(always)]
    pub(super) fn take(bytes: &mut &'a [u8]) -> Self {
        let all = *bytes;
        let [tag] = take_array(bytes);
        match tag {
            SHORT_TEXT.. => Self::Text(take_bytes(bytes, usize::from(tag - SHORT_TEXT))),
            SMALL_NUMBER.. => Self::Number(f64::from(tag - SMALL_NUMBER)),
            FALSE | TRUE => Self::Flag(tag == TRUE),
            NUMBER => Self::Number(f64::from_le_bytes(take_array(bytes))),
            LONG_TEXT => {
                let length = take_count(bytes);
                Self::Text(take_bytes(bytes, length))
            }
            FLAT_TABLE | NESTED_TABLE => {
                let (length, listed, others) = (take_count(bytes), take_count(bytes), take_count(bytes));
                take_bytes(bytes, length);
                Self::Table(Table { listed, others, holds_tables: tag == NESTED_TABLE, whole: &all[..HEADER + length] })
            }
            _ => Self::Nil,
        }
    }

    /// Nil, unless this is a table with that key.
    pub(crate) fn get(self, key: &str) -> Self {
        if let Self::Table(table) = self {
            for (name, value) in table.entries() {
                if matches!(name, Self::Text(name) if name == key.as_bytes()) {
                    return value;
                }
            }
        }
        Self::Nil
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { str::from_utf8(text).ok() } else { None }
    }

    pub(crate) fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// As Lua's `if` sees it.
    pub(crate) fn is_true(self) -> bool {
        !matches!(self, Self::Nil | Self::Flag(false))
    }

    pub(crate) fn to_data(self) -> Data {
        match self {
            Self::Nil => Data::Nil,
            Self::Flag(flag) => Data::Flag(flag),
            Self::Number(number) => whole(number).map_or(Data::Fraction(number.to_bits()), Data::Whole),
            Self::Text(text) => Data::Text(String::from_utf8_lossy(text).into_owned()),
            Self::Table(table) => {
                Data::Table(table.entries().map(|(key, value)| (key.to_data(), value.to_data())).collect())
            }
        }
    }
}

/// The numbers that `Data` calls whole when they come from Lua. A game's dice depend on the difference.
#[inline]
pub(super) fn whole(number: f64) -> Option<i64> {
    let whole = number as i64;
    (whole as f64 == number && whole != i64::MAX).then_some(whole)
}

impl<'a> Table<'a> {
    #[inline]
    pub(crate) fn list(self) -> impl Iterator<Item = Item<'a>> {
        let mut rest = &self.whole[HEADER..];
        (0..self.listed).map(move |_| Item::take(&mut rest))
    }

    /// The listed values first.
    #[inline]
    pub(crate) fn entries(self) -> impl Iterator<Item = (Item<'a>, Item<'a>)> {
        let mut rest = &self.whole[HEADER..];
        (0..self.listed + self.others).map(move |at| {
            let key = if at < self.listed { Item::Number((at + 1) as f64) } else { Item::take(&mut rest) };
            (key, Item::take(&mut rest))
        })
    }
}

#[derive(Default)]
pub(super) struct Writer {
    pub(super) bytes: Vec<u8>,
}

impl Writer {
    #[inline]
    pub(super) fn nil(&mut self) {
        self.bytes.push(NIL);
    }

    #[inline]
    pub(super) fn flag(&mut self, flag: bool) {
        self.bytes.push(if flag { TRUE } else { FALSE });
    }

    /// Minus zero is written as zero.
    #[inline]
    pub(super) fn number(&mut self, number: f64) {
        let small = number as u8;
        if f64::from(small) == number && small < SHORT_TEXT - SMALL_NUMBER {
            self.bytes.push(SMALL_NUMBER + small);
        } else {
            self.bytes.push(NUMBER);
            self.bytes.extend_from_slice(&number.to_le_bytes());
        }
    }

    #[inline]
    pub(super) fn text(&mut self, text: &[u8]) {
        if text.len() <= usize::from(u8::MAX - SHORT_TEXT) {
            self.bytes.push(SHORT_TEXT + text.len() as u8);
        } else {
            self.bytes.push(LONG_TEXT);
            self.bytes.extend_from_slice(&(text.len() as u32).to_le_bytes());
        }
        self.bytes.extend_from_slice(text);
    }

    /// Leaves room for a header, and says where.
    #[inline]
    pub(super) fn begin_table(&mut self) -> usize {
        self.bytes.extend_from_slice(&[0; HEADER]);
        self.bytes.len() - HEADER
    }

    #[inline]
    pub(super) fn end_table(&mut self, start: usize, listed: usize, others: usize, holds_tables: bool) {
        let length = self.bytes.len() - start - HEADER;
        let header = &mut self.bytes[start..start + HEADER];
        header[0] = if holds_tables { NESTED_TABLE } else { FLAT_TABLE };
        header[1..5].copy_from_slice(&(length as u32).to_le_bytes());
        header[5..9].copy_from_slice(&(listed as u32).to_le_bytes());
        header[9..].copy_from_slice(&(others as u32).to_le_bytes());
    }

    fn data(&mut self, data: &Data) {
        match data {
            Data::Nil => self.nil(),
            Data::Flag(flag) => self.flag(*flag),
            Data::Whole(number) => self.number(*number as f64),
            Data::Fraction(bits) => self.number(f64::from_bits(*bits)),
            Data::Text(text) => self.text(text.as_bytes()),
            Data::Table(entries) => {
                let start = self.begin_table();
                let listed = data.list().count();
                for value in data.list() {
                    self.data(value);
                }
                for (key, value) in entries {
                    if !matches!(key, Data::Whole(index) if (1..=listed as i64).contains(index)) {
                        self.data(key);
                        self.data(value);
                    }
                }
                let is_table = |data: &Data| matches!(data, Data::Table(_));
                let holds_tables = entries.iter().any(|(key, value)| is_table(key) || is_table(value));
                self.end_table(start, listed, entries.len() - listed, holds_tables);
            }
        }
    }
}
