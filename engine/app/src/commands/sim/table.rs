//! Reports as text and as CSV. A second report is the same seeds with the compared mod.

use cavein_host::sim::{Estimate, Report, StageReport};

pub(super) const RUNS: [&str; 2] = ["without the mod", "with the mod"];
const COLUMNS: [&str; 6] = ["completed", "stuck", "gave_up", "moves", "score", "powers"];
const RATES: usize = 3;

fn estimates(level: &StageReport) -> [Estimate; 6] {
    [level.completed, level.stuck, level.gave_up, level.moves, level.score, level.powers]
}

fn rate(estimate: Estimate) -> String {
    format!("{:.1}% ({:.1} to {:.1})", estimate.value * 100.0, estimate.low * 100.0, estimate.high * 100.0)
}

fn mean(estimate: Estimate) -> String {
    format!("{:.2} ±{:.2}", estimate.value, estimate.high - estimate.value)
}

/// The columns have the same names in JSON and CSV whatever the game.
fn table(report: &Report, rows: impl Iterator<Item = (u32, String, [Estimate; 6])>) -> String {
    let shown = if report.has_actions { COLUMNS.len() } else { RATES + 1 + usize::from(report.score.high != 0.0) };
    let name = |name: &str| match name {
        "level" if !report.has_levels => "round".into(),
        "stuck" if !report.has_levels => "not won".into(),
        _ => name.replace('_', " "),
    };
    let heading = ["level", "reached"].into_iter().chain(COLUMNS.into_iter().take(shown)).map(name).collect();
    let rows = rows.map(|(level, reached, estimates)| {
        let figures = estimates
            .into_iter()
            .take(shown)
            .enumerate()
            .map(|(at, estimate)| if at < RATES { rate(estimate) } else { mean(estimate) });
        [level.to_string(), reached].into_iter().chain(figures).collect()
    });
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    rows.iter()
        .map(|row| {
            row.iter().enumerate().map(|(column, text)| format!("{text:>0$}", width(column) + 2)).collect::<String>()
                + "\n"
        })
        .collect()
}

pub(super) fn text(reports: &[Report]) -> String {
    let mut text = String::new();
    for (report, run) in reports.iter().zip(RUNS) {
        let run = if reports.len() > 1 { format!(", {run}") } else { String::new() };
        text += &format!(
            "{}: {} games by the {} bot from seed {}{run}\n",
            report.game, report.games, report.bot, report.first_seed
        );
        let score =
            if report.score.high == 0.0 { String::new() } else { format!(", final score {}", mean(report.score)) };
        text += &format!("won {}{score}\n\n", rate(report.won));
        text += &table(
            report,
            report.levels.iter().map(|level| (level.level, level.reached.to_string(), estimates(level))),
        );
        text += "\nseeds worth opening:\n";
        text.extend(report.seeds.iter().map(|notable| {
            format!("  --seed {:<10} {} ({})\n", notable.seed, notable.reason.replace('_', " "), notable.figure)
        }));
        text += "\n";
    }
    if let [before, after] = reports {
        text += &format!(
            "change with the mod: won {}, final score {}\n\n",
            rate(after.won.change_from(before.won)),
            mean(after.score.change_from(before.score))
        );
        text += &table(
            after,
            before.levels.iter().zip(&after.levels).map(|(before, after)| {
                let changes = std::array::from_fn(|at| estimates(after)[at].change_from(estimates(before)[at]));
                (after.level, format!("{:+}", after.reached as i64 - before.reached as i64), changes)
            }),
        );
        text += "\n";
    }
    text + "Ranges are 95% confidence intervals. Each level's figures are over the games that reached it."
}

pub(super) fn csv(reports: &[Report]) -> String {
    let heading: String = COLUMNS.iter().map(|name| format!(",{name},{name}_low,{name}_high")).collect();
    let mut text = format!("run,level,reached{heading}\n");
    for (report, run) in reports.iter().zip(["base", "with_mod"]) {
        for level in &report.levels {
            let figures: String = estimates(level)
                .iter()
                .map(|estimate| format!(",{:.4},{:.4},{:.4}", estimate.value, estimate.low, estimate.high))
                .collect();
            text += &format!("{run},{},{}{figures}\n", level.level, level.reached);
        }
    }
    text
}
