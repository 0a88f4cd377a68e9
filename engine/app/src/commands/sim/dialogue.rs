//! What `sim --dialogue` heard, as text.

use cavein_host::quote;
use cavein_host::sim::{Hearing, Need, Report};

/// Every line, the most heard first; then those that repeat; then those never heard.
pub(super) fn text(report: &Report) -> String {
    let mut lines: Vec<(String, &Hearing)> =
        report.lines.iter().flatten().map(|(id, line)| (quote(id), line)).collect();
    lines.sort_by_key(|(_, line)| std::cmp::Reverse(line.heard));
    let (heard, unheard) = lines.split_at(lines.partition_point(|(_, line)| line.heard > 0));
    let width = heard.iter().map(|(id, _)| id.chars().count()).max().unwrap_or(0).max("Line".len());
    let mut rows = vec![format!("{} of {} lines were heard in {} games.", heard.len(), lines.len(), report.games)];
    if !heard.is_empty() {
        rows.push(format!("\n{:width$}  {:>7}  {:>7}  {:>8}  Seed", "Line", "Heard", "Games", "Repeated"));
    }
    for (id, Hearing { heard, games, repeated, seed, .. }) in heard {
        rows.push(format!("{id:width$}  {heard:>7}  {games:>7}  {repeated:>8}  {}", seed.unwrap_or_default()));
    }
    let mut list = |heading: &str, ids: Vec<&str>| {
        if !ids.is_empty() {
            rows.push(format!("\n{heading} ({}): {}", ids.len(), ids.join(", ")));
        }
    };
    let repeated = heard.iter().filter(|(_, line)| line.repeated > 0);
    list("Repeated within one game", repeated.map(|(id, _)| id.as_str()).collect());
    for (heading, need) in [
        ("Never reached", None),
        ("Not tried, since bots use no aids", Some(Need::Aid)),
        ("Not tried, since nothing is remembered of a bot", Some(Need::Player)),
    ] {
        list(heading, unheard.iter().filter(|(_, line)| line.needs == need).map(|(id, _)| id.as_str()).collect());
    }
    rows.join("\n")
}
