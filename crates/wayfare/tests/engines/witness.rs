//! Runs one case through every engine and compares the answers. The fuzzer uses this too.

use wayfare::{AnyRule, Board, Engine, Options, Query, Revisits, Route, Solver, Speedup};

pub struct Case {
    pub board: Board,
    pub rule: Box<dyn Fn() -> AnyRule>,
    pub options: Options,
    pub queries: Vec<Query>,
    /// What the rule is, for a failure's message.
    pub about: String,
}

impl Case {
    pub fn solver(&self, engine: Option<Engine>, without: &[Speedup]) -> Solver {
        let mut options = self.options.clone();
        options.engine = engine;
        options.without = without.to_vec();
        Solver::new(self.board.clone(), (self.rule)(), options).expect("the case is valid")
    }

    /// A solver for each way to search other than the reference, with its name.
    pub fn solvers(&self) -> impl Iterator<Item = (String, Solver)> {
        let (buckets, tiles) = (Some(Engine::Buckets), Some(Engine::Tiles));
        let ways: [(_, &[_]); _] = [
            (None, &[]),
            (None, &[Speedup::Nearby, Speedup::Direct]),
            (Some(Engine::Beeline), &[]),
            (buckets, &[]),
            (buckets, &[Speedup::Catchments, Speedup::Replay]),
            (buckets, &[Speedup::Merge]),
            (buckets, &[Speedup::Fold]),
            (buckets, &[Speedup::Contract]),
            (buckets, &[Speedup::Bound]),
            (buckets, &[Speedup::Dominance]),
            (buckets, &[Speedup::Rank]),
            (buckets, &[Speedup::Eager]),
            (buckets, &[Speedup::Eager, Speedup::Rank]),
            (tiles, &[]),
            (tiles, &[Speedup::Rounding]),
            (tiles, &[Speedup::Bound, Speedup::Merge]),
        ];
        let named = |(engine, without)| {
            (format!("{engine:?} without {without:?}"), self.solver(engine, without))
        };
        ways.into_iter().map(named)
    }

    /// Panics unless all engines agree with the reference, and all SIMD levels with each other.
    pub fn check(&self) {
        let expected = self.findings(&self.solver(Some(Engine::Reference), &[]), false);
        for (name, solver) in self.solvers() {
            self.assert_alike(&name, &self.findings(&solver, true), &expected, costs_agree);
        }
        let tiles = |without| self.findings(&self.solver(Some(Engine::Tiles), without), false);
        let best = tiles(&[]);
        for level in [&[Speedup::Avx512], &[Speedup::Avx2], &[Speedup::Sse4]] {
            self.assert_alike(level[0].name(), &tiles(level), &best, Finding::eq);
        }
    }

    /// One solver answers all the queries, so that stale scratch shows.
    fn findings(&self, solver: &Solver, verify: bool) -> Vec<Finding> {
        let find = |mut query: Query| {
            query.verify = verify;
            let field = match query.revisits {
                Revisits::Any => solver.field(&query.starts, query.max_cost)?.costs,
                _ => Vec::new(),
            };
            Ok::<_, wayfare::Error>((solver.route(&query)?.route, field))
        };
        self.queries.iter().map(|query| find(query.clone()).map_err(|it| it.to_string())).collect()
    }

    fn assert_alike(
        &self,
        name: &str,
        found: &[Finding],
        expected: &[Finding],
        alike: fn(&Finding, &Finding) -> bool,
    ) {
        let Self { about, board, options, queries, .. } = self;
        for ((query, found), expected) in queries.iter().zip(found).zip(expected) {
            let case = format_args!("{about}\n{query:?}\n{options:?}\n{board:?}");
            assert!(alike(found, expected), "{name}\n{case}\nfound {found:?}\nnot {expected:?}");
        }
    }
}

/// A query's route and field, or its error.
type Finding = Result<(Option<Route>, Vec<f64>), String>;

fn costs_agree(a: &Finding, b: &Finding) -> bool {
    let (Ok(a), Ok(b)) = (a, b) else { return a == b };
    let cost = |route: &Option<Route>| route.as_ref().map_or(f64::INFINITY, |route| route.cost);
    close(cost(&a.0), cost(&b.0)) && a.1.iter().zip(&b.1).all(|(&a, &b)| close(a, b))
}

/// Whole costs must be equal, and others agree far more closely than the 1e-9 promised.
pub fn close(a: f64, b: f64) -> bool {
    let whole = a.fract() == 0.0 && b.fract() == 0.0 && a < 1e12;
    a == b || (!whole && (a - b).abs() <= 1e-11 * a.min(b))
}
