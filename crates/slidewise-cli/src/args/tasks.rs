//! The arguments of tasks, which several commands share.

use slidewise::{Notation, Task};

use super::named;

#[derive(clap::Args)]
pub struct Writing {
    /// How moves are written
    #[arg(long, value_parser = named::<Notation>(), default_value = "standard")]
    pub notation: Notation,
}

#[derive(clap::Args)]
pub struct AllSolutions {
    /// Count every shortest solution, and list them
    #[arg(long)]
    pub all: bool,
    /// With --all: list no more than this many. The count stays whole [default: 1000]
    #[arg(long, value_name = "N", requires = "all")]
    max_solutions: Option<usize>,
}

impl AllSolutions {
    pub fn task(&self) -> Task {
        Task::Solve { after: None, all: self.all, max_solutions: self.max_solutions }
    }
}

#[derive(clap::Args)]
pub struct Stages {
    /// Tiles: measure each stage of the game against its optimum. Without names, such as first-row,fringe, each row is a stage
    #[arg(long, value_name = "STAGES", num_args = 0..=1, value_delimiter = ',')]
    pub splits: Option<Vec<String>>,
}
