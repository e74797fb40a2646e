//! A row of the table of targets.

pub(crate) use self::Target::{AtLeast, AtMost};

pub(crate) enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub(crate) fn row(work: &str, ours: &str, against: &str, figure: f64, target: Target) {
    let (sign, limit, is_met) = match target {
        AtLeast(limit) => ('≥', limit, figure >= limit),
        AtMost(limit) => ('≤', limit, figure <= limit),
    };
    let (digits, met) = (if figure < 2.0 { 3 } else { 1 }, if is_met { "yes" } else { "**no**" });
    println!("| {work} | {ours} | {against} | {figure:.digits$} | {sign} {limit} | {met} |");
}

pub(crate) fn speedup(work: &str, [ours, other]: [f64; 2], least: f64) {
    row(work, &format!("{ours:.1} ms"), &format!("{other:.1} ms"), other / ours, AtLeast(least));
}

pub(crate) fn cost(work: &str, [ours, other]: [f64; 2], most: f64) {
    row(work, &format!("{ours:.1} ms"), &format!("{other:.1} ms"), ours / other, AtMost(most));
}

pub(crate) fn size(work: &str, [ours, other]: [f64; 2], most: f64) {
    let shown = |bytes: f64| format!("{:.0} kB", bytes / 1000.0);
    row(work, &shown(ours), &shown(other), ours / other, AtMost(most));
}
