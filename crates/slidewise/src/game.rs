//! The three families behind one type.
