use crate::rule::{Defaults, Outcomes, Place, Rule, Step};

/// The walker may enter a blocked cell a few times. The state counts them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BreakWalls {
    /// How many times.
    pub walls: u32,
    /// What each costs on top of its terrain.
    pub toll: f64,
}

impl Default for BreakWalls {
    fn default() -> Self {
        Self { walls: 1, toll: 0.0 }
    }
}

impl Rule for BreakWalls {
    type State = u32;

    fn start(&self, _: &Place) -> Vec<u32> {
        vec![0]
    }

    fn step(&self, &broken: &u32, step: &Step) -> impl Outcomes<u32> {
        if !step.wall() {
            return Some((broken, step.terrain()));
        }
        (broken < self.walls).then(|| (broken + 1, step.terrain() + self.toll))
    }

    fn rank(&self, &broken: &u32) -> Option<(u32, f64)> {
        Some((0, broken.into()))
    }

    fn parse(&self, broken: &str) -> Option<u32> {
        broken.parse().ok().filter(|&broken| broken <= self.walls)
    }

    fn defaults(&self) -> Defaults {
        Defaults { through_walls: true, ..Defaults::default() }
    }
}
