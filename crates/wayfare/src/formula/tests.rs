use fastrand::Rng;
use fearless_simd::Level;

use super::elementary::Op;
use super::*;

const INF: f64 = f64::INFINITY;
const FACTS: [Fact; 4] = [Fact::Terrain, Fact::Length, Fact::Rise, Fact::Grade];

fn number(rng: &mut Rng) -> f64 {
    let awkward = [0.0, -0.0, 1.0, -1.0, 2.0, 3.0, 4.0, 0.5, INF, -INF, f64::NAN, 5e-324, 1e308];
    if rng.bool() { awkward[rng.usize(..awkward.len())] } else { rng.f64() * 20.0 - 10.0 }
}

/// Operands are drawn from all that came before, so many are shared.
fn formula(rng: &mut Rng) -> Formula {
    let names: Vec<_> = "+ - * / ** + * neg < <= > >= == != and or not if".split(' ').collect();
    let names: Vec<_> = names.into_iter().chain(call::functions()).collect();
    let mut made = FACTS.map(Formula::fact).to_vec();
    let most = if rng.u8(..10) == 0 { 400 } else { 12 };
    for _ in 0..rng.usize(..most) {
        let operands = [(); 3].map(|()| match rng.u8(..4) {
            0 => number(rng).into(),
            1 => made[made.len() - 1].clone(),
            _ => made[rng.usize(..made.len())].clone(),
        });
        made.push(match names[rng.usize(..names.len())] {
            "interp" => operands[0].clone().interp(&[-1.0, 0.5, 3.0], &[2.0, 0.0, 7.0]).unwrap(),
            name => (1..=3).find_map(|n| Formula::call(name, &operands[..n]).ok()).unwrap(),
        });
    }
    made.pop().unwrap()
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].iter().flatten(),
    );
    levels
}

/// Nothing can read the sign or the payload of a NaN.
fn is_same(a: f64, b: f64) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

fn index(fact: &Fact) -> usize {
    FACTS.iter().position(|known| known == fact).unwrap()
}

#[test]
fn a_tape_gives_the_bits_of_literal_evaluation() {
    let mut registers = Vec::new();
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let formula = formula(rng);
        let steps = if seed % 20 == 0 { rng.usize(250..600) } else { rng.usize(..40) };
        let columns = FACTS.map(|_| (0..steps).map(|_| number(rng)).collect::<Vec<_>>());
        let expected: Vec<_> =
            (0..steps).map(|step| formula.literally(&|fact| columns[index(fact)][step])).collect();

        let tape = Tape::new(&formula);
        let column = |input: usize| &columns[index(&tape.inputs()[input])][..];
        let mut results = vec![(0..steps).map(|step| tape.value(|i| column(i)[step])).collect()];
        for level in levels() {
            let mut out = vec![123.0; steps];
            tape.run(level, column, &mut out, &mut registers);
            results.push(out);
        }
        for (way, result) in results.iter().enumerate() {
            let agrees = result.iter().zip(&expected).all(|(&a, &b)| is_same(a, b));
            assert!(agrees, "seed {seed}, way {way}: {formula:?}");
        }
    }
}

#[test]
fn a_tape_drops_repeats_identities_and_dead_branches() {
    let steep = || (Formula::grade() * 1.0 + 0.05).abs();
    let tape = Tape::new(&Formula::from(0.0).select(Formula::rise().exp(), steep() + steep()));
    assert_eq!((tape.inputs(), tape.len()), (&[Fact::Grade][..], 3));
}

#[test]
fn a_tape_compares_a_quotient_exactly_with_no_division() {
    let comparisons = [Formula::less, Formula::at_most, Formula::greater, Formula::at_least];
    for (divisor, limit) in [(30.0, 0.12), (42.4, -0.2125), (30.0, 0.0), (1e90, 0.0), (0.3, 1e308)]
    {
        let edge: f64 = divisor * limit;
        let around = (0..40).scan((edge, edge), |(down, up), _| {
            (*down, *up) = (down.next_down(), up.next_up());
            Some([*down, *up])
        });
        let rises: Vec<_> = around.flatten().chain([edge, -0.0, -1e-250, f64::NAN]).collect();
        for formula in comparisons.map(|compare| compare(Formula::rise() / divisor, limit)) {
            let tape = Tape::new(&formula);
            assert_eq!(tape.len(), 1);
            for &rise in &rises {
                assert_eq!(
                    tape.value(|_| rise),
                    formula.literally(&|_| rise),
                    "{formula:?}, {rise}"
                );
            }
        }
    }
}

#[test]
fn a_tape_joins_a_product_to_its_sum_and_a_comparison_to_its_choice() {
    let slope =
        Formula::rise().at_least(0.0).select(6.0, Formula::rise().less(-1.0).select(-2.0, 2.0));
    let formula = Formula::terrain() + Formula::rise() * slope;
    let tape = Tape::new(&formula);
    assert_eq!(tape.len(), 3);
    for number in [-1.5, -1.0, -0.0, 0.1, f64::NAN] {
        assert!(is_same(tape.value(|_| number), formula.literally(&|_| number)), "{number}");
    }
}

#[test]
fn a_tape_may_outgrow_the_stack() {
    let sum = (1..100).fold(Formula::rise(), |sum, n| Formula::rise() * f64::from(n) + sum);
    assert_eq!(Tape::new(&sum).value(|_| 2.0), 2.0 + 99.0 * 100.0);
}

#[test]
fn exp_is_within_two_ulp() {
    let exp = |x: f64| Op::Exp.apply(x, 0.0, 0.0);
    let rng = &mut Rng::with_seed(0);
    for (low, high) in [(-1e-9, 1e-9), (-2.0, 2.0), (-750.0, 715.0), (-746.0, -707.0)] {
        for x in (0..100_000).map(|_| low + rng.f64() * (high - low)) {
            assert!(exp(x).to_bits().abs_diff(x.exp().to_bits()) < 2, "exp({x:e})");
        }
    }
    let largest = f64::MAX.ln();
    assert!(exp(largest).is_finite() && exp(f64::NAN).is_nan());
    let edges = [0.0, largest.next_up(), INF, -745.0, -745.2, -INF];
    assert_eq!(edges.map(exp), [1.0, INF, INF, 5e-324, 0.0, 0.0]);
}

#[test]
fn hypot_is_within_two_ulp_at_every_scale() {
    let rng = &mut Rng::with_seed(0);
    for _ in 0..100_000 {
        let scale = 10_f64.powf(rng.f64() * 630.0 - 322.0);
        let (x, y) = (number(rng) * scale, number(rng) * scale);
        let (ours, theirs) = (Op::Hypot.apply(x, y, 0.0), x.hypot(y));
        let is_close = ours.to_bits().abs_diff(theirs.to_bits()) < 2;
        assert!(is_close || is_same(ours, theirs), "hypot({x:e}, {y:e})");
    }
}

#[test]
fn interp_is_linear_inside_and_infinite_outside() {
    let line = Formula::rise().interp(&[0.0, 2.0, 3.0, 4.0], &[1.0, 5.0, INF, 2.0]).unwrap();
    let at = |x: f64| line.literally(&|_| x);
    assert_eq!(
        [-0.1, 0.0, 0.5, 2.0, 2.5, 3.5, 4.0, 4.1].map(at),
        [INF, 1.0, 2.0, 5.0, INF, INF, 2.0, INF]
    );
    assert!(at(f64::NAN).is_nan());
}

#[test]
fn sharing_costs_nothing() {
    let doubled = |seed: Formula| (0..200).fold(seed, |half, _| half.clone() + half);
    let formula = doubled(Formula::rise());
    assert!(formula.check_size().is_ok());
    assert_eq!(formula.facts(), [Fact::Rise]);
    assert_eq!(formula.literally(&|_| 1.0), 2_f64.powi(200));
    assert_eq!(formula.substitute(&mut |_| Formula::grade()), doubled(Formula::grade()));
    assert_ne!(formula, doubled(Formula::grade()));
    assert_eq!(Tape::new(&formula).len(), 200);
    assert!(format!("{formula:?}").len() < 5000);
}

#[test]
fn a_formula_past_the_limits_is_an_error() {
    let deep = (0..100_000).fold(Formula::rise(), |sum, _| sum + 1.0);
    assert!(deep.check_size().unwrap_err().to_string().contains("100000 operations deep"));

    fn tree(depth: u32) -> Formula {
        if depth == 0 { Formula::rise() } else { tree(depth - 1) + tree(depth - 1) }
    }
    assert!(tree(14).check_size().unwrap_err().to_string().contains("16383 operations long"));
}

#[test]
fn a_toll_comes_off_only_where_no_fault_is_lost() {
    let slope = || Formula::terrain() * Formula::grade().exp();
    let guarded =
        |price: Formula| Formula::rise().select(INF, Formula::grade().select(price, -1.0));
    assert_eq!(guarded(5.0 + slope()).split_toll(), (guarded(slope()), 5.0));
    assert_eq!((slope() + -5.0).split_toll().1, 0.0);

    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let whole = formula(rng) + 100.0;
        let (rest, toll) = whole.split_toll();
        for _ in 0..20 {
            let facts = [number(rng).abs(), number(rng).abs(), number(rng), number(rng)];
            let [whole, rest] = [&whole, &rest].map(|f| f.literally(&|fact| facts[index(fact)]));
            assert!(rest + toll == whole || is_same(rest, whole), "seed {seed}");
            assert_eq!(rest < 0.0, whole < 0.0, "seed {seed}");
        }
    }
}
