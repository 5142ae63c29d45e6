//! A compact list of labels.

use std::{
    fmt::{self, Write},
    ops::Index,
};

/// A list of strings in one buffer, since a large board has millions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    text: String,
    ends: Vec<u32>,
}

impl Labels {
    /// Each item as it is displayed.
    pub fn shown(items: impl IntoIterator<Item: fmt::Display>) -> Self {
        let mut labels = Self::default();
        items.into_iter().for_each(|item| labels.push_shown(item));
        labels
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn push(&mut self, label: &str) {
        self.text.push_str(label);
        self.ends.push(self.text.len() as u32);
    }

    pub fn push_shown(&mut self, label: impl fmt::Display) {
        let _ = write!(self.text, "{label}");
        self.push("");
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.text[start as usize..end as usize])
    }

    /// All the labels, run together.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl Index<usize> for Labels {
    type Output = str;

    fn index(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize]
    }
}

impl<T: AsRef<str>> FromIterator<T> for Labels {
    fn from_iter<I: IntoIterator<Item = T>>(labels: I) -> Self {
        let labels = labels.into_iter();
        let (count, _) = labels.size_hint();
        let mut list = Self { text: String::with_capacity(count), ends: Vec::with_capacity(count) };
        labels.for_each(|label| list.push(label.as_ref()));
        list
    }
}

/// A label for a piece that has none: `A` to `Z`, and then its number.
pub(crate) fn letter(index: usize) -> String {
    ('A'..='Z').nth(index).map_or_else(|| (index + 1).to_string(), String::from)
}
