//! Match-3 boards, cleared by swaps and cascades.
