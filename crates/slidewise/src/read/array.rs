//! A JSON array of cells or moves, taken exactly as it is written.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor, value::MapAccessDeserializer},
};
use serde_json::Number;

use crate::{labels::Labels, limits};

/// A label, a list of labels, or a list of such lists. A number is its digits, and `null` an empty label.
#[derive(Default)]
pub(super) struct Array {
    pub items: Labels,
    /// The brackets around each item.
    pub depth: Option<usize>,
    /// The number of items up to the end of each innermost list.
    pub row_ends: Vec<usize>,
    /// How many of the items are strings.
    pub strings: usize,
    open: usize,
    is_complete: bool,
}

impl Array {
    fn check_depth<E: Error>(&mut self) -> Result<(), E> {
        let is_even = *self.depth.get_or_insert(self.open) == self.open;
        if is_even { Ok(()) } else { Err(E::custom("lists and single values are mixed in this array")) }
    }

    fn add<E: Error>(&mut self, item: impl fmt::Display) -> Result<(), E> {
        if self.is_complete {
            return Err(E::custom("a second board starts here"));
        }
        self.check_depth()?;
        if self.items.len() == limits::TILE_MOVES {
            return Err(E::custom(format!("the array is past the limit of {} items", limits::TILE_MOVES)));
        }
        self.items.push_shown(item);
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Array {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut array = Self::default();
        deserializer.deserialize_any(&mut array).map(|()| array)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Array {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Array {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, a number or a list of them")
    }

    fn visit_str<E: Error>(self, item: &str) -> Result<(), E> {
        self.strings += 1;
        self.add(item)
    }

    fn visit_u64<E: Error>(self, item: u64) -> Result<(), E> {
        self.add(item)
    }

    fn visit_i64<E: Error>(self, item: i64) -> Result<(), E> {
        self.add(item)
    }

    /// A data frame has NaN where a cell is empty.
    fn visit_f64<E: Error>(self, item: f64) -> Result<(), E> {
        if item.is_nan() { self.add("") } else { self.add(item) }
    }

    /// With `arbitrary_precision`, that is how a number comes unless it is an integer of 64 bits.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        match Number::deserialize(MapAccessDeserializer::new(map)).map(|number| number.as_f64()) {
            Ok(Some(item)) => self.visit_f64(item),
            Ok(None) => Err(Error::custom("number out of range")),
            Err(_) => Err(Error::invalid_type(Unexpected::Map, &self)),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        if self.open == 0 { Err(E::invalid_type(Unexpected::Unit, &self)) } else { self.add("") }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if self.open == limits::NESTING || self.row_ends.len() == limits::LINES {
            let (brackets, rows) = (limits::NESTING, limits::LINES);
            return Err(Error::custom(format!(
                "the array is past the limit of {brackets} brackets or {rows} rows"
            )));
        }
        self.open += 1;
        let before = self.items.len();
        while list.next_element_seed(&mut *self)?.is_some() {}
        if self.items.len() == before && self.open > 1 {
            self.check_depth()?;
        }
        if self.depth == Some(self.open) {
            self.row_ends.push(self.items.len());
        }
        self.is_complete |= self.depth == Some(self.open + 1);
        self.open -= 1;
        Ok(())
    }
}
